"""The records as they were at one moment. Documents are made from this, on any thread."""

import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from kiosk.records.model import Board
from kiosk.records.stamp import Stamp
from kiosk.records.standings.ledger import Ledger
from kiosk.records.standings.ranking import Ranking
from kiosk.records.standings.stamp_store import StampStore
from kiosk.records.standings.view import View

T = TypeVar("T")


class Snapshot(View):
    """Taking one only copies lists, which a frame can afford. Its first reader works out what follows."""

    def __init__(self, stamps: StampStore | Iterable[Stamp]) -> None:
        super().__init__(Ledger())
        self._store = stamps.copy() if isinstance(stamps, StampStore) else StampStore(stamps)
        self.stamps: Collection[Stamp] = self._store.values()
        self._concluded = False
        self._lock = threading.RLock()

    @contextmanager
    def ranked_on(self, boards: Iterable[Board]) -> Iterator[None]:
        with self._lock, super().ranked_on(boards):
            yield

    @property
    def _ledger(self) -> Ledger:
        with self._lock:
            if not self._concluded:
                self._current = Ledger(self._store)
                self._concluded = True
        return super()._ledger

    def _ranking(self, board: Board) -> Ranking:
        with self._lock:
            return super()._ranking(board)

    def _cached(self, question: object, answer: Callable[[], T]) -> T:
        with self._lock:
            return super()._cached(question, answer)
