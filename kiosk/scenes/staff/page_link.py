"""Keeps a running kiosk in touch with the organiser's page."""

import math
from contextlib import suppress

from kiosk.config.texts import Problem, Texts
from kiosk.event.page_folder import KioskState, PageFolder, Wishes
from kiosk.framework.context import Context
from kiosk.framework.jobs import Job
from kiosk.records.sync.presence import Status

_SECONDS = 0.5


class PageLink:
    """Twice a second, a worker tells the page how the kiosk is, and fetches what the page asks for."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._folder = PageFolder(ctx.records.folder)
        self._job: Job[Wishes | None] | None = None
        self._fetched: Wishes | None = None
        """None while no page is served."""
        self._due = -math.inf

    def update(self) -> None:
        ctx = self._ctx
        if self._job is None and ctx.now >= self._due:
            self._due = ctx.now + _SECONDS
            fulfilled = self._fetched
            state = None if fulfilled is None else self._state()
            self._job = ctx.workers.waiting.start(lambda _: self._exchange(state, fulfilled))
        if self._job and self._job.done:
            job, self._job = self._job, None
            before, self._fetched = self._fetched, job.result()
            if self._fetched and self._fetched != before and (changes := self._fetched.changes()):
                ctx.prefer(**changes)

    def _exchange(self, state: KioskState | None, fulfilled: Wishes | None) -> Wishes | None:
        if self._folder.served() is None:
            return None
        if state and fulfilled:
            with suppress(Problem):  # The records warn of a full disk already.
                self._folder.report(state)
                self._folder.fulfilled(fulfilled)
        return self._folder.wishes()

    def _state(self) -> KioskState:
        ctx, now = self._ctx, self._ctx.preferences
        troubles = ctx.troubles()
        worded = {t.language: [t.say(trouble) for trouble in troubles] for t in (Texts("de"), Texts("en"))}
        status = ctx.cabinet.link.status() if ctx.cabinet.link else Status()
        stations = tuple((name, online) for name, online in status.stations)
        return KioskState(
            now.language, now.volume, now.queue, now.hold_seconds, worded, stations, status.unsent
        )
