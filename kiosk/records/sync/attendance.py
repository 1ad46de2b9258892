"""Which event each station on a hub is at. Only stations at the same event exchange records."""

from contextlib import suppress
from typing import NamedTuple

import msgspec

from kiosk.records.records import Records
from kiosk.records.station import station_id
from kiosk.records.storage.event_list import FIRST_EVENT, is_event_id
from kiosk.records.sync.connection import Connection, Delivery

TOPICS = "attendance/+"


class _Announcement(NamedTuple):
    event: str
    blank: bool
    """Nothing has happened at the station yet, so it is ready to join the others."""


class Attendance:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._union = records.union
        self._own = station_id(records.folder)
        self._others: dict[str, _Announcement] = {}

    def announce(self, connection: Connection) -> None:
        own = _Announcement(self._union.event, self._union.is_blank())
        connection.keep(f"attendance/{self._own}", msgspec.json.encode(own))

    def hear(self, deliveries: list[Delivery]) -> None:
        for topic, payload, _ in deliveries:
            kind, _, station = topic.partition("/")
            if kind == "attendance" and station != self._own:
                self._others.pop(station, None)
                with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
                    if is_event_id((heard := msgspec.json.decode(payload, type=_Announcement)).event):
                        self._others[station] = heard

    def event_of(self, station: str) -> str:
        """A station of the first release announces none, and is at the first event."""
        return self._others[station].event if station in self._others else FIRST_EVENT

    def other_events(self) -> list[str]:
        return sorted(self._events() - {self._union.event})

    def join_if_blank(self) -> bool:
        """A blank station joins the others if they are all at one event. The records have to `follow`."""
        if (
            len(self._events()) == 1
            and self.other_events()
            and self._records.follows
            and self._union.is_blank()
        ):
            self._records.make_current(self.other_events()[0])
            return True
        return False

    def _events(self) -> set[str]:
        return {other.event for other in self._others.values() if not other.blank}
