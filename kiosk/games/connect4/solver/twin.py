"""The search of `_native.c` in Python, for machines without a compiler. The comments there give the reasons.

It leaves out the short cuts that pay only in C, so the two agree by being right and not by being copies.
"""

import time
from collections.abc import Iterator
from mmap import mmap

from kiosk.games.connect4.bitboard import (
    BOARD,
    BOTTOM,
    each_move,
    playable,
    safe_moves,
    threats,
    winning_moves,
)
from kiosk.games.connect4.solver.books import BOOK_PLY, OPENING_PLIES, BookData, look_up

_ODD_ROWS = BOTTOM * 0b010101
_EVEN_ROWS = BOTTOM * 0b101010
_TOP_ROW = BOTTOM << 5
_LOW_ENOUGH = (BOARD, BOTTOM * 0b1111, BOTTOM * 0b11)
_SIDEWAYS = (7, 8, 9)
_BEYOND = 64
_PLACES = 1_048_573  # The largest prime that fits the table.
_NODES_AT_A_STRETCH = 16


def score_between(
    table: mmap,
    opening: BookData,
    book: BookData,
    cancelled: bytearray,
    own: int,
    taken: int,
    low: int,
    high: int,
) -> int:
    """The score of an unfinished game, clamped to `low` and `high`."""
    ply, safe = taken.bit_count(), safe_moves(own, taken)
    if winning_moves(own, taken):
        return max(low, min(high, (43 - ply) // 2))
    if not safe:
        return max(low, min(high, -((42 - ply) // 2)))
    search = _Search(table, opening, book, cancelled)
    least, most, score = low, high, 0
    while least < most and not cancelled[0]:
        target = max(least + 1, min(most, score))
        score = search.bound(own, taken, safe, ply, target)
        least, most = (score, most) if score >= target else (least, score)
    return min(least, high)


class _Search:
    def __init__(self, table: mmap, opening: BookData, book: BookData, cancelled: bytearray) -> None:
        self._table = memoryview(table).cast("Q")
        self._books = dict.fromkeys(range(OPENING_PLIES + 1), opening) | {BOOK_PLY: book}
        self._cancelled = cancelled
        self._nodes = 0

    def bound(self, own: int, taken: int, safe: int, ply: int, target: int) -> int:
        """A lower bound on the score if it reaches `target`, and an upper bound if not."""
        if ply >= 40:
            return 0
        if ply in self._books and (booked := look_up(self._books[ply], own, taken)) is not None:
            return booked
        tag, place = divmod(own + taken + BOTTOM, _PLACES)
        least, most = -((40 - ply) // 2), (41 - ply) // 2
        if (entry := self._table[place]) >> 16 == tag:
            least, most = (entry >> 8 & 0xFF) - _BEYOND, (entry & 0xFF) - _BEYOND
        if not least < target <= most:
            return least if least >= target else most

        self._nodes += 1
        if self._nodes % _NODES_AT_A_STRETCH == 0:
            time.sleep(0)  # Hands the GIL to the frame loop, which would otherwise wait 5 ms each time.
        score = -_BEYOND
        for found in self._bounds_of_moves(own, taken, safe, ply, target):
            if self._cancelled[0]:
                return 0
            score = max(score, found)
            if score >= target:
                break
        least, most = (score, most) if score >= target else (least, score)
        self._table[place] = tag << 16 | (least + _BEYOND) << 8 | (most + _BEYOND)
        return score

    def _bounds_of_moves(self, own: int, taken: int, safe: int, ply: int, target: int) -> Iterator[int]:
        other, good_rows = own ^ taken, _EVEN_ROWS if ply & 1 else _ODD_ROWS
        moves: list[tuple[int, int, int, int]] = []
        for move in each_move(safe):
            after = taken | move
            made, cells = threats(own | move, after), playable(after)
            replies = safe_moves(other, after)
            if not replies:
                yield (41 - ply) // 2
            elif (bound := _follow_up_bound(other, after, made, ply + 1, 1 - target)) != _BEYOND:
                yield -bound
            promise = made.bit_count() + bool(made & cells) + bool(made & good_rows & ~cells)
            moves.append((-promise, len(moves), after, replies))
        for _, _, after, replies in sorted(moves):
            yield -self.bound(other, after, replies, ply + 1, 1 - target)


def _follow_up_bound(own: int, taken: int, danger: int, ply: int, target: int) -> int:
    """An upper bound below `target`, if the opponent gets one by always answering in the same column."""
    other, moves = own ^ taken, playable(taken)
    waiting = danger & ~moves
    odd = waiting & ~(_upwards(waiting) << 1) & _ODD_ROWS
    if (odd.bit_count() ^ ply) & 1:
        if not waiting & _ODD_ROWS:
            return _BEYOND
        odd ^= _first(odd & BOTTOM << 4 or odd or waiting & _ODD_ROWS)
    rows = _EVEN_ROWS ^ _columns_of(odd)
    answers, left_over = rows & ~(taken | moves), rows & moves

    unreached = _upwards(waiting & answers)
    bound = -((unreached.bit_count() + (unreached & _TOP_ROW).bit_count()) // 2)
    if bound >= target:
        if bound - target >= len(_LOW_ENOUGH):
            return _BEYOND
        if not _spans_four(other | answers & ~_columns_of(unreached) & _LOW_ENOUGH[bound - target]):
            return _BEYOND
        bound = target - 1

    reach = BOARD & ~(other | answers | unreached)
    if _fours(reach, 1):
        return _BEYOND
    for line in _sideways_lines(reach):
        if not _spans_four(other | answers & line - (_columns_of(line) & BOTTOM)):
            one = _first(line & left_over)
            if not (another := _first(line & left_over ^ one)):
                return _BEYOND
            left_over ^= one | another
    return bound


def _first(cells: int) -> int:
    return cells & -cells


def _columns_of(cells: int) -> int:
    return ((cells + BOARD) >> 6 & BOTTOM) * 0b111111


def _upwards(cells: int) -> int:
    return (cells | ~((cells | BOTTOM << 7) - BOTTOM)) & BOARD


def _fours(cells: int, step: int) -> int:
    pairs = cells & cells >> step
    return pairs & pairs >> 2 * step


def _spans_four(cells: int) -> bool:
    return bool(_fours(cells, 7) or _fours(cells, 8) or _fours(cells, 9))


def _sideways_lines(cells: int) -> Iterator[int]:
    for step in _SIDEWAYS:
        starts = _fours(cells, step)
        while start := _first(starts):
            starts ^= start
            yield start | start << step | start << 2 * step | start << 3 * step
