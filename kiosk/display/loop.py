"""The frame loop, with what it does in every frame: reading input, timing itself and collecting garbage."""

import gc
import logging
import os
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import prod

import pygame

from hardware.events import BUTTONS, Frame
from kiosk.config.texts import Problem, Texts
from kiosk.display.painter import CURTAIN_SECONDS
from kiosk.display.speaker import Loudspeaker
from kiosk.display.window import HERTZ, Window, WindowOptions
from kiosk.scenes.app import App
from kiosk.system.notify import Notifier
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import GOLD, MUTED

log = logging.getLogger(__name__)

_DIGITS = {getattr(pygame, f"K_{pad}{button}"): button for pad in ("", "KP") for button in BUTTONS}
_NAMES = ("return", "backspace", "tab", "escape", "f2", "f3")
_NAMED = {getattr(pygame, f"K_{name.upper()}"): name for name in _NAMES} | {pygame.K_KP_ENTER: "return"}


class Controls:
    """Hands the keyboard, the mouse and USB arcade encoders to the app."""

    def __init__(self, app: App, set_button: Callable[[int, bool], None]) -> None:
        self._app = app
        self._set_button = set_button
        self._clicked: int | None = None
        self._encoders: dict[int, pygame.joystick.JoystickType] = {}

    def handle(self, event: pygame.Event, window: Window) -> None:
        rig = self._app.ctx.cabinet.rig
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP if event.key in _DIGITS:
                self._set_button(_DIGITS[event.key], event.type == pygame.KEYDOWN)
            case pygame.KEYDOWN if event.key in _NAMED:
                self._app.keyboard(_NAMED[event.key])
            case pygame.TEXTINPUT if event.text not in map(str, BUTTONS):
                self._app.typed(event.text)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._clicked = window.button_at(event.pos)
                if self._clicked:
                    self._set_button(self._clicked, True)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT and self._clicked:
                self._set_button(self._clicked, False)
                self._clicked = None
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP:
                rig.encoder(event.button, event.type == pygame.JOYBUTTONDOWN)
            case pygame.JOYDEVICEADDED:
                with suppress(pygame.error):  # It can be gone again already.
                    encoder = pygame.joystick.Joystick(event.device_index)
                    self._encoders[encoder.get_instance_id()] = encoder  # It reports only while it is open.
            case pygame.JOYDEVICEREMOVED:
                self._encoders.pop(event.instance_id, None)
                rig.encoder_unplugged()


_YOUNG_OBJECTS = 1200  # With this many new objects, the next calm frame collects them.
_YOUNG_OBJECTS_AT_MOST = 8000  # With this many, Python collects at once, on whichever thread.
_BUSY_SECONDS = 0.07  # Frames count as busy for this long after a press.
_NEVER = 2**30
_SECONDS_BETWEEN = 1200


def is_resting(app: App) -> bool:
    """Whether a short standstill would disturb nobody."""
    return len(app.ctx.stack) == 1 and app.scene.match is None and app.ctx.presses.held is None


class GarbageCollector:
    """Keeps Python's garbage collection out of busy frames. A full one waits until nobody plays."""

    def __init__(self, app: App) -> None:
        """Takes over the collection. Make it once the kiosk has started."""
        gc.freeze()  # What was loaded stays, so no collection need walk through it.
        gc.set_threshold(_YOUNG_OBJECTS_AT_MOST, _NEVER, _NEVER)
        gc.enable()
        self._app = app
        self._calm_from = app.ctx.now
        self._due = app.ctx.now + _SECONDS_BETWEEN

    def collect_if_idle(self) -> None:
        """Collects if this moment is calm. Call it after each frame."""
        ctx, scene = self._app.ctx, self._app.scene
        if ctx.presses.held:
            self._calm_from = ctx.now + _BUSY_SECONDS
        calm = ctx.now > self._calm_from and scene.now > CURTAIN_SECONDS
        if ctx.now >= self._due and is_resting(self._app):
            self._due = ctx.now + _SECONDS_BETWEEN
            gc.collect()
        elif calm and gc.get_count()[0] > _YOUNG_OBJECTS:
            gc.collect(0)


_LATE = 1.25  # A frame that takes this many of the screen's periods has missed one.
_PERIODS_JUDGED = 300
_PERIODS_A_FRAME_AT_MOST = 8  # A single long stall must not count as an overload.
_SETTLING_SECONDS = 30  # A Pi is still busy starting other programs.
_SUMMARY_SECONDS, _QUIET_SUMMARY_SECONDS = 60, 600


class FrameMeter:
    """Times the frames, logs how they went, and tells when the machine cannot keep up."""

    def __init__(self, mode: str, hertz: int, now: float) -> None:
        self._mode = mode
        self._hertz = hertz
        self._opened = self._summed_up = now
        self._seconds: list[float] = []
        self._late = 0
        self._recent: deque[bool] = deque(maxlen=_PERIODS_JUDGED)
        """For each of the screen's last periods in which something moved, whether its frame was late."""
        self.overloaded = False
        """Once true, it stays so: the next game would stutter again, however smooth the pause is."""

    def note(self, began: float, ended: float, *, typical: bool) -> None:
        """Counts a frame that changed the picture.

        It is not `typical` while, say, documents are being made.
        """
        periods = (ended - began) * self._hertz
        late = periods > _LATE
        self._seconds.append(ended - began)
        self._late += late
        if typical and began - self._opened > _SETTLING_SECONDS:
            self._recent += [late] * (min(_PERIODS_A_FRAME_AT_MOST, max(2, round(periods))) if late else 1)
            self.overloaded |= late and sum(self._recent) > _PERIODS_JUDGED / 2
        # All is logged once a minute at first and while there is trouble, and otherwise seldom.
        quiet = self._summed_up > self._opened and self._late * 100 <= len(self._seconds)
        if ended - self._summed_up >= (_QUIET_SUMMARY_SECONDS if quiet else _SUMMARY_SECONDS):
            self._sum_up(ended)

    def _sum_up(self, now: float) -> None:
        times = sorted(self._seconds)
        median, high, worst = (1000 * times[round(share * (len(times) - 1))] for share in (0.5, 0.99, 1))
        log.info(
            "%s: %d frames, %d late; median %.1f ms, 99th percentile %.1f ms, worst %.1f ms",
            *(self._mode, len(times), self._late, median, high, worst),
        )
        self._seconds, self._late, self._summed_up = [], 0, now


_EASY_SIZE = (1280, 720)
_RETRY_SECONDS = 5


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
        except pygame.error as error:
            self._lose_display(error)
            return
        self._meter = None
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
                elif self._is_full_screen_key(event):
                    options = replace(options, fullscreen=not options.fullscreen)
                    self._open_again(options)
                elif self._window:
                    controls.handle(event, self._window)
            self.frame(app, leds)
            if not pygame.joystick.get_init():  # This comes late, so that the first picture need not wait.
                pygame.joystick.init()
            if app.scene.looks_for_sound:
                speaker.connect(app.ctx.now)
            collector.collect_if_idle()
            if self._should_step_down(options) and is_resting(app):  # A television goes dark for a moment.
                log.warning("Too many frames were late, so the picture is made smaller until the next start")
                options = replace(options, size=_EASY_SIZE)
                self._open_again(options)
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
            with suppress(pygame.error):  # The next picture deals with a display that has failed.
                pygame.display.flip()
        return events

    def _is_full_screen_key(self, event: pygame.Event) -> bool:
        """It counts on release, because a key that is still down would be reported to the new window too."""
        on_laptop = self._window is not None and self._window.on_desktop and not self._service
        return on_laptop and event.type == pygame.KEYUP and event.key == pygame.K_F11

    def _open_again(self, options: WindowOptions) -> None:
        """Changes the window. The connection to a desktop stays open, since a busy one may refuse another."""
        self._notifier.starting_again()
        if self._window and not self._window.on_desktop:
            pygame.display.quit()
        self._window = None
        self.open(options)

    def _should_step_down(self, options: WindowOptions) -> bool:
        """Whether the picture is too large for this machine. A size that somebody has chosen stays."""
        if options.size or not (self._window and self._meter and self._meter.overloaded):
            return False
        return prod(self._window.size) > 1.2 * prod(_EASY_SIZE)  # 1366x768 would gain too little.

    def _show(self, canvas: Canvas, scene: object, now: float, leds: Frame | None) -> bool:
        try:
            return self._window is not None and self._window.show(canvas, scene, now, leds)
        except pygame.error as error:
            self._lose_display(error)
            return False

    def _lose_display(self, error: pygame.error) -> None:
        self._window = None
        pygame.display.quit()
        if not self._service:
            raise Problem("run.no_display", reason=error) from error
        if self._retry_at == float("-inf"):
            log.warning("Playing without a display, and trying again every few seconds: %s", error)
        self._retry_at = self._clock() + _RETRY_SECONDS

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
