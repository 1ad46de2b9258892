"""Keeps a station in step with the hub: all day on a thread of its own, or once for a command."""

import logging
import threading
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from kiosk.config.settings import Hub, Settings
from kiosk.config.texts import Message, Problem
from kiosk.records.database import Database
from kiosk.records.folder import FIRST_EVENT, EventFolder, event_ids, make_current
from kiosk.records.records import Records
from kiosk.records.sync.connection import Connection, HubTrouble, Stopped
from kiosk.records.sync.exchange import Exchange, SharedEvent, shared_events, successor_of
from kiosk.records.sync.presence import TOPICS, Presence, Status

log = logging.getLogger(__name__)

_LOOK_SECONDS = 0.1
_ANNOUNCE_SECONDS = 3
_RECONNECT_SECONDS = 1
_AFTER_A_FAULT_SECONDS = 10
_CLOSE_SECONDS = 0.5


class Link:
    """Starts at once, and tries again for ever. Open the `records` with all games, to check results by."""

    def __init__(self, records: Records, settings: Settings) -> None:
        self.other_events: list[str] = []
        """The ids of the events that other stations on the hub are at."""
        self._records = records
        self._hub = settings.hub
        self._others = Presence(settings.station.name, records.folder)
        self._status = Status()
        self._trouble: Message | None = None
        self._logged = ""
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._serve, name="hub-link", daemon=True)
        self._thread.start()

    def status(self) -> Status:
        return self._status

    def troubles(self) -> list[Message]:
        """What the screen should warn of."""
        return [self._trouble] if self._trouble else []

    def close(self) -> None:
        """Does not wait for a name look-up or a connection attempt, which cannot be interrupted."""
        self._stop.set()
        self._thread.join(_CLOSE_SECONDS)

    def _serve(self) -> None:
        folder = self._records.folder
        known: list[str] = []
        events: dict[str, SharedEvent] = {}
        while not self._stop.is_set():
            pause = _AFTER_A_FAULT_SECONDS
            try:
                if known != (now_known := event_ids(folder)):
                    known, events = now_known, shared_events(folder, self._hub, now_known[-1])
                self._show_offline()
                self._status = self._status._replace(unsent=sum(e.count_unsent() for e in events.values()))
                with closing(Connection(self._hub, self._stop)) as connection:
                    self._stay_in_step(connection, events, known)
                continue
            except Stopped:
                pass
            except HubTrouble as trouble:
                self._report(trouble.kind, trouble)
                pause = _RECONNECT_SECONDS
            except Problem as problem:
                self._report("disk", problem)
            except Exception as fault:  # Not even a bug may end the exchange for the day.
                self._report("fault", fault)
            self._show_offline()
            self._stop.wait(pause)

    def _stay_in_step(self, connection: Connection, events: dict[str, SharedEvent], known: list[str]) -> None:
        """Returns when the station has moved on to another event."""
        records, others, current = self._records, self._others, known[-1]
        _listen(connection, others)
        if _join(others, records):
            return
        exchange = Exchange(events, records.games, connection)
        announce_at, received = 0.0, 0
        while not self._stop.is_set() and event_ids(records.folder) == known:
            exchange.read_own()
            if due := time.monotonic() >= announce_at:
                announce_at = time.monotonic() + _ANNOUNCE_SECONDS
                others.announce(connection, None if _is_unused(records) else current)
                if not exchange.busy:
                    exchange.send_missing()
            if due or exchange.busy or connection.wait(_LOOK_SECONDS):
                others.hear(exchange.step(), time.monotonic())
            if received != (received := exchange.received):
                records.look_soon()
            if due and not exchange.busy:
                _follow(records.folder, current)
                _join(others, records)
            self._show_online(exchange, current)

    def _show_online(self, exchange: Exchange, current: str) -> None:
        others, now = self._others, time.monotonic()
        stations = others.stations(now, connected=True)
        if exchange.reading:
            self._status = self._status._replace(connected=True, stations=stations)
        else:
            self._status = Status(True, stations, exchange.unsent, len(exchange.set_aside))
            self._logged = ""
        self.other_events = sorted(others.events() - {current})
        if others.hears_another_version(now):
            self._trouble = Message("sync.warnings.version")
        elif exchange.has_another_year and current == FIRST_EVENT:
            self._trouble = Message("events.other_year_on_hub")
        elif elsewhere := sorted(others.events(now) - {current}):
            self._trouble = Message("events.elsewhere", events=", ".join(elsewhere))
        else:
            self._trouble = None

    def _show_offline(self) -> None:
        stations = self._others.stations(time.monotonic(), connected=False)
        self._status = self._status._replace(connected=False, stations=stations)

    def _report(self, kind: str, cause: Exception) -> None:
        self._trouble = Message(f"sync.warnings.{kind}")
        if self._logged != str(cause):
            self._logged = str(cause)
            log.warning("%s", cause, exc_info=not isinstance(cause, Problem))


class Exchanged(NamedTuple):
    received: int
    sent: int
    set_aside: int
    others: Presence


def exchange_once(records: Records, hub: Hub) -> Exchanged:
    """Returns when all that the hub keeps is stored here, and the hub has confirmed all that is here.

    Unless they were opened for one particular event, the `records` follow the other stations to theirs.
    """
    others, received, sent = Presence(None, records.folder), 0, 0
    while True:
        with closing(Connection(hub)) as connection:
            _listen(connection, others)
            if records.follows and _join(others, records):
                records.follow()
            exchange = Exchange(
                shared_events(records.folder, hub, records.event_id), records.games, connection
            )
            while exchange.busy:
                exchange.step()
            if exchange.has_another_year and records.event_id == FIRST_EVENT:
                raise Problem("events.other_year_on_hub")
            if exchange.unsent:
                raise HubTrouble("unreachable", "drops", hub, exchange.unsent)
            received, sent = received + exchange.received, sent + exchange.sent
            records.catch_up()
            if records.follows:
                _follow(records.folder, records.event_id)
                if records.follow():
                    continue
                others.announce(connection, None if records.is_blank else records.event_id)
                connection.collect()
            return Exchanged(received, sent, len(exchange.set_aside), others)


def probe(hub: Hub, data_dir: Path) -> Message:
    """Logs in and passes a message through the hub, which keeps nothing. Raises a `Problem` if that fails."""
    others = Presence(None, data_dir)
    with closing(Connection(hub)) as connection:
        _listen(connection, others)
    names = ", ".join(peer.name for peer in others.stations(0, connected=False) if peer.name)
    known = Message("sync.probe.stations" if names else "sync.probe.no_stations", names=names)
    return Message("sync.probe.works", host=hub.host, port=hub.port_in_use, event=hub.event, known=known)


def _listen(connection: Connection, others: Presence) -> None:
    connection.subscribe(TOPICS)
    others.hear(connection.collect(), time.monotonic())


def _is_unused(records: Records) -> bool:
    """Whether nothing has happened at the station. The disk is asked too, since the memory may lag behind."""
    return (
        records.is_blank
        and event_ids(records.folder) == [FIRST_EVENT]
        and not EventFolder(records.folder, FIRST_EVENT).read(Database.count)
    )


def _join(others: Presence, records: Records) -> bool:
    """Takes a station on which nothing has happened yet to the event of the others, and says if it did."""
    if (event := others.event_to_join(time.monotonic())) and _is_unused(records):
        make_current(records.folder, event)
        return True
    return False


def _follow(data_dir: Path, event: str) -> None:
    """Moves on if another station has put this event away."""
    if event_ids(data_dir)[-1] == event != (successor := successor_of(data_dir, event)):
        make_current(data_dir, successor)
