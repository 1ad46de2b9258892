"""The frame loop."""

import logging
import os
import threading
from collections.abc import Callable
from dataclasses import replace

import pygame

from hardware.events import Frame
from kiosk.config.texts import Problem, Texts
from kiosk.display.controls import Controls
from kiosk.display.garbage import GarbageCollector, is_resting
from kiosk.display.meter import FrameMeter
from kiosk.display.modes import HERTZ, pixels
from kiosk.display.speaker import Loudspeaker
from kiosk.display.window import NoDisplay, Window, WindowOptions
from kiosk.framework.app import App
from kiosk.system.notify import Notifier
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import GOLD, MUTED

_EASY_SIZE = (1280, 720)
_RETRY_SECONDS = 5

log = logging.getLogger(__name__)


class Loop:
    def __init__(self, clock: Callable[[], float], stop: threading.Event, *, service: bool) -> None:
        """A `service` outlasts a missing display, and nothing but `stop` ends it."""
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        self._clock = clock
        self._stop = stop
        self._service = service
        self._notifier = Notifier()
        self._pace = pygame.time.Clock()
        self._window: Window | None = None
        self._meter: FrameMeter | None = None
        self._retry_at = float("-inf")
        self._status = ""

    def open(self, options: WindowOptions) -> None:
        """Tries to get a window, unless there is one or the last attempt was a moment ago."""
        if self._window or self._clock() < self._retry_at:
            return
        try:
            self._window = Window(options)
        except NoDisplay as error:
            if not self._service:
                raise Problem("run.no_display", reason=error) from error
            if self._retry_at == float("-inf"):
                log.warning("Playing without a display, and trying again every few seconds: %s", error)
            self._retry_at = self._clock() + _RETRY_SECONDS
            return
        if options.fullscreen:
            log.info("The display is %s", self._window)
            self._meter = FrameMeter(str(self._window), min(HERTZ, self._window.hertz), self._clock())

    def play(
        self,
        app: App,
        options: WindowOptions,
        speaker: Loudspeaker,
        set_button: Callable[[int, bool], None],
        leds: Callable[[], Frame | None],
    ) -> None:
        controls, collector = Controls(app, set_button), GarbageCollector(app)
        if self._window:
            self._window.screen.cut()  # Another app has drawn the first picture, of the same scene.
        while not self._stop.is_set():
            self.open(options)
            for event in self._events():
                if event.type == pygame.AUDIODEVICEREMOVED and not event.iscapture:
                    speaker.close()
                elif self._window:
                    controls.handle(event, self._window)
            self.frame(app, leds)
            if not pygame.joystick.get_init():  # Only now, so that the first picture does not wait for it.
                pygame.joystick.init()
            if app.scene.looks_for_sound:
                speaker.connect(app.ctx.now)
            collector.collect_if_idle()
            if self._should_step_down(options) and is_resting(app):  # A television goes dark for a moment.
                log.warning("Too many frames were late, so the picture is made smaller until the next start")
                options = replace(options, size=_EASY_SIZE)
                self._notifier.starting_again()
                self._close_window()
                self.open(options)
            self._end_frame(app.scene.name)

    def frame(self, app: App, leds: Callable[[], Frame | None]) -> None:
        now = self._clock()
        app.ctx.cabinet.screen_missing = self._window is None
        app.step(now)
        canvas = app.draw(self._window.screen.painter.spare if self._window else 0)
        if self._show(canvas, app.scene, now, leds()) and self._meter:
            self._meter.note(now, self._clock(), typical=app.scene.match is not None or is_resting(app))

    def explain(self, problem: Problem, t: Texts, options: WindowOptions) -> None:
        """Shows for some seconds why the kiosk cannot start."""
        until = self._clock() + _RETRY_SECONDS
        while not self._stop.is_set() and self._clock() < until:
            self.open(options)
            self._events()
            self._show(problem_page(problem, t), Problem, self._clock(), None)
            self._end_frame("cannot start")
        self._notifier.starting_again()

    def close(self) -> None:
        self._notifier.stopping()
        pygame.quit()

    def _events(self) -> list[pygame.Event]:
        if self._window is None:
            return []
        events = pygame.event.get()
        kinds = {event.type for event in events}
        if pygame.QUIT in kinds and not self._service:
            self._stop.set()
        if pygame.WINDOWSIZECHANGED in kinds:
            self._window.lay_out()
        elif pygame.WINDOWEXPOSED in kinds:
            self._window.uncovered = True
        return events

    def _should_step_down(self, options: WindowOptions) -> bool:
        """A size that somebody has chosen stays."""
        if options.size or not (self._window and self._meter and self._meter.overloaded):
            return False
        return pixels(self._window.size) > 1.2 * pixels(_EASY_SIZE)  # 1366x768 would gain too little.

    def _show(self, canvas: Canvas, scene: object, now: float, leds: Frame | None) -> bool:
        try:
            return self._window is not None and self._window.show(canvas, scene, now, leds)
        except pygame.error as error:
            if not self._service:
                raise
            if self._retry_at == float("-inf"):
                log.warning("The display failed, and is opened again: %s", error)
            self._retry_at = now + _RETRY_SECONDS
            self._close_window()
            return False

    def _close_window(self) -> None:
        self._window = None
        pygame.display.quit()

    def _end_frame(self, status: str) -> None:
        status = status if self._window else "no display"
        if not self._status:
            self._notifier.ready()
        if status != self._status:
            self._status = status
            self._notifier.status(status)
        self._notifier.alive(self._clock())
        self._pace.tick(HERTZ)


def problem_page(problem: Problem, t: Texts) -> Canvas:
    canvas, card = Canvas(t), Box(90, 70, 1100, 580)
    canvas.panel(card, radius=36)
    canvas.dot(card.cx, 170, 64, GOLD)
    canvas.sprite(icons.WARNING, Box.around(card.cx, 162, 84))
    canvas.text(t("run.cannot_start"), card.strip(176, 72, 40), 54)
    canvas.text(t.say(problem), card.strip(256, 230, 50), 32, GOLD, heavy=False, lines=7)
    canvas.text(t("run.starts_when_mended"), card.strip(496, 50, 50), 28, MUTED, heavy=False)
    return canvas
