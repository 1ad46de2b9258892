"""The events in a data folder, and which of them is the current one.

Each event has a folder with a database of its own, and no file ever moves. So starting the next event is
one change of one small file, and a program that has not noticed it yet still writes to the right place.
"""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kiosk.config.texts import Problem
from kiosk.records.model import ABOUT_EVENT, Note, Record, new_id
from kiosk.records.storage.database import explained, sync_folder
from kiosk.records.storage.folder import DATABASE

FIRST_EVENT = "first"
"""The event that every station begins with. It lies in the data folder itself, as in the first release."""

_IDENTITY = f"{ABOUT_EVENT}identity"
_LIST = Path("events", "list.txt")


def is_event_id(text: str) -> bool:
    return bool(re.fullmatch(r"[a-z0-9][a-z0-9-]{0,54}", text))


def identity(event: str) -> Note:
    """The record that tells which event a backup belongs to. The first event has none."""
    return Note(id=f"event-{event}", topic=_IDENTITY, body=event)


def event_among(records: Iterable[Record]) -> str:
    named = (record.body for record in records if isinstance(record, Note) and record.topic == _IDENTITY)
    return next(filter(is_event_id, named), FIRST_EVENT)


def folder_of(data_dir: Path, event: str) -> Path:
    return data_dir if event == FIRST_EVENT else data_dir / _LIST.parent / event


def event_ids(data_dir: Path) -> list[str]:
    """The current event is the last."""
    with suppress(OSError, ValueError):
        listed = (data_dir / _LIST).read_text("ascii").split("\n")
        events = listed[:-1]
        if FIRST_EVENT in events and not listed[-1] and all(_is_there(data_dir, one) for one in events):
            return events
    # The list is missing or damaged. The event that was written to last is then taken for the current one.
    found = []
    with suppress(OSError):
        files = sorted((data_dir / _LIST.parent).glob(f"*/{DATABASE}"), key=os.path.getmtime)
        found = [file.parent.name for file in files if is_event_id(file.parent.name)]
    return [FIRST_EVENT, *found]


def checked_event(data_dir: Path, event: str | None) -> str:
    """None is the current event."""
    known = event_ids(data_dir)
    if event not in (None, *known):
        raise Problem("events.unknown", event=event, known=", ".join(known), folder=data_dir)
    return event or known[-1]


def make_current(data_dir: Path, event: str) -> None:
    """The event's folder has to be complete. A power cut leaves the old list or the new one."""
    file = data_dir / _LIST
    events = [*(one for one in event_ids(data_dir) if one != event), event]
    part = file.with_name(f"{new_id()[:8]}.part")
    with explained(file):
        try:
            with part.open("wb") as stream:
                stream.write("".join(f"{one}\n" for one in events).encode())
                stream.flush()
                os.fsync(stream.fileno())
            part.replace(file)
            sync_folder(file.parent)
        finally:
            part.unlink(missing_ok=True)


def _is_there(data_dir: Path, event: str) -> bool:
    return is_event_id(event) and folder_of(data_dir, event).is_dir()
