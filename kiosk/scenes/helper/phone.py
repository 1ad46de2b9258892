"""The kiosk's side of the organiser's page: keeping in touch, switching it on, and the QR codes to it."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from kiosk.config.texts import LANGUAGES, Problem, Texts
from kiosk.event.page_folder import TICKET_SECONDS, KioskState, PageFolder, Served, entry_link
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, Menu, Page, choice, close_menu, menu, opener, report_done, wait_for
from kiosk.framework.scene import BACK, GO, Key, Keys, back_key
from kiosk.jobs import Job
from kiosk.records.sync.presence import Status
from kiosk.system.services import Hotspot, hotspot, switch
from kiosk.ui import icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import GOLD, MUTED

_WATCH_SECONDS = 0.5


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
            self._due = self._ctx.now + _WATCH_SECONDS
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


class PageMenu(Menu):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx, "helper_page", "web.menu.page.label", lambda: list(self._lines()))
        self._watch = PageWatch(ctx)
        self.update()

    def update(self) -> None:
        self._watch.update()

    def _lines(self) -> Iterator[Choice]:
        ctx, watch, served = self.ctx, self._watch, self._watch.served
        if watch.switched_on:
            detail = "" if served else ctx.t("web.menu.starting")
            yield choice(ctx, "web.menu.switch_off", partial(self._switch, on=False), detail)
        elif not served:  # A server that was started by hand needs no switch.
            yield choice(ctx, "web.menu.switch_on", partial(self._switch, on=True))
        if watch.hotspot:
            yield choice(ctx, "web.menu.hotspot", opener(HotspotCode, ctx, watch.hotspot))
        elif ctx.on_pi:
            yield choice(ctx, "setup.hotspot_on", partial(self._switch, on=True, wifi=True))
        if served:
            links = list(map(served.board_link, served.addresses))
            sessions = ctx.t("web.menu.end_sessions.about", count=served.sessions)
            yield choice(ctx, "web.menu.let_in", partial(self._let_in, served))
            yield choice(ctx, "web.menu.live_board", opener(_LinkCode, ctx, "web.menu.live_board", links))
            yield choice(ctx, "web.menu.end_sessions", partial(_end_sessions, ctx, watch), sessions)

    def _switch(self, *, on: bool, wifi: bool = False) -> None:
        def work() -> None:
            if wifi:
                switch("hotspot-on", failure="system.hotspot_refused")
            self._watch.folder.switch(on=on)
            self._watch.look()

        wait_for(self.ctx, work, lambda _: None)

    def _let_in(self, served: Served) -> None:
        ctx, code = self.ctx, partial(_EntryCode, self.ctx, self._watch, served)
        wait_for(ctx, self._watch.folder.issue_ticket, lambda ticket: ctx.push(code(ticket)))


def _end_sessions(ctx: Context, watch: PageWatch) -> None:
    wait_for(ctx, watch.folder.end_sessions, lambda _: report_done(ctx, ctx.t("web.menu.ended")))


class _Code(Page):
    """A QR code, and beside it what to do and what the code says."""

    idle_limit = TICKET_SECONDS

    def __init__(self, ctx: Context, texts: str) -> None:
        super().__init__(ctx)
        self._texts = texts

    def _show(self, content: str, words: str, instruction: str) -> None:
        self._words, self._instruction = words, instruction
        self._code = self.work(lambda _: widgets.qr_art(content), waits=True)  # It takes longer than a frame.

    def keys(self) -> Keys:
        return {BACK: back_key(self.ctx)}

    def draw(self, canvas: Canvas) -> None:
        t = self.ctx.t
        widgets.heading(canvas, t(f"{self._texts}.label"))
        if self._code.done:
            canvas.sprite(self._code.result(), Box(48, 110, 456, 456))
        canvas.text(t(self._instruction), Box(544, 120, 688, 200), 36, align="left", lines=5)
        canvas.text(self._words, Box(544, 330, 688, 130), 38, GOLD, "left", lines=3)
        canvas.text(t(f"{self._texts}.note"), Box(544, 470, 688, 90), 26, MUTED, "left", heavy=False, lines=3)


class HotspotCode(_Code):
    name = "helper_hotspot"

    def __init__(self, ctx: Context, network: Hotspot) -> None:
        from segno.helpers import make_wifi_data

        super().__init__(ctx, "web.menu.hotspot")
        words = ctx.t("web.menu.hotspot.words", name=network.name, password=network.password)
        self._show(make_wifi_data(network.name, network.password, "WPA"), words, "web.menu.hotspot.how")


class _LinkCode(_Code):
    """A kiosk that is in two networks has a link for each."""

    name = "helper_live_board"

    def __init__(self, ctx: Context, texts: str, links: list[str]) -> None:
        super().__init__(ctx, texts)
        self._show_first(links)

    def keys(self) -> Keys:
        t, keys, links = self.ctx.t, dict(super().keys()), self._links
        if len(links) > 1:
            turn = partial(self._show_first, [*links[1:], links[0]])
            keys[1] = Key("other_network", t("web.menu.other_network"), turn, icons.AGAIN)
        if not self.ctx.on_pi:
            keys[GO] = Key("browser", t("web.menu.browser"), self._open_browser, icons.NEXT, main=True)
        return keys

    def _show_first(self, links: list[str]) -> None:
        self._links, instruction = links, f"{self._texts}.how"
        if links[0].startswith("http://127."):
            instruction = f"{self._texts}.no_network" if self.ctx.on_pi else "web.menu.only_here"
        start, _, secret = links[0].rstrip("/").rpartition("/")
        self._show(links[0], f"{start}/\n{secret}", instruction)

    def _open_browser(self) -> None:
        import webbrowser

        self.work(lambda _: webbrowser.open(self._links[0]), waits=True)


class _EntryCode(_LinkCode):
    """Leaves the screen as soon as its link is used up or has run out."""

    name = "helper_entry"

    def __init__(self, ctx: Context, watch: PageWatch, served: Served, ticket: str) -> None:
        super().__init__(ctx, "web.menu.let_in", [entry_link(one, ticket) for one in served.page_addresses])
        self._used_before = served.tickets_used
        self._watch = watch

    def update(self) -> None:
        self._watch.update()
        if (served := self._watch.served) and served.tickets_used > self._used_before:
            self.ctx.pop()
            self.ctx.sound("good")
            _ask_whose(self.ctx, self._watch)
        elif self.now >= TICKET_SECONDS:
            self.deserted()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        widgets.countdown(canvas, 1190, 60, 76, TICKET_SECONDS - self.now, TICKET_SECONDS)


@menu("helper_done", "web.menu.entered")
def _ask_whose(ctx: Context, watch: PageWatch) -> Iterator[Choice]:
    """Anybody who sees the code can scan it. Closing the menu keeps the next child out of it."""
    yield choice(ctx, "web.menu.mine", partial(close_menu, ctx))
    yield choice(ctx, "web.menu.not_mine", ctx.closing(partial(_end_sessions, ctx, watch)))
