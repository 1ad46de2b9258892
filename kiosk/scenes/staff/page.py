"""The organiser's page in the helper menu: switching it on, and the QR codes that lead to it."""

import math
from collections.abc import Callable
from functools import partial

from kiosk.event.page_folder import TICKET_SECONDS, PageFolder, Served, entry_link
from kiosk.framework.context import Context
from kiosk.framework.menus import BusyPage, Choice, Menu, Page, Report, choice
from kiosk.framework.scene import BACK, GO, Key, Keys, Scene, back_key
from kiosk.jobs import Job
from kiosk.system.services import Hotspot, hotspot
from kiosk.ui import icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import GOLD, MUTED
from kiosk.ui.widgets import qr_art

_LOOK_SECONDS = 0.5


def open_page_menu(ctx: Context) -> None:
    ctx.push(PageMenu(ctx))


class _Lookout:
    """Reads, beside the frame loop, whether the page is switched on and served."""

    def __init__(self, scene: Scene) -> None:
        self.folder = PageFolder(scene.ctx.records.folder)
        self.switched_on = False
        self.served: Served | None = None
        self.hotspot: Hotspot | None = None
        self._scene = scene
        self._job: Job[None] | None = None
        self._due = -math.inf

    def update(self) -> None:
        if self._scene.ctx.now >= self._due and (self._job is None or self._job.done):
            self._due = self._scene.ctx.now + _LOOK_SECONDS
            self._job = self._scene.work(lambda _: self.look(), waits=True)

    def look(self) -> None:
        self.switched_on, self.served = self.folder.switched_on, self.folder.served()
        self.hotspot = hotspot() if self._scene.ctx.on_pi else None


class PageMenu(Menu):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx, "helper_page", "web.menu.page.label", self._lines)
        self._lookout = _Lookout(self)
        self._lookout.update()

    def update(self) -> None:
        self._lookout.update()

    def _lines(self) -> list[Choice]:
        ctx, on, served = self.ctx, self._lookout.switched_on, self._lookout.served
        if on:
            detail = "" if served else ctx.t("web.menu.starting")
            lines = [choice(ctx, "web.menu.switch_off", partial(self._switch, on=False), detail)]
        else:  # A server that was started by hand needs no switch.
            lines = [] if served else [choice(ctx, "web.menu.switch_on", partial(self._switch, on=True))]
        if network := self._lookout.hotspot:
            lines.append(choice(ctx, "web.menu.hotspot", lambda: ctx.push(HotspotCode(ctx, network))))
        if served:
            sessions = ctx.t("web.menu.end_sessions.about", count=served.sessions)
            lines += [
                choice(ctx, "web.menu.let_in", partial(self._let_in, served)),
                choice(ctx, "web.menu.live_board", lambda: ctx.push(BoardCode(ctx, served))),
                choice(ctx, "web.menu.end_sessions", self._end_sessions, sessions),
            ]
        return lines

    def _switch(self, *, on: bool) -> None:
        def switch() -> None:
            self._lookout.folder.switch(on=on)
            self._lookout.look()

        self._wait_for(switch, lambda: None)

    def _let_in(self, served: Served) -> None:
        ctx, issue = self.ctx, self._lookout.folder.issue_ticket
        ctx.push(BusyPage(ctx, "", issue, lambda ticket: ctx.push(EntryCode(ctx, served, ticket))))

    def _end_sessions(self) -> None:
        self._wait_for(self._lookout.folder.end_sessions, partial(_report, self.ctx, "web.menu.ended"))

    def _wait_for(self, work: Callable[[], None], then: Callable[[], None]) -> None:
        self.ctx.push(BusyPage(self.ctx, "", work, lambda _: then()))


class _Code(Page):
    """A QR code, and beside it what to do and what the code says."""

    idle_limit = TICKET_SECONDS

    def __init__(self, ctx: Context, texts: str, content: str) -> None:
        super().__init__(ctx)
        self._texts = texts
        self._encode(content)

    def _encode(self, content: str) -> None:
        """That takes longer than a frame."""
        self._code = self.work(lambda _: qr_art(content), waits=True)

    def keys(self) -> Keys:
        return {BACK: back_key(self.ctx)}

    def instruction(self) -> str:
        return f"{self._texts}.how"

    def in_words(self) -> str:
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        t = self.ctx.t
        widgets.heading(canvas, t(f"{self._texts}.label"))
        if self._code.done:
            canvas.sprite(self._code.result(), Box(48, 110, 456, 456))
        canvas.text(t(self.instruction()), Box(544, 120, 688, 200), 36, align="left", lines=5)
        canvas.text(self.in_words(), Box(544, 330, 688, 130), 38, GOLD, "left", lines=3)
        canvas.text(t(f"{self._texts}.note"), Box(544, 470, 688, 90), 26, MUTED, "left", heavy=False, lines=3)


class HotspotCode(_Code):
    name = "helper_hotspot"

    def __init__(self, ctx: Context, network: Hotspot) -> None:
        from segno.helpers import make_wifi_data

        super().__init__(ctx, "web.menu.hotspot", make_wifi_data(network.name, network.password, "WPA"))
        self._network = network

    def in_words(self) -> str:
        return self.ctx.t("web.menu.hotspot.words", name=self._network.name, password=self._network.password)


class _LinkCode(_Code):
    """A kiosk that is in two networks has a link for each."""

    def __init__(self, ctx: Context, texts: str, links: list[str]) -> None:
        super().__init__(ctx, texts, links[0])
        self._links = links

    def keys(self) -> Keys:
        t, keys = self.ctx.t, dict(super().keys())
        if len(self._links) > 1:
            keys[1] = Key("other_network", t("web.menu.other_network"), self._turn, icons.AGAIN)
        if not self.ctx.on_pi:
            keys[GO] = Key("browser", t("web.menu.browser"), self._open_browser, icons.NEXT, main=True)
        return keys

    def instruction(self) -> str:
        if self._links[0].startswith("http://127."):
            return f"{self._texts}.no_network" if self.ctx.on_pi else "web.menu.only_here"
        return super().instruction()

    def in_words(self) -> str:
        start, _, secret = self._links[0].rstrip("/").rpartition("/")
        return f"{start}/\n{secret}"

    def _turn(self) -> None:
        self._links.append(self._links.pop(0))
        self._encode(self._links[0])

    def _open_browser(self) -> None:
        import webbrowser

        self.work(lambda _: webbrowser.open(self._links[0]), waits=True)


class BoardCode(_LinkCode):
    name = "helper_live_board"

    def __init__(self, ctx: Context, served: Served) -> None:
        super().__init__(ctx, "web.menu.live_board", list(map(served.board_link, served.addresses)))


class EntryCode(_LinkCode):
    """Leaves the screen as soon as its link is used up or has run out."""

    name = "helper_entry"

    def __init__(self, ctx: Context, served: Served, ticket: str) -> None:
        super().__init__(ctx, "web.menu.let_in", [entry_link(one, ticket) for one in served.page_addresses])
        self._used_before = served.tickets_used
        self._lookout = _Lookout(self)

    def update(self) -> None:
        self._lookout.update()
        if (served := self._lookout.served) and served.tickets_used > self._used_before:
            self.ctx.pop()
            _report(self.ctx, "web.menu.entered")
        elif self.now >= TICKET_SECONDS:
            self.deserted()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        widgets.countdown(canvas, 1190, 60, 76, TICKET_SECONDS - self.now, TICKET_SECONDS)


def _report(ctx: Context, key: str) -> None:
    ctx.sound("good")
    ctx.push(Report(ctx, "helper_done", "helper.done", lambda: [ctx.t(key)]))
