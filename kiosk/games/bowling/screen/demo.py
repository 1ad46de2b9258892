"""The game playing itself, and its rules in three pictures.

The throws were simulated by `tests/tools/make_bowling_demo.py`, so this needs no pymunk.
"""

from functools import cache
from random import Random

import msgspec

from kiosk.api import ASSETS, BUTTONS, Box, Canvas, Leds, icons, keybar, progress, theme, wave
from kiosk.games.bowling import pictures
from kiosk.games.bowling.lane import Lane
from kiosk.games.bowling.pictures import Cheer
from kiosk.games.bowling.screen import view
from kiosk.games.bowling.screen.throw import Shot, Throw, place_of, seconds_until, swing
from kiosk.games.bowling.screen.view import Camera, draw_scenery, sign_box

FILE = ASSETS / "bowling" / "demo.json"

_BALL_SECONDS, _THROWN_AT = 4.5, 1.3
_PRESS_SECONDS = 0.4


@cache
def recorded_series() -> list[list[Throw]]:
    return msgspec.json.decode(FILE.read_bytes(), type=list[list[Throw]])


class Demo:
    """A strike, a spare and another strike, with the two presses that each ball takes."""

    def __init__(self, rng: Random) -> None:
        self._series = rng.choice(recorded_series())

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        throw, since, lane = moment_of(self._series, now)
        colour = pictures.seat_colour(canvas.palette, 0)
        camera = Camera.within(box.strip(0, box.h * 0.9))
        draw_scenery(canvas, camera, bumpers=False)
        if since < 0:
            view.draw_aim(canvas, camera, throw.standing, aimed(throw, since), colour)
        else:
            view.draw_throw(canvas, camera, throw, since, colour)
        sign = sign_box(camera)
        canvas.panel(sign, colour, sign.h * 0.3)
        pressed = since < _PRESS_SECONDS - _THROWN_AT or 0 <= since < _PRESS_SECONDS
        _draw_buttons(canvas, camera, box, throw.shot.button if pressed else None)
        if since >= throw.decided_at:
            badge = Box.around(box.cx, box.y + box.h * 0.64, round(box.h * 0.7), round(box.h * 0.22))
            Cheer.for_last_ball(lane).draw(canvas, badge, since - throw.decided_at)

    def draw_leds(self, leds: Leds, now: float) -> None:
        throw, since, lane = moment_of(self._series, now)
        total, colour = lane.undo().game.score_so_far(), pictures.seat_colour(leds.palette, 0)
        if since < 0:
            view.light_aim(leds, throw.standing, total, colour, aimed(throw, since))
        elif since < throw.decided_at:
            view.light_throw(leds, throw, since, total, colour)
        else:
            Cheer.for_last_ball(lane).draw_leds(leds, since - throw.decided_at)


def moment_of(series: list[Throw], now: float) -> tuple[Throw, float, Lane]:
    """Returns the ball, the time since it was thrown (negative while it is aimed), and the game after it."""
    number, seconds = divmod(now, _BALL_SECONDS)
    thrown = series[: int(number) % len(series) + 1]
    return thrown[-1], seconds - _THROWN_AT, Lane(1, rolls=tuple(len(throw.fallen) for throw in thrown))


def aimed(throw: Throw, since: float) -> Shot:
    return throw.shot._replace(target=swing(seconds_until(throw.shot.target) + since))


def _draw_buttons(canvas: Canvas, camera: Camera, box: Box, pressed: int | None) -> None:
    size = round(min(box.h * 0.085, camera.near_scale * 0.115))
    for button in BUTTONS:
        x, y = camera.point(place_of(button)).real, box.bottom - box.h * 0.045
        if button == pressed:
            canvas.dot(x, y, size * 0.66, theme.WHITE)
        keybar.draw_button(canvas, button, x, y, size)


_PLACES = (2, 6, 4)
_PLACE_SECONDS = 1.4
_AIM_SECONDS, _LOOK_SECONDS = 2.4, 1.6


def _strike() -> Throw:
    return recorded_series()[0][0]


def _draw_lane(canvas: Canvas, box: Box) -> tuple[Camera, dict[int, Box]]:
    """Draws the lane with its buttons, and returns the camera and the buttons' places."""
    camera = Camera.within(box.strip(0, box.h * 0.76))
    draw_scenery(canvas, camera, bumpers=False)
    spots = {b: Box.around(camera.point(place_of(b)).real, box.y + box.h * 0.81, 30) for b in BUTTONS}
    for button, spot in spots.items():
        canvas.sprite(icons.ball(canvas.palette.button(button)), spot)
    return camera, spots


def _place(canvas: Canvas, box: Box, now: float) -> None:
    camera, spots = _draw_lane(canvas, box)
    turn, since = divmod(now, _PLACE_SECONDS)
    placed = _PLACES[(int(turn) - (since < _PLACE_SECONDS / 2)) % len(_PLACES)]
    shot = _strike().shot._replace(button=placed)
    view.draw_aim(canvas, camera, _strike().standing, shot, pictures.seat_colour(canvas.palette, 0))
    keybar.draw_hand(canvas, spots[_PLACES[int(turn) % len(_PLACES)]], wave(since, _PLACE_SECONDS))


def _aim(canvas: Canvas, box: Box, now: float) -> None:
    """The line stops where it brings a strike."""
    camera, spots = _draw_lane(canvas, box)
    throw, early = _strike(), min(0, now % (_AIM_SECONDS + _LOOK_SECONDS) - _AIM_SECONDS)
    shot = aimed(throw, early)
    view.draw_aim(canvas, camera, throw.standing, shot, pictures.seat_colour(canvas.palette, 0))
    keybar.draw_hand(canvas, spots[shot.button], progress(early, -0.2, 0.2))
    if early == 0:
        canvas.sprite(icons.tick(canvas.palette.good), Box(box.right - 76, box.y + 110, 72, 72))


def _clear(canvas: Canvas, box: Box, now: float) -> None:
    camera, _ = _draw_lane(canvas, box)
    throw = _strike()
    since = now % (throw.decided_at + _LOOK_SECONDS)
    view.draw_throw(canvas, camera, throw, since, pictures.seat_colour(canvas.palette, 0))
    canvas.sprite(icons.TROPHY, Box.around(box.cx, box.y + 190, 140), progress(since, throw.decided_at, 0.2))


STEPS = (_place, _aim, _clear)
