"""The data folder: the database, its automatic backups, and damaged files that were set aside."""

import logging
import re
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TypeVar

from kiosk.records.database import (
    Cursor,
    Damaged,
    Database,
    DiskTrouble,
    explained,
    journal_of,
    sync_folder,
    take_lock,
    write_whole,
)
from kiosk.records.stamp import Stamp, decode
from kiosk.texts import Problem

T = TypeVar("T")
log = logging.getLogger(__name__)

DATABASE = "records.sqlite"
_KEPT_BACKUPS = 3
_SCRUBBED = "records.scrubbed"
# A row ends in its record and a checksum, which follows as an integer of up to six bytes.
_STORED_RECORD = re.compile(
    rb'\{"format":1,"clock":\d+,"record":\{[^\x00-\x1f]*?["\]e]\}\}(?=(.{6}))', re.DOTALL
)


class Folder:
    """Safe on any thread. Only the kiosk repairs; for a command, damage is a `Problem`."""

    def __init__(self, path: Path, *, kiosk: bool) -> None:
        if path.is_file() or any(parent.is_file() for parent in path.parents):
            raise Problem("records.not_a_folder", folder=path)
        self.path = path
        self.restored = False
        self._kiosk = kiosk
        self._database = Database(path / DATABASE)
        self._backups = path / "backups"
        self._repair = threading.RLock()
        self._lock: ExitStack | None = None
        self._backup: tuple[Database, Cursor] | None = None

    def lock(self) -> None:
        """Keeps a second kiosk out."""
        with self._repair:
            if self._lock is None:
                self._make(self.path)
                file = self.path / "kiosk.lock"
                try:
                    held = take_lock(file)
                except Damaged:  # It has no content that matters.
                    with explained(file):
                        file.unlink()
                    held = take_lock(file)
                self._lock = ExitStack()
                self._lock.enter_context(closing(held))

    def unlock(self) -> None:
        if self._lock:
            self._lock.close()

    def read(self, work: Callable[[Database], T]) -> T:
        if not self._kiosk:
            return work(self._database)
        with self._repair:
            if self._is_lost():
                self._restore()
        try:
            return work(self._database)
        except Damaged:
            with self._repair:
                self._set_aside()
                self._restore()
            return work(self._database)

    def write(self, work: Callable[[Database], T]) -> T:
        self._make(self.path)
        if self._kiosk:
            self.lock()
        return self.read(work)

    def copy_to(self, file: Path, stamps: Callable[[Database], Iterable[Stamp]]) -> None:
        if file.resolve() == self._database.file.resolve():
            raise Problem("records.own_database", file=file)
        self.read(lambda database: write_whole(file, stamps(database)))

    def next_backup(self, purpose: str) -> Path:
        """Numbered, not dated: the clock may be wrong."""
        self._make(self._backups)
        return _next(self._backups, purpose)

    def back_up(self, pace: Callable[[], None]) -> None:
        """Each run of the kiosk starts a backup of its own, and then adds what is new to it."""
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

    def scrub(self, *, only_if_due: bool = False) -> None:
        """Removes what is left of erased names from every file in the folder."""
        erasures = self.read(lambda database: database.of_kinds("erase"))
        done = str(len(erasures))
        if only_if_due and self.read(Database.local).get(_SCRUBBED, "0") == done:
            return
        with explained(self._database.file):
            for file in _numbered(self._backups, "*"):
                try:
                    Database(file).store(erasures)
                    Database(file).compact()
                    Database(file).verify()
                except Problem:  # What cannot be cleaned has to go.
                    _delete(file)
            for pattern in ("damaged-*", "*.part*", "backups/*.part*"):
                for file in self.path.glob(pattern):
                    file.unlink(missing_ok=True)
            sync_folder(self._backups)
        if self.read(Database.exists):
            self.write(Database.compact)
            self.write(lambda database: database.store((), {_SCRUBBED: done}))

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
        if self.read(Database.extent)[0]:
            file = self.next_backup("auto")
            self.copy_to(file, stamps)
            self._backup = Database(file), cursor
            with explained(file):
                for old in [
                    *_numbered(self._backups, "auto")[:-_KEPT_BACKUPS],
                    *self._backups.glob("*.part*"),
                ]:
                    _delete(old)

    def _is_lost(self) -> bool:
        file = self._database.file
        with explained(file):
            return not (file.exists() and file.stat().st_size) and bool(self._remains())

    def _remains(self) -> list[Path]:
        return _numbered(self._backups, "auto") + _numbered(self.path, "damaged")

    def _set_aside(self) -> None:
        file = self._database.file
        with suppress(Damaged):  # Another thread may have replaced it by now.
            self._database.verify()
            self._database.local()
            self._database.extent()
            for _ in self._database.everything():
                pass
            self._database.store(())
            return
        with explained(file):
            aside = _next(self.path, "damaged")
            file.rename(aside)
            with suppress(FileNotFoundError):
                journal_of(file).rename(journal_of(aside))
        log.error("The database is damaged and was kept as %s", aside.name)

    def _restore(self) -> None:
        if self._is_lost():
            write_whole(self._database.file, (stamp for file in self._remains() for stamp in _salvage(file)))
            self.restored = True

    def _make(self, folder: Path) -> None:
        with explained(folder / DATABASE):
            if not folder.is_dir():
                folder.mkdir(mode=0o750, parents=True, exist_ok=True)
                sync_folder(folder.parent)


def _salvage(file: Path) -> Iterator[Stamp]:
    """Every record in the file that is still whole, whatever has become of the structure around it."""
    import zlib

    with suppress(Problem):
        if file.name.startswith("auto"):
            yield from Database(file).everything()
            return
    with suppress(DiskTrouble), explained(file):
        for found in _STORED_RECORD.finditer(file.read_bytes()):
            crc = zlib.crc32(found[0])
            if any(int.from_bytes(found[1][:size]) == crc for size in (6, 4, 3, 2, 1)):
                with suppress(ValueError):
                    yield decode(found[0])


def _numbered(folder: Path, purpose: str) -> list[Path]:
    return sorted(folder.glob(f"{purpose}-{'[0-9]' * 6}.sqlite"))


def _next(folder: Path, purpose: str) -> Path:
    last = max((int(file.stem[-6:]) for file in _numbered(folder, purpose)), default=0)
    return folder / f"{purpose}-{last + 1:06}.sqlite"


def _delete(file: Path) -> None:
    file.unlink(missing_ok=True)
    journal_of(file).unlink(missing_ok=True)
