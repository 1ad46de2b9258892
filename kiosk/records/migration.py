"""Reads the data folders and backup files of format 1. Nothing else knows that there was such a format.

In format 1, the first event lay in the data folder itself, `events/list.txt` had the order of the events,
and each database held the station's own state. Every step of the upgrade can be repeated, and that list
is deleted last. So after a power cut, the next start carries on.
"""

import json
import os
import re
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from kiosk.config.files import save, sync_folder
from kiosk.config.texts import Problem
from kiosk.records.database import (
    APPLICATION_ID,
    Damaged,
    Database,
    connect,
    explained,
    header_of,
    salvage_local,
    write_whole,
)
from kiosk.records.folder import DATABASE, FIRST_EVENT, EventFolder, event_ids, make_current, make_folder
from kiosk.records.format1 import Old, convert, event_of
from kiosk.records.model import EVENT_ID, Clear
from kiosk.records.stamp import Stamp
from kiosk.records.station import StationTable

_LIST = "events/list.txt"
_DATABASE_FILES = (f"{DATABASE}.*.part*", f"{DATABASE}-journal", DATABASE)
_BACKUP_FILES = ("backups/auto-*.sqlite*", "backups/before-clearing-*.sqlite*")
_TEXT = rb'"(?:[^"\\\x00-\x1f]|\\.)*+"'
_RECORD = re.compile(rb'\{"format":1,"clock":\d+,"record":\{(?:%b|[\w:,\[\]-]|\{"game"|\},)*+\}\}' % _TEXT)
_INTEGER_SIZES = (6, 4, 3, 2, 1)
_PATIENCE_SECONDS = 20


def read_backup(file: Path) -> tuple[str, list[Stamp]] | None:
    """The event and the records of a backup of format 1, or None for any other file."""
    if (records := _read(file)) is None:
        return None
    event = event_of(records) or FIRST_EVENT
    return (event, convert(records, put_away=False)) if re.match(EVENT_ID, event) else None


def upgrade(data_dir: Path) -> None:
    """Brings a data folder of format 1 up to date, and leaves any other alone."""
    with explained(data_dir / DATABASE):
        if not _is_old(data_dir):
            return
        with _alone(data_dir):
            if _is_old(data_dir):  # Another program may have been quicker.
                _upgrade(data_dir)


def _is_old(data_dir: Path) -> bool:
    if _files(data_dir, _LIST, *_DATABASE_FILES, *_BACKUP_FILES):
        return True
    # The list may have been lost.
    unlisted = set(_by_last_use(data_dir)) - {FIRST_EVENT, *event_ids(data_dir)}
    return any(_salvage(data_dir / "events" / event / DATABASE) for event in unlisted)


def _files(folder: Path, *patterns: str) -> list[Path]:
    return [file for pattern in patterns for file in sorted(folder.glob(pattern))]


@contextmanager
def _alone(data_dir: Path) -> Iterator[None]:
    """Takes the lock that a kiosk of the old version holds while it runs."""
    with closing(sqlite3.connect(data_dir / "kiosk.lock", _PATIENCE_SECONDS, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Problem("records.second_kiosk", folder=data_dir) from None
        yield


def _upgrade(data_dir: Path) -> None:
    events = _listed(data_dir)
    folders = {one: data_dir if one == FIRST_EVENT else data_dir / "events" / one for one in events}
    found = {event: _contents(folder) for event, folder in folders.items()}  # It may refuse a foreign file.
    if found[FIRST_EVENT] == (None, False):
        raise Problem("records.one_event", folder=data_dir)
    make_folder(data_dir / "events")
    save(data_dir / _LIST, "".join(f"{event}\n" for event in events).encode())
    for event, folder in folders.items():
        _upgrade_event(data_dir, event, folder, *found[event], current=event == events[-1])
    for event in events:
        make_current(data_dir, event)
    (data_dir / _LIST).unlink()
    sync_folder(data_dir / "events")


def _listed(data_dir: Path) -> list[str]:
    """The events, with the current one last. Without a sound list, that is the one written to last."""
    by_use = _by_last_use(data_dir)
    with suppress(OSError, ValueError):
        *listed, end = (data_dir / _LIST).read_text("ascii").split("\n")
        if FIRST_EVENT in listed and listed[-1] in by_use and not end:
            return [*(e for e in by_use if e not in listed), *(e for e in listed if e in by_use)]
    opened = event_ids(data_dir) if any(data_dir.glob("events/*/opened-*")) else []
    return [*(event for event in by_use if event not in opened), *opened]


def _by_last_use(data_dir: Path) -> list[str]:
    folders = sorted(data_dir.glob("events/*/"), key=lambda folder: _changed_at(folder / DATABASE))
    return [FIRST_EVENT, *(f.name for f in folders if re.match(EVENT_ID, f.name) and f.name != FIRST_EVENT)]


def _changed_at(file: Path) -> float:
    return file.stat().st_mtime if file.exists() else 0


def _contents(folder: Path) -> tuple[list[Old] | None, bool]:
    """An event's old records, or None if it has none or is upgraded; and whether they had to be salvaged."""
    file = folder / DATABASE
    with suppress(Damaged):
        if (records := _read(file)) is not None:
            return records, False
        if not _salvage(file) and Database(file).about():
            return None, False
    remains = [file, *_files(folder, "backups/auto-*.sqlite", "damaged-*.sqlite")]
    return [old for one in remains for old in _salvage(one)] or None, True


def _upgrade_event(
    data_dir: Path, event: str, folder: Path, records: list[Old] | None, salvaged: bool, *, current: bool
) -> None:
    old, files = folder / DATABASE, EventFolder(data_dir, event, repairs=True)
    make_folder(files.path)
    if salvaged and old.exists():
        save(files.path / "damaged-000000.sqlite", old.read_bytes())
    if records is not None:
        stamps, state = convert(records, put_away=not current and bool(records)), salvage_local(old)
        if current:
            _keep_station_state(data_dir, state)
        if event == FIRST_EVENT:
            files.store(stamps, _unfinished_games(state, stamps))
        else:
            write_whole(old, event, stamps, _unfinished_games(state, stamps))
    # The database holds all that its backups did, a cleared rehearsal too.
    for backup in _files(folder, *_BACKUP_FILES):
        if event == FIRST_EVENT or _salvage(backup) or not backup.name.startswith("auto-"):
            backup.unlink()
    if event == FIRST_EVENT:
        _empty_the_top(data_dir, files.path)
    sync_folder(folder / "backups")
    files.back_up()


def _empty_the_top(data_dir: Path, first: Path) -> None:
    sync_folder(data_dir / "backups")
    with suppress(OSError):  # Somebody may have put files of their own there.
        (data_dir / "backups").rmdir()
    for file in _files(data_dir, "damaged-*.sqlite*", "sent.json"):
        save(first / file.name, file.read_bytes())
        file.unlink()
    for file in _files(data_dir, *_DATABASE_FILES):
        file.unlink()
    sync_folder(data_dir)


def _keep_station_state(data_dir: Path, state: dict[str, str]) -> None:
    table = StationTable(data_dir, lambda: table.exchange())
    for key, text in state.items():
        with suppress(json.JSONDecodeError):
            if key == "preferences":
                for name, choice in json.loads(text).items():
                    table.set(f"preference.{name}", choice)
            elif key == "in-use":
                table.set(key, True)
            elif key == "pin-lock" or key.startswith("connect4.guest."):
                table.set(key, json.loads(text))


def _unfinished_games(state: dict[str, str], stamps: list[Stamp]) -> dict[str, str]:
    games: dict[str, str] = {
        key: state[key] for key in ("saved-game", "set-aside-game", "game-of-final") if key in state
    }
    oldest_first = reversed(state.get("matches-put-aside", "").splitlines())
    games |= {f"put-aside-{number:06}": game for number, game in enumerate(oldest_first)}
    clearings = sorted({one.action or one.record.id for one in stamps if isinstance(one.record, Clear)})
    for key, game in games.items():
        with suppress(ValueError, TypeError):
            games[key] = json.dumps(json.loads(game) | {"clearings": clearings})
    return games


def _read(file: Path) -> list[Old] | None:
    """None unless the file is a database of format 1. Raises `Damaged` unless all of it is sound."""
    if not os.path.isfile(file):  # noqa: PTH113 - unlike `Path.is_file`, it never raises
        return None
    with connect(file) as db:
        if header_of(db) != (APPLICATION_ID, 1):
            return None
        rows = db.execute("SELECT data, crc FROM records").fetchall()
        intact = db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
    if not intact or any(not isinstance(data, bytes) or zlib.crc32(data) != crc for data, crc in rows):
        raise Damaged("records.damaged", file=file)
    return [_decoded(data) for data, _ in rows]


def _salvage(file: Path) -> list[Old]:
    """The old records that are still whole. In a damaged file, each is known by the checksum after it."""
    with suppress(Damaged):
        if records := _read(file):
            return records
    content = file.read_bytes() if file.is_file() else b""
    return [
        _decoded(found[0])
        for found in _RECORD.finditer(content)
        if zlib.crc32(found[0])
        in (int.from_bytes(content[found.end() : found.end() + size]) for size in _INTEGER_SIZES)
    ]


def _decoded(data: bytes) -> Old:
    stamp = json.loads(data)
    return {**stamp["record"], "clock": stamp["clock"]}
