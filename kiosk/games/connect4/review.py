"""Where a game turned: the moves that changed what perfect play would have made of it."""

from typing import NamedTuple

from kiosk.framework.jobs import Cancel
from kiosk.games.connect4 import solver
from kiosk.games.connect4.bitboard import CENTRE_FIRST
from kiosk.games.connect4.rules import Position


class TurningPoint(NamedTuple):
    move: int
    """Counted from 1, over both sides."""
    column: int
    before: int
    """1 if the mover could force a win, 0 if a draw."""
    after: int
    """0 or -1: what is left for the mover."""
    better: tuple[int, ...]
    """The columns that would have kept `before`: the fastest win first, then the most central."""


def turning_points(position: Position, cancel: Cancel | None = None) -> list[TurningPoint]:
    """The turning points in the order played. The game need not be over."""
    turns = []
    if position.outcome:
        outcome = 0 if position.outcome.winner is None else -1
    else:
        outcome = solver.outcome(position, cancel)
    # Backwards, since what the search learns about later positions shortens it for earlier ones.
    for index in reversed(range(len(position.discs))):
        earlier, after = Position(position.discs[:index]), -outcome
        outcome = 1 if after == 1 else solver.outcome(earlier, cancel)
        if outcome != after:
            better = _keeping(earlier, outcome, cancel)
            turns.append(TurningPoint(index + 1, position.discs[index].column, outcome, after, better))
    return turns[::-1]


def _keeping(position: Position, outcome: int, cancel: Cancel | None) -> tuple[int, ...]:
    scores = solver.analyse(position, cancel)
    kept = [column for column in CENTRE_FIRST if scores.get(column, -1) >= outcome]
    return tuple(sorted(kept, key=lambda column: -scores[column]))
