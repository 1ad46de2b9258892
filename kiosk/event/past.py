"""The events that are put away, quickly, and which of all events are due to be erased."""

from contextlib import suppress
from datetime import date
from functools import lru_cache
from pathlib import Path

from kiosk.config.texts import Problem
from kiosk.event.events import EventInfo, describe
from kiosk.records.records import Records
from kiosk.records.storage.event_list import event_ids, folder_of
from kiosk.records.storage.folder import DATABASE


def past_events(data_dir: Path) -> list[EventInfo]:
    """Newest first. Each is read once, and again only when its database has changed."""
    found = []
    for event in reversed(event_ids(data_dir)[:-1]):
        with suppress(OSError, Problem):  # A damaged old event must not keep anyone from today's.
            status = (folder_of(data_dir, event) / DATABASE).stat()
            found.append(_described(data_dir, event, (status.st_mtime_ns, status.st_size)))
    return [info for info in found if info]


def due_for_erasing(events: list[EventInfo], today: date) -> list[EventInfo]:
    """Those that still hold names on the day that their privacy notice promised."""
    return [event for event in events if event.names and event.erase_on and event.erase_on <= today]


@lru_cache(maxsize=64)
def _described(data_dir: Path, event: str, version: object) -> EventInfo | None:
    with Records.open(data_dir, threaded=False, event=event) as records:
        return None if records.union.is_blank() else describe(records, current=False)
