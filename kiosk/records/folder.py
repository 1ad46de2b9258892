"""The events in a data folder, with their backups and damaged files, and the copies that erasing deletes.

They are the downloads that wait on the organiser's page, and earlier exports that were kept as `-old`.
"""

import logging
import os
import re
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from kiosk.config.files import save, sync_folder
from kiosk.config.texts import Problem
from kiosk.records.database import (
    Cursor,
    Damaged,
    Database,
    explained,
    journal_of,
    salvage_local,
    write_whole,
)
from kiosk.records.model import EVENT_ID
from kiosk.records.stamp import Stamp, digest, is_erasure

T = TypeVar("T")
log = logging.getLogger(__name__)

FIRST_EVENT = "first"
"""The event that a station is at until somebody starts one."""
DATABASE = "records.sqlite"
SENT = "sent.json"
DOWNLOADS = "web/files"

_NOTES = "copies"
_KEPT_BACKUPS = 3
_BATCH = 2000  # Neither a backup nor the hub's link should need a second copy of all records in memory.
_FILE_TIME_STEP = 0.05  # Two writes within this many seconds may leave a file with the same time.
_MOST_REPAIRS = 3  # A dying card must not be filled up with damaged copies.
_HOUSEKEEPING_SECONDS = 300
_NUMBER = "[0-9]" * 6


def event_ids(data_dir: Path) -> list[str]:
    """The events in the order in which they were last opened, so the current one is the last."""
    turns = _turns(data_dir)
    return sorted(turns, key=lambda event: (turns[event], event)) or [FIRST_EVENT]


def check_known(data_dir: Path, event: str) -> None:
    if event not in (known := event_ids(data_dir)):
        raise Problem("events.unknown", event=event, known=", ".join(known), folder=data_dir)


def make_current(data_dir: Path, event: str) -> None:
    """Moves this station to an event, which may be new. Its programs notice that and `follow`.

    The order of the events lies in the names of empty files, one in each folder. So there is no list that
    could be damaged, and deleting one event's folder changes nothing for the others. A second call names
    the same file, because the hub's link may make the same move as the organiser, a moment earlier.
    """
    turn = max((turn for other, turn in _turns(data_dir).items() if other != event), default=0) + 1
    folder = EventFolder(data_dir, event).path
    make_folder(folder)
    with explained(folder / DATABASE):
        (folder / f"opened-{turn:06}").touch()
        sync_folder(folder)


def is_shared(data_dir: Path, event: str) -> bool:
    """Whether a hub gets the event. A first one that is put away and was never there may be last year's."""
    return (
        event != FIRST_EVENT
        or event == event_ids(data_dir)[-1]
        or (data_dir / "events" / event / SENT).exists()
    )


def _turns(data_dir: Path) -> dict[str, int]:
    """The first event needs no such file. If another has none, a power cut kept it from starting."""
    with explained(data_dir / DATABASE):
        turns = {FIRST_EVENT: 0} if os.path.isdir(data_dir / "events" / FIRST_EVENT) else {}  # noqa: PTH112
        for file in sorted(data_dir.glob(f"events/*/opened-{_NUMBER}")):
            turns[file.parent.name] = int(file.name[-6:])
    return {event: turn for event, turn in turns.items() if re.match(EVENT_ID, event)}


def make_folder(folder: Path) -> None:
    """Makes it and its parents so that they outlast a power cut."""
    with explained(folder / DATABASE):
        if not folder.is_dir():
            make_folder(folder.parent)
            folder.mkdir(mode=0o750, exist_ok=True)
            sync_folder(folder.parent)


class EventFolder:
    """One event's files, for one thread at a time. Any number of threads and programs may have their own."""

    def __init__(self, data_dir: Path, event: str, *, repairs: bool = False) -> None:
        """Unless it `repairs`, damage is a `Problem`: a kiosk may have more in memory than any file."""
        self.event = event
        self.path = data_dir / "events" / event
        self.restored = False
        self._data_dir = data_dir
        self._repairs_left = _MOST_REPAIRS if repairs else 0
        self._may_restore = repairs
        self._database = Database(self.path / DATABASE)
        self._backups = self.path / "backups"
        self._backup: tuple[Database, Cursor] | None = None
        self._seen: object = None

    def read(self, question: Callable[[Database], T]) -> T:
        """Asks the database, after building it anew if it is damaged or gone."""
        self._restore_if_lost()
        try:
            return question(self._database)
        except Damaged:
            if not self._repairs_left:
                raise
        self._set_aside()
        return self.read(question)

    def news(self, cursor: Cursor) -> Iterator[tuple[list[Stamp], Cursor]]:
        """Yields the records after the cursor in batches, each with the cursor behind it.

        It skips the query when the file is unchanged, so it can be called often.
        """
        state = self.fingerprint()
        while self._seen != (state, cursor):
            stamps, cursor = self.read(partial(Database.since, cursor=cursor, most=_BATCH))
            yield stamps, cursor
            if len(stamps) < _BATCH:
                self._seen = state, cursor

    def fingerprint(self) -> object:
        """Equal to an earlier one only if the database has not been written since."""
        with suppress(OSError):
            status = self._database.file.stat()
            if abs(time.time() - status.st_mtime) > _FILE_TIME_STEP:
                return status.st_ino, status.st_mtime_ns, status.st_size
        return object()

    def store(self, stamps: Iterable[Stamp], local: Mapping[str, str | None] = {}) -> int:
        """Returns how many records were new. An erasure among them reaches all files at once."""
        stamps = list(stamps)
        make_folder(self.path)
        added = self.read(lambda database: database.store(self.event, stamps, local))
        if any(map(is_erasure, stamps)):
            self.scrub()
        return added

    def back_up(self) -> None:
        """Starts a backup of this run's own, and on later calls adds what is new to it."""
        if not self.read(Database.count):
            return
        with self._housekeeping():
            # If this file fails, the next attempt starts another.
            running, self._backup = self._backup, None
            if running and running[0].file.exists():
                self._top_up(*running)
            else:
                self._start_backup(kept=_KEPT_BACKUPS)

    def scrub(self) -> None:
        """Removes what erasures have left in any file. After a power cut, it finishes that job."""
        about = self.read(Database.about)
        if about and about.unscrubbed:
            delete_copies(self._data_dir)
            with self._housekeeping():
                if self._backups.is_dir():
                    self._start_backup(kept=1)
                for file in [*self.path.glob("damaged-*.sqlite*"), *self.path.glob("*.part*")]:
                    file.unlink(missing_ok=True)
                self.read(lambda database: database.compact(about.unscrubbed))

    @contextmanager
    def _housekeeping(self) -> Iterator[None]:
        """Lets one program at a time at the backups, or one would delete the file that another is writing."""
        with explained(self._database.file), FileLock(self.path / "backups.lock", _HOUSEKEEPING_SECONDS):
            yield

    def _start_backup(self, kept: int) -> None:
        self.read(Database.verify)  # A bad copy must not push out the good ones.
        stamps, cursor = self.read(lambda database: database.since(Cursor(), _BATCH))
        make_folder(self._backups)
        write_whole(file := _next(self._backups, "auto"), self.event, stamps)
        self._top_up(Database(file), cursor)
        wanted = _numbered(self._backups, "auto")[-kept:]
        for old in {*self._backups.glob("auto-*")} - {*wanted, *map(journal_of, wanted)}:
            old.unlink()
        sync_folder(self._backups)

    def _top_up(self, backup: Database, start: Cursor) -> None:
        reached = start
        for stamps, reached in self.news(start):  # noqa: B007
            if stamps:
                backup.store(self.event, stamps)
        self._backup = backup, reached

    def _set_aside(self) -> None:
        file = self._database.file
        with explained(file):
            file.rename(aside := _next(self.path, "damaged"))
            self._repairs_left -= 1
            with suppress(FileNotFoundError):
                journal_of(file).rename(journal_of(aside))
        log.error("The database is damaged and was kept as %s", aside.name)
        # The saved game comes from no other file, since it may have been finished after that was written.
        self._restore_if_lost(salvage_local(aside))

    def _restore_if_lost(self, local: Mapping[str, str] = {}) -> None:
        file = self._database.file
        with explained(file):
            if file.exists() and file.stat().st_size:
                return
            remains = _numbered(self._backups, "auto") + _numbered(self.path, "damaged")
        if remains and not self._may_restore:
            raise Damaged("records.damaged", file=file)
        if remains:
            write_whole(
                file, self.event, (s for source in remains for s in Database(source).salvage()), local
            )
            self.restored = True


def _numbered(folder: Path, purpose: str) -> list[Path]:
    """Files are numbered and not dated, because the clock may be wrong."""
    return sorted(folder.glob(f"{purpose}-{_NUMBER}.sqlite"))


def _next(folder: Path, purpose: str) -> Path:
    last = max((int(file.stem[-6:]) for file in _numbered(folder, purpose)), default=0)
    return folder / f"{purpose}-{last + 1:06}.sqlite"


def note_copy(data_dir: Path, file: Path) -> None:
    """Remembers where the file is. The note's name begins with the digest of the file's content."""
    path = bytes(file.resolve())
    (data_dir / _NOTES).mkdir(parents=True, exist_ok=True)
    save(data_dir / _NOTES / f"{digest(file.read_bytes())}-{digest(path)}", path)


def kept_copies(data_dir: Path) -> list[Path]:
    return sorted({_noted_in(note) for note in data_dir.glob(f"{_NOTES}/*-*")})


def delete_copies(data_dir: Path) -> None:
    """A file that somebody has changed is theirs, and stays. One that is out of reach stays noted."""
    shutil.rmtree(data_dir / DOWNLOADS, ignore_errors=True)
    for note in data_dir.glob(f"{_NOTES}/*-*"):
        with suppress(OSError):
            file = _noted_in(note)
            if file.exists() and note.name.startswith(digest(file.read_bytes())):
                file.unlink()
            if file.parent.exists():  # Otherwise it may be on a stick that is not plugged in.
                note.unlink()


def _noted_in(note: Path) -> Path:
    return Path(os.fsdecode(note.read_bytes()))
