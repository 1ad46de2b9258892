"""The game playing itself. Its throws were simulated by `make_demo.py`, so it needs no pymunk."""

from functools import cache
from itertools import accumulate
from random import Random

import msgspec

from hardware.events import BUTTONS
from kiosk.config.paths import ASSETS
from kiosk.games.bowling import pictures
from kiosk.games.bowling.cheers import Cheer
from kiosk.games.bowling.lane import Lane
from kiosk.games.bowling.screen import action
from kiosk.games.bowling.screen.aiming import Shot, place_of, seconds_until, swing
from kiosk.games.bowling.screen.camera import Camera
from kiosk.games.bowling.screen.scenery import draw_scenery, sign_box
from kiosk.games.bowling.screen.throw import Throw
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.keybar import draw_button
from kiosk.ui.leds import Leds
from kiosk.ui.theme import WHITE

FILE = ASSETS / "bowling" / "demo.json"

_BALL_SECONDS, _THROWN_AT = 4.5, 1.3
_PRESS_SECONDS = 0.4


@cache
def recorded_series() -> list[list[Throw]]:
    return msgspec.json.decode(FILE.read_bytes(), type=list[list[Throw]])


class Demo:
    """A strike, a spare and another strike, with the two presses that each ball takes."""

    def __init__(self, rng: Random) -> None:
        self._throws = rng.choice(recorded_series())
        counts = (len(throw.fallen) for throw in self._throws)
        self._lanes = list(accumulate(counts, Lane.roll, initial=Lane(1)))

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        number, since = self._moment(now)
        throw, colour = self._throws[number], pictures.seat_colour(canvas.palette, 0)
        camera = Camera.within(box.strip(0, box.h * 0.9))
        draw_scenery(canvas, camera, bumpers=False)
        if since < 0:
            action.draw_aim(canvas, camera, throw.standing, _aimed(throw, since), colour)
        else:
            action.draw_throw(canvas, camera, throw, since, colour)
        sign = sign_box(camera)
        canvas.panel(sign, colour, sign.h * 0.3)
        pressed = since < _PRESS_SECONDS - _THROWN_AT or 0 <= since < _PRESS_SECONDS
        _draw_buttons(canvas, camera, box, throw.shot.button if pressed else None)
        if since >= throw.decided_at:
            badge = Box.around(box.cx, box.y + box.h * 0.64, round(box.h * 0.7), round(box.h * 0.22))
            Cheer.for_last_ball(self._lanes[number + 1]).draw(canvas, badge, since - throw.decided_at)

    def draw_leds(self, leds: Leds, now: float) -> None:
        number, since = self._moment(now)
        throw, colour = self._throws[number], pictures.seat_colour(leds.palette, 0)
        total = self._lanes[number].games[0].score_so_far()
        if since < 0:
            action.light_aim(leds, throw.standing, total, colour, _aimed(throw, since))
        elif since < throw.decided_at:
            action.light_throw(leds, throw, since, total, colour)
        else:
            Cheer.for_last_ball(self._lanes[number + 1]).draw_leds(leds, since - throw.decided_at)

    def _moment(self, now: float) -> tuple[int, float]:
        """Which ball it is, and the time since it was thrown. That is negative while it is aimed."""
        number, seconds = divmod(now, _BALL_SECONDS)
        return int(number) % len(self._throws), seconds - _THROWN_AT


def _aimed(throw: Throw, since: float) -> Shot:
    return throw.shot._replace(target=swing(seconds_until(throw.shot.target) + since))


def _draw_buttons(canvas: Canvas, camera: Camera, box: Box, pressed: int | None) -> None:
    size = round(min(box.h * 0.085, camera.near_scale * 0.115))
    for button in BUTTONS:
        x, y = camera.point(place_of(button)).real, box.bottom - box.h * 0.045
        if button == pressed:
            canvas.dot(x, y, size * 0.66, WHITE)
        draw_button(canvas, button, x, y, size)
