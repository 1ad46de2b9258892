"""Records that travel: backup files, and the check of what comes from another station."""

import re
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from kiosk.config.texts import Problem
from kiosk.records import migration
from kiosk.records.boards import Rules
from kiosk.records.database import Damaged, Database, DiskTrouble, explained, write_whole
from kiosk.records.folder import DATABASE
from kiosk.records.model import EVENT_ID, Erase, Result
from kiosk.records.stamp import Erasures, Snapshot, Stamp
from kiosk.records.view import View

BACKUP_FILE = "backup.db"

_LARGEST_UNPACKED = 200_000_000


def is_sound(stamp: Stamp, games: Sequence[Rules]) -> bool:
    """False for a result whose scores do not follow from its moves."""
    if not isinstance(result := stamp.record, Result):
        return True
    try:
        scores = {game.id: game for game in games}[result.play.game].scores(result.play)
    except (ValueError, LookupError):  # The latter is a game, a seat or a mode that is not there.
        return False
    return tuple(scores) == result.scores and result.play.first < len(result.play.players)


def read_backup(file: Path, games: Sequence[Rules]) -> View:
    """All records of the file, if every one of them is sound."""
    if not file.is_file():
        raise Problem("records.no_file", file=file)
    try:
        backup = _read_packed(file) if zipfile.is_zipfile(file) else _read(file)
    except Damaged:
        raise Problem("records.unreadable", file=file) from None
    except DiskTrouble:
        raise Problem("records.cannot_read", file=file) from None
    if not all(is_sound(stamp, games) for stamp in backup.stamps):
        raise Problem("records.impossible", file=file)
    return View(*backup)


def write_backup(file: Path, records: Snapshot) -> None:
    """Replaces no file but an earlier backup that holds nothing more. It waits for the disk."""
    with explained(file):
        if file.is_dir() or not file.parent.is_dir():
            raise Problem("records.no_place", file=file)
        occupied = file.exists() and file.stat().st_size
    if occupied and file.name == DATABASE:
        raise Problem("records.own_database", file=file)
    if occupied:
        try:
            earlier = _read(file)
        except DiskTrouble:
            raise
        except Problem:
            raise Problem("records.in_the_way", file=file) from None
        if _would_lose(earlier, records):
            raise Problem("records.fuller", file=file)
    write_whole(file, records.event_id, records.stamps)


def _read(file: Path) -> Snapshot:
    if older := migration.read_backup(file):
        return Snapshot(*older)
    database = Database(file)
    if (about := database.about()) is None or not re.match(EVENT_ID, str(about.event)):
        raise Problem("records.foreign", file=file)
    database.verify()
    return Snapshot(about.event, database.everything())


def _read_packed(archive: Path) -> Snapshot:
    """Reads the backup that lies among the documents of "Everything at once"."""
    try:
        with explained(archive), zipfile.ZipFile(archive) as pack, TemporaryDirectory() as folder:
            inside = [one for one in pack.infolist() if Path(one.filename).name == BACKUP_FILE]
            if len(inside) != 1 or inside[0].file_size > _LARGEST_UNPACKED:
                raise Problem("records.foreign", file=archive)
            (file := Path(folder) / BACKUP_FILE).write_bytes(pack.read(inside[0]))
            return _read(file)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):  # The third is a password.
        raise Damaged("records.damaged", file=archive) from None
    except Problem as problem:
        problem.values["file"] = archive
        raise


def _would_lose(earlier: Snapshot, later: Snapshot) -> bool:
    """A name that was erased on its owner's wish is no loss. What went with "erase everything" is one."""
    kept = {stamp.record.id for stamp in later.stamps}
    on_request = Erasures(stamp for stamp in later.stamps if isinstance(stamp.record, Erase))
    return any(stamp.record.id not in kept and not on_request.hit(stamp) for stamp in earlier.stamps)
