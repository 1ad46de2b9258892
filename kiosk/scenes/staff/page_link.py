"""Keeps a running kiosk in touch with the organiser's page."""

import math
from contextlib import suppress

from kiosk.config.texts import Problem, Texts
from kiosk.event.page_folder import KioskState, PageFolder
from kiosk.framework.context import Context
from kiosk.jobs import Job
from kiosk.records.sync.presence import Status

_SECONDS = 0.5


class PageLink:
    """Twice a second, a worker tells the page how the kiosk is, if a page is served."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._folder = PageFolder(ctx.records.folder)
        self._job: Job[bool] | None = None
        self._due = -math.inf

    def update(self) -> None:
        if self._ctx.now >= self._due and (self._job is None or self._job.done):
            self._due = self._ctx.now + _SECONDS
            state = self._state() if self._job and self._job.result() else None
            self._job = self._ctx.workers.waiting.start(lambda _: self._report(state))

    def _report(self, state: KioskState | None) -> bool:
        """Says whether a page is served."""
        served = self._folder.served() is not None
        if served and state:
            with suppress(Problem):  # The records warn of a full disk already.
                self._folder.report(state)
        return served

    def _state(self) -> KioskState:
        ctx = self._ctx
        troubles = ctx.troubles()
        worded = {t.language: [t.say(trouble) for trouble in troubles] for t in (Texts("de"), Texts("en"))}
        status = ctx.cabinet.link.status() if ctx.cabinet.link else Status()
        stations = tuple((name, online) for name, online in status.stations)
        other_events = tuple(ctx.cabinet.link.other_events) if ctx.cabinet.link else ()
        return KioskState(worded, stations, status.unsent, other_events)
