"""Saving everything into a folder, and taking in what other stations saved."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from pathlib import Path

from kiosk.config.texts import Message
from kiosk.event.classlist.next_year import of_another_year
from kiosk.event.events import title_of
from kiosk.event.options import options_of
from kiosk.records.model import Player
from kiosk.records.records import Records
from kiosk.records.snapshot import Snapshot
from kiosk.records.stamp import Stamp
from kiosk.records.station import station_id
from kiosk.records.storage.event_list import FIRST_EVENT, event_among, event_ids
from kiosk.records.storage.union import Intake, OtherEvent

__all__ = ["BACKUP_FILE", "FOLDER_PREFIX", "OtherEvent", "folder_name", "merge_backups", "save_everything"]

FOLDER_PREFIX = "kiosk-"
BACKUP_FILE = "backup.db"


def folder_name(records: Records, station_name: str) -> str:
    """Differs between events, and between stations even if they have no names."""
    event = [] if records.event_id == FIRST_EVENT else [records.event_id]
    station = [*re.findall(r"[A-Za-z0-9]+", station_name), station_id(records.folder)[:4]]
    return FOLDER_PREFIX + "-".join([*event, *station])


def save_everything(
    folder: Path,
    records: Records,
    snapshot: Snapshot,
    write_documents: Callable[[Path, Snapshot], Iterable[Path]],
) -> list[Path]:
    """Writes a backup and then the documents, all of one moment. This takes seconds, on any thread.

    If the folder exists, a new one gets its name and a number, so that no earlier file is ever touched.
    """
    folder = _new_folder(folder)
    records.write(snapshot, backup := folder / BACKUP_FILE)
    return [backup, *write_documents(folder, snapshot)]


def merge_backups(
    records: Records,
    files: Sequence[Path],
    *,
    anyway: bool = False,
    left_out: Callable[[OtherEvent], object] | None = None,
) -> Intake:
    """May run on any thread. A station on which nothing has happened yet joins the event of the backups.

    Call `records.follow()` afterwards. A backup of another event is taken only `anyway`; otherwise an
    `OtherEvent` is raised, or handed to `left_out`.
    """
    if not anyway and records.follows and records.union.is_blank():
        events = {_event_in(Snapshot(records.union.read_backup(file))) for file in files}
        if len(events) == 1 and (event := events.pop()) != records.event_id:
            records.make_current(event)
            with Records.open(records.folder, threaded=False, games=records.games, event=event) as joined:
                return merge_backups(joined, files)
    intakes = []
    for file in files:
        try:
            intakes.append(_merge(records, file, anyway))
        except OtherEvent as other:
            if left_out is None:
                raise
            left_out(other)
    return Intake(sum(one.added for one in intakes), sum(one.known for one in intakes), 0)


def _merge(records: Records, file: Path, anyway: bool) -> Intake:
    stamps = records.union.read_backup(file)
    if not anyway:
        _refuse_another_event(records, file, Snapshot(stamps))
    return records.union.take_backup(file, stamps, anyway=anyway)


def _refuse_another_event(records: Records, file: Path, backup: Snapshot) -> None:
    if (event := _event_in(backup)) != records.event_id:
        theirs = title_of(event, options_of(backup).name)
        key = "events.other_put_away" if event in event_ids(records.folder) else "events.other"
        raise OtherEvent(key, file=file, theirs=theirs, ours=records.event_id, id=event)
    # Where nobody ever starts an event, every year is the first one.
    if count := of_another_year(_players(backup.stamps), _players(records.union.players())):
        raise OtherEvent("events.other_year", file=file, count=count, theirs=Message("events.another_year"))


def _players(stamps: Iterable[Stamp]) -> list[Player]:
    return [stamp.record for stamp in stamps if isinstance(stamp.record, Player)]


def _event_in(backup: Snapshot) -> str:
    return event_among(stamp.record for stamp in backup.stamps)


def _new_folder(wanted: Path) -> Path:
    for number in count(1):
        folder = wanted if number == 1 else wanted.with_name(f"{wanted.name}-{number}")
        try:
            folder.mkdir()
        except FileExistsError:
            continue
        break
    return folder
