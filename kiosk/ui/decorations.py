"""What makes a screen festive, and carries no meaning."""

import cmath
import math
from functools import cache, lru_cache
from random import Random

from hardware.events import Color
from kiosk.ui import icons
from kiosk.ui.art import Art, Backdrop, Point, Polygon, Shape, art
from kiosk.ui.canvas import INDENTS, Canvas, Text, remembered
from kiosk.ui.geometry import HEIGHT, WIDTH, Box, wave
from kiosk.ui.theme import CARD_LIT, MUTED, RAY

_SCRAP_SECONDS = 3.6
_FADING = 12  # Over this distance a scrap fades away beside a text.
_CLEARANCE = 14 + _FADING
_STEPS_A_SECOND = 30
_RAYS = 13

_Edges = tuple[float, float, float, float]


def sparkles(canvas: Canvas, around: Box, now: float) -> None:
    """Draws four little stars that come and go."""
    for n, (across, down, size) in enumerate(
        ((-0.2, 0.15, 30), (1.22, 0.6, 26), (1.12, 0, 20), (-0.1, 0.75, 18))
    ):
        spot = Box.around(around.x + across * around.w, around.y + down * around.h, size)
        canvas.sprite(icons.SPARKLE, spot, round(4 * wave(now + 0.7 * n, 2.8)) / 4)


@cache
def _rays(height: float) -> Art:
    """Wedges that spread from the foot of the screen, for a box as wide as the stage."""

    def far(turn: float) -> Point:
        way = cmath.rect(WIDTH, -math.pi * turn / _RAYS)
        return 50 + 100 * way.real / WIDTH, 96 + 100 * way.imag / height

    return Backdrop(tuple(Polygon(((50, 96), far(n + 0.25), far(n + 0.75)), RAY) for n in range(_RAYS)))


def rays(canvas: Canvas) -> None:
    """A fairground's backdrop. Draw it first."""
    height = HEIGHT + 2 * canvas.spare
    canvas.sprite(_rays(height), Box(0, -canvas.spare, WIDTH, height))


def fairy_lights(canvas: Canvas, now: float) -> None:
    """Draws lights that run up both edges, where movement catches the eye from afar."""
    _draw_lights(canvas, int(now * 4) % 4)


@remembered
def _draw_lights(canvas: Canvas, step: int) -> None:
    for n in range(12):
        lit = (step + n) % 4 < 2
        color = canvas.palette.buttons[n % 6] if lit else CARD_LIT
        for x in (22, WIDTH - 22):
            canvas.sprite(icons.ball(color), Box.around(x, 48 + 46 * n, 22))


@cache
def _swag(colors: tuple[Color, ...]) -> Art:
    """A string with a pennant of each colour, for a box four times as wide as high."""

    def on_string(part: float) -> Point:
        return 100 * part, 4 + 150 * part * (1 - part)

    shapes: list[Shape] = []
    for n, color in enumerate(colors):
        left, (x, y), right = (on_string((n + place) / len(colors)) for place in (0.14, 0.5, 0.86))
        shapes.append(Polygon((left, right, (x - (right[1] - left[1]) / 14, y + 54)), color))
    string = [on_string(n / 20) for n in range(21)]
    return art(*shapes, Polygon((*string, *((x, y - 3) for x, y in reversed(string))), MUTED))


def bunting(canvas: Canvas) -> None:
    """Hangs in the band that a 4:3 display has free above the stage."""
    if canvas.tall:
        for n in range(4):
            canvas.sprite(_swag(canvas.palette.buttons), Box(320 * n, -canvas.spare, 320, 80))


@cache
def _scrap(color: Color, turn: int) -> Art:
    spin = cmath.rect(1, turn * math.pi / 6)
    corners = (complex(x, y) * spin for x, y in ((-42, -22), (42, -22), (42, 22), (-42, 22)))
    return art(Polygon(tuple((50 + corner.real, 50 + corner.imag) for corner in corners), color))


@cache
def _throws(count: int) -> list[tuple[float, float, float, float]]:
    """When each scrap is first thrown, how far across and down, and how fast it then sinks."""
    rng, throws = Random(count), []
    for n in range(count):
        way = cmath.rect(rng.uniform(0.15, 1) ** 0.5, n * 2.4)
        start = _SCRAP_SECONDS / 2 if n % 5 < 2 else 0
        throws.append((start, 420 * way.real, 250 * way.imag - 160, rng.uniform(110, 210)))
    return throws


@lru_cache(maxsize=64)
def _kept_clear(text: Text) -> _Edges:
    """Left, right, top and bottom of the room that the letters can take, with a margin."""
    x, y, w, h = text.box
    width = min(w, text.size * (0.68 * len(text.text) + 0.3))
    left = x + (w - width) * INDENTS[text.align]
    return left - _CLEARANCE, left + width + _CLEARANCE, y - _CLEARANCE, y + h + _CLEARANCE


def confetti(
    canvas: Canvas, now: float, count: int = 44, seconds: float = 6, source: Point = (640, 300)
) -> None:
    """Bursts again and again for some seconds. Draw it last: it fades wherever it comes near a text."""
    if now >= seconds + _SCRAP_SECONDS:
        return
    texts = tuple(_kept_clear(item) for item in canvas.items if type(item) is Text)
    for half in (0, 1):  # The two halves take turns to move, which halves the work of a frame.
        step = math.floor(now * _STEPS_A_SECOND + half / 2)
        _draw_scraps(canvas, step / _STEPS_A_SECOND, range(half, count, 2), seconds, source, texts)


@remembered
def _draw_scraps(
    canvas: Canvas, now: float, numbers: range, seconds: float, source: Point, texts: tuple[_Edges, ...]
) -> None:
    colors, throws = canvas.palette.buttons, _throws(numbers.stop)
    for n in numbers:
        start, across, down, pace = throws[n]
        age = (now - start) % _SCRAP_SECONDS
        if now < start or now - age > seconds:
            continue
        flown = 1 - math.exp(-4 * age)
        x = source[0] + (across + 16 * math.sin(age * 3 + n)) * flown
        y = source[1] + down * flown + pace * (age - flown / 4)
        alpha = min(1, (570 - y) / 50, 2 * (_SCRAP_SECONDS - age))
        for left, right, top, bottom in texts:
            if top < y < bottom and left < x < right:
                alpha = min(alpha, 1 - min(x - left, right - x, y - top, bottom - y) / _FADING)
        if (thirds := int(3 * alpha)) > 0:
            scrap = _scrap(colors[n % 6], int(age * pace / 30 + n) % 6)
            canvas.sprite(scrap, Box.around(x, y, 24), thirds / 3)
