"""Prints the screen's panels, sprites and colours: dark grounds become pale, and light letters dark.

PDF operators are written directly, since fpdf2 takes a millisecond for a clipped path and a certificate has
hundreds.
"""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

from hardware.events import Color
from kiosk.ui.art import Art, Block, Glow, Oval, Point, Polygon, Shape, Stroke, circle
from kiosk.ui.canvas import Panel, Sprite
from kiosk.ui.geometry import Box
from kiosk.ui.theme import BOARD, CARD, CARD_LIT, MUTED, NIGHT, SILVER, SKY, TEXT, WHITE, mix

_HANDLE = 0.4477  # How far from a corner the control points of a quarter circle lie, in radii.
_AROUND_THE_ART = "-100 -100 300 300 re"
_STRONGEST_TINT = 0.36
_LEAST_CONTRAST = 4.5
_GREYS: dict[Color, Color] = {TEXT: (156, 162, 180), SILVER: (180, 187, 210)}
"""For what is nearly white and would vanish. Dark letters can still be read on them."""


def for_panel(color: Color) -> Color:
    """The blues of the grounds keep their order: the night is bare paper, the board the strongest tint."""
    red, green, blue = color
    if green <= BOARD[1] and blue > max(red, green):
        return mix(WHITE, BOARD, _STRONGEST_TINT * max(0, blue - NIGHT[2]) / (BOARD[2] - NIGHT[2]))
    return _GREYS.get(color, color)


def for_art(color: Color) -> Color:
    """In a picture, the night is ink: eyes, mouths and ticks."""
    return for_panel(color) if color == BOARD else _GREYS.get(color, color)


@cache
def for_text(color: Color) -> Color:
    if color in (TEXT, WHITE):
        return SKY
    if color == MUTED:
        return mix(CARD, MUTED, 0.3)
    while contrast(color, for_panel(CARD_LIT)) < _LEAST_CONTRAST:
        color = mix(color, NIGHT, 0.05)
    return color


def contrast(one: Color, other: Color) -> float:
    """As the Web Content Accessibility Guidelines define it: from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: Color) -> float:
    parts = (value / 255 for value in color)
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def panel(item: Panel) -> str:
    path = _rounded(item.box, item.radius, item.radius)
    if 0 < item.border < min(item.box.w, item.box.h) / 2:
        radius = max(0, item.radius - item.border)
        path += " " + _rounded(item.box.inset(item.border), radius, radius)
    return f"{_rgb(for_panel(item.color))} rg {path} f*"


def sprite(item: Sprite) -> str:
    x, y, w, h = item.box
    return f"q {w / 100:.4f} 0 0 {h / 100:.4f} {x:.2f} {y:.2f} cm {_art(item.art, item.alpha)} Q"


@lru_cache(maxsize=256)
def _art(art: Art, alpha: float) -> str:
    """A faded picture is printed paler and not transparent, which old printers get wrong."""
    drawn = ""
    for shape in art.shapes:
        if isinstance(shape, Glow):
            # Paper does not shine, so what glows gets a dark rim.
            radius = shape.inner + (shape.outer - shape.inner) / 3
            shape = circle(shape.x, shape.y, radius, for_text(shape.color))
        if shape.color is None:
            clips = " ".join(f"{_AROUND_THE_ART} {path} W* n" for path in _outlines(shape))
            drawn = f"q {clips} {drawn} Q"
            continue
        color = _rgb(mix(WHITE, for_art(shape.color), alpha))
        if isinstance(shape, Stroke):
            points = shape.points[:1] + shape.points  # So that a single point is a dot.
            drawn += f" {color} RG 1 J 1 j {shape.width:.2f} w {_line(*points)} S"
        else:
            drawn += f" {color} rg {' '.join(_outlines(shape))} f*"
    return drawn


def _outlines(shape: Shape) -> Iterator[str]:
    """Closed paths that together cover the shape."""
    match shape:
        case Oval(x, y, rx, ry):
            yield _rounded(Box.around(x, y, 2 * rx, 2 * ry), rx, ry)
        case Block(x, y, w, h, radius):
            yield _rounded(Box(x, y, w, h), radius, radius)
        case Polygon(points):
            yield f"{_line(*points)} h"
        case Stroke(points, width):
            for x, y in points:
                yield _rounded(Box.around(x, y, width), width / 2, width / 2)
            for start, end in pairwise(points):
                stretch = width / 2 / (math.dist(start, end) or 1)
                dx, dy = (start[1] - end[1]) * stretch, (end[0] - start[0]) * stretch
                corners = ((start, 1), (end, 1), (end, -1), (start, -1))
                yield _line(*((x + side * dx, y + side * dy) for (x, y), side in corners)) + " h"


def _rounded(box: Box, rx: float, ry: float) -> str:
    if rx == ry:
        rx = ry = min(rx, box.w / 2, box.h / 2)
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    path = [f"{left + rx:.2f} {top:.2f} m"]
    # Clockwise: each corner, with the offsets at which its curve begins and ends.
    for x, y, (ax, ay), (bx, by) in (
        (right, top, (-rx, 0), (0, ry)),
        (right, bottom, (0, -ry), (-rx, 0)),
        (left, bottom, (rx, 0), (0, -ry)),
        (left, top, (0, ry), (rx, 0)),
    ):
        curve = (x + ax * _HANDLE, y + ay * _HANDLE, x + bx * _HANDLE, y + by * _HANDLE, x + bx, y + by)
        path.append(f"{x + ax:.2f} {y + ay:.2f} l {' '.join(f'{value:.2f}' for value in curve)} c")
    return " ".join(path) + " h"


def _line(*points: Point) -> str:
    return " ".join(f"{x:.2f} {y:.2f} {'l' if n else 'm'}" for n, (x, y) in enumerate(points))


def _rgb(color: Color) -> str:
    return " ".join(f"{value / 255:.3f}" for value in color)
