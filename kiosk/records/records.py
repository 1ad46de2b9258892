"""The records as the kiosk and its commands use them."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Self

from kiosk.config.texts import Message
from kiosk.records.model import MOST_CLEARED, Board, Clear, Erase, Record, Rules
from kiosk.records.snapshot import Snapshot
from kiosk.records.stamp import Stamp, mentions, stamped
from kiosk.records.standings.preview import preview, previews_of
from kiosk.records.standings.ranking import Ranking
from kiosk.records.standings.view import View
from kiosk.records.storage.background import Pace, Routine, Ticket, attempt
from kiosk.records.storage.database import Database, DiskTrouble
from kiosk.records.storage.folder import Folder
from kiosk.records.storage.follower import LOADED_AT_ONCE, Follower
from kiosk.records.storage.union import Intake, Union
from kiosk.records.storage.writer import Writer

__all__ = ["Records", "Ticket"]

_LOOK_SECONDS = 0.25
_BACKUP_SECONDS = 60
_NOTICE_SECONDS = 600
_WARNINGS = {"records.disk_full": "disk_full", "records.read_only": "read_only"}


class Records(View):
    """Answers from memory and saves behind the scenes. Other threads may use `union`, `merge` and `write`."""

    def __init__(self, folder: Path, *, threaded: bool, kiosk: bool, games: Sequence[Rules]) -> None:
        self.folder = folder
        self._threaded = threaded
        self._kiosk = kiosk
        self._home = threading.get_ident()
        self._files = Folder(folder, kiosk=kiosk)
        self._local: dict[str, str] = {}
        self._chores: deque[tuple[Callable[[], None], Ticket]] = deque()
        self._next_look = self._next_backup = float("-inf")
        self._frames = 0
        self._fingerprint: object = None
        self._restored_until = 0.0
        self._backup_due = False
        self._scrub_checked = not kiosk
        self._writer = Writer(self._files, threaded=threaded)
        boards = [board for game in games for board in game.boards]
        self._follower = Follower(self._files, boards, threaded=threaded)
        super().__init__(self._follower.ledger)
        self.union = Union(self._files, games, self._look_soon, Pace(5, threaded=threaded))
        try:
            self._load()
        except BaseException:
            self._files.unlock()
            raise
        self._looker = Routine("records-follower", self._follower.look, _LOOK_SECONDS, threaded=threaded)
        self._keeper = Routine("records-keeper", self._keep_house, _BACKUP_SECONDS, threaded=threaded)
        self._writer.routine.start()
        self._keeper.start()

    @classmethod
    def open(cls, folder: Path, *, threaded: bool, kiosk: bool = False, games: Sequence[Rules] = ()) -> Self:
        """With `threaded`, no call waits for the disk; without, everything is done at once.

        The `kiosk` keeps a second one out, makes backups, repairs damage, and plays on when it cannot save.
        Results from elsewhere are checked against `games`, whose boards are prepared ahead.
        """
        return cls(folder, threaded=threaded, kiosk=kiosk, games=games)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Waits until all is saved, if the disk allows it."""
        for routine in (self._looker, self._keeper, self._writer.routine):
            routine.stop()
        self._writer.routine.run()
        if self.loaded:
            self._catch_up()
            self._save_previews()
            self._writer.routine.run()
        self._backup_due = self._kiosk and self.loaded
        self._keeper.run()
        self._files.unlock()

    def poll(self, now: float) -> None:
        """Call it every frame: it brings in what others have stored."""
        self._frames += 1
        if self._threaded and self._frames == 2:  # Loading must not compete with the first picture.
            self._looker.start()
            self._looker.wake()
        if not self._threaded and now >= self._next_look:
            self._next_look = now + 1
            self._writer.routine.run()
            before, self._fingerprint = self._fingerprint, self._files.fingerprint()
            if before != self._fingerprint or self._looker.trouble:  # Or a virtual hour would take seconds.
                self._looker.run()
        self._take_news()
        if self._files.restored:
            self._restored_until = self._restored_until or now + _NOTICE_SECONDS
            if now > self._restored_until:
                self._files.restored, self._restored_until = False, 0
        if self._kiosk and now >= self._next_backup and self.loaded:
            self._next_backup = now + _BACKUP_SECONDS
            self._backup_due = True
            self._save_previews()
            self._keeper.wake()

    @property
    def troubles(self) -> tuple[Message, ...]:
        """What the screen should warn of, the worst first."""
        found: list[Message] = []
        if trouble := self._writer.trouble or self._looker.trouble:
            found.append(Message(f"records.warnings.{_WARNINGS.get(trouble.key, 'not_saving')}"))
        elif self._keeper.trouble:
            found.append(Message("records.warnings.no_backup"))
        if self._files.restored:
            found.append(Message("records.warnings.restored"))
        return tuple(found)

    @property
    def loaded(self) -> bool:
        """False for the first moments if there are thousands of results: the boards are as last seen."""
        return self._follower.complete

    def add(self, *records: Record, local: Mapping[str, str | None] | None = None) -> Ticket:
        """All or nothing, and readable at once. A record whose id is known changes nothing."""
        return self._add(self._stamp(records), dict(local or {}))

    def set_local(self, key: str, value: str | None) -> Ticket:
        """State of this station alone, which is never merged or exported."""
        return self.add(local={key: value})

    def clear(self) -> Ticket:
        """Takes back all results, walk-up players, notes and freezes known here, and keeps a backup."""
        if not self.loaded:
            self._catch_up()
        ids = self._ledger.rehearsal()
        parts = range(0, len(ids), MOST_CLEARED)
        stamps = self._stamp(Clear(records=tuple(ids[start : start + MOST_CLEARED])) for start in parts)
        without = {stamp.record.id for stamp in stamps}
        if stamps:
            self._in_background(lambda: self._copy_to(self._files.next_backup("before-clearing"), without))
        return self._add(stamps, {})

    def backup(self, file: Path) -> Ticket:
        """All records as one file, even those that a full disk has not taken yet."""
        return self._in_background(lambda: self._copy_to(file, set()))

    def snapshot(self) -> Snapshot:
        """All that the screen knows, whether the disk has taken it or not."""
        if not self.loaded:
            self._catch_up()
        return Snapshot(self._ledger.stamps.values())

    def write(self, snapshot: Snapshot, file: Path) -> None:
        """Makes a backup of the snapshot. This waits for the disk, so the kiosk calls it on a worker."""
        self._files.copy_to(file, lambda _: snapshot.stamps)

    def merge(self, file: Path) -> Intake:
        """Takes in a backup. This waits for the disk, so the kiosk calls it on a worker's thread."""
        return self.union.merge(file)

    def scrub(self, *, keep_backups: bool = True) -> Ticket:
        """Cleans the folder of erased names, and deletes damaged files. Every `Erase` causes this too."""
        return self._in_background(lambda: self._files.scrub(keep_backups=keep_backups))

    def local(self, key: str) -> str | None:
        return self._local.get(key)

    def _ranking(self, board: Board) -> Ranking:
        last_seen = None if self.loaded else self._cached(("last", board), lambda: preview(board, self.local))
        return last_seen or super()._ranking(board)

    def _save_previews(self) -> None:
        if self._kiosk and len(self._ledger.stamps) > LOADED_AT_ONCE // 2:
            previews = previews_of(self._ledger.boards.values())
            if changed := {key: value for key, value in previews.items() if value != self.local(key)}:
                self.add(local=changed)

    def _load(self) -> None:
        if self._kiosk and not self._survives(self._files.lock):
            self._writer.submit((), {})  # Raises the warning now, and lowers it once the disk works.
        self._survives(self._follower.load)
        self._survives(lambda: self._local.update(self._files.read(Database.local)))

    def _survives(self, work: Callable[[], None]) -> bool:
        try:
            work()
        except DiskTrouble:
            if not self._kiosk:
                raise
            return False
        return True

    def _stamp(self, records: Iterable[Record]) -> list[Stamp]:
        return [stamped(record, clock) for clock, record in enumerate(records, self._ledger.clock + 1)]

    def _add(self, stamps: list[Stamp], local: dict[str, str | None]) -> Ticket:
        if self._kiosk or self._threaded:
            ticket = self._writer.submit(stamps, local)
        else:
            self._files.write(lambda database: database.store(stamps, local))
            ticket = Ticket(settled=True)
        self._local = {key: value for key, value in (self._local | local).items() if value is not None}
        if stamps:
            erases = self._forget_local(stamps)
            self._follower.add(stamps)
            self._revise(self._follower.ledger)
            if erases:
                self._look_soon()
        return ticket

    def _forget_local(self, stamps: list[Stamp]) -> bool:
        erased = [stamp.record.player for stamp in stamps if isinstance(stamp.record, Erase)]
        words = erased + [named.name for player in erased for named in self._ledger.roster.names(player)]
        self._local = {key: value for key, value in self._local.items() if not mentions(value, words)}
        return bool(erased)

    def _look_soon(self) -> None:
        if self._threaded:
            self._looker.wake()
        elif threading.get_ident() == self._home:
            self._catch_up()

    def _catch_up(self) -> None:
        self._take_news()
        self._looker.run()
        self._take_news()

    def _take_news(self) -> None:
        if news := self._follower.news:
            self._forget_local(news.stamps)
            if self._follower.take_news():
                self._revise(self._follower.ledger)
            if news.replaced:
                self._writer.submit(list(self._ledger.stamps.values()), dict(self._local))
            if self._follower.saw_erasure:
                self._keeper.wake()

    def _in_background(self, work: Callable[[], None]) -> Ticket:
        if not (self._kiosk or self._threaded):
            work()
            return Ticket(settled=True)
        ticket = Ticket()
        self._chores.append((work, ticket))
        self._keeper.wake()
        return ticket

    def _copy_to(self, file: Path, without: set[str]) -> None:
        unsaved = self._writer.unsaved()
        self._files.copy_to(
            file,
            lambda database: (s for s in chain(database.everything(), unsaved) if s.record.id not in without),
        )

    def _keep_house(self) -> None:
        while self._chores:
            work, ticket = self._chores.popleft()
            ticket.settle(attempt(work))
        erased, self._follower.saw_erasure = self._follower.saw_erasure, False
        if erased or not self._scrub_checked:
            self._scrub_checked = False
            if erased or not self._files.is_scrubbed():
                self._files.scrub()
            self._scrub_checked = True
        if self._backup_due:
            self._files.back_up(Pace(50, threaded=self._threaded))
            self._backup_due = False
