"""Pieces that several screens share. A scene's own content belongs between y = 30 and y = 570."""

import cmath
import math
from functools import cache
from random import Random

from hardware.events import Color
from kiosk.records.model import Board, Row
from kiosk.ui import icons
from kiosk.ui.art import Art, Point, Polygon, Shape, art
from kiosk.ui.canvas import Canvas, Text
from kiosk.ui.geometry import WIDTH, Box, wave
from kiosk.ui.theme import BRONZE, CARD, CARD_DIM, CARD_LIT, GOLD, MUTED, NIGHT, SILVER, TEXT

MEDALS = {1: GOLD, 2: SILVER, 3: BRONZE}
MEDALLION = Box.around(640, 150, 200)
"""Where a `dialogue` has its picture."""

_SCRAP_SECONDS = 3.6


def heading(canvas: Canvas, title: str, aside: str = "", aside_color: Color = MUTED) -> None:
    taken = min(460, 20 * len(aside))
    canvas.text(title, Box(48, 30, 1164 - taken if aside else 1184, 64), 52, align="left")
    canvas.text(aside, Box(1232 - taken, 34, taken, 60), 32, aside_color, "right")


def dialogue(canvas: Canvas, art: Art | None, title: str) -> Box:
    """A card with a medallion on its upper edge. Returns the room under the title."""
    card = Box(170, 150, 940, 400)
    canvas.panel(card, radius=40)
    for n, color in enumerate(canvas.palette.buttons):
        canvas.panel(Box.around(card.cx + 64 * (n - 3), card.bottom - 22, 52, 8), color, 4)
    canvas.dot(MEDALLION.cx, MEDALLION.cy, MEDALLION.w / 2 + 10, CARD)
    canvas.dot(MEDALLION.cx, MEDALLION.cy, MEDALLION.w / 2, CARD_DIM)
    if art:
        canvas.sprite(art, MEDALLION.inset(36))
    canvas.text(title, card.strip(116, 84, 40), 64)
    return card.strip(204, 156, 50)


def bar(canvas: Canvas, box: Box, part: float, color: Color) -> None:
    canvas.panel(box, CARD_LIT, box.h / 2)
    if part > 0:
        canvas.panel(box._replace(w=max(box.h, round(box.w * min(1, part)))), color, box.h / 2)


def countdown(canvas: Canvas, cx: float, cy: float, size: float, left: float, total: float) -> None:
    """The seconds left, in a ring of dots that go out."""
    color = canvas.palette.bad if left <= 5 else canvas.palette.good
    for n in range(15):
        angle = math.tau * n / 15
        x, y = cx + size * 0.44 * math.sin(angle), cy - size * 0.44 * math.cos(angle)
        canvas.dot(x, y, size * 0.06, color if n < 15 * left / total else CARD_LIT)
    canvas.text(str(max(0, math.ceil(left))), Box.around(cx, cy, size * 0.62), size * 0.42)


def ranking_row(canvas: Canvas, box: Box, board: Board, row: Row, *, marked: bool = False) -> None:
    canvas.panel(box, CARD_LIT if row.rank == 1 else CARD, 18)
    if marked:
        canvas.panel(box, canvas.palette.good, 18, border=3)
    medal = Box.around(box.x + box.h * 0.6, box.cy, box.h * 0.68)
    if row.rank == 1:
        canvas.sprite(icons.CROWN, medal.inset(-box.h * 0.07).moved(0, -box.h * 0.04))
        canvas.text("1", medal.inset(2).moved(0, box.h * 0.07), box.h * 0.35, NIGHT)
    else:
        canvas.dot(medal.cx, medal.cy, medal.w / 2, MEDALS.get(row.rank, CARD_LIT))
        canvas.text(str(row.rank), medal.inset(2), box.h * 0.39, NIGHT if row.rank in MEDALS else TEXT)
    points = canvas.t.number(row.score, board.decimals)
    digits = box.h * 0.33 * min(5, len(points))
    score = Box(box.right - box.h * 0.3 - digits, box.y, digits, box.h)
    name = Box(box.x + box.h * 1.16, box.y + 3, score.x - box.x - box.h * 1.36, box.h - 6)
    canvas.text(row.name, name, box.h * 0.5, align="left", lines=2)
    canvas.text(points, score, box.h * 0.52, GOLD, "right")


def warning(canvas: Canvas, text: str) -> None:
    """In the strip above the stage, which is higher on a tall display."""
    height = 64 if canvas.tall else 26 + min(10, round(canvas.spare))
    size = min(28, height * 0.76)
    width = min(WIDTH - 16, 120 + round(size * 0.52 * len(text)))
    box = Box((WIDTH - width) / 2, 2 - canvas.spare + (16 if canvas.tall else 0), width, height)
    canvas.panel(box, GOLD, 16)
    canvas.sprite(icons.WARNING, Box.around(box.x + 26, box.cy, size))
    canvas.text(text, Box(box.x + 46, box.y, box.w - 60, box.h), size, NIGHT, heavy=False, lines=2)


def sparkles(canvas: Canvas, around: Box, now: float) -> None:
    """Four little stars that come and go."""
    for n, (across, down, size) in enumerate(
        ((-0.2, 0.15, 30), (1.22, 0.6, 26), (1.12, 0, 20), (-0.1, 0.75, 18))
    ):
        spot = Box.around(around.x + across * around.w, around.y + down * around.h, size)
        canvas.sprite(icons.SPARKLE, spot, round(4 * wave(now + 0.7 * n, 2.8)) / 4)


def fairy_lights(canvas: Canvas, now: float) -> None:
    """They run up both edges, where movement catches the eye from afar."""
    for n in range(12):
        lit = (int(now * 4) + n) % 4 < 2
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
def _throws(count: int) -> list[tuple[complex, float]]:
    """How far each scrap is thrown, and how fast it then sinks."""
    rng = Random(count)
    ways = (cmath.rect(rng.uniform(0.15, 1) ** 0.5, n * 2.4) for n in range(count))
    return [(complex(420 * way.real, 250 * way.imag - 160), rng.uniform(110, 210)) for way in ways]


def _kept_clear(text: Text) -> tuple[float, float, float, float]:
    """Left, right, top and bottom of the room that the letters can take, widened by half a scrap."""
    x, y, w, h = text.box
    width = min(w, text.size * (0.68 * len(text.text) + 0.3))
    left = x + (w - width) * {"left": 0, "centre": 0.5, "right": 1}[text.align]
    return left - 14, left + width + 14, y - 14, y + h + 14


def confetti(
    canvas: Canvas, now: float, count: int = 44, seconds: float = 6, source: Point = (640, 300)
) -> None:
    """Bursts again and again for some seconds. Draw it last: it fades wherever it comes near a text."""
    if now >= seconds + _SCRAP_SECONDS:
        return
    texts = [_kept_clear(item) for item in canvas.items if isinstance(item, Text)]
    for n, (throw, pace) in enumerate(_throws(count)):
        start = _SCRAP_SECONDS / 2 if n % 5 < 2 else 0
        age = (now - start) % _SCRAP_SECONDS
        if now < start or now - age > seconds:
            continue
        flown = 1 - math.exp(-4 * age)
        x = source[0] + throw.real * flown + 16 * flown * math.sin(age * 3 + n)
        y = source[1] + throw.imag * flown + pace * (age - flown / 4)
        near = (
            max(left - x, x - right, top - y, y - bottom)
            for left, right, top, bottom in texts
            if top - 12 < y < bottom + 12 and left - 12 < x < right + 12
        )
        alpha = min(min(near, default=12) / 12, (570 - y) / 50, 2 * (_SCRAP_SECONDS - age))
        scrap = _scrap(canvas.palette.buttons[n % 6], int(age * pace / 30 + n) % 6)
        canvas.sprite(scrap, Box.around(x, y, 24), math.floor(3 * alpha) / 3)
