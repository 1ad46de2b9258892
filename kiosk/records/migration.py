"""Reads the data folders and backup files of format 1. Nothing else knows that there was such a format.

In format 1, the first event lay in the data folder itself, `events/list.txt` had the order of the events,
and each database held the station's own state. Every step of the upgrade can be repeated, and that list
is deleted last. So after a power cut, the next start carries on.

The same old record becomes the same new one at every station and in every backup, so that nothing counts
twice. That is why ids and sources are derived here, and never drawn.
"""

import json
import os
import re
import sqlite3
import zlib
from base64 import b64decode
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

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
from kiosk.records.model import EVENT_ID, LONGEST_LIST, AnyRecord, Clear
from kiosk.records.stamp import Stamp, digest, stamped
from kiosk.records.station import StationTable

Old = dict[str, Any]
"""The fields of an old record, and its `clock`."""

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
    event = _event_of(records) or FIRST_EVENT
    return (event, _convert(records, put_away=False)) if re.match(EVENT_ID, event) else None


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
        stamps, state = _convert(records, put_away=not current and bool(records)), salvage_local(old)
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


# From old records to new ones

_FROM_NOTES = {
    "disqualified": "disqualify",
    "moved": "move",
    "grouped": "regroup",
    "drawn": "draw",
    "begun": "begin",
    "playoff": "playoff",
    "released": "release",
    "left": "leave",
    "closed": "close",
    "revealed": "reveal",
}
_PRIZE_RULES = {
    "connect4.prizes": "total",
    "mastermind.prizes": "fewest_tries",
    "mastermind.junior_prizes": True,
    "bowling.real_lane": True,
}
"""What decided the prizes in format 1 unless the organiser chose otherwise."""


def _convert(records: Iterable[Old], *, put_away: bool) -> list[Stamp]:
    """An event that is frozen or `put_away` also gets its prize rules as options, and keeps its winners."""
    by_id: dict[str, Old] = {}
    for old in sorted(records, key=lambda old: (old["clock"], old["id"])):
        by_id.setdefault(old["id"], old)
    event = _Event(list(by_id.values()))
    stamps = []
    for old in event.records:
        with suppress(ValueError, LookupError, TypeError, AttributeError):  # Format 1 skipped such notes too.
            stamps += list(event.convert(old))
    if put_away or event.freeze:
        for name, value in _PRIZE_RULES.items():
            stamps.append(_stamp({"id": _derived(name), "clock": 0}, kind="option", name=name, value=value))
    return stamps


def _event_of(records: Iterable[Old]) -> str | None:
    """The event that a backup belongs to. The first event had no such note."""
    return next((old["body"] for old in records if old.get("topic") == "event.identity"), None)


class _Event:
    """Holds what converting one record has to know of the others."""

    def __init__(self, records: list[Old]) -> None:
        self.records = records
        self._of_kind: defaultdict[str, list[Old]] = defaultdict(list)
        for old in records:
            self._of_kind[old.get("topic") or old["kind"]].append(old)
        self._seconds: dict[str, float] = {}
        for note in self._of_kind["duration"]:
            with suppress(ValueError, TypeError):
                self._seconds |= json.loads(note["body"])
        self._marks: defaultdict[str, set[str]] = defaultdict(set)
        for note in self._of_kind["event.imported"]:
            mark, *pupils = note["body"].split(" ")
            for pupil in pupils:
                self._marks[pupil].add(mark)
        cleared = {id for clear in self._of_kind["clear"] for id in clear["records"]}
        self.freeze: Old | None = None
        """The one since which no result has counted."""
        for freeze in (one for one in self._of_kind["freeze"] if one["id"] not in cleared):
            self.freeze = (self.freeze or freeze) if freeze["frozen"] else None
        self._logos: defaultdict[str, dict[int, str]] = defaultdict(dict)

    def convert(self, old: Old) -> Iterator[Stamp]:
        fields = {name: value for name, value in old.items() if name not in ("id", "clock")}
        match old:
            case {"kind": "result"}:
                late = [self.freeze["id"]] if self.freeze and _is_earlier(self.freeze, old) else []
                yield _stamp(old, **fields, seconds=self._seconds.get(old["id"]), frozen_by=late)
            case {"kind": "player", "origin": "class"}:
                # Each import of a class list had a mark. It becomes a source, which a wipe can name.
                for mark in sorted(self._marks[old["id"]]) or [""]:
                    yield _stamp(old | {"clock": 0}, _source(old["id"], mark), **fields)
            case {"kind": "rename"}:
                yield _stamp(old, _source(old["player"]), **fields)
            case {"kind": "erase", "whole_list": True}:
                sources = [(_source(old["player"], mark), old["clock"]) for mark in self._marks_meant(old)]
                yield _stamp(old, kind="wipe", up_to=sources)
            case {"kind": "erase", "player": player}:
                sources = [
                    (_source(player, mark), old["clock"]) for mark in ("", *sorted(self._marks[player]))
                ]
                yield _stamp(old, kind="erase", player=player, deleted=sources[:LONGEST_LIST])
            case {"kind": "freeze", "frozen": True}:
                yield _stamp(old, kind="freeze")
            case {"kind": "freeze"}:
                yield from _undoing(old, (one for one in self._of_kind["freeze"] if one["frozen"]))
            case {"kind": "clear"}:
                yield from self._clearing(old)
            case {"kind": "note", "topic": "event.imported" | "event.identity" | "duration"}:
                pass
            case {"kind": "note"}:
                yield from self._facts_in(old, json.loads(old["body"]))
            case _:
                yield _stamp(old, **fields)

    def _facts_in(self, note: Old, body: dict[str, Any]) -> Iterator[Stamp]:
        match note["topic"]:
            case "ruling" if body["ruling"] == "reinstated":
                yield from _undoing(note, (v for v in self._of_kind["void"] if v["result"] == body["result"]))
            case "ruling" | "player.ruling":
                yield _stamp(note, kind=_FROM_NOTES[body.pop("ruling")], **body)
            case "final":
                played = {"game": "connect4", "mode": "duel"} if body["event"] == "drawn" else {}
                yield _stamp(note, kind=_FROM_NOTES[body.pop("event")], **body, **played)
            case "event.options":
                body |= {f"{game}.prizes": board for game, board in body.pop("prize_boards", {}).items()}
                for field, value in body.items():
                    name = field.replace("bowling_", "bowling.")
                    yield _stamp(_part_of(note, name), kind="option", name=name, value=value)
            case "event.hall_of_fame":
                for key, score in body.items():
                    game, board = key.split(".")
                    yield _stamp(_part_of(note, key), kind="fame", game=game, board=board, score=score)
            case "event.logo":
                pieces = self._logos[body["logo"]]
                pieces[body["number"]] = body["letters"]
                if len(pieces) == body["total"]:
                    yield _stamp(
                        note, kind="logo", png=b64decode("".join(map(pieces.__getitem__, sorted(pieces))))
                    )

    def _marks_meant(self, marker: Old) -> list[str]:
        """The marks stood in the marker's id, four letters each. A pupil without a mark is always meant."""
        meant = marker["id"].partition("_")[2]
        if meant == "every":
            return ["", *sorted(self._marks[marker["player"]])]
        return ["", *(meant[start : start + 4] for start in range(0, len(meant), 4))]

    def _clearing(self, old: Old) -> Iterator[Stamp]:
        """The parts of one clearing had consecutive clocks. As one action, they can be undone together."""
        parts = {clear["clock"]: clear for clear in self._of_kind["clear"]}
        first = old
        while first["clock"] - 1 in parts:
            first = parts[first["clock"] - 1]
        action = _part_of(first, "action") if self._has_people(first["records"]) else None
        if action and first is old:
            yield _stamp(action, action=action["id"], kind="action", name="clear")
        yield _stamp(old, action=action["id"] if action else None, kind="clear", records=old["records"])

    def _has_people(self, ids: Collection[str]) -> bool:
        """False for the clearing that was part of erasing everything, which must not be undone."""
        seated = (one["play"]["players"] for one in self._of_kind["result"] if one["id"] in ids)
        named = {player["id"] for player in self._of_kind["player"]}
        return not named.isdisjoint([*ids, *(player for players in seated for player in players)])


def _stamp(old: Old, source: str = "", /, action: str | None = None, **fields: Any) -> Stamp:
    record = msgspec.convert({"id": old["id"], **fields}, AnyRecord)
    return stamped(record, old["clock"], source or _source(old["id"]), action)


def _undoing(old: Old, targets: Iterable[Old]) -> Iterator[Stamp]:
    for target in (target for target in targets if _is_earlier(target, old)):
        later = {"clock": max(old["clock"], target["clock"] + 1)}
        yield _stamp(_part_of(old, target["id"]) | later, kind="undo", target=target["id"])


def _is_earlier(one: Old, other: Old) -> bool:
    return (one["clock"], one["id"]) < (other["clock"], other["id"])


def _part_of(old: Old, word: str) -> Old:
    return {"id": _derived(old["id"], word), "clock": old["clock"]}


def _source(record: str, mark: str = "") -> str:
    """Format 1 did not say who made a record. So each is a source of its own, and belongs to no station."""
    return f"-{_derived(record, mark)}"


def _derived(*words: str) -> str:
    return digest("/".join(words).encode())
