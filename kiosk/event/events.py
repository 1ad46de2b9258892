"""One event after the other: starting the next, and looking at those that are put away."""

import re
import unicodedata
from collections.abc import Callable
from datetime import date
from hashlib import sha256
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

from kiosk.config.settings import Settings
from kiosk.config.texts import Message, Problem
from kiosk.event.options import Options, change_options, changes_to, options_of
from kiosk.records.records import Records
from kiosk.records.storage.event_list import FIRST_EVENT, checked_event, event_ids

_LONGEST_ID = 40
_YEAR = re.compile(r"(?<![0-9])20[0-9]{2}(?![0-9])")


class EventInfo(NamedTuple):
    id: str
    name: str
    """Empty if the organiser has given none."""
    current: bool
    results: int
    names: int
    """How many players' names are still stored."""
    erase_on: date | None
    hall_of_fame_names: bool

    @property
    def title(self) -> Message | str:
        return title_of(self.id, self.name)


def title_of(event: str, name: str) -> Message | str:
    return name or (Message("events.unnamed") if event == FIRST_EVENT else event)


def start_event(records: Records, name: str, settings: Settings | None = None, **options: Any) -> EventInfo:
    """Puts the current event away. Afterwards `records` are those of the new one."""
    plan_event(records, name, settings, **options)()
    records.follow()
    return describe(records, current=True)


def plan_event(records: Records, name: str, settings: Settings | None, **options: Any) -> Callable[[], None]:
    """Begins `start_event`. The part that it returns may run on any thread; then call `records.follow()`.

    The event that is put away keeps the name that the `settings` gave it.
    """
    name = " ".join(name.split())
    try:
        named = changes_to(Options(), name=name or None)
    except Problem:
        raise Problem("events.bad_name") from None
    if settings and not options_of(records).name and not records.union.is_blank():
        change_options(records, name=" ".join(settings.event.split()))

    def create() -> None:
        taken, wanted = event_ids(records.folder), id_for(name)
        event = next(one for one in chain([wanted], (f"{wanted}-{n}" for n in count(2))) if one not in taken)
        records.make_current(event, *named, *changes_to(Options(), **options))

    return create


def resume_event(records: Records, event: str) -> None:
    """Makes an event that was put away the current one again. May run on any thread."""
    records.make_current(checked_event(records.folder, event))


def has_year(name: str) -> bool:
    return bool(_YEAR.search(name))


def id_for(name: str) -> str:
    """Stations that are given the same name arrive at the same id, with no network between them.

    A name without a year gets this one, or next year's project day would be the same event.
    """
    from anyascii import anyascii

    year = "" if has_year(name) else f"-{date.today().year}"
    spelled = (
        unicodedata.normalize("NFC", name)
        .casefold()
        .translate({ord("ä"): "ae", ord("ö"): "oe", ord("ü"): "ue"})
    )
    words = "-".join(re.findall(r"[a-z0-9]+", anyascii(spelled).lower()))
    if not 0 < len(words) <= _LONGEST_ID:
        words = words[:_LONGEST_ID] + sha256((words or name).encode()).hexdigest()[:6]
    return words + year


def list_events(data_dir: Path, *, but: str = "") -> list[EventInfo]:
    """The current event is the last. This reads every event, so it takes a moment.

    A first event in which nothing ever happened is left out.
    """
    found, events = [], event_ids(data_dir)
    for event in (one for one in events if one != but):
        current = event == events[-1]
        with Records.open(data_dir, threaded=False, event=event) as records:
            if current or not records.union.is_blank():
                found.append(describe(records, current=current))
    return found


def describe(records: Records, *, current: bool) -> EventInfo:
    options, results = options_of(records), sum(records.counts().values())
    names, chosen = len(records.names()), (options.erase_on, options.hall_of_fame_names)
    return EventInfo(records.event_id, options.name, current, results, names, *chosen)
