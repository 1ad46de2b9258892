"""Pins, balls and the turkey."""

import cmath
import math
from functools import cache

from hardware.events import Color
from kiosk.ui import icons
from kiosk.ui.art import Art, Block, Oval, Point, Polygon, Shape, Stroke, arc, art, circle, star
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, wave
from kiosk.ui.theme import GOLD, MUTED, NIGHT, SILVER, STANDARD, TEXT, WHITE, Palette, mix

_RED: Color = (232, 58, 72)
_RUST: Color = (240, 128, 36)
BROWN: Color = (146, 88, 52)
WOOD: Color = (228, 176, 112)
BUMPER: Color = (92, 230, 168)
# Half the width of a pin at some heights, from its crown down.
_PROFILE = (
    (4, 0),
    (5, 4),
    (8, 7.4),
    (14, 9.4),
    (21, 8.6),
    (28, 6.6),
    (34, 6.4),
    (41, 8.4),
    (50, 13),
    (59, 16),
)
_PROFILE_FOOT = ((67, 16.8), (76, 15.6), (86, 12.4), (95, 8.6), (96, 7))


def _pin(degrees: float, centre: complex = 50 + 50j, scale: float = 1) -> tuple[Shape, ...]:
    def placed(points: list[Point]) -> tuple[Point, ...]:
        turned = (centre + complex(x, y - 50) * cmath.rect(scale, math.radians(degrees)) for x, y in points)
        return tuple((point.real, point.imag) for point in turned)

    right: list[Point] = [(half, y) for y, half in (*_PROFILE, *_PROFILE_FOOT)]
    outline = placed([*right, *((-x, y) for x, y in reversed(right))])
    shade = placed([*right, *((x * 0.5, y) for x, y in reversed(right))])
    stripes = (placed([(-w, y), (w, y), (w, y + 3.4), (-w, y + 3.4)]) for y, w in ((27, 6.7), (33.4, 6.7)))
    return (
        Stroke(outline, 3.4 * scale, NIGHT),
        Polygon(outline, WHITE),
        Polygon(shade, SILVER),
        *(Polygon(stripe, _RED) for stripe in stripes),
    )


def _ball(color: Color, turn: int, x: float = 50, y: float = 50, radius: float = 48) -> tuple[Shape, ...]:
    holes = (complex(x, y) + hole * cmath.rect(radius, turn * math.tau / 4) for hole in _HOLES)
    return (
        circle(x, y, radius, NIGHT),
        circle(x, y, radius * 0.95, mix(color, NIGHT, 0.3)),
        circle(x - radius * 0.07, y - radius * 0.08, radius * 0.84, color),
        *(circle(hole.real, hole.imag, radius * 0.12, NIGHT) for hole in holes),
    )


_HOLES = (0.02 - 0.5j, 0.38 - 0.32j, 0.02 + 0.04j)


@cache
def pin(degrees: int) -> Art:
    return art(*_pin(degrees))


@cache
def ball(color: Color, turn: int = 0) -> Art:
    """`turn` counts quarters."""
    return art(*_ball(color, turn))


@cache
def slash(color: Color) -> Art:
    return art(Stroke(((70, 20), (30, 80)), 17, color))


@cache
def frames(count: int) -> Art:
    """A box for each frame, five to a row."""
    top = 52 - 30 * math.ceil(count / 5) / 2
    return art(*(Block(1 + 20 * (n % 5), top + 30 * (n // 5), 17, 26, 4, GOLD) for n in range(count)))


@cache
def lane(*, bumpers: bool) -> Art:
    """With a ball that a bumper keeps on the lane, or that has dropped into the gutter."""
    return art(
        Polygon(((26, 4), (74, 4), (100, 96), (0, 96)), BUMPER if bumpers else NIGHT),
        Polygon(((37, 4), (63, 4), (80, 96), (20, 96)), WOOD),
        *_ball(seat_colour(STANDARD, 0), 0, 56 if bumpers else 82, 70, 18),
    )


def seat_colour(palette: Palette, seat: int) -> Color:
    return palette.buttons[(4, 0, 3, 2, 5, 1)[seat]]  # Neighbours on the sheet differ most.


def seat_ball(palette: Palette, seat: int) -> Art:
    return ball(seat_colour(palette, seat))


def draw_bowler(canvas: Canvas, box: Box, seat: int, animal: Art | None) -> None:
    """The player's ball, with their animal on it if they have one."""
    canvas.sprite(seat_ball(canvas.palette, seat), box)
    if animal:
        canvas.sprite(animal, box.inset(round(box.w * 0.13)))


def draw_turkey(canvas: Canvas, box: Box, now: float, *, crowned: bool) -> None:
    """It hops. A perfect game earns it a crown."""
    box = box.moved(0, -round(10 * wave(now, 0.6)))
    canvas.sprite(TURKEY, box)
    if crowned:
        canvas.sprite(icons.CROWN, Box.around(box.cx, box.y + box.h * 0.14, round(box.w * 0.4)))


EMBLEM = art(*_pin(16, 76 + 50j, 0.9), *_pin(-4, 52 + 48j), *_ball(seat_colour(STANDARD, 0), 0, 31, 68, 29))
SCORE_SHEET = art(
    Block(4, 8, 66, 84, 8, TEXT),
    *(Stroke(((16, y), (52, y)), 6, mix(MUTED, NIGHT, 0.5)) for y in (28, 50, 72)),
    *_pin(10, 76 + 52j, 0.95),
)
UNDO = art(
    Stroke(((30, 36), *arc(60, 61, 25, 0, 180), (34, 86)), 13, TEXT),
    Polygon(((6, 36), (38, 10), (38, 62)), TEXT),
)
STAR = art(star(50, 54, 50, GOLD))
ARROW = art(Polygon(((10, 20), (95, 50), (10, 80), (32, 50)), BROWN))
TURKEY = art(
    *(
        shape
        for n, colour in enumerate((_RED, _RUST, _RED, _RUST, _RED, _RUST, _RED))
        for tip in [50 + 56j + cmath.rect(37, math.radians(-192 + 34 * n))]
        for shape in [Stroke(((50, 60), (tip.real, tip.imag)), 23, colour)]
    ),
    *(Stroke(((x, 84), (x, 96), (x + side, 96)), 4, _RUST) for x, side in ((42, -6), (58, 6))),
    Oval(50, 68, 25, 22, BROWN),
    circle(50, 42, 16, BROWN),
    Oval(55, 57, 3.6, 8, _RED),
    Polygon(((44, 45), (56, 45), (50, 56)), GOLD),
    *(shape for x in (43.5, 56.5) for shape in (circle(x, 38, 5.4, WHITE), circle(x, 39, 2.8, NIGHT))),
)
