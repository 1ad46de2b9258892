"""One step of the kiosk: input goes to the top scene, and the scene's pictures come out."""

import logging
import traceback
from collections.abc import Callable
from pathlib import Path

from hardware.events import Edge
from kiosk.context import Context
from kiosk.scene import Scene
from kiosk.scenes import notices
from kiosk.scenes.helper.menu import Page
from kiosk.scenes.helper.pin import PinLock, PinPad
from kiosk.scenes.home import home_scene
from kiosk.scenes.pause import Pause, StillThere
from kiosk.scenes.result import ResultScene
from kiosk.ui.canvas import Canvas
from kiosk.ui.leds import Leds

_SELDOM = frozenset({"back", "delete", "undo", "language", "quit"})
"""Keys whose button may rest for long without being broken."""

log = logging.getLogger(__name__)


class App:
    def __init__(self, ctx: Context, *, failsafe: bool) -> None:
        """With `failsafe`, an exception in a scene is logged and leads home; without, it is raised."""
        self.ctx = ctx
        self._failsafe = failsafe
        self._top: Scene | None = None
        self._active_at = ctx.now
        self._pin_lock = PinLock(ctx)
        self._logged: set[str] = set()

    @property
    def scene(self) -> Scene:
        ctx = self.ctx
        if not ctx.stack:
            ctx.push(home_scene(ctx))
        if ctx.stack[-1] is not self._top:
            self._top = ctx.stack[-1]
            self._active_at = ctx.now
            ctx.buttons.forget()
        return ctx.stack[-1]

    def step(self, now: float) -> None:
        self._guarded(lambda: self._step(now))

    def edge(self, edge: Edge) -> None:
        """From a keyboard on a Pi, where there are no mock pins to move."""
        self._guarded(lambda: self._take(edge))

    def typed(self, text: str) -> None:
        self._active_at = self.ctx.now
        self._guarded(lambda: self.scene.typed(text))

    def keyboard(self, name: str) -> None:
        self._active_at = self.ctx.now
        self._guarded(lambda: self._keyboard(name))

    def draw(self, spare: float = 0) -> Canvas:
        """Lists the screen's picture, and sends the same moment to the matrix and the lamps."""
        canvas = Canvas(self.ctx.t, self.ctx.palette, spare)
        self._guarded(lambda: self._draw(canvas))
        return canvas

    def _step(self, now: float) -> None:
        ctx = self.ctx
        passed, ctx.now = now - ctx.now, now
        self.scene.now += passed
        ctx.records.poll(now)
        self._pin_lock.update()
        for edge in ctx.rig.poll(now):
            self._take(edge)
        ctx.buttons.advance(now)
        if ctx.buttons.calls_helper():
            self._call_helper(by_keyboard=False)
        elif ctx.buttons.hold_progress >= 1:
            self._pause()
        self.scene.update()
        match = self.scene.match
        if match and match.ending and match.stored:
            ctx.go(ResultScene(match, match.ending, self.scene.game_state()))
        self._watch_idleness()

    def _take(self, edge: Edge) -> None:
        scene, buttons = self.scene, self.ctx.buttons
        self._active_at = self.ctx.now
        if pressed := buttons.take(edge, listening=scene.listening):
            keys = scene.keys()
            buttons.count_press(pressed, [button for button, key in keys.items() if key.id not in _SELDOM])
            if pressed in keys:
                if scene.match is None:  # Games make their own sounds.
                    self.ctx.sound("tap")
                keys[pressed].action()

    def _keyboard(self, name: str) -> None:
        if name == "f2":
            self._call_helper(by_keyboard=True)
        elif name == "escape" and self.scene.match:
            self._pause()
        elif self.scene.listening:
            self.scene.keyboard(name)

    def _pause(self) -> None:
        scene = self.scene
        if scene.match and scene.match.result is None:
            self.ctx.push(Pause(scene, scene.match))

    def _call_helper(self, *, by_keyboard: bool) -> None:
        from kiosk.scenes.helper.main import open_helper_menu  # The first picture does not wait for it.

        ctx = self.ctx
        if any(isinstance(scene, Page) for scene in ctx.stack):
            return
        if by_keyboard and not ctx.on_pi and not ctx.settings.helper.pin:
            open_helper_menu(ctx)
        else:
            ctx.push(PinPad(ctx, self._pin_lock, lambda: open_helper_menu(ctx)))

    def _watch_idleness(self) -> None:
        scene, ctx = self.scene, self.ctx
        if ctx.now - self._active_at < (scene.idle_limit or ctx.settings.play.idle_seconds):
            return
        self._active_at = ctx.now
        if scene.asks_when_idle:
            ctx.push(StillThere(scene))
        else:
            scene.deserted()

    def _draw(self, canvas: Canvas) -> None:
        scene, rig = self.scene, self.ctx.rig
        scene.draw(canvas)
        scene.draw_keys(canvas)
        notices.draw(canvas, scene)
        leds = Leds(*rig.size, rig.colour, canvas.palette)
        if leds.width:
            scene.draw_leds(leds)
            if (held := self.ctx.buttons.held) and scene.keys().get(held) and scene.echoes_presses():
                leds.echo(held)
            rig.show(leds.frame(), self.ctx.now)
        rig.light(scene.lamps())

    def _guarded(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Exception as error:
            if not self._failsafe:
                raise
            self._log(error)
            self.ctx.home()

    def _log(self, error: Exception) -> None:
        """Without the exception's own text, which could hold a child's name."""
        frames = traceback.extract_tb(error.__traceback__)
        trail = " > ".join(f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames)
        if trail not in self._logged:
            self._logged.add(trail)
            log.error("%s in a scene, going back to the attract screen: %s", type(error).__name__, trail)
