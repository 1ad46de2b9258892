"""One SQLite file of records: the live database or a backup. docs/records.md describes the format."""

import errno
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from kiosk.config.texts import Problem
from kiosk.records.model import Erase, new_id
from kiosk.records.stamp import Stamp, decode, encode, mentions, named_player

APPLICATION_ID = int.from_bytes(b"PTKi")
VERSION = 1
_SCHEMA = (
    """CREATE TABLE records (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    clock INTEGER NOT NULL,
    player TEXT,
    data BLOB NOT NULL,
    crc INTEGER NOT NULL)""",
    "CREATE INDEX by_kind ON records (kind, player)",
    "CREATE INDEX by_clock ON records (clock)",
    "CREATE TABLE erased (id TEXT PRIMARY KEY) WITHOUT ROWID",
    "CREATE TABLE local (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    "CREATE TABLE identity (id TEXT NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)
# EXTRA, because with less a power cut can bring the deleted journal back and undo the last commit.
# No WAL, because such a database cannot even be read on a full disk.
PRAGMAS = ("synchronous = EXTRA", "fullfsync = ON", "secure_delete = ON", "temp_store = MEMORY")
_PATIENCE_SECONDS = 10
_PAGE = 500
_WRITE_VERSION = 18  # A byte of the header. Above 2, SQLite treats the file as write-protected.


class Damaged(Problem):
    pass


class DiskTrouble(Problem):
    """Nothing is wrong with the input, and trying again later may work."""


class Cursor(NamedTuple):
    """How far a reader has come. In a database that has been replaced since, it starts again."""

    database: str = ""
    position: int = 0


class Database:
    """Every call has a connection of its own, so any thread may call and the file may be replaced."""

    def __init__(self, file: Path) -> None:
        self.file = file

    def store(self, stamps: Iterable[Stamp], local: Mapping[str, str | None] | None = None) -> int:
        """The union, in one durable transaction. Returns how many records were new."""
        with self._connect(create=True) as db:
            db.execute("BEGIN IMMEDIATE")
            if not self._has_schema(db):
                for statement in _SCHEMA:
                    db.execute(statement)
                db.execute("INSERT INTO identity VALUES (?)", (new_id(),))
            for key, value in (local or {}).items():
                if value is None:
                    db.execute("DELETE FROM local WHERE key = ?", (key,))
                else:
                    db.execute("REPLACE INTO local VALUES (?, ?)", (key, value))
            added = sum(self._unite(db, stamp) for stamp in stamps)
            db.execute("COMMIT")
        return added

    def exists(self) -> bool:
        with self._reading() as db:
            return db is not None

    def page(self, after: Cursor) -> tuple[list[Stamp], Cursor]:
        """The next few records in the order of their arrival. Few, since a reader holds up writers."""
        with self._reading() as db:
            if db is None:
                return [], Cursor()
            identity = self._identity(db)
            start = after.position if after.database == identity else 0
            query = "SELECT position, data, crc FROM records WHERE position > ? ORDER BY position LIMIT ?"
            rows = db.execute(query, (start, _PAGE)).fetchall()
        return [self._checked(*row[1:]) for row in rows], Cursor(identity, rows[-1][0] if rows else start)

    def everything(self) -> Iterator[Stamp]:
        stamps, cursor = self.page(Cursor())
        while stamps:
            yield from stamps
            stamps, cursor = self.page(cursor)

    def of_kinds(self, *kinds: str) -> list[Stamp]:
        query = f"SELECT data, crc FROM records WHERE kind IN ({', '.join('?' * len(kinds))})"
        return [self._checked(*row) for row in self._ask(query, *kinds)]

    def has_kinds(self, *kinds: str) -> bool:
        return any(self._ask("SELECT 1 FROM records WHERE kind = ? LIMIT 1", kind) for kind in kinds)

    def extent(self) -> tuple[int, int]:
        """About how many records there are, and the highest clock."""
        rows = self._ask("SELECT (SELECT max(position) FROM records), (SELECT max(clock) FROM records)")
        size, clock = rows[0] if rows else (None, None)
        if not isinstance(clock, int | None):
            raise Damaged("records.damaged", file=self.file)
        return size or 0, clock or 0

    def local(self) -> dict[str, str]:
        return {str(key): str(value) for key, value in self._ask("SELECT key, value FROM local")}

    def erased(self) -> list[str]:
        return [row[0] for row in self._ask("SELECT id FROM erased")]

    def verify(self) -> None:
        if self._ask("PRAGMA integrity_check(1)") not in ([], [("ok",)]):
            raise Damaged("records.damaged", file=self.file)

    def compact(self) -> None:
        """Rewrites the file, since SQLite leaves stray copies behind when it moves rows between pages."""
        with self._connect() as db:
            db.execute("VACUUM")

    def _unite(self, db: sqlite3.Connection, stamp: Stamp) -> bool:
        record, data = stamp.record, encode(stamp)
        player = named_player(record)
        if (
            player
            and db.execute("SELECT 1 FROM records WHERE kind = 'erase' AND player = ?", (player,)).fetchone()
        ):
            db.execute("INSERT OR IGNORE INTO erased VALUES (?)", (record.id,))
            return False
        known = db.execute("SELECT data, crc FROM records WHERE id = ?", (record.id,)).fetchone()
        if known and (known[0] == data or not stamp.beats(self._checked(*known))):
            return False
        if isinstance(record, Erase):
            player = record.player
            self._erase(db, player)
        db.execute(
            "REPLACE INTO records (id, kind, clock, player, data, crc) VALUES (?, ?, ?, ?, ?, ?)",
            (record.id, type(record).__name__.lower(), stamp.clock, player, data, zlib.crc32(data)),
        )
        return not known

    def _erase(self, db: sqlite3.Connection, player: str) -> None:
        named = "FROM records WHERE kind IN ('player', 'rename') AND player = ?"
        rows = db.execute(f"SELECT data, crc {named}", (player,)).fetchall()
        words = [player, *(getattr(self._checked(*row).record, "name", player) for row in rows)]
        db.execute(f"INSERT OR IGNORE INTO erased SELECT id {named}", (player,))
        db.execute(f"DELETE {named}", (player,))
        for key, value in db.execute("SELECT key, value FROM local").fetchall():
            if mentions(str(value), words):
                db.execute("DELETE FROM local WHERE key = ?", (key,))

    def _checked(self, data: object, crc: object) -> Stamp:
        """SQLite itself does not notice a changed byte."""
        if isinstance(data, bytes) and zlib.crc32(data) == crc:
            with suppress(ValueError):
                return decode(data)
        raise Damaged("records.damaged", file=self.file)

    def _identity(self, db: sqlite3.Connection) -> str:
        row = db.execute("SELECT id FROM identity").fetchone()
        if row is None:
            raise Damaged("records.damaged", file=self.file)
        return str(row[0])

    def _ask(self, query: str, *values: object) -> list[Any]:
        with self._reading() as db:
            return db.execute(query, values).fetchall() if db else []

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection | None]:
        """None if nothing has been stored yet. Reading never creates a file."""
        with explained(self.file):
            missing = not self.file.exists()
        if missing:
            yield None
            return
        with self._connect() as db:
            db.execute("BEGIN")
            yield db if self._has_schema(db) else None

    @contextmanager
    def _connect(self, *, create: bool = False) -> Iterator[sqlite3.Connection]:
        with explained(self.file):
            address = f"{self.file.absolute().as_uri()}?mode={'rwc' if create else 'rw'}"
            address = address if address.startswith("file:///") else address.replace("//", "////", 1)  # UNC
            connection = sqlite3.connect(address, timeout=_PATIENCE_SECONDS, isolation_level=None, uri=True)
            with closing(connection) as db:
                for pragma in PRAGMAS:
                    db.execute(f"PRAGMA {pragma}")
                try:
                    yield db
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode == sqlite3.SQLITE_READONLY and _header_forbids_writing(db):
                        raise Damaged("records.damaged", file=self.file) from error
                    raise

    def _has_schema(self, db: sqlite3.Connection) -> bool:
        application, version = (
            db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        if (application, version) == (APPLICATION_ID, VERSION):
            return True
        if _is_a_changed_byte(application, version):
            raise Damaged("records.damaged", file=self.file)
        if application == APPLICATION_ID:
            raise Problem("records.newer", file=self.file)
        if application or db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise Problem("records.foreign", file=self.file)
        if self.file.stat().st_size == 1:  # SQLite takes a file of one byte for an empty one.
            raise Damaged("records.damaged", file=self.file)
        return False


def _is_a_changed_byte(application: int, version: int) -> bool:
    """Whether the header is ours with damage. A newer release counts the version's lowest byte up."""
    if application == APPLICATION_ID:
        return version < VERSION or version % 256 == VERSION
    pairs = zip(application.to_bytes(4, signed=True), APPLICATION_ID.to_bytes(4), strict=True)
    return version == VERSION and sum(found != ours for found, ours in pairs) == 1


def _header_forbids_writing(db: sqlite3.Connection) -> bool:
    """Asks SQLite for the bytes, because closing a file that is opened beside it would drop its locks."""
    content = db.serialize()
    return len(content) > _WRITE_VERSION and content[_WRITE_VERSION] > 2


@contextmanager
def explained(file: Path) -> Iterator[None]:
    """Turns the errors of SQLite and of the system into problems that name a remedy."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except (sqlite3.Error, UnicodeDecodeError) as error:
        match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF:
            case sqlite3.SQLITE_FULL:
                raise DiskTrouble("records.disk_full", folder=file.parent) from error
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                raise DiskTrouble("records.read_only", folder=file.parent) from error
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                raise DiskTrouble("records.busy", file=file) from error
            case sqlite3.SQLITE_IOERR | sqlite3.SQLITE_NOMEM | sqlite3.SQLITE_PROTOCOL:
                raise DiskTrouble("records.disk_error", folder=file.parent) from error
        raise Damaged("records.damaged", file=file) from error
    except OSError as error:
        keys = {errno.ENOSPC: "disk_full", errno.EDQUOT: "disk_full"}
        keys |= dict.fromkeys((errno.EROFS, errno.EACCES, errno.EPERM), "read_only")
        raise DiskTrouble(
            f"records.{keys.get(error.errno or 0, 'disk_error')}", folder=file.parent
        ) from error


def write_whole(file: Path, stamps: Iterable[Stamp], local: Mapping[str, str] | None = None) -> None:
    """A new database that appears complete or not at all."""
    part = file.with_name(f"{file.name}.{new_id()[:8]}.part")
    with explained(file):
        try:
            Database(part).store(stamps, local)
            journal_of(file).unlink(missing_ok=True)  # SQLite would roll the new file back with it.
            part.replace(file)
            sync_folder(file.parent)
        finally:
            with suppress(OSError):
                part.unlink()


def journal_of(file: Path) -> Path:
    return file.with_name(f"{file.name}-journal")


def sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some file systems cannot, and need not.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def take_lock(file: Path, patience: float = 0) -> sqlite3.Connection:
    """Held until closed. SQLite's locks work on every system, and end with the process that holds them."""
    with explained(file):
        lock = sqlite3.connect(file, timeout=patience, isolation_level=None, check_same_thread=False)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            lock.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY and not patience:
                raise Problem("records.second_kiosk", folder=file.parent) from None
            raise
    return lock
