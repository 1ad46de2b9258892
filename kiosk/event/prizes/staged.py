"""Results that look staged. They are only listed: whether somebody cheated is for the organiser to say."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from kiosk.config.texts import Message
from kiosk.records.model import Play, Result
from kiosk.records.view import View


@dataclass(frozen=True)
class Doubt:
    """A way in which the games of some modes can look staged. It falls on the seats with the best score."""

    text: str
    """The key of the reason, which gets the `count` of such games."""
    modes: frozenset[str]
    applies: Callable[[Play, float | None], bool]
    """Is given a finished play, and the seconds that it took if they are known."""
    times: int = 1
    """So many of a player's wins in these modes must look staged..."""
    share: float = 0
    """...and at least this part of them."""
    by_nickname: bool = False
    """Whether the `times` count the nicknames under which such games were played, and not the games."""


class Doubting(Protocol):
    """What this module needs to know of a game."""

    @property
    def id(self) -> str: ...

    @property
    def doubts(self) -> Sequence[Doubt]: ...


class Suspicion(NamedTuple):
    player: str
    reason: Message
    results: tuple[Result, ...]
    """Newest first."""


def suspicions(records: View, games: Sequence[Doubting]) -> list[Suspicion]:
    """Those with the most games first. Whoever is disqualified or erased is no longer listed."""

    def find_all() -> list[Suspicion]:
        players = (player.id for player in records.players() if not records.is_disqualified(player.id))
        found = (suspicion for player in players for suspicion in _about(player, records, games))
        return sorted(found, key=lambda one: -len(one.results))

    return records.once((suspicions, *games), find_all)


def doubted(records: View, games: Sequence[Doubting], game: str, players: Collection[str]) -> list[Suspicion]:
    """What looks staged about these players, such as those on a podium, in this game."""
    found = suspicions(records, games)
    return [one for one in found if one.player in players and one.results[0].play.game == game]


def _about(player: str, records: View, games: Sequence[Doubting]) -> Iterator[Suspicion]:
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
                    yield Suspicion(player, Message(doubt.text, count=count), staged)


def _nicknames(records: View, player: str, results: Sequence[Result]) -> int:
    """Under how many nicknames these games for one were played, before they became the player's."""
    seats = records.once(_nicknames, lambda: {one.id: one.play.players for one in records.facts(Result)})
    return len({seats[one.id] for one in results} - {(player,)})
