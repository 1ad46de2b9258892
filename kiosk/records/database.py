"""One SQLite file of records: an event's database or a backup. docs/records.md describes the format."""

import errno
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from kiosk.config.files import sync_folder
from kiosk.config.texts import Problem
from kiosk.records.model import Player, new_id
from kiosk.records.stamp import FORMAT, Erasures, Stamp, decode, digest, encode, is_erasure

APPLICATION_ID = int.from_bytes(b"PTKi")
_SCHEMA = (
    """CREATE TABLE records (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    data BLOB NOT NULL,
    digest TEXT NOT NULL UNIQUE)""",
    "CREATE INDEX by_kind ON records (kind)",
    "CREATE TABLE local (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    "CREATE TABLE about (id TEXT NOT NULL, event TEXT NOT NULL, unscrubbed INTEGER NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
# EXTRA, because with less a power cut can bring the deleted journal back and undo the last commit.
# No WAL, because such a database cannot even be read on a full disk.
PRAGMAS = ("synchronous = EXTRA", "fullfsync = ON", "secure_delete = ON", "temp_store = MEMORY")
_PATIENCE_SECONDS = 10
_WRITE_VERSION = 18  # A byte of the header. Above 2, SQLite treats the file as write-protected.
_ROW = re.compile(rb'(?=(\{"format":%d,.{0,8000}?\})([0-9a-f]{16}))' % FORMAT)


class Damaged(Problem):
    pass


class DiskTrouble(Problem):
    """Nothing is wrong with the input, and trying again later may work."""


class Cursor(NamedTuple):
    """How far a reader has come. In a database that has been replaced since, it starts again."""

    database: str = ""
    position: int = 0


class About(NamedTuple):
    id: str
    """Of this file. A database that is built anew gets another."""
    event: str
    unscrubbed: int
    """The number of erasures since the files were last cleaned of what they deleted."""


class Database:
    """Every call has a connection of its own, so any thread may call and the file may be replaced."""

    def __init__(self, file: Path) -> None:
        self.file = file

    def store(self, event: str, stamps: Iterable[Stamp], local: Mapping[str, str | None] = {}) -> int:
        """Makes the union in one durable transaction, and returns how many records were new."""
        # Readers must see a wipe first, since it can delete an `Erase` and so let a name in again.
        arriving = sorted(stamps, key=is_erasure, reverse=True)
        with connect(self.file, create=True) as db:
            db.execute("BEGIN IMMEDIATE")
            if is_new := not self._has_schema(db):
                for statement in _SCHEMA:
                    db.execute(statement)
                db.execute("INSERT INTO about VALUES (?, ?, 0)", (new_id(), event))
            db.executemany("DELETE FROM local WHERE key = ?", [(key,) for key in local])
            db.executemany("INSERT INTO local VALUES (?, ?)", [(k, v) for k, v in local.items() if v])
            known = self._of_kinds(db, "erase", "wipe") if arriving else []
            erasures = Erasures([*known, *arriving])
            kept = [stamp for stamp in arriving if not erasures.hit(stamp)]
            # If a new file has to leave something out, the files that it is built from need scrubbing.
            if {*filter(is_erasure, kept)} - {*known} and (not is_new or len(kept) < len(arriving)):
                self._erase(db, erasures)
            rows = ((type(s.record).__name__.lower(), data := encode(s), digest(data)) for s in kept)
            added = db.executemany("INSERT OR IGNORE INTO records VALUES (NULL, ?, ?, ?)", rows).rowcount
            db.execute("COMMIT")
        return added

    def since(self, cursor: Cursor, most: int = -1) -> tuple[list[Stamp], Cursor]:
        """The records that have arrived after the cursor, and the cursor for the next call."""
        with self._reading() as db:
            if db is None:
                return [], Cursor()
            own = self._about(db).id
            start = cursor.position if cursor.database == own else 0
            query = "SELECT position, data, digest FROM records WHERE position > ? ORDER BY position LIMIT ?"
            stamps, position = [], start
            for position, *row in db.execute(query, (start, most)):  # noqa: B007
                stamps.append(self._checked(*row))
        return stamps, Cursor(own, position)

    def everything(self) -> list[Stamp]:
        return self.since(Cursor())[0]

    def of_kinds(self, *kinds: str) -> list[Stamp]:
        with self._reading() as db:
            return self._of_kinds(db, *kinds) if db else []

    def count(self, after: Cursor | None = None) -> int:
        """How many records there are, or how many `since` would give for a cursor."""
        start = after.position if after and (about := self.about()) and about.id == after.database else 0
        return sum(count for (count,) in self._ask("SELECT count(*) FROM records WHERE position > ?", start))

    def about(self) -> About | None:
        """None if nothing has been stored yet."""
        with self._reading() as db:
            return self._about(db) if db else None

    def local(self) -> dict[str, str]:
        return {str(key): str(value) for key, value in self._ask("SELECT key, value FROM local")}

    def verify(self) -> None:
        if self._ask("PRAGMA integrity_check(1)") not in ([], [("ok",)]):
            raise Damaged("records.damaged", file=self.file)

    def compact(self, scrubbed: int) -> None:
        """Rewrites the file, since SQLite leaves stray copies behind when it moves rows between pages."""
        with connect(self.file) as db:
            db.execute("VACUUM")
            db.execute("UPDATE about SET unscrubbed = 0 WHERE unscrubbed = ?", (scrubbed,))

    def salvage(self) -> Iterator[Stamp]:
        """Every record that is still whole in a file that may be damaged, some of them twice."""
        with suppress(Problem):
            yield from self.everything()
            self.verify()
            return
        # The way to the rows is broken, so they are looked for in the bytes. Each is followed by its digest.
        with suppress(OSError):
            for data, check in _ROW.findall(self.file.read_bytes()):
                with suppress(Damaged):
                    yield self._checked(data, check.decode())

    def _erase(self, db: sqlite3.Connection, erasures: Erasures) -> None:
        players = set(erasures.players)
        for data, check in db.execute("SELECT data, digest FROM records").fetchall():
            if erasures.hit(stamp := self._checked(data, check)):
                db.execute("DELETE FROM records WHERE digest = ?", (check,))
                if isinstance(stamp.record, Player):
                    players.add(stamp.record.id)
        db.executemany("DELETE FROM local WHERE instr(value, ?)", [(player,) for player in players])
        db.execute("UPDATE about SET unscrubbed = unscrubbed + 1")

    def _of_kinds(self, db: sqlite3.Connection, *kinds: str) -> list[Stamp]:
        query = f"SELECT data, digest FROM records WHERE kind IN ({', '.join('?' * len(kinds))})"
        return [self._checked(*row) for row in db.execute(query, kinds)]

    def _checked(self, data: object, check: object) -> Stamp:
        """Decodes a row. SQLite itself does not notice a changed byte."""
        if isinstance(data, bytes) and digest(data) == check:
            with suppress(ValueError):
                return decode(data)
        raise Damaged("records.damaged", file=self.file)

    def _about(self, db: sqlite3.Connection) -> About:
        row = db.execute("SELECT id, event, unscrubbed FROM about").fetchone()
        if row is None:
            raise Damaged("records.damaged", file=self.file)
        return About(*row)

    def _ask(self, query: str, *values: object) -> list[Any]:
        with self._reading() as db:
            return db.execute(query, values).fetchall() if db else []

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection | None]:
        """Gives None if nothing has been stored yet. Reading never creates a file."""
        with explained(self.file):
            missing = not self.file.exists()
        if missing:
            yield None
            return
        with connect(self.file) as db:
            db.execute("BEGIN")
            yield db if self._has_schema(db) else None

    def _has_schema(self, db: sqlite3.Connection) -> bool:
        application, version = header_of(db)
        if (application, version) == (APPLICATION_ID, FORMAT):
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


@contextmanager
def connect(file: Path, *, create: bool = False) -> Iterator[sqlite3.Connection]:
    with explained(file):
        address = f"{file.absolute().as_uri()}?mode={'rwc' if create else 'rw'}"
        address = address if address.startswith("file:///") else address.replace("//", "////", 1)  # UNC
        with closing(
            sqlite3.connect(address, timeout=_PATIENCE_SECONDS, isolation_level=None, uri=True)
        ) as db:
            for pragma in PRAGMAS:
                db.execute(f"PRAGMA {pragma}")
            try:
                yield db
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_READONLY and _header_forbids_writing(db):
                    raise Damaged("records.damaged", file=file) from error
                raise


def header_of(db: sqlite3.Connection) -> tuple[int, int]:
    """Which program wrote the file, and in which format."""
    return db.execute("PRAGMA application_id").fetchone()[0], db.execute("PRAGMA user_version").fetchone()[0]


def _is_a_changed_byte(application: int, version: int) -> bool:
    """Whether the header is ours with damage. A newer release counts the version's lowest byte up."""
    if application == APPLICATION_ID:
        return version < FORMAT or version % 256 == FORMAT
    pairs = zip(application.to_bytes(4, signed=True), APPLICATION_ID.to_bytes(4), strict=True)
    return version == FORMAT and sum(found != ours for found, ours in pairs) == 1


def _header_forbids_writing(db: sqlite3.Connection) -> bool:
    """Asks SQLite for the bytes, because closing a file that is opened beside it would drop its locks."""
    has_header = db.execute("PRAGMA page_count").fetchone() != (0,)
    return has_header and db.serialize()[_WRITE_VERSION] > 2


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


def write_whole(file: Path, event: str, stamps: Iterable[Stamp], local: Mapping[str, str] = {}) -> None:
    """Writes a new database that appears complete or not at all."""
    part = file.with_name(f"{file.name}.{new_id()[:8]}.part")
    with explained(file):
        try:
            Database(part).store(event, stamps, local)
            journal_of(file).unlink(missing_ok=True)  # SQLite would roll the new file back with it.
            part.replace(file)
            sync_folder(file.parent)
        finally:
            with suppress(OSError):
                part.unlink()


def journal_of(file: Path) -> Path:
    return file.with_name(f"{file.name}-journal")


def salvage_local(file: Path) -> dict[str, str]:
    """The table `local` of a damaged file, whatever its header says."""
    with suppress(Problem), connect(file) as db:
        return {str(key): str(value) for key, value in db.execute("SELECT key, value FROM local")}
    return {}
