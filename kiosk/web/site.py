"""All that the server holds, and how a page reaches it."""

import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from random import Random

from flask import current_app, g

from kiosk.config.texts import Problem
from kiosk.event.page_folder import PageFolder, Served
from kiosk.framework.cabinet import Cabinet
from kiosk.framework.context import Clock, Context, Station
from kiosk.framework.jobs import Worker, Workers
from kiosk.jobs import AT_ONCE
from kiosk.web.access import Access
from kiosk.web.addresses import Addresses
from kiosk.web.ceremony import CeremonyWatch
from kiosk.web.downloads import Downloads
from kiosk.web.uploads import HeldUpload


class Site:
    def __init__(
        self, station: Station, cabinet: Cabinet, addresses: Addresses, clock: Callable[[], float]
    ) -> None:
        self.addresses = addresses
        self.folder = PageFolder(station.records.folder)
        self.access = Access(self.folder, clock)
        self.downloads = Downloads(self.folder.path / "files", clock)
        self.class_list = HeldUpload(clock)
        self.ceremony = CeremonyWatch(station.records, clock)
        self.lock = threading.Lock()
        """The records serve one thread at a time."""
        self.live_board: tuple[str, str] = ("", "")
        """Its version and its HTML. It is made once for all the browsers that show it."""
        self.settings = station.settings
        """As the file has them, without the options of an event."""
        self._station = station
        self._cabinet = cabinet
        self._clock = clock

    @property
    def served(self) -> Served:
        access = self.access
        return Served(self.addresses.links, access.board_key, access.sessions, access.tickets_used)

    def context(self) -> Context:
        """The same view of the event as a scene has, brought up to date. Hold the `lock` while using it."""
        self._station.records.follow()
        self._station.records.catch_up()
        on_the_spot, clock = Worker(AT_ONCE), Clock(self._clock(), datetime.now)
        return Context(self._station, self._cabinet, clock, Workers(on_the_spot, on_the_spot), Random())

    def keep_house(self) -> None:
        """Call it twice a second. A fault of the disk is left for the next page to tell of."""
        self.addresses.update()
        self.class_list.update()
        with suppress(Problem):
            self.access.update()
            self.folder.announce(self.served)
        with self.lock, suppress(Problem):
            records = self.context().records
            self.ceremony.update(records)
            self.downloads.update(records)

    def close(self) -> None:
        self.downloads.close()
        with suppress(Problem):
            self.folder.withdraw()


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


def context() -> Context:
    """The first call in a request takes the lock, and the end of the request gives it back."""
    if "ctx" not in g:
        site().lock.acquire()
        g.has_lock = True
        g.ctx = site().context()
        g.ctx.speak(g.language)
    ctx: Context = g.ctx
    return ctx


def let_go(_: object = None) -> None:
    """Gives the lock back early, before slow work that the live board should not wait for."""
    g.pop("ctx", None)
    if g.pop("has_lock", False):
        site().lock.release()
