"""For `kiosk check`."""

from contextlib import closing

from kiosk.config.settings import Hub
from kiosk.config.texts import Message
from kiosk.records.sync import presence
from kiosk.records.sync.connection import Connection


def probe(hub: Hub) -> Message:
    """Logs in and passes a message through the hub, which keeps nothing. Raises a `Problem` if that fails."""
    with closing(Connection(hub)) as connection:
        connection.subscribe([presence.TOPICS])
        stations = {topic: presence.name_in(payload) for topic, payload, _ in connection.collect() if payload}
    names = ", ".join(sorted(stations.values()))
    known = Message("sync.probe.stations" if stations else "sync.probe.no_stations", names=names)
    return Message("sync.probe.works", host=hub.host, port=hub.port, event=hub.event, known=known)
