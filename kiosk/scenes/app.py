"""One step of the kiosk: input goes to the top scene, and the scene's pictures come out."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from hardware.events import Color, Edge
from kiosk.framework.context import ALONE_SECONDS, Context
from kiosk.framework.match import Match
from kiosk.framework.presses import Sharing
from kiosk.framework.scene import Scene
from kiosk.scenes.helper.pin import PinDoor
from kiosk.scenes.visitor.attract import Attract
from kiosk.scenes.visitor.naming.spell import ONWARD
from kiosk.scenes.visitor.pause import Pause, StillThere
from kiosk.scenes.visitor.result import ResultScene
from kiosk.scenes.visitor.showcase import Showcase
from kiosk.ui import decorations, icons, widgets
from kiosk.ui.art import Art, Block, Stroke, arc, art, circle
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, shake
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD_LIT, NIGHT, TEXT

_SELDOM = frozenset({"back", "delete", "undo", "language", "quit"})
"""Keys whose button may rest for long without being broken."""
_SECONDS_EACH = 5
_MOST_PAGES = 8  # No way to a game is longer.
_REFUSAL_SECONDS = 0.45
_RING_AFTER = 0.3  # An ordinary press is over by then, and shows no ring.
_RING_SIZE, _RING_STEPS = 136, 30
_DIAL = art(
    circle(50, 50, 50, NIGHT),
    circle(50, 50, 46, CARD_LIT),
    circle(50, 50, 34, NIGHT),
    *(Block(x, 33, 10, 34, 3, TEXT) for x in (36, 54)),
)

log = logging.getLogger(__name__)


def _home(ctx: Context) -> Scene:
    if ctx.settings.station.role == "display":
        return Showcase(ctx)
    if ctx.on_pi and any((questions := ctx.records.folder / "ask").glob("*")):
        from kiosk.scenes.setup.first_start import FirstStart  # Only a new Pi has to wait for this import.

        return FirstStart(ctx, questions)
    return Attract(ctx)


class _Sorry(Scene):
    """Stands in for a home scene that could not be made, which is then tried again."""

    name = "sorry"
    idle_limit = 5.0
    asks_when_idle = False

    def draw(self, canvas: Canvas) -> None:
        canvas.text(self.ctx.t("run.sorry"), Box(140, 280, 1000, 120), 64)


class App:
    def __init__(self, ctx: Context, *, failsafe: bool) -> None:
        """With `failsafe`, an exception in a scene is logged and leads home; without, it is raised."""
        self.ctx = ctx
        self._raises = not failsafe
        self._top: Scene | None = None
        self._active_at = ctx.now
        self._helper_door = PinDoor(ctx)
        self._logged: set[str] = set()
        self._last_match: Match | None = None
        self._last_result: Scene | None = None

    @property
    def scene(self) -> Scene:
        ctx = self.ctx
        if not ctx.stack:
            with self._failsafe():
                ctx.push(_home(ctx))
        if not ctx.stack:
            ctx.push(_Sorry(ctx))
        top = ctx.stack[-1]
        if top is not self._top:
            self._top = top
            self._active_at = ctx.now
            ctx.presses.forget()
        return top

    def step(self, now: float) -> None:
        with self._failsafe():
            ctx = self.ctx
            passed, ctx.clock.now = now - ctx.now, now
            self.scene.now += passed
            ctx.records.poll(now)
            self._helper_door.update()
            ctx.presses.confirm_dead(ctx.settings.dead_buttons)
            for edge in ctx.cabinet.rig.poll(now):
                self._take(edge)
            self._press_confirmed(now)
            self._watch_hands()
            was_busy = ctx.workers.waiting.busy
            self.scene.play_sounds()
            self.scene.update()
            match = self.scene.match
            if match and match.ending and match.stored:
                self._last_result = ResultScene(match, match.ending, self.scene.game_state())
                ctx.go(self._last_result)
            self._watch_idleness()
            if not was_busy:
                self._follow_next_event()

    def edge(self, edge: Edge) -> None:
        """Takes an edge from a keyboard on a Pi, where there are no mock pins to move."""
        with self._failsafe():
            self._take(edge)

    def typed(self, text: str) -> None:
        self._active_at = self.ctx.now
        with self._failsafe():
            self.scene.typed(text)

    def keyboard(self, name: str) -> None:
        self._active_at = self.ctx.now
        with self._failsafe():
            if name == "f2":
                self._helper_door.knock(by_keyboard=True)
            elif name == "escape" and self.scene.match:
                self._pause()
            elif self.scene.listening:
                self.scene.pressed_at = self.scene.now
                self.scene.keyboard(name)

    def draw(self, spare: float = 0) -> Canvas:
        """Lists the screen's picture, and sends the same moment to the matrix and the lamps."""
        canvas = Canvas(self.ctx.t, self.ctx.palette, spare)
        with self._failsafe():
            scene, rig = self.scene, self.ctx.cabinet.rig
            scene.draw(canvas)
            scene.draw_keys(canvas)
            _draw_notices(canvas, scene)
            leds = Leds(*rig.size, rig.colour, canvas.palette)
            if leds.width:
                scene.draw_leds(leds)
                if (held := self.ctx.presses.held) and scene.keys().get(held) and scene.echoes_presses():
                    leds.echo(held)
                rig.show(leds.frame(), self.ctx.now)
            if rig.lamps.enabled:
                rig.light(scene.lamps())
        return canvas

    def _follow_next_event(self) -> None:
        """Moves on to an event that another program has started.

        A running game still ends in the one that it began in.
        """
        ctx, match = self.ctx, self.ctx.match
        if not ctx.records.superseded:
            self._last_match = match
        elif not (match and match is self._last_match) and self._last_result not in ctx.stack:
            if match:  # A rematch that has only just been asked for.
                match.abandon()
            ctx.home()
            ctx.records.follow()

    def _take(self, edge: Edge) -> None:
        self._press_confirmed(edge.at)
        ctx, scene, presses = self.ctx, self.scene, self.ctx.presses
        self._active_at = ctx.now
        if edge.button in (dead := ctx.settings.dead_buttons):
            ctx.prefer(dead_buttons=tuple(button for button in dead if button != edge.button))
        at_once = [button for button, key in scene.keys().items() if key.at_once]
        if not edge.down and edge.button in presses.players_down and scene.sharing is Sharing.BUTTON_EACH:
            scene.released(edge.button)
        pressed = presses.take(edge, scene.sharing, at_once, listening=scene.listening)
        if pressed is not None:
            self._press(scene, pressed)

    def _press_confirmed(self, now: float) -> None:
        # The scene is looked up first, because a new one forgets the presses that wait.
        while (scene := self.scene) and (pressed := self.ctx.presses.next_confirmed(now)):
            if scene.listening:
                self._press(scene, pressed)
            else:
                self.ctx.presses.refuse(pressed)

    def _press(self, scene: Scene, pressed: int) -> None:
        ctx, presses, keys = self.ctx, self.ctx.presses, scene.keys()
        if scene.sharing is not Sharing.BUTTON_EACH:  # There, a button without a player rests for long.
            presses.count_press(pressed, [button for button, key in keys.items() if key.id not in _SELDOM])
        if pressed not in keys:
            presses.refuse(pressed)
            return
        if scene.match is None:  # Games make their own sounds.
            ctx.sound("tap")
        scene.pressed_at = scene.now - (ctx.now - presses.pressed_at)
        keys[pressed].action()

    def _watch_hands(self) -> None:
        ctx, presses = self.ctx, self.ctx.presses
        presses.hold_seconds = max(ctx.settings.play.hold_seconds, self.scene.least_hold)
        presses.advance(ctx.now)
        if presses.refusal_to_sound():
            ctx.sound("refused")
        if not self._on_the_way():
            presses.not_lost()
        elif presses.lost and presses.group_at > ctx.now:
            self._lead_to_a_game()
        if self.scene.sharing is Sharing.BUTTON_EACH:
            return
        if presses.calls_helper():
            self._helper_door.knock(by_keyboard=False)
        elif presses.hold_progress >= 1:
            self._pause()

    def _on_the_way(self) -> bool:
        """Whether the visitor is somewhere between the attract screen and a game."""
        stack = self.ctx.stack
        other = (s.match or s.for_staff or s.must_be_seen or s.sharing is Sharing.BUTTON_EACH for s in stack)
        return isinstance(next(iter(stack), None), Attract) and not any(other)

    def _lead_to_a_game(self) -> None:
        """A child who hammers the buttons wants to play, so the main keys are pressed for her.

        The pages that her hammering has opened are closed, and so is one that would accept a name.
        """
        ctx = self.ctx
        ctx.presses.not_lost()
        while len(ctx.stack) > 1 and ctx.stack[-1].made_at >= ctx.presses.drumming_since(ctx.now):
            ctx.pop()
        for _ in range(_MOST_PAGES):
            if self._on_the_way():
                main = (key for button, key in self.scene.keys().items() if key.main and button != ONWARD)
                next((key.action for key in main), ctx.pop)()

    def _pause(self) -> None:
        scene = self.scene
        if scene.match and scene.match.result is None:
            self.ctx.push(Pause(scene, scene.match))

    def _watch_idleness(self) -> None:
        scene, ctx = self.scene, self.ctx
        if ctx.now - self._active_at >= ALONE_SECONDS:
            ctx.clock.alone_at = ctx.now
        if ctx.now - self._active_at < (scene.idle_limit or ctx.settings.play.idle_seconds):
            return
        self._active_at = ctx.now
        if scene.asks_when_idle:
            ctx.push(StillThere(scene))
        else:
            scene.deserted()

    @contextmanager
    def _failsafe(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._raises:
                raise
            # The exception's own text is not logged, since it could hold a child's name.
            frames = traceback.extract_tb(error.__traceback__)
            trail = " > ".join(f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames)
            if trail not in self._logged:
                self._logged.add(trail)
                log.error("%s in a scene, going back to the attract screen: %s", type(error).__name__, trail)
            self.ctx.home()


def _draw_notices(canvas: Canvas, scene: Scene) -> None:
    """Draws over every scene: a banner or else bunting, refused presses, and the ring of a hold."""
    ctx = scene.ctx
    troubles = ctx.troubles() if scene.tells_of_troubles else ctx.records.troubles
    lines = [ctx.t.say(trouble) for trouble in troubles]
    if scene.sharing is not Sharing.BUTTON_EACH:  # There, no button stands in for another.
        lines += [
            ctx.t("app.stand_in", broken=b, button=other) for b, other in ctx.presses.stand_ins().items()
        ]
    if lines:
        widgets.warning(canvas, lines[int(ctx.now / _SECONDS_EACH) % len(lines)])
    elif ctx.records.frozen and scene.tells_of_frozen_ranking:
        widgets.announcement(canvas, ctx.t("showcase.frozen_notice"))
    else:
        decorations.bunting(canvas)
    _draw_refusals(canvas, scene)
    _draw_hold(canvas, scene)


def _draw_refusals(canvas: Canvas, scene: Scene) -> None:
    """A cross shakes its head over the button."""
    for button, at in scene.ctx.presses.refused.items():
        if (age := scene.ctx.now - at) < _REFUSAL_SECONDS:
            spot = scene.button_spot(canvas, button).inset(-5).moved(round(shake(age)), 0)
            canvas.dot(spot.cx, spot.cy, spot.w / 2, canvas.palette.bad)
            canvas.sprite(icons.cross(NIGHT), spot.inset(10))


def _draw_hold(canvas: Canvas, scene: Scene) -> None:
    presses = scene.ctx.presses
    button, seconds = presses.holding or (0, 0)
    if scene.answers_hold and seconds >= _RING_AFTER:
        spot = scene.button_spot(canvas, button)
        box = Box.around(spot.cx, spot.y - _RING_SIZE / 2 - 4, _RING_SIZE)
        canvas.sprite(_DIAL, box)
        canvas.sprite(_ring(round(_RING_STEPS * presses.hold_progress), canvas.palette.button(button)), box)


@cache
def _ring(steps: int, color: Color) -> Art:
    return art(Stroke(arc(50, 50, 40, 0, 360 * steps / _RING_STEPS), 12, color))
