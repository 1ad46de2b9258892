"""The five computer players. A seed and a position decide the move; the clock never does."""

from random import Random

from kiosk.framework.jobs import Cancel
from kiosk.games.connect4 import bitboard, solver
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
    if level == 1:
        return rng.choice(position.legal)
    own, taken = bitboard.bitboards(position)
    if level >= 3 and (wins := bitboard.winning_moves(own, taken)):
        return rng.choice(bitboard.columns_of(wins))
    safe = bitboard.safe_moves(own, taken)
    # Even when all is lost, blocking one of two threats is right: the human may miss the other.
    columns = bitboard.columns_of(
        safe or bitboard.winning_moves(own ^ taken, taken) or bitboard.playable(taken)
    )
    rng.shuffle(columns)
    if level <= 3 or not safe or len(columns) == 1:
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
    """For the side to move, which cannot win at once: 0 if no end is in sight, and more for a nearer win."""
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
