"""Places and movement on the stage, which is 1280 by 720 units on every display."""

import math
from typing import NamedTuple

WIDTH, HEIGHT = 1280, 720

make = tuple.__new__
"""`make(Box, (x, y, w, h))` takes half as long as `Box(x, y, w, h)`, and a frame makes hundreds of them."""


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, cx: float, cy: float, w: float, h: float | None = None) -> "Box":
        h = w if h is None else h
        return make(cls, (cx - w / 2, cy - h / 2, w, h))

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    def inset(self, dx: float, dy: float | None = None) -> "Box":
        dy = dx if dy is None else dy
        return make(Box, (self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy))

    def moved(self, dx: float, dy: float) -> "Box":
        return make(Box, (self.x + dx, self.y + dy, self.w, self.h))

    def strip(self, top: float, h: float, margin: float = 0) -> "Box":
        """A band across this box, `top` below its upper edge."""
        return make(Box, (self.x + margin, self.y + top, self.w - 2 * margin, h))


def progress(now: float, start: float, length: float) -> float:
    """0 until `start`, then evenly up to 1."""
    return min(1.0, max(0.0, (now - start) / length))


def ease_out(part: float) -> float:
    return 1 - (1 - part) ** 3


def wave(now: float, period: float) -> float:
    """Smoothly from 0 to 1 and back."""
    return 0.5 - 0.5 * math.cos(math.tau * now / period)


def shake(since: float) -> float:
    """A sideways offset that says no, and is over after 0.4 s."""
    return 10 * math.sin(since * 40) * (1 - since / 0.4) if 0 <= since < 0.4 else 0.0
