"""Draws what moves on the lane: the aiming line, the ball and the pins. It depends on the time alone."""

import math
from collections.abc import Collection

from hardware.events import Color
from kiosk.games.bowling import lights, pictures
from kiosk.games.bowling.screen.aiming import (
    BALL_RADIUS,
    BUTTON_PITCH,
    GUTTER_WIDTH,
    HALF_WIDTH,
    LENGTH,
    PIT,
    RACK,
    SPOTS,
    Shot,
    place_of,
)
from kiosk.games.bowling.screen.camera import Camera
from kiosk.games.bowling.screen.throw import SETTLED, Throw
from kiosk.ui.canvas import Canvas, remembered
from kiosk.ui.geometry import Box, ease_out, progress
from kiosk.ui.leds import Leds
from kiosk.ui.theme import NIGHT, WHITE, mix

_PIN_HEIGHT = 0.37
_TURN_STEP = 30  # Each angle and each size is a picture of its own, so there are few of them.
_FLIGHT_SECONDS = 0.55
_LINE = (0.75, 1.05, 1.4, 1.8, 2.25, 2.75, 3.3, 3.85, 4.4, 4.9, 5.2, 5.5, 5.79)
_BACK_TO_FRONT = range(len(RACK) - 1, -1, -1)
_HOLES = ((0.0, 0.0), (-0.2, 0.55), (0.22, 0.55))  # Across the ball, and round it in radians.
_SHADOW = mix(pictures.WOOD, NIGHT, 0.22)


def draw_aim(canvas: Canvas, camera: Camera, standing: Collection[int], shot: Shot, colour: Color) -> None:
    """The ball, the pins, and dots along the way that the ball would take now."""
    for y in _LINE:
        at = camera.point(complex(shot.x_at(y), y))
        radius = round(camera.far_scale * 0.011 + camera.scale(y) * 0.005)
        canvas.dot(at.real, at.imag, radius + 2, NIGHT)
        canvas.dot(at.real, at.imag, radius, WHITE)
    draw_standing(canvas, camera, standing)
    draw_ball(canvas, camera, shot.button, colour)


def draw_standing(canvas: Canvas, camera: Camera, standing: Collection[int]) -> None:
    for pin in _BACK_TO_FRONT:
        if pin in standing:
            _draw_upright(canvas, camera, pin)


def draw_ball(canvas: Canvas, camera: Camera, button: int, colour: Color, lift: float = 0) -> None:
    _draw_ball_at(canvas, camera, complex(place_of(button), 0), colour, round(lift))


def draw_throw(canvas: Canvas, camera: Camera, throw: Throw, since: float, colour: Color) -> None:
    ball, upright = throw.ball_at(since), throw.upright(since)
    depths: dict[int | None, float] = {pin: throw.pin_at(pin, since).imag for pin in throw.standing}
    depths[None] = ball.imag
    for pin in sorted(depths, key=depths.__getitem__, reverse=True):
        if pin is None:
            if ball.imag < PIT + 0.25 and since < SETTLED:
                _draw_ball_at(canvas, camera, ball, colour)
        elif pin in upright:
            _draw_upright(canvas, camera, pin)
        else:
            _draw_falling(canvas, camera, throw, pin, since)


def light_aim(leds: Leds, standing: Collection[int], total: int, colour: Color, shot: Shot | None) -> None:
    """The pins, and once the ball is placed, the ball and a dot that swings with the line."""
    grid = lights.draw_pins(leds, [RACK[pin] for pin in standing], total)
    leds.cell(grid, shot.button - 1 if shot else lights.COLUMNS // 2, lights.ROWS - 1, colour)
    if shot:
        leds.cell(grid, _column(shot.x_at(LENGTH)), lights.ROWS - 2, mix(colour, WHITE, 0.5))


def light_throw(leds: Leds, throw: Throw, since: float, total: int, colour: Color) -> None:
    grid = lights.draw_pins(leds, [RACK[pin] for pin in throw.upright(since)], total)
    ball = throw.ball_at(since)
    if ball.imag < LENGTH:
        leds.cell(grid, _column(ball.real), lights.ROWS - (1 if ball.imag < LENGTH / 2 else 2), colour)


def _column(x: float) -> int:
    return lights.COLUMNS // 2 + max(-3, min(3, round(x / BUTTON_PITCH)))


def _pin_height(camera: Camera, y: float) -> int:
    """The rows shrink less than they should, so that each looks over the one before it."""
    return round(_PIN_HEIGHT * (0.7 * camera.far_scale + 0.3 * camera.scale(y)))


@remembered
def _draw_upright(canvas: Canvas, camera: Camera, pin: int) -> None:
    foot, height = camera.point(SPOTS[pin]), _pin_height(camera, SPOTS[pin].imag)
    canvas.sprite(pictures.pin(0), Box.around(foot.real, foot.imag - height * 0.44, height))


def _draw_falling(canvas: Canvas, camera: Camera, throw: Throw, pin: int, since: float) -> None:
    """The simulation is flat. How high a pin jumps and how it spins follows from how hard it was hit."""
    hit_at = throw.hit_at(pin)
    place, push = throw.pin_at(pin, since), throw.pin_at(pin, hit_at + 0.2) - throw.pin_at(pin, hit_at)
    force = min(1, abs(push) / 0.7)
    flown = progress(since, hit_at, _FLIGHT_SECONDS)
    degrees = math.copysign(90 + 180 * round(force * 1.6), push.real) * ease_out(flown)
    wall = HALF_WIDTH + GUTTER_WIDTH - _PIN_HEIGHT / 3
    seen = complex(max(-wall, min(wall, place.real)), max(LENGTH - 1, min(PIT, place.imag)))
    foot, scale = camera.point(seen), camera.scale(seen.imag)
    height = scale * (0.05 + 0.13 * (1 - flown) + 0.8 * force * flown * (1 - flown))
    size = _pin_height(camera, SPOTS[3].imag)
    # It vanishes in the pit once it has landed there, or is swept away in the end.
    gone = max(progress(since, SETTLED, 0.3), min(progress(place.imag, PIT, 0.3), progress(flown, 0.7, 0.3)))
    picture = pictures.pin(round(degrees / _TURN_STEP) * _TURN_STEP % 360)
    canvas.sprite(picture, Box.around(foot.real, foot.imag - height, size), round(2 * (1 - gone)) / 2)


def _draw_ball_at(canvas: Canvas, camera: Camera, place: complex, colour: Color, lift: float = 0) -> None:
    """Made of dots, which are cheap in any size. Near by it is smaller than life, to leave the view free."""
    foot = camera.point(place)
    radius = 2 * round(BALL_RADIUS * (0.7 * camera.far_scale + 0.3 * camera.scale(place.imag)) / 2)
    x, y = foot.real, foot.imag - radius * 0.85 - lift
    if abs(place.real) > HALF_WIDTH:
        y += radius * 0.4
    elif place.imag < LENGTH:
        canvas.panel(Box.around(x, foot.imag, radius * 1.7, radius * 0.5), _SHADOW, radius)
    canvas.dot(x, y, radius, NIGHT)
    canvas.dot(x, y, radius - 2, mix(colour, NIGHT, 0.3))
    canvas.dot(x - radius * 0.07, y - radius * 0.08, round(radius * 0.85), colour)
    for across, around in _HOLES:
        angle = around + 2.6 * place.imag
        if math.cos(angle) > 0.3:
            hole_x, hole_y = x + (across + 0.12) * radius, y - 0.78 * radius * math.sin(angle)
            canvas.dot(hole_x, hole_y, max(2, round(radius * 0.11)), NIGHT)
