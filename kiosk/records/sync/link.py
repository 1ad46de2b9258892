"""Keeps a running kiosk in step with the hub, on a thread of its own."""

import logging
import threading
import time
from contextlib import closing

from kiosk.config.settings import Settings
from kiosk.config.texts import Message, Problem
from kiosk.records.records import Records
from kiosk.records.sync import presence
from kiosk.records.sync.backlog import Backlog
from kiosk.records.sync.connection import Connection, HubTrouble, Stopped
from kiosk.records.sync.exchange import Exchange
from kiosk.records.sync.status import Status

log = logging.getLogger(__name__)

_LOOK_SECONDS = 0.1
_ANNOUNCE_SECONDS = 3
_RECONNECT_SECONDS = 1
_AFTER_A_FAULT_SECONDS = 10
_CLOSE_SECONDS = 0.5


class Link:
    """Starts at once, and tries again for ever. Open the `records` with all games, to check results by."""

    def __init__(self, records: Records, settings: Settings) -> None:
        self._union = records.union
        self._folder = records.folder
        self._settings = settings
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
        if not (self._thread.is_alive() or self._stop.is_set()):
            return [Message("sync.warnings.fault")]
        trouble = self._trouble
        return [trouble] if trouble else []

    def close(self) -> None:
        """Does not wait for a name look-up or a connection attempt, which cannot be interrupted."""
        self._stop.set()
        self._thread.join(_CLOSE_SECONDS)

    def _serve(self) -> None:
        roll = presence.Presence(self._settings.station.name, self._folder)
        backlog = Backlog(self._union, self._folder, self._settings.hub)
        while not self._stop.is_set():
            pause = _AFTER_A_FAULT_SECONDS
            try:
                self._show_offline(roll)
                self._status = self._status._replace(unsent=backlog.count())
                with closing(Connection(self._settings.hub, self._stop)) as connection:
                    self._stay_in_step(connection, roll, backlog)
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

    def _stay_in_step(self, connection: Connection, roll: presence.Presence, backlog: Backlog) -> None:
        connection.subscribe([presence.TOPICS])
        exchange = Exchange(self._union, connection)
        announce_at = 0.0
        while not self._stop.is_set():
            exchange.read_own()
            if due := time.monotonic() >= announce_at:
                announce_at = time.monotonic() + _ANNOUNCE_SECONDS
                roll.announce(connection)
                if not exchange.busy:
                    exchange.send_missing()
            if due or exchange.busy or connection.wait(_LOOK_SECONDS):
                roll.hear(exchange.step(), time.monotonic())
            if not (exchange.busy or exchange.unsent):
                backlog.sent_up_to(exchange.cursor)
            self._show_online(roll, exchange)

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
