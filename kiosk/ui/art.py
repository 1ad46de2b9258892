"""Vector pictures, 100 units square. Later shapes cover earlier ones, and the colour None cuts a hole.

An `Art` is rendered once per size and recognised by identity: make it a constant, or `@cache` its function.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import starmap
from typing import NamedTuple

from hardware.events import Color

Point = tuple[float, float]


class Oval(NamedTuple):
    x: float
    y: float
    rx: float
    ry: float
    color: Color | None


class Block(NamedTuple):
    x: float
    y: float
    w: float
    h: float
    radius: float
    color: Color | None


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    color: Color | None


class Stroke(NamedTuple):
    """A line with round ends and joints."""

    points: tuple[Point, ...]
    width: float
    color: Color | None


class Glow(NamedTuple):
    """Light that fades from `inner` to `outer`. It replaces what is under it, so it comes first."""

    x: float
    y: float
    inner: float
    outer: float
    color: Color


Shape = Oval | Block | Polygon | Stroke | Glow


@dataclass(frozen=True, eq=False)
class Art:
    shapes: tuple[Shape, ...]

    def placed(self, x: float, y: float, scale: float) -> Iterator[Shape]:
        """Yields its shapes for a part of another picture: scaled, and with their middle at `x`, `y`."""

        def at(across: float, down: float) -> Point:
            return x + (across - 50) * scale, y + (down - 50) * scale

        for shape in self.shapes:
            if isinstance(shape, Polygon):
                yield Polygon(tuple(starmap(at, shape.points)), shape.color)
            elif isinstance(shape, Stroke):
                yield Stroke(tuple(starmap(at, shape.points)), shape.width * scale, shape.color)
            else:  # The other shapes have a place, then lengths, and last a colour.
                lengths = (length * scale for length in shape[2:-1])
                yield type(shape)._make((*at(shape.x, shape.y), *lengths, shape.color))


@dataclass(frozen=True, eq=False)
class Picture(Art):
    """A PNG file in place of shapes."""

    png: bytes


class Backdrop(Art):
    """Faint shapes behind a whole scene, and the first thing that it draws. Their edges are not smoothed."""


def art(*shapes: Shape) -> Art:
    return Art(shapes)


def circle(x: float, y: float, radius: float, color: Color | None) -> Oval:
    return Oval(x, y, radius, radius, color)


def _on_circle(x: float, y: float, radius: float, degrees: float) -> Point:
    return x + radius * math.sin(math.radians(degrees)), y - radius * math.cos(math.radians(degrees))


def star(x: float, y: float, radius: float, color: Color | None) -> Polygon:
    return Polygon(tuple(_on_circle(x, y, radius * (0.46 if n % 2 else 1), 36 * n) for n in range(10)), color)


def arc(x: float, y: float, radius: float, start: float, end: float) -> tuple[Point, ...]:
    """Points for a `Stroke`; degrees run clockwise from the top."""
    steps = max(2, round(abs(end - start) / 10))
    return tuple(_on_circle(x, y, radius, start + (end - start) * n / steps) for n in range(steps + 1))
