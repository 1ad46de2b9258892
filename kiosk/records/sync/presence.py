"""Which stations there are. Each says its name every few seconds, and is online while it is heard.

MQTT's last will is not used: a hub that loses power forgets it, and would show a station online for ever.
"""

import socket
from pathlib import Path

from kiosk.records.station import station_id
from kiosk.records.sync.connection import Connection, Delivery
from kiosk.records.sync.status import Peer

TOPICS = "stations/+"
_GONE_AFTER_SECONDS = 10
_LONGEST_NAME = 40


class Presence:
    def __init__(self, name: str, folder: Path) -> None:
        self._name = _readable(name or socket.gethostname())
        # The name cannot tell stations apart: every new Pi is called "raspberrypi".
        self._topic = f"stations/{station_id(folder)}"
        self._names: dict[str, str] = {}
        self._online_until: dict[str, float] = {}

    def announce(self, connection: Connection) -> None:
        connection.keep(self._topic, self._name.encode())

    def hear(self, deliveries: list[Delivery], now: float) -> None:
        for topic, payload, live in deliveries:
            # The first release has hyphens in its ids, and made a new one at each boot without a network.
            if not topic.startswith("stations/") or ("-" in topic and not live):
                continue
            if not payload:
                self._names.pop(topic, None)
            elif topic != self._topic:
                self._names[topic] = name_in(payload)
                if live:
                    self._online_until[topic] = now + _GONE_AFTER_SECONDS

    def online(self, now: float) -> list[str]:
        """The ids of the other stations."""
        return [topic.partition("/")[2] for topic, until in self._online_until.items() if now < until]

    def stations(self, now: float, *, connected: bool) -> tuple[Peer, ...]:
        others = (
            Peer(name, connected and now < self._online_until.get(topic, now))
            for topic, name in self._names.items()
        )
        return Peer(self._name, connected), *sorted(others)


def name_in(payload: bytes) -> str:
    return _readable(payload[: 4 * _LONGEST_NAME].decode(errors="replace"))


def _readable(name: str) -> str:
    return "".join(filter(str.isprintable, name)).strip()[:_LONGEST_NAME] or "?"
