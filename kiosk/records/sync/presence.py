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

TOPICS = "stations/+"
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
        self._topic = f"stations/{station_id(data_dir)}"
        self._heard: dict[str, _Greeting | None] = {}
        """None for a station of another version."""
        self._online_until: dict[str, float] = {}
        self._table = StationTable(data_dir, lambda: self._table.exchange())

    def announce(self, connection: "Connection", event: str | None) -> None:
        connection.keep(self._topic, msgspec.json.encode(_Greeting(FORMAT, self._name, event)))

    def hear(self, deliveries: "list[Delivery]", now: float) -> None:
        for topic, payload, live in deliveries:
            if not payload:
                self._heard.pop(topic, None)
            elif topic != self._topic:
                self._heard[topic] = None
                with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
                    self._heard[topic] = msgspec.json.decode(payload, type=_Greeting)
                if live:
                    self._online_until[topic] = now + _GONE_AFTER_SECONDS
        if names := [peer.name for peer in self.stations(now, connected=False)[1:]]:
            with suppress(Problem):
                self._table.set(_KNOWN, names)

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
            Peer(_readable(greeting.name), connected and self._is_online(topic, now))
            for topic, greeting in self._heard.items()
            if greeting and greeting.name
        )
        return Peer(self._name, connected), *sorted(others)

    def _greetings(self, online_at: float | None) -> list[_Greeting | None]:
        return [
            one
            for topic, one in self._heard.items()
            if online_at is None or self._is_online(topic, online_at)
        ]

    def _is_online(self, topic: str, now: float) -> bool:
        return now < self._online_until.get(topic, now)


def _readable(name: str) -> str:
    return "".join(filter(str.isprintable, name[: 4 * _LONGEST_NAME])).strip()[:_LONGEST_NAME] or "?"
