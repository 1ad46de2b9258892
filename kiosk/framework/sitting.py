"""The games that have been played in a row since the start page: a series, or a champion's streak."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from kiosk.records.model import Result


def winner_of(result: Result) -> str | None:
    """Returns who has won a duel, or None after a draw."""
    best = max(result.scores)
    return result.play.players[result.scores.index(best)] if result.scores.count(best) == 1 else None


class Sitting(NamedTuple):
    results: Sequence[Result]
    """Oldest first."""
    players: tuple[str | None, ...]
    """Who has each seat now."""

    def games(self, player: str) -> int:
        return sum(player in result.play.players for result in self.results)

    def series(self) -> list[int]:
        """Counts each seat's wins in the duels between these players."""
        winners = [winner_of(result) for result in self.results if result.play.players == self.players]
        return [winners.count(player) for player in self.players]

    def streak(self, seat: int) -> int:
        """Counts the people whom a seat has beaten in a row. Beating a friend again adds nothing."""
        player = self.players[seat]
        decided = filter(winner_of, reversed(self.results))
        won = takewhile(lambda result: winner_of(result) == player, decided)
        return len({rival for result in won for rival in result.play.players} - {player, None})
