"""The five computer players. A seed and a position decide the move; the clock never does."""

from random import Random

from kiosk.framework.jobs import Cancel
from kiosk.games.connect4 import bitboard, solver
from kiosk.games.connect4.rules import Position

LEVELS = (1, 2, 3, 4, 5)

# Level 4 sees traps that are two moves away, but not who will run out of safe moves: that is how to beat it.
_DEPTH = 4
_WIN = 1000
_THREAT_WORTH = 6
_CENTRE = bitboard.column_cells(4)
_MIDDLE = bitboard.column_cells(3) | _CENTRE | bitboard.column_cells(5)
# Level 4 counts a move as equally good if it is this near to its best, so that its games differ.
_LEEWAY = 1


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
        return _look_ahead(position, columns, cancel or Cancel())
    return solver.first_best(position, columns, cancel)


def _look_ahead(position: Position, columns: list[int], cancel: Cancel) -> int:
    worth = {}
    for column in columns:
        cancel.check()
        worth[column] = -_estimate(
            *bitboard.bitboards(position.play(column)), _DEPTH - 1, -2 * _WIN, 2 * _WIN
        )
    return next(column for column in columns if worth[column] >= max(worth.values()) - _LEEWAY)


def _estimate(own: int, taken: int, depth: int, alpha: int, beta: int) -> int:
    """The worth of a position for the side to move, which cannot win at once."""
    if taken == bitboard.BOARD:
        return 0
    moves = bitboard.safe_moves(own, taken)
    if not moves:
        return -_WIN - depth * _THREAT_WORTH
    if depth == 0:
        return _prospects(own, taken) - _prospects(own ^ taken, taken)
    for move in bitboard.each_move(moves):
        alpha = max(alpha, -_estimate(own ^ taken, taken | move, depth - 1, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def _prospects(discs: int, taken: int) -> int:
    centrality = (discs & _CENTRE).bit_count() + (discs & _MIDDLE).bit_count()
    return _THREAT_WORTH * bitboard.threats(discs, taken).bit_count() + centrality
