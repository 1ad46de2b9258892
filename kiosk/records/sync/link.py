"""Keeps a running kiosk in step with the hub, on a thread of its own."""

import logging
import threading
import time
from contextlib import closing, suppress

from kiosk.config.settings import Settings
from kiosk.config.texts import Message, Problem
from kiosk.records.records import Records
from kiosk.records.storage.event_list import folder_of
from kiosk.records.storage.union import Union
from kiosk.records.sync import attendance, presence, put_away
from kiosk.records.sync.backlog import Backlog
from kiosk.records.sync.connection import Connection, Delivery, HubTrouble, Stopped
from kiosk.records.sync.exchange import Exchange
from kiosk.records.sync.status import Status

log = logging.getLogger(__name__)

_LOOK_SECONDS = 0.1
_ANNOUNCE_SECONDS = 3
_LATE_CHANGES_SECONDS = 30
_RECONNECT_SECONDS = 1
_AFTER_A_FAULT_SECONDS = 10
_CLOSE_SECONDS = 0.5


class Link:
    """Starts at once, and tries again for ever. Open the `records` with all games, to check results by."""

    def __init__(self, records: Records, settings: Settings) -> None:
        self.other_events: list[str] = []
        """The ids of the events that other stations on the hub are at."""
        self._records = records
        self._settings = settings
        self._status = Status()
        self._trouble: Message | None = None
        self._elsewhere: Message | None = None
        self._logged = ""
        self._stop = threading.Event()
        self._put_away = put_away.PutAwayEvents(records, settings.hub, self._stop)
        self._thread = threading.Thread(target=self._serve, name="hub-link", daemon=True)
        self._thread.start()

    def status(self) -> Status:
        return self._status

    def troubles(self) -> list[Message]:
        """What the screen should warn of."""
        if not (self._thread.is_alive() or self._stop.is_set()):
            return [Message("sync.warnings.fault")]
        trouble = self._trouble or self._elsewhere
        return [trouble] if trouble else []

    def close(self) -> None:
        """Does not wait for a name look-up or a connection attempt, which cannot be interrupted."""
        self._stop.set()
        self._thread.join(_CLOSE_SECONDS)

    def _serve(self) -> None:
        roll = presence.Presence(self._settings.station.name, self._records.folder)
        while not self._stop.is_set():
            self._serve_event(self._records.union, roll)

    def _serve_event(self, union: Union, roll: presence.Presence) -> None:
        """Returns when the kiosk has moved on to another event."""
        backlog = Backlog(union, folder_of(self._records.folder, union.event), self._settings.hub)
        while self._is_wanted(union):
            pause = _AFTER_A_FAULT_SECONDS
            try:
                self._show_offline(roll)
                self._status = self._status._replace(unsent=backlog.count())
                with closing(Connection(self._settings.hub, self._stop)) as connection:
                    self._stay_in_step(union, connection, roll, backlog)
                pause = 0
            except Stopped:
                pass
            except HubTrouble as trouble:
                self._report(trouble.kind, trouble)
                pause = _RECONNECT_SECONDS
            except Problem as problem:
                self._report("disk", problem)
            except Exception as fault:  # Not even a bug may end the exchange for the day.
                self._report("fault", fault)
            self._show_offline(roll)
            self._stop.wait(pause)

    def _is_wanted(self, union: Union) -> bool:
        return union is self._records.union and not self._stop.is_set()

    def _stay_in_step(
        self, union: Union, connection: Connection, roll: presence.Presence, backlog: Backlog
    ) -> None:
        others = attendance.Attendance(self._records)

        def hear(deliveries: list[Delivery]) -> bool:
            """Says whether this station has joined the event of the others."""
            roll.hear(deliveries, time.monotonic())
            others.hear(deliveries)
            self._put_away.hear(deliveries)
            self._show_events(union, roll, others)
            return others.join_if_blank()

        connection.subscribe([presence.TOPICS, attendance.TOPICS, put_away.TOPICS])
        joined = hear(connection.collect())
        exchange = Exchange(union, connection)
        announce_at = late_changes_at = 0.0
        while self._is_wanted(union):
            if joined:  # The kiosk is about to follow.
                self._stop.wait(_LOOK_SECONDS)
                continue
            exchange.read_own()
            if due := time.monotonic() >= announce_at:
                announce_at = time.monotonic() + _ANNOUNCE_SECONDS
                others.announce(connection)
                roll.announce(connection)
                if not exchange.busy:
                    exchange.send_missing()
            if due or exchange.busy or connection.wait(_LOOK_SECONDS):
                joined = hear(exchange.step())
            if not (exchange.busy or exchange.unsent):
                backlog.sent_up_to(exchange.cursor)
                if time.monotonic() >= late_changes_at:
                    late_changes_at = time.monotonic() + _LATE_CHANGES_SECONDS
                    with suppress(Problem):  # It is tried again, and must not disturb the current event.
                        self._put_away.exchange()
            self._show_online(roll, exchange)

    def _show_events(self, union: Union, roll: presence.Presence, others: attendance.Attendance) -> None:
        self.other_events = others.other_events()
        events = set(map(others.event_of, roll.online(time.monotonic()))) - {union.event}
        self._elsewhere = Message("events.elsewhere", events=", ".join(sorted(events))) if events else None

    def _show_online(self, roll: presence.Presence, exchange: Exchange) -> None:
        stations = roll.stations(time.monotonic(), connected=True)
        if exchange.reading:
            self._status = self._status._replace(connected=True, stations=stations)
        else:
            self._status = Status(True, stations, exchange.unsent, exchange.set_aside)
            self._logged = ""
        self._trouble = None

    def _show_offline(self, roll: presence.Presence) -> None:
        stations = roll.stations(time.monotonic(), connected=False)
        self._status = self._status._replace(connected=False, stations=stations)

    def _report(self, kind: str, cause: Exception) -> None:
        self._trouble = Message(f"sync.warnings.{kind}")
        if self._logged != str(cause):
            self._logged = str(cause)
            log.warning("%s", cause, exc_info=not isinstance(cause, Problem))
