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
    question = suspicions, *(game.id for game in games)
    return list(records.once(question, lambda: _suspicions(records, games)))


def doubted(records: View, games: Sequence[Doubting], game: str, players: Collection[str]) -> list[Suspicion]:
    """What looks staged about these players, such as those on a podium, in this game."""
    found = suspicions(records, games)
    return [one for one in found if one.player in players and one.results[0].play.game == game]


def _suspicions(records: View, games: Sequence[Doubting]) -> list[Suspicion]:
    found = (
        suspicion
        for player in records.players()
        if not records.is_disqualified(player.id)
        for suspicion in _about(player.id, records, games)
    )
    return sorted(found, key=lambda one: -len(one.results))


def _about(player: str, records: View, games: Sequence[Doubting]) -> Iterator[Suspicion]:
    wins = [
        result
        for result in records.results_of(player)
        if result.ranked and result.scores[result.play.players.index(player)] == max(result.scores)
    ]
    for game in games:
        for doubt in game.doubts:
            own = [win for win in wins if win.play.game == game.id and win.play.mode in doubt.modes]
            if own and len(own) >= doubt.times:
                staged = tuple(win for win in own if doubt.applies(win.play, win.seconds))
                if len(staged) >= max(doubt.times, doubt.share * len(own)):
                    yield Suspicion(player, Message(doubt.text, count=len(staged)), staged)
