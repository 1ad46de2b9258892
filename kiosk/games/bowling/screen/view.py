"""Draws the lane in perspective: the scenery, the aiming line, the ball and the pins.

What moves depends on the time alone.
"""

import math
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from kiosk.api import (
    HEIGHT,
    WIDTH,
    Art,
    Box,
    Canvas,
    Color,
    Leds,
    Polygon,
    art,
    ease_out,
    keybar,
    progress,
    remembered,
    theme,
)
from kiosk.games.bowling import pictures
from kiosk.games.bowling.pictures import BROWN, BUMPER, DARK_WOOD, LED_COLUMNS, LED_ROWS, WOOD
from kiosk.games.bowling.screen.throw import (
    BALL_RADIUS,
    BUTTON_PITCH,
    GUTTER_WIDTH,
    HALF_WIDTH,
    LENGTH,
    PIT,
    RACK,
    SETTLED,
    SPOTS,
    Shot,
    Throw,
    place_of,
)

PIT_HEIGHT, SIGN_HEIGHT = 0.52, 0.19
"""In metres."""


class Camera(NamedTuple):
    """Turns places on the lane into places on the screen.

    A scale is the number of screen units to a metre. It grows evenly down the screen.
    """

    box: Box
    near_y: float
    near_scale: float
    """Where the ball starts."""
    far_y: float
    far_scale: float
    """At the head pin."""
    stretch: float = 3
    """Of the deck. In true perspective the rows of pins would hide each other."""
    pin_size: float = 1

    @classmethod
    def for_stage(cls, spare: float) -> "Camera":
        """The ball starts exactly above its button."""
        near_scale = (keybar.key_centre(2) - keybar.key_centre(1)) / BUTTON_PITCH
        return cls(Box(0, 0, WIDTH, HEIGHT + spare), 632, near_scale, 312, 410)

    @classmethod
    def within(cls, box: Box) -> "Camera":
        """The whole lane with its gutters."""
        near_scale = min(box.w / (2.15 * (HALF_WIDTH + GUTTER_WIDTH)), box.h * 1.4)
        camera = cls(box, box.bottom - box.h * 0.04, near_scale, 0, min(near_scale * 0.68, box.h * 0.62))
        # The head pin goes where the end of the lane leaves just enough room for the pit and its sign.
        end = box.y + camera.scale(PIT) * PIT_HEIGHT + camera.far_scale * SIGN_HEIGHT
        nearness = camera.point(PIT * 1j).imag / camera.near_y
        return camera._replace(far_y=(end - nearness * camera.near_y) / (1 - nearness))

    def scale(self, y: float) -> float:
        depth = (y + (self.stretch - 1) * max(0, y - LENGTH)) / LENGTH
        return 1 / ((1 - depth) / self.near_scale + depth / self.far_scale)

    def point(self, place: complex) -> complex:
        scale = self.scale(place.imag)
        nearness = (scale - self.far_scale) / (self.near_scale - self.far_scale)
        return complex(self.box.cx + place.real * scale, self.far_y + nearness * (self.near_y - self.far_y))

    def scale_on_screen(self, screen_y: float) -> float:
        nearness = (screen_y - self.far_y) / (self.near_y - self.far_y)
        return self.far_scale + nearness * (self.near_scale - self.far_scale)


_EDGE = HALF_WIDTH + GUTTER_WIDTH
_RAIL = 0.035
_BOARDS = 15
_SLICE = 28
_BLACK: Color = (5, 5, 18)
_PURPLE: Color = (184, 138, 255)
_ARROW = art(Polygon(((50, 0), (100, 100), (50, 72), (0, 100)), BROWN))


@remembered
def draw_scenery(canvas: Canvas, camera: Camera, *, bumpers: bool) -> None:
    pit = _pit(camera)
    canvas.panel(pit, _BLACK, 0)
    for picture, box in _slices(camera, bumpers):
        canvas.sprite(picture, box)
    for n in range(-3, 4):
        place = complex(n * 0.13, 2.1 - 0.2 * abs(n))
        at, scale = camera.point(place), camera.scale(1.8)
        canvas.sprite(_ARROW, Box.around(at.real, at.imag, round(scale * 0.036), round(scale * 0.04)))


def sign_box(camera: Camera) -> Box:
    """The board above the pins."""
    pit, height = _pit(camera), round(camera.far_scale * SIGN_HEIGHT)
    return Box(pit.x - 12, pit.y - height + 6, pit.w + 24, height)


def _pit(camera: Camera) -> Box:
    floor, scale = camera.point(PIT * 1j).imag, camera.scale(PIT)
    width, height = round(2 * (_EDGE + _RAIL) * scale), round(PIT_HEIGHT * scale)
    return Box(camera.box.cx - width / 2, floor - height, width, height + 2)


@lru_cache(maxsize=6)
def _slices(camera: Camera, bumpers: bool) -> list[tuple[Art, Box]]:
    """Cuts the floor into slices, because one picture of it would take longer than a frame to render."""
    top, bottom = round(camera.point(PIT * 1j).imag), round(camera.box.bottom)
    # They overlap, so that rounding to pixels leaves no gaps.
    return [_slice(camera, y, min(bottom, y + _SLICE + 3), bumpers) for y in range(top, bottom - 3, _SLICE)]


def _slice(camera: Camera, top: int, bottom: int, bumpers: bool) -> tuple[Art, Box]:
    upper, lower = camera.scale_on_screen(top), camera.scale_on_screen(bottom)
    width = min(camera.box.w, 2 * round((_EDGE + _RAIL) * lower + 1))

    def stripe(left: float, right: float, colour: Color) -> Polygon:
        corners = ((left * upper, 0), (right * upper, 0), (right * lower, 100), (left * lower, 100))
        return Polygon(tuple((50 + 100 * x / width, y) for x, y in corners), colour)

    picture = art(*(stripe(*each) for each in _stripes(bumpers)))
    return picture, Box(camera.box.cx - width / 2, top, width, bottom - top)


def _stripes(bumpers: bool) -> Iterator[tuple[float, float, Color]]:
    """All that runs along the lane, from the bottom layer up."""
    yield -_EDGE - _RAIL, _EDGE + _RAIL, _PURPLE
    yield -_EDGE, _EDGE, theme.CARD_LIT
    yield -_EDGE + 0.06, _EDGE - 0.06, _BLACK
    if bumpers:
        yield -HALF_WIDTH - 0.12, HALF_WIDTH + 0.12, theme.mix(BUMPER, theme.NIGHT, 0.4)
        yield -HALF_WIDTH - 0.08, HALF_WIDTH + 0.08, BUMPER
    yield -HALF_WIDTH, HALF_WIDTH, WOOD
    board = 2 * HALF_WIDTH / _BOARDS
    for n in range(1, _BOARDS, 2):
        yield -HALF_WIDTH + n * board, -HALF_WIDTH + (n + 1) * board, DARK_WOOD


_PIN_HEIGHT = 0.37
_TURN_STEP = 30  # Each angle and each size is a picture of its own, so there are few of them.
_FLIGHT_SECONDS = 1.0
_LINE = (0.75, 1.05, 1.4, 1.8, 2.25, 2.75, 3.3, 3.85, 4.4, 4.9, 5.2, 5.5, 5.79)
_HOLES = ((0.0, 0.0), (-0.2, 0.55), (0.22, 0.55))  # Across the ball, and round it in radians.
_SHADOW = theme.mix(pictures.WOOD, theme.NIGHT, 0.22)


def draw_aim(canvas: Canvas, camera: Camera, standing: frozenset[int], shot: Shot, colour: Color) -> None:
    """The ball, the pins, and dots along the way that the ball would take now."""
    for y in _LINE:
        at = camera.point(complex(shot.x_at(y), y))
        radius = round(camera.far_scale * 0.011 + camera.scale(y) * 0.005)
        canvas.dot(at.real, at.imag, radius + 2, theme.NIGHT)
        canvas.dot(at.real, at.imag, radius, theme.WHITE)
    draw_standing(canvas, camera, standing)
    draw_ball(canvas, camera, place_of(shot.button), colour)


@remembered
def draw_standing(canvas: Canvas, camera: Camera, standing: frozenset[int]) -> None:
    for pin in sorted(standing, reverse=True):  # From the back to the front.
        _draw_upright(canvas, camera, pin)


def draw_throw(canvas: Canvas, camera: Camera, throw: Throw, since: float, colour: Color | None) -> None:
    """Draws the pins and the ball, from the back to the front. Without a `colour` there is no ball."""
    places = [(throw.pin_at(pin, since), pin) for pin in throw.standing]
    for place, pin in sorted([*places, (throw.ball_at(since), None)], key=lambda each: -each[0].imag):
        if pin is None:
            if colour and place.imag < PIT + 0.25 and since < SETTLED:
                draw_ball(canvas, camera, place, colour)
        elif pin in throw.fallen and since > throw.hit_at(pin):
            _draw_falling(canvas, camera, throw, pin, place, since)
        else:
            _draw_upright(canvas, camera, pin)


def draw_close_up(canvas: Canvas, throw: Throw, since: float, colour: Color) -> None:
    """Draws the deck from near by. Its ground is plain panels, which need no rendering at the cut."""
    camera = Camera(Box(0, 0, WIDTH, HEIGHT + canvas.spare), 1150, 1700, 520, 640)
    end = round(camera.point(PIT * 1j).imag) - 70  # The pins that lie at the back need ground under them.
    floor = Box(0, end, WIDTH, camera.box.bottom - end)
    canvas.panel(floor, WOOD, 0)
    for x in range(40, WIDTH, 160):
        canvas.panel(floor._replace(x=x, w=80), DARK_WOOD, 0)
    draw_throw(canvas, camera, throw, since, colour)


def light_aim(leds: Leds, standing: Collection[int], total: int, colour: Color, shot: Shot | None) -> None:
    """The pins, and once the ball is placed, the ball and a dot that swings with the line."""
    grid = pictures.light_pins(leds, [RACK[pin] for pin in standing], total)
    leds.cell(grid, _column(place_of(shot.button) if shot else 0), LED_ROWS - 1, colour)
    if shot:
        leds.cell(grid, _column(shot.x_at(LENGTH)), LED_ROWS - 2, theme.mix(colour, theme.WHITE, 0.5))


def light_throw(leds: Leds, throw: Throw, since: float, total: int, colour: Color) -> None:
    grid = pictures.light_pins(leds, [RACK[pin] for pin in throw.upright(since)], total)
    ball = throw.ball_at(since)
    if ball.imag < LENGTH:
        leds.cell(grid, _column(ball.real), LED_ROWS - (1 if ball.imag < LENGTH / 2 else 2), colour)


def _column(x: float) -> int:
    return LED_COLUMNS // 2 + max(-3, min(3, round(x / BUTTON_PITCH)))


@lru_cache(maxsize=64)
def _pin_height(camera: Camera, y: float) -> int:
    """The rows shrink less than they should, so that each looks over the one before it."""
    return round(camera.pin_size * _PIN_HEIGHT * (0.7 * camera.far_scale + 0.3 * camera.scale(y)))


def _draw_upright(canvas: Canvas, camera: Camera, pin: int) -> None:
    foot, height = camera.point(SPOTS[pin]), _pin_height(camera, SPOTS[pin].imag)
    canvas.sprite(pictures.pin(0), Box.around(foot.real, foot.imag - height * 0.44, height))


def _draw_falling(canvas: Canvas, camera: Camera, throw: Throw, pin: int, at: complex, since: float) -> None:
    """The simulation is flat. How high a pin jumps and how it spins follows from how hard it was hit.

    It stays on the deck, where everybody can see it lie.
    """
    hit_at = throw.hit_at(pin)
    push = throw.pin_at(pin, hit_at + 0.2) - SPOTS[pin]
    force = min(1, abs(push) / 0.7)
    flown = progress(since, hit_at, _FLIGHT_SECONDS)
    degrees = math.copysign(90 + 180 * round(force * 1.6), push.real) * ease_out(flown)
    wall = HALF_WIDTH + GUTTER_WIDTH - camera.pin_size * _PIN_HEIGHT / 2
    back = max(SPOTS[pin].imag, PIT - 0.07 * pin)  # So they do not all land in one row.
    seen = complex(max(-wall, min(wall, at.real)), max(LENGTH - 1, min(back, at.imag)))
    foot, scale = camera.point(seen), camera.scale(seen.imag)
    height = scale * (0.05 + 0.13 * (1 - flown) + (0.5 + 2.1 * force) * flown * (1 - flown))
    size = _pin_height(camera, SPOTS[3].imag)
    picture = pictures.pin(round(degrees / _TURN_STEP) * _TURN_STEP % 360)
    canvas.sprite(picture, Box.around(foot.real, foot.imag - height, size))


def draw_ball(canvas: Canvas, camera: Camera, place: complex, colour: Color, lift: float = 0) -> None:
    """Draws the ball with dots, which are cheap in any size.

    Near by it is smaller than life, to leave the view free.
    """
    foot = camera.point(place)
    radius = 2 * round(BALL_RADIUS * (0.7 * camera.far_scale + 0.3 * camera.scale(place.imag)) / 2)
    x, y = foot.real, foot.imag - radius * 0.85 - round(lift)
    if abs(place.real) > HALF_WIDTH:
        y += radius * 0.4
    elif place.imag < LENGTH:
        canvas.panel(Box.around(x, foot.imag, radius * 1.7, radius * 0.5), _SHADOW, radius)
    canvas.dot(x, y, radius, theme.NIGHT)
    canvas.dot(x, y, radius - 2, theme.mix(colour, theme.NIGHT, 0.3))
    canvas.dot(x - radius * 0.07, y - radius * 0.08, round(radius * 0.85), colour)
    for across, around in _HOLES:
        angle = around + 2.6 * place.imag
        if math.cos(angle) > 0.3:
            hole_x, hole_y = x + (across + 0.12) * radius, y - 0.78 * radius * math.sin(angle)
            canvas.dot(hole_x, hole_y, max(2, round(radius * 0.11)), theme.NIGHT)
