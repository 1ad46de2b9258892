"""An event's folder: the database, its automatic backups, and damaged files that were set aside."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from kiosk.config.texts import Problem
from kiosk.records.model import Clear, Erase
from kiosk.records.stamp import Stamp, named_player
from kiosk.records.storage.database import (
    Cursor,
    Damaged,
    Database,
    DiskTrouble,
    explained,
    journal_of,
    sync_folder,
    write_whole,
)
from kiosk.records.storage.locks import FileLock
from kiosk.records.storage.salvage import salvage_local, salvage_records

T = TypeVar("T")
log = logging.getLogger(__name__)

DATABASE = "records.sqlite"
_KEPT_BACKUPS = 3
_SCRUBBED = "records.scrubbed"
_FILE_TIME_STEP = 0.05  # Two writes within this many seconds may leave a file with the same time.
_MOST_REPAIRS = 3  # A dying card must not be filled up with damaged copies.
_HOUSEKEEPING_SECONDS = 300
_NUMBERED = f"{'[0-9]' * 6}.sqlite"
_UNFINISHED = f"*-{_NUMBERED}.*.part*"


class Folder:
    """Safe on any thread. Only the kiosk repairs the current event; for a command, damage is a `Problem`."""

    def __init__(self, path: Path, *, kiosk: bool) -> None:
        if any(map(os.path.isfile, (path, *path.parents))):  # Unlike `Path.is_file`, this never raises.
            raise Problem("records.not_a_folder", folder=path)
        self.path = path
        self.restored = False
        self.kiosk = self._may_repair = kiosk
        self._database = Database(path / DATABASE)
        self._backups = path / "backups"
        self._repair = threading.RLock()
        self._repairs = 0
        self._lock = FileLock(path / "kiosk.lock")
        self._backup: tuple[Database, Cursor] | None = None

    def beside(self, path: Path, *, put_away: bool = False) -> "Folder":
        """The folder of another event. All events of a data folder share the lock.

        Whoever opens one that is `put_away` may repair it, because no kiosk has more of it in memory.
        """
        other = Folder(path, kiosk=self.kiosk)
        other._lock, other._may_repair = self._lock, self.kiosk or put_away
        return other

    def lock(self) -> None:
        """Keeps a second kiosk out."""
        self._make(self._lock.file.parent)
        self._lock.take()

    def unlock(self) -> None:
        self._lock.close()

    def read(self, work: Callable[[Database], T]) -> T:
        with self._repair:
            self._restore_if_lost()
            repairs = self._repairs
        try:
            return work(self._database)
        except Damaged as damage:
            if (
                not self._may_repair
                or damage.values["file"] != self._database.file
                or repairs >= _MOST_REPAIRS
            ):
                raise
        with self._repair:
            if repairs == self._repairs:  # Else another thread has been quicker.
                self._set_aside()
            self._restore_if_lost()
        return self.read(work)

    def write(self, work: Callable[[Database], T]) -> T:
        self._make(self.path)
        if self.kiosk:
            self.lock()
        return self.read(work)

    def begin_with(self, stamps: list[Stamp], local: dict[str, str]) -> None:
        """Stores these. If that makes the database, no power cut leaves it without them."""
        if self.write(Database.exists):
            self.write(lambda database: database.store(stamps, local))
        else:
            write_whole(self._database.file, stamps, local)

    def fingerprint(self) -> object:
        """Equal to an earlier one only if the database has not been written since."""
        with suppress(OSError):
            status = self._database.file.stat()
            if time.time() - status.st_mtime > _FILE_TIME_STEP:
                return status.st_ino, status.st_mtime_ns, status.st_size
        return object()

    def copy_to(self, file: Path, stamps: Callable[[Database], Iterable[Stamp]]) -> None:
        """Replaces no file but an earlier backup that holds nothing more."""
        if file.resolve() == self._database.file.resolve():
            raise Problem("records.own_database", file=file)
        with explained(file):
            if file.is_dir() or not file.parent.is_dir():
                raise Problem("records.no_place", file=file)
        try:
            earlier = list(Database(file).everything())
        except DiskTrouble:
            raise
        except Problem:
            raise Problem("records.in_the_way", file=file) from None
        if earlier and _would_lose(earlier, self.read(lambda database: list(stamps(database)))):
            raise Problem("records.fuller", file=file)
        self.read(lambda database: write_whole(file, stamps(database)))

    def back_up_as(self, purpose: str, stamps: Callable[[Database], Iterable[Stamp]]) -> None:
        with self._housekeeping():
            self.copy_to(self.next_backup(purpose), stamps)

    def next_backup(self, purpose: str) -> Path:
        """Numbered, not dated: the clock may be wrong."""
        self._make(self._backups)
        return _next(self._backups, purpose)

    def back_up(self, pace: Callable[[], None]) -> None:
        """Each run of the kiosk starts a backup of its own, and then adds what is new to it."""
        with self._housekeeping():
            if self._backup is None or not self._backup[0].file.exists():
                self._start_backup(pace)
            while self._backup:
                backup, cursor = self._backup
                stamps, after = self.read(lambda database: database.page(cursor))  # noqa: B023
                if not stamps:
                    return
                self._backup = None  # If this file fails, the next attempt starts another.
                backup.store(stamps)
                self._backup = backup, after

    def is_scrubbed(self) -> bool:
        """False if a power cut has come between an erasure and its cleaning up."""
        return self.read(Database.local).get(_SCRUBBED, "0") == str(len(self._erasures()))

    def finish_scrubbing(self) -> None:
        if not self.is_scrubbed():
            self.scrub()

    def scrub(self, *, keep_backups: bool = True) -> None:
        """Removes what is left of erased names from every file in the folder."""
        with self._housekeeping():
            self._scrub(keep_backups)

    @contextmanager
    def _housekeeping(self) -> Iterator[None]:
        """One program at a time, or one would delete the backup that another is writing."""
        with closing(FileLock(self.path / "housekeeping.lock", patience=_HOUSEKEEPING_SECONDS)) as lock:
            with explained(lock.file):
                if self.path.is_dir():
                    lock.take()
            yield

    def _scrub(self, keep_backups: bool) -> None:
        erasures = self._erasures()
        with explained(self._database.file):
            for file in _numbered(self._backups, "*"):
                if not (keep_backups and _clean(Database(file), erasures)):
                    _delete(file)
            for pattern in (f"damaged-{_NUMBERED}*", f"{DATABASE}.*.part*", f"backups/{_UNFINISHED}"):
                for file in self.path.glob(pattern):
                    file.unlink(missing_ok=True)
            sync_folder(self._backups)
        if self.read(Database.exists):
            self.write(Database.compact)
            self.write(lambda database: database.store((), {_SCRUBBED: str(len(erasures))}))

    def _erasures(self) -> list[Stamp]:
        return self.read(lambda database: database.of_kinds("erase"))

    def _start_backup(self, pace: Callable[[], None]) -> None:
        cursor = Cursor()

        def stamps(database: Database) -> Iterator[Stamp]:
            nonlocal cursor
            page, cursor = database.page(Cursor())
            while page:
                for stamp in page:
                    yield stamp
                    pace()
                page, cursor = database.page(cursor)

        self._backup = None
        self.read(Database.verify)  # A bad copy must not push out the good ones.
        if self.read(Database.extent)[0]:
            file = self.next_backup("auto")
            self.copy_to(file, stamps)
            self._backup = Database(file), cursor
            with explained(file):
                for old in [
                    *_numbered(self._backups, "auto")[:-_KEPT_BACKUPS],
                    *self._backups.glob(_UNFINISHED),
                ]:
                    _delete(old)

    def _set_aside(self) -> None:
        file = self._database.file
        with explained(file):
            aside = _next(self.path, "damaged")
            file.rename(aside)
            self._repairs += 1
            with suppress(FileNotFoundError):
                journal_of(file).rename(journal_of(aside))
        log.error("The database is damaged and was kept as %s", aside.name)

    def _restore_if_lost(self) -> None:
        file = self._database.file
        with explained(file):
            if file.exists() and file.stat().st_size:
                return
            damaged = _numbered(self.path, "damaged")
            remains = _numbered(self._backups, "auto") + damaged
        if remains and not self._may_repair:
            raise Damaged("records.damaged", file=file)
        if remains:
            # Not from a backup, whose saved game may have been finished since and would count twice.
            local = salvage_local(damaged[-1]) if damaged and self._repairs else {}
            write_whole(file, (stamp for source in remains for stamp in salvage_records(source)), local)
            self.restored = True

    def _make(self, folder: Path) -> None:
        with explained(folder / DATABASE):
            if not folder.is_dir():
                if not folder.parent.exists():
                    self._make(folder.parent)
                folder.mkdir(mode=0o750, exist_ok=True)
                sync_folder(folder.parent)


def _would_lose(earlier: list[Stamp], later: list[Stamp]) -> bool:
    """A name that was erased on its owner's wish is no loss. Results that were cleared are one."""
    before, after = ({stamp.record.id: stamp.record for stamp in stamps} for stamps in (earlier, later))
    on_request = {one.player for one in after.values() if isinstance(one, Erase) and not one.whole_list}
    cleared = (
        id for one in after.values() if isinstance(one, Clear) and one.id not in before for id in one.records
    )
    missing = (record for record in before.values() if record.id not in after)
    return any(id in before for id in cleared) or any(named_player(one) not in on_request for one in missing)


def _clean(backup: Database, erasures: list[Stamp]) -> bool:
    try:
        backup.verify()
        backup.store(erasures)
        backup.compact()
    except Problem:
        return False
    return True


def _numbered(folder: Path, purpose: str) -> list[Path]:
    return sorted(folder.glob(f"{purpose}-{_NUMBERED}"))


def _next(folder: Path, purpose: str) -> Path:
    last = max((int(file.stem[-6:]) for file in _numbered(folder, purpose)), default=0)
    return folder / f"{purpose}-{last + 1:06}.sqlite"


def _delete(file: Path) -> None:
    file.unlink(missing_ok=True)
    journal_of(file).unlink(missing_ok=True)
