"""The game on the screen in three pictures: place the ball, throw at the right moment, and clear the pins."""

from hardware.events import BUTTONS
from kiosk.games.bowling import pictures
from kiosk.games.bowling.screen import action
from kiosk.games.bowling.screen.aiming import place_of, seconds_until, swing
from kiosk.games.bowling.screen.camera import Camera
from kiosk.games.bowling.screen.demo import recorded_series
from kiosk.games.bowling.screen.scenery import draw_scenery
from kiosk.games.bowling.screen.throw import Throw
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, progress, wave
from kiosk.ui.keybar import draw_hand

_PLACES = (2, 6, 4)
_PRESS_SECONDS = 1.4
_AIM_SECONDS, _LOOK_SECONDS = 2.4, 1.6


def _strike() -> Throw:
    return recorded_series()[0][0]


def _draw_lane(canvas: Canvas, box: Box) -> tuple[Camera, dict[int, Box]]:
    """Also returns where the buttons are."""
    camera = Camera.within(box.strip(0, box.h * 0.76))
    draw_scenery(canvas, camera, bumpers=False)
    spots = {b: Box.around(camera.point(place_of(b)).real, box.y + box.h * 0.81, 30) for b in BUTTONS}
    for button, spot in spots.items():
        canvas.sprite(icons.ball(canvas.palette.button(button)), spot)
    return camera, spots


def _place(canvas: Canvas, box: Box, now: float) -> None:
    camera, spots = _draw_lane(canvas, box)
    turn, since = divmod(now, _PRESS_SECONDS)
    placed = _PLACES[(int(turn) - (since < _PRESS_SECONDS / 2)) % len(_PLACES)]
    shot = _strike().shot._replace(button=placed)
    action.draw_aim(canvas, camera, _strike().standing, shot, pictures.seat_colour(canvas.palette, 0))
    draw_hand(canvas, spots[_PLACES[int(turn) % len(_PLACES)]], wave(since, _PRESS_SECONDS))


def _aim(canvas: Canvas, box: Box, now: float) -> None:
    """The line stops where it brings a strike."""
    camera, spots = _draw_lane(canvas, box)
    throw, early = _strike(), min(0, now % (_AIM_SECONDS + _LOOK_SECONDS) - _AIM_SECONDS)
    shot = throw.shot._replace(target=swing(seconds_until(throw.shot.target) + early))
    action.draw_aim(canvas, camera, throw.standing, shot, pictures.seat_colour(canvas.palette, 0))
    draw_hand(canvas, spots[shot.button], progress(early, -0.2, 0.2))
    if early == 0:
        canvas.sprite(icons.tick(canvas.palette.good), Box(box.right - 76, box.y + 110, 72, 72))


def _clear(canvas: Canvas, box: Box, now: float) -> None:
    camera, _ = _draw_lane(canvas, box)
    throw = _strike()
    since = now % (throw.decided_at + _LOOK_SECONDS)
    action.draw_throw(canvas, camera, throw, since, pictures.seat_colour(canvas.palette, 0))
    canvas.sprite(icons.TROPHY, Box.around(box.cx, box.y + 190, 140), progress(since, throw.decided_at, 0.2))


STEPS = (_place, _aim, _clear)
