"""Which stations there are, and at which event. Each says so every few seconds, and is online while heard.

MQTT's last will is not used: a hub that loses power forgets it, and would show a station online for ever.
"""

import socket
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

import msgspec

from kiosk.config.texts import Problem
from kiosk.records.folder import FIRST_EVENT
from kiosk.records.model import EventId
from kiosk.records.stamp import FORMAT
from kiosk.records.station import StationTable, station_id

if TYPE_CHECKING:  # The screens import this module, and a single station never loads the network's library.
    from kiosk.records.sync.connection import Connection, Delivery

TOPICS = ("stations/+", "attendance/+")
"""The second is all that `kiosk sync` of version 1 says of itself."""
_GONE_AFTER_SECONDS = 10
_LONGEST_NAME = 40
_KNOWN = "stations"


class Peer(NamedTuple):
    name: str
    online: bool


class Status(NamedTuple):
    """What the screens may know of the network."""

    connected: bool = False
    stations: tuple[Peer, ...] = ()
    """This station first, then the others by name. Without a connection, none is online."""
    unsent: int = 0
    """Records stored here that the hub has not confirmed."""
    set_aside: int = 0
    """Different messages from the hub that were not sound records."""


class _Greeting(msgspec.Struct):
    format: Literal[2]
    name: str
    """Empty from `kiosk sync`, which tells its event but is no station to be listed."""
    event: EventId | None
    """None while nothing has happened at the station, which is then ready to join the others."""


def known_stations(table: StationTable) -> list[str]:
    """The names of the other stations that the hub last told of. Any program of this station may ask."""
    return table.get(_KNOWN, list[str]) or []


class Presence:
    def __init__(self, name: str | None, data_dir: Path) -> None:
        self._name = "" if name is None else _readable(name or socket.gethostname())
        # The name cannot tell stations apart: every new Pi is called "raspberrypi".
        self._id = station_id(data_dir)
        self._heard: dict[str, _Greeting | None] = {}
        """By station. It is None for one of another version."""
        self._online_until: dict[str, float] = {}
        self._table = StationTable(data_dir, lambda: self._table.exchange())

    def announce(self, connection: "Connection", event: str | None) -> None:
        """Also notes who else is there, for `known_stations`."""
        connection.keep(f"stations/{self._id}", msgspec.json.encode(_Greeting(FORMAT, self._name, event)))
        if names := [peer.name for peer in self.stations(0, connected=False)[1:]]:
            with suppress(Problem):
                self._table.set(_KNOWN, names)

    def hear(self, deliveries: "list[Delivery]", now: float) -> None:
        for topic, payload, live in deliveries:
            kind, _, station = topic.partition("/")
            if not payload:
                self._heard.pop(station, None)
            # The hub still has what an updated station said as version 1.
            elif station != self._id and (kind == "stations" or station not in self._heard or live):
                self._heard[station] = None
                with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
                    self._heard[station] = msgspec.json.decode(payload, type=_Greeting)
                if live:
                    self._online_until[station] = now + _GONE_AFTER_SECONDS

    def events(self, online_at: float | None = None) -> set[str]:
        """Those that the other stations are at, or only the stations that are online at that time."""
        return {one.event for one in self._greetings(online_at) if one and one.event}

    def event_to_join(self, now: float) -> str | None:
        """Returns the others' event, if they agree. Those online decide, since one may be off for a year."""
        events = self.events(now) or self.events()
        return events.pop() if len(events) == 1 and FIRST_EVENT not in events else None

    def hears_another_version(self, online_at: float | None = None) -> bool:
        return None in self._greetings(online_at)

    def stations(self, now: float, *, connected: bool) -> tuple[Peer, ...]:
        others = (
            Peer(_readable(greeting.name), connected and self._is_online(station, now))
            for station, greeting in self._heard.items()
            if greeting and greeting.name
        )
        return Peer(self._name, connected), *sorted(others)

    def _greetings(self, at: float | None) -> list[_Greeting | None]:
        return [one for station, one in self._heard.items() if at is None or self._is_online(station, at)]

    def _is_online(self, station: str, now: float) -> bool:
        return now < self._online_until.get(station, now)


def _readable(name: str) -> str:
    return "".join(filter(str.isprintable, name[: 4 * _LONGEST_NAME])).strip()[:_LONGEST_NAME] or "?"
