"""Keeps a running kiosk in touch with the organiser's page."""

import math
from contextlib import suppress

from kiosk.config.texts import LANGUAGES, Problem, Texts
from kiosk.event.page_folder import KioskState, PageFolder, Served
from kiosk.framework.context import Context
from kiosk.jobs import Job
from kiosk.records.sync.presence import Status
from kiosk.system.services import Hotspot, hotspot

_SECONDS = 0.5


class PageWatch:
    """Reads twice a second, beside the frame loop, whether the page is switched on and served."""

    def __init__(self, ctx: Context) -> None:
        self.folder = PageFolder(ctx.records.folder)
        self.switched_on = False
        self.served: Served | None = None
        self.hotspot: Hotspot | None = None
        self._ctx = ctx
        self._job: Job[None] | None = None
        self._due = -math.inf

    def update(self, *, tell: bool = False) -> None:
        """With `tell`, a page that is served also hears how the kiosk is."""
        if self._ctx.now >= self._due and (self._job is None or self._job.done):
            self._due = self._ctx.now + _SECONDS
            state = _state(self._ctx) if tell and self.served else None
            self._job = self._ctx.workers.waiting.start(lambda _: self.look(state))

    def look(self, state: KioskState | None = None) -> None:
        self.switched_on, self.served = self.folder.switched_on, self.folder.served.heard()
        self.hotspot = hotspot() if self._ctx.on_pi else None
        if state:
            with suppress(Problem):  # The records warn of a full disk already.
                self.folder.kiosk.keep_saying(state)


def _state(ctx: Context) -> KioskState:
    link, troubles = ctx.cabinet.link, ctx.troubles()
    worded = {code: [*map(Texts(code).say, troubles)] for code in LANGUAGES}
    status = link.status() if link else Status()
    stations = tuple((name, online) for name, online in status.stations)
    return KioskState(worded, stations, status.unsent, tuple(link.other_events) if link else ())
