"""Questions about positions, put to the search in C or to its twin in Python."""

from collections.abc import Callable, Iterator, Sequence
from mmap import mmap

from kiosk.api import Cancel
from kiosk.games.connect4.bitboard import BOTTOM, CENTRE_FIRST, bitboards, each_move
from kiosk.games.connect4.rules import Position
from kiosk.games.connect4.solver import twin
from kiosk.games.connect4.solver.books import BOOK_PLY, BookData, look_up

Search = Callable[[mmap, BookData, BookData, bytearray, int, int, int, int], int]

COMPILED: Search | None
try:
    from kiosk.games.connect4.solver._native import score_between as _compiled
except ImportError:
    COMPILED = None
else:
    COMPILED = _compiled
FASTEST: Search = COMPILED or twin.score_between

_TABLE_BYTES = 8 << 20
_MOST = 21


class Engine:
    """A search with its books and its memory, which makes it faster but never changes an answer."""

    def __init__(self, search: Search, opening: BookData = b"", book: BookData = b"") -> None:
        self._search = search
        self._opening = opening
        self._book = book
        self._table = mmap(-1, _TABLE_BYTES)

    def solve(
        self, position: Position, cancel: Cancel | None = None, low: int = -_MOST, high: int = _MOST
    ) -> int:
        """The score, clamped to `low` and `high`."""
        position.require_ongoing()
        cancel = cancel or Cancel()
        own, taken = bitboards(position)
        if len(position.discs) == BOOK_PLY + 1:
            low = max(low, min(high, self._floor_from_book(own, taken)))
        score = self._search(self._table, self._opening, self._book, cancel.flag, own, taken, low, high)
        cancel.check()
        return score

    def analyse(self, position: Position, cancel: Cancel | None = None) -> dict[int, int]:
        position.require_ongoing()
        return {column: self._after(position, column, cancel) for column in position.legal}

    def best_columns(
        self, position: Position, columns: Sequence[int], cancel: Cancel | None
    ) -> Iterator[int]:
        """Those of the columns that keep the score. How much worse the others are is not worked out."""
        best = self.solve(position, cancel)
        return (column for column in columns if self._after(position, column, cancel, best - 1, best) == best)

    def ponder(self, position: Position, cancel: Cancel) -> None:
        for column in sorted(position.legal, key=CENTRE_FIRST.index):
            reached = position.play(column)
            if not reached.outcome:
                list(self.best_columns(reached, reached.legal, cancel))

    def _floor_from_book(self, own: int, taken: int) -> int:
        """Finds a lower bound on the score, from the book's positions with one disc fewer.

        Any of the opponent's top discs could have come last, and no move gains more than the best one.
        """
        other = own ^ taken
        tops = each_move((taken + BOTTOM) >> 1 & other)
        scores = (look_up(self._book, other ^ top, taken ^ top) for top in tops)
        return max((-score for score in scores if score is not None), default=-_MOST)

    def _after(
        self, position: Position, column: int, cancel: Cancel | None, low: int = -_MOST, high: int = _MOST
    ) -> int:
        reached = position.play(column)
        if reached.outcome:
            return 0 if reached.outcome.winner is None else 22 - reached.outcome.discs
        return -self.solve(reached, cancel, -high, -low)
