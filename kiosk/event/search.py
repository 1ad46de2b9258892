"""Finding players and results by what an organiser remembers of them."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import get_args

from kiosk.event.classes import class_order
from kiosk.event.names.spelling import fold, without_initial, without_umlauts
from kiosk.records.model import Player, PlayerGroup, Result
from kiosk.records.view import View

GROUPS: tuple[PlayerGroup, ...] = get_args(PlayerGroup)

_MOST_WORDS = 5


def find_players(records: View, text: str = "") -> list[Player]:
    """All in whose name, nickname or class each word of the text occurs, whether they have played or not."""
    words = [_pattern(word) for word in text.split()]

    def fits(player: Player) -> bool:
        names = (player.name, records.name_of(player.id), player.school_class)
        known = " ".join(spelling for name in names for spelling in _spellings(name))
        return all(word.search(known) for word in words)

    found = filter(fits, records.players())
    return sorted(found, key=lambda player: (fold(player.name), class_order(player.school_class)))


def _spellings(name: str) -> set[str]:
    """Jörg is typed as Jorg or as Joerg."""
    return {fold(name), fold(without_umlauts(name))}


def _pattern(word: str) -> re.Pattern[str]:
    """A number is found only whole, so that 5a is not 15a."""
    spellings = "|".join(re.escape(spelling or word) for spelling in _spellings(word))
    return re.compile(re.sub(r"0*(\d+)", r"(?<![0-9])0*\1(?![0-9])", spellings))


def school_classes(records: View) -> list[str]:
    return sorted({player.school_class for player in records.players()} - {""}, key=class_order)


def awaiting_approval(records: View) -> list[Player]:
    return [
        player for player in records.players() if not player.approved and not records.is_hidden(player.id)
    ]


def find_results(records: View, text: str, titles: Mapping[str, str]) -> list[str]:
    """Their ids, newest first.

    Each word must fit a player's name or class, the game's title, or the time ("10:4").
    """
    results = iter(records.results())
    for word in text.casefold().split()[:_MOST_WORDS]:
        results = filter(_fits(records, word, titles), results)
    return [result.id for result in results]


def _fits(records: View, word: str, titles: Mapping[str, str]) -> Callable[[Result], bool]:
    if ":" in word:
        clock = "T" + word.rjust(len(word) + 2 - word.index(":"), "0")
        return lambda result: clock in result.at
    players = {player.id for player in find_players(records, word)}
    games = {game for game, title in titles.items() if word in title.casefold()}
    return lambda result: result.play.game in games or not players.isdisjoint(result.play.players)


def players_called(records: View, name: str) -> list[str]:
    """The ids that a typed name or id can mean, those of cleared and claimed players too."""
    wanted = comparable(name)
    return [
        player
        for player, names in records.names().items()
        if wanted in map(comparable, _ways_to_call(records, player, names))
    ]


def _ways_to_call(records: View, player_id: str, names: Sequence[str]) -> list[str]:
    player = records.player(player_id)
    suffixes = ("", player.tag, player.school_class) if player else ("",)
    if player and player.origin == "class":
        names = [*names, *map(without_initial, names)]
    return [player_id, records.name_of(player_id), *(f"{name} {end}" for name in names for end in suffixes)]


def comparable(name: str) -> str:
    """Unlike `fold`, it keeps the accents: erasing Jorg must not erase Jörg."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
