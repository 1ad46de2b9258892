"""Saving everything into a folder, and taking in what other stations saved."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from kiosk.records.model import new_id
from kiosk.records.records import Records
from kiosk.records.snapshot import Snapshot
from kiosk.records.storage.union import Intake

FOLDER_PREFIX = "kiosk-"
_STATION_MARK = "station-mark"


def folder_name(records: Records, station_name: str) -> str:
    """Differs between stations even if they have no names, so that one stick can visit them all."""
    mark = records.local(_STATION_MARK) or new_id()[:4]
    records.set_local(_STATION_MARK, mark)
    return FOLDER_PREFIX + "-".join([*re.findall(r"[A-Za-z0-9]+", station_name), mark])


def save_everything(
    folder: Path,
    records: Records,
    snapshot: Snapshot,
    write_documents: Callable[[Path, Snapshot], Iterable[Path]],
) -> list[Path]:
    """Writes a backup and the documents, all of one moment. This takes seconds, and may run on any thread."""
    folder.mkdir(exist_ok=True)
    records.write(snapshot, backup := folder / "backup.db")
    return [backup, *write_documents(folder, snapshot)]


def merge_backups(records: Records, files: Sequence[Path]) -> Intake:
    """May run on any thread."""
    intakes = [records.merge(file) for file in files]
    return Intake(sum(one.added for one in intakes), sum(one.known for one in intakes), 0)
