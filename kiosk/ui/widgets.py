"""Pieces that several screens share. A scene's own content belongs between y = 30 and y = 570."""

import math
from functools import cache
from random import Random

from hardware.events import Color
from kiosk.records.model import Board, Row
from kiosk.ui import icons
from kiosk.ui.art import Art, Polygon, art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import BRONZE, CARD, CARD_LIT, GOLD, MUTED, NIGHT, SILVER, TEXT

MEDALS = {1: GOLD, 2: SILVER, 3: BRONZE}


def heading(canvas: Canvas, title: str, aside: str = "", aside_color: Color = MUTED) -> None:
    canvas.text(title, Box(48, 30, 700 if aside else 1184, 64), 52, align="left")
    canvas.text(aside, Box(772, 34, 460, 60), 32, aside_color, "right")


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
    canvas.panel(box, CARD, 18)
    if marked:
        canvas.panel(box, canvas.palette.good, 18, border=3)
    medal = Box.around(box.x + box.h * 0.6, box.cy, box.h * 0.68)
    canvas.dot(medal.cx, medal.cy, medal.w / 2, MEDALS.get(row.rank, CARD_LIT))
    canvas.text(str(row.rank), medal.inset(2), box.h * 0.39, NIGHT if row.rank in MEDALS else TEXT)
    score = Box(box.right - box.h * 1.75, box.y, box.h * 1.45, box.h)
    name = Box(box.x + box.h * 1.16, box.y, score.x - box.x - box.h * 1.2, box.h)
    canvas.text(row.name, name, box.h * 0.5, align="left")
    canvas.text(canvas.t.number(row.score, board.decimals), score, box.h * 0.52, GOLD, "right")


def warning(canvas: Canvas, text: str) -> None:
    box = Box(240, -canvas.spare + 2, 800, 26)
    canvas.panel(box, GOLD, 13)
    canvas.sprite(icons.WARNING, Box(box.x + 12, box.y + 3, 20, 20))
    canvas.text(text, box.inset(38, 0), 19, NIGHT, heavy=False)


@cache
def _scrap(color: Color, turn: int) -> Art:
    spin = complex(math.cos(turn * math.pi / 6), math.sin(turn * math.pi / 6))
    corners = (complex(x, y) * spin for x, y in ((-42, -22), (42, -22), (42, 22), (-42, 22)))
    return art(Polygon(tuple((50 + corner.real, 50 + corner.imag) for corner in corners), color))


@cache
def _scraps(count: int) -> list[tuple[float, float, float]]:
    rng = Random(count)
    return [(rng.random(), rng.random(), rng.random()) for _ in range(count)]


def confetti(canvas: Canvas, now: float, count: int = 44, seconds: float = 6) -> None:
    """Falls for some seconds. Draw it first, so that it stays behind what is to be read."""
    height = 760 + 2 * canvas.spare
    for n, (across, delay, pace) in enumerate(_scraps(count)):
        lap_time = height / (170 + 150 * pace)
        laps, part = divmod((now - delay * 2.2) / lap_time, 1)
        if laps >= 0 and laps * lap_time + delay * 2.2 < seconds:
            x = 20 + 1240 * across + 24 * math.sin(now * 2 + n)
            scrap = _scrap(canvas.palette.buttons[n % 7], int(now * (3 + 5 * pace) + n) % 6)
            canvas.sprite(scrap, Box.around(x, part * height - 20 - canvas.spare, 22))
