"""Reads the arguments of actions. The menu and the page give ids, and people type names."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import TypeVar

from kiosk.config.texts import Message, Problem
from kiosk.event.erasing import players_called
from kiosk.event.tournament.state import Final, finals
from kiosk.framework.station import Station
from kiosk.records.model import Play, Player, Result
from kiosk.records.view import Done, View

T = TypeVar("T")

SHORT_ID = 8
"""Lists show so many letters of an id, and they are enough to name it."""


def player_called(records: View, name: str, likely: Collection[str] = ()) -> Player:
    """Finds one player by name or id. Of several namesakes, it is enough that only one is `likely`."""
    if found := records.player(records.owner_of(name)):
        return found
    owners = {records.owner_of(player) for player in players_called(records, name)}
    called = [player for player in records.players() if player.id in owners]
    called = [player for player in called if player.id in likely] or called
    if not called:
        raise Problem("actions.error.no_player", name=name)
    if len(called) > 1:
        choices: Message | str = ""
        for player in called:
            choices = Message("actions.error.choice", others=choices, id=player.id, who=who(records, player))
        raise Problem("actions.error.namesakes", name=name, choices=choices)
    return called[0]


def who(records: View, player: Player) -> Message:
    """Says enough about a player to tell namesakes apart."""
    parts = filter(None, dict.fromkeys((player.name, player.tag, player.school_class)))
    return Message("actions.who", name=" ".join(parts), count=records.games_of(player.id))


def game_and_mode(station: Station, play: Play) -> str:
    """A game or a mode that this kiosk does not have is called by its id."""
    try:
        mode = station.game(play.game).mode_at(station.records, play.mode)
    except ValueError:
        return f"{play.game} · {play.mode}"
    return f"{station.t(f'{play.game}.title')} · {mode.text(station.t, play.game, 'name')}"


def _by_id(text: str, things: Sequence[T], id_of: Callable[[T], str]) -> T:
    found = [one for one in things if text in (id_of(one), id_of(one)[:SHORT_ID])]
    if len({*map(id_of, found)}) != 1:
        raise Problem("actions.error.no_id", id=text[:40])
    return found[0]


def _result(records: View, text: str) -> Result:
    return records.result(text) or _by_id(text, [*records.results(), *records.voided()], lambda one: one.id)


def _number(_: View, text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise Problem("actions.error.no_number", text=text[:40])
    return int(text)


READERS: dict[type, Callable[[View, str], object]] = {
    str: lambda _, text: text,
    bool: lambda _, text: text.lower() == "true",
    Path: lambda _, text: Path(text),
    int: _number,
    Player: player_called,
    Result: _result,
    Final: lambda records, text: _by_id(text, finals(records), lambda final: final.id),
    Done: lambda records, text: _by_id(text, records.history(), lambda done: done.action.id),
}
