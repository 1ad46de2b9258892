"""The five computer players, and the review that finds where a game turned.

A seed and a position decide a move; the clock never does.
"""

from random import Random
from typing import NamedTuple

from kiosk.api import Cancel
from kiosk.games.connect4 import bitboard, solver
from kiosk.games.connect4.bitboard import CENTRE_FIRST
from kiosk.games.connect4.rules import Position

LEVELS = (1, 2, 3, 4, 5)

# Level 4 sets and sees traps that are two moves away, and otherwise plays anywhere. If it also liked the
# centre or built up threats, a child who has just beaten level 3 would never win.
_DEPTHS = (3, 4)  # In plies. One is drawn for each move.


def choose(level: int, position: Position, rng: Random, cancel: Cancel | None = None) -> int:
    """The column that this level plays. Raises `GameOver` if there is none."""
    if level not in LEVELS:
        raise ValueError(f"there is no level {level!r}; the levels are {LEVELS}")
    position.require_ongoing()
    own, taken = bitboard.bitboards(position)
    columns = bitboard.at_a_glance(level, own, taken, rng)
    if level <= 3 or len(columns) == 1 or not bitboard.safe_moves(own, taken):
        return columns[0]
    if level == 4:
        return _look_ahead(position, columns, rng.choice(_DEPTHS), cancel or Cancel())
    return solver.first_best(position, columns, cancel)


def _look_ahead(position: Position, columns: list[int], depth: int, cancel: Cancel) -> int:
    """The first of the columns that leave the other side worst off."""

    def left_to_other(column: int) -> int:
        cancel.check()
        return _worth(*bitboard.bitboards(position.play(column)), depth - 1, -depth, depth)

    return min(columns, key=left_to_other)


def _worth(own: int, taken: int, depth: int, alpha: int, beta: int) -> int:
    """Rates a position for the side to move, which cannot win at once.

    It is 0 if no end is in sight, and more for a nearer win.
    """
    if taken == bitboard.BOARD:
        return 0
    moves = bitboard.safe_moves(own, taken)
    if not moves:
        return -1 - depth
    if depth == 0:
        return 0
    for move in bitboard.each_move(moves):
        alpha = max(alpha, -_worth(own ^ taken, taken | move, depth - 1, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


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


def turning_points(position: Position) -> list[TurningPoint]:
    """The turning points in the order played. The game need not be over."""
    turns = []
    if not position.outcome:
        outcome = solver.outcome(position)
    elif position.outcome.winner is None:
        outcome = 0
    else:
        outcome = -1
    # Backwards, since what the search learns about later positions shortens it for earlier ones.
    for index in reversed(range(len(position.discs))):
        earlier, after = Position(position.discs[:index]), -outcome
        outcome = 1 if after == 1 else solver.outcome(earlier)
        if outcome != after:
            better = _keeping(earlier, outcome)
            turns.append(TurningPoint(index + 1, position.discs[index].column, outcome, after, better))
    return turns[::-1]


def _keeping(position: Position, outcome: int) -> tuple[int, ...]:
    scores = solver.analyse(position)
    kept = [column for column in CENTRE_FIRST if scores.get(column, -1) >= outcome]
    return tuple(sorted(kept, key=lambda column: -scores[column]))
