"""Results that look staged. They are only listed: whether somebody cheated is for the organiser to say."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from kiosk.config.texts import Message
from kiosk.records.boards import Rules
from kiosk.records.model import Result
from kiosk.records.view import View


class Suspicion(NamedTuple):
    player: str
    reason: Message
    results: tuple[Result, ...]
    """Newest first."""


def suspicions(
    records: View, games: Sequence[Rules], players: Iterable[str] | None = None
) -> list[Suspicion]:
    """Those with the most games first. Whoever is disqualified or erased is no longer listed."""
    found: list[Suspicion] = []
    for player in (one.id for one in records.players()) if players is None else players:
        if records.player(player) and not records.is_disqualified(player):
            found += records.once((suspicions, *games), partial(_about, player, records, games), about=player)
    return sorted(found, key=lambda one: -len(one.results))


def doubted(records: View, games: Sequence[Rules], game: str, players: Iterable[str]) -> list[Suspicion]:
    """What looks staged about these players, such as those on a podium, in this game."""
    return [one for one in suspicions(records, games, players) if one.results[0].play.game == game]


def _about(player: str, records: View, games: Sequence[Rules]) -> list[Suspicion]:
    found = []
    wins = [
        result
        for result in records.results_of(player)
        if result.ranked and result.scores[result.play.players.index(player)] == max(result.scores)
    ]
    for game in games:
        for doubt in game.doubts:
            own = [win for win in wins if win.play.game == game.id and win.play.mode in doubt.modes]
            staged = tuple(win for win in own if doubt.applies(win.play, win.seconds))
            if len(staged) >= max(1, doubt.times, doubt.share * len(own)):
                count = _nicknames(records, player, staged) if doubt.by_nickname else len(staged)
                if count >= doubt.times:
                    found.append(Suspicion(player, Message(doubt.text, count=count), staged))
    return found


def _nicknames(records: View, player: str, results: Sequence[Result]) -> int:
    """Under how many nicknames these games for one were played, before they became the player's."""
    return len({records.first_seats(one.id) for one in results} - {(player,)})
