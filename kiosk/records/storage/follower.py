"""Keeps the ledger in memory in step with the database, to which commands and the hub write too."""

import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kiosk.records.model import Board, Erase
from kiosk.records.stamp import Stamp
from kiosk.records.standings.ledger import Ledger
from kiosk.records.standings.stamp_store import StampStore
from kiosk.records.storage.background import Pace
from kiosk.records.storage.database import Cursor, Database
from kiosk.records.storage.folder import Folder

LOADED_AT_ONCE = 2000
_TAKEN_IN_A_FRAME = 20
_ALL_BUT_RESULTS = ("player", "rename", "approve", "hide", "claim", "erase", "freeze", "note", "clear")


class News(NamedTuple):
    stamps: list[Stamp]
    ledger: Ledger | None
    """If there is too much for one frame: a new ledger that has taken it all."""
    replaced: bool
    """The file was restored or deleted, and may lack something that the memory still has."""


class Follower:
    """`look` may run on a thread of its own. Only the opening thread changes `ledger`."""

    def __init__(self, folder: Folder, boards: Sequence[Board], *, threaded: bool) -> None:
        self.ledger = Ledger()
        self.complete = False
        self.saw_erasure = False
        self.news: News | None = None
        self._folder = folder
        self._boards = boards
        self._threaded = threaded
        self._cursor = Cursor()
        self._own: list[Stamp] = []
        self._looking = threading.Lock()

    def load(self) -> None:
        """If there are very many results, they are left to the first `look`, so that the kiosk can start."""
        size, clock = self._folder.read(Database.extent)
        if self._threaded and size > LOADED_AT_ONCE:
            self.ledger.take(self._folder.read(lambda database: database.of_kinds(*_ALL_BUT_RESULTS)))
        else:
            reading = _Reading(self._folder, self._cursor)
            self.ledger = Ledger(StampStore(reading))
            self._cursor = reading.cursor
            self.complete = True
            if self._threaded or self._folder.kiosk:  # No frame should have to rank everyone.
                self.ledger.prepare(self._boards)
        self.ledger.clock = max(self.ledger.clock, clock)

    def add(self, stamps: list[Stamp]) -> None:
        self._own += self.ledger.take(stamps)

    def look(self) -> None:
        with self._looking:
            if self.news:
                return
            reading, pace = _Reading(self._folder, self._cursor), Pace(100, threaded=self._threaded)
            news: list[Stamp] = []
            erasures: list[Stamp] = []
            all_stamps: StampStore | None = None
            for stamp in reading:
                pace()
                if isinstance(stamp.record, Erase):
                    erasures.append(stamp)
                if all_stamps is not None:
                    all_stamps.put(stamp)
                elif self.ledger.is_news(stamp):
                    news.append(stamp)
                    if self._threaded and len(news) > _TAKEN_IN_A_FRAME:
                        all_stamps = self.ledger.stamps.copy()
                        for one in news:
                            all_stamps.put(one)
            replaced = self._cursor.database not in ("", reading.cursor.database)
            self.saw_erasure |= bool(erasures) and self.complete
            if all_stamps is not None:
                self.news = News(erasures, self._rebuilt(all_stamps, pace), replaced)
            elif reading.cursor != self._cursor or not self.complete:
                self.news = News(news, None, replaced)
            self._cursor = reading.cursor

    def take_news(self) -> bool:
        """Says whether anything has changed."""
        if self.news is None:
            return False
        stamps, ledger, _ = self.news
        if ledger:
            ledger.take(self._own)
            self.ledger = ledger
        changed = bool(self.ledger.take(stamps) or ledger or not self.complete)
        self._own = []
        self.complete = True
        self.news = None
        return changed

    def _rebuilt(self, stamps: StampStore, pace: Pace) -> Ledger:
        ledger = Ledger(stamps, pace)
        in_use = [board for board, _ in self.ledger.boards.copy().values()]
        ledger.prepare([*self._boards, *in_use], Pace(10, threaded=True))
        return ledger


class _Reading:
    """The stamps after a cursor, which moves on with them. Only one page is in memory at a time."""

    def __init__(self, folder: Folder, cursor: Cursor) -> None:
        self.cursor = cursor
        self._folder = folder

    def __iter__(self) -> Iterator[Stamp]:
        while True:
            page, self.cursor = self._folder.read(lambda database: database.page(self.cursor))
            if not page:
                return
            yield from page
