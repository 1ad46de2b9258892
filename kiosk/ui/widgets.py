"""Pieces that several screens share. A scene's own content belongs between y = 30 and y = 570."""

import math
import struct
from functools import lru_cache
from itertools import groupby

from hardware.events import Color
from kiosk.records.boards import Board, Row
from kiosk.ui import icons
from kiosk.ui.animals import animal_of
from kiosk.ui.art import Art, Block, Picture, art
from kiosk.ui.canvas import INDENTS, Align, Canvas, remembered
from kiosk.ui.geometry import WIDTH, Box
from kiosk.ui.theme import BRONZE, CARD, CARD_DIM, CARD_LIT, GOLD, MUTED, NIGHT, SILVER, TEXT, WHITE

MEDALS = {1: GOLD, 2: SILVER, 3: BRONZE}
MEDALLION = Box.around(640, 150, 200)
"""Where a `dialogue` has its picture."""
_LETTER_WIDTH = 0.56  # Of the size, on average.


def heading(canvas: Canvas, title: str, aside: str = "") -> None:
    taken = min(460, 20 * len(aside))
    canvas.text(title, Box(48, 30, 1164 - taken if aside else 1184, 64), 52, align="left")
    canvas.text(aside, Box(1232 - taken, 34, taken, 60), 32, MUTED, "right")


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


def question(canvas: Canvas, art: Art | None, title: str, detail: str) -> None:
    """A `dialogue` with nothing but words in it."""
    canvas.text(detail, dialogue(canvas, art, title), 32, MUTED, heavy=False, lines=4)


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


@remembered
def stars(canvas: Canvas, cx: float, cy: float, size: float, count: int, out_of: int = 0) -> None:
    """Shows how hard something is. The stars that are missing up to `out_of` are outlines."""
    places = max(count, out_of)
    for n in range(places):
        spot = Box.around(cx + size * (n - (places - 1) / 2), cy, size)
        canvas.sprite(icons.STAR if n < count else icons.NO_STAR, spot)


@remembered
def name_tag(
    canvas: Canvas,
    name: str,
    box: Box,
    size: float,
    color: Color = TEXT,
    align: Align = "centre",
    *,
    lines: int = 1,
    animal: Art | None = None,
) -> None:
    """A player's name, and before it their `animal`, or else the one that the name speaks of."""
    if animal := animal or animal_of(name):
        side = round(min(box.h, size * 1.6))
        taken = side + size * 0.25
        width = min(box.w, taken + _LETTER_WIDTH * size * (len(name) + 1))
        left = box.x + (box.w - width) * INDENTS[align]
        canvas.sprite(animal, Box(left, box.cy - side / 2, side, side))
        box, align = Box(left + taken, box.y, box.right - left - taken, box.h), "left"
    canvas.text(name, box, size, color, align, lines=lines)


def ranking_row(
    canvas: Canvas,
    box: Box,
    board: Board,
    row: Row,
    *,
    marked: bool = False,
    animal: Art | None = None,
    beaten: Art | None = None,
) -> None:
    """Draws one line of a leaderboard. `beaten` is the opponent's face, on a board of feats."""
    canvas.panel(box, CARD_LIT if row.rank == 1 else CARD, 18)
    if marked:
        canvas.panel(box, canvas.palette.good, 18, border=3)
    medal = Box.around(box.x + box.h * 0.54, box.cy, box.h * 0.68)
    if row.rank == 1:
        canvas.sprite(icons.CROWN, medal.inset(-box.h * 0.07).moved(0, -box.h * 0.04))
        canvas.text("1", medal.inset(2).moved(0, box.h * 0.07), box.h * 0.35, NIGHT)
    else:
        canvas.dot(medal.cx, medal.cy, medal.w / 2, MEDALS.get(row.rank, CARD_LIT))
        canvas.text(str(row.rank), medal.inset(2), box.h * 0.39, NIGHT if row.rank in MEDALS else TEXT)
    if board.feat and beaten:
        figure, size = canvas.t.say(board.feat(row.score).detail), max(22, box.h * 0.36)
        width = box.h * (1.4 if len(figure) < 10 else 3.9 if box.h < 60 else 1.9)
    else:
        figure, size = board.figure(canvas.t, row.score), box.h * 0.52
        width = box.h * 0.33 * min(9 if board.feat else 5, len(figure))
    score = Box(box.right - box.h * 0.25 - width, box.y, width, box.h)
    canvas.text(figure, score, size, GOLD, "right", lines=2 if beaten else 1)
    end = score.x - box.h * (0.95 if beaten else 0.2)
    if beaten:
        canvas.sprite(beaten, Box.around(score.x - box.h * 0.45, box.cy, round(box.h * 0.86)))
    name = Box(box.x + box.h * 1.08, box.y + 3, end - box.x - box.h * 1.08, box.h - 6)
    name_tag(canvas, row.name, name, box.h * 0.5, align="left", lines=2, animal=animal)


def pause_hint(canvas: Canvas) -> None:
    """Shows the way out of a game that has no key to spare for it."""
    box = Box(1044, -42 if canvas.tall else 4, 212, 26)
    canvas.text(canvas.t("app.hold_to_pause"), box, 20, MUTED, "right", heavy=False)


def warning(canvas: Canvas, text: str) -> None:
    _banner(canvas, text, icons.WARNING, GOLD, NIGHT)


def announcement(canvas: Canvas, text: str) -> None:
    _banner(canvas, text, icons.TROPHY, CARD_LIT, TEXT)


def _banner(canvas: Canvas, text: str, sign: Art, ground: Color, ink: Color) -> None:
    """Draws a banner in the strip above the stage, which is higher on a tall display."""
    height = 64 if canvas.tall else 26 + min(4, round(canvas.spare))
    size = min(28, height * 0.76)
    width = min(WIDTH - 16, 120 + round(size * 0.52 * len(text)))
    box = Box((WIDTH - width) / 2, 2 - canvas.spare + (16 if canvas.tall else 0), width, height)
    canvas.panel(box, ground, 16)
    canvas.sprite(sign, Box.around(box.x + 26, box.cy, size))
    canvas.text(text, Box(box.x + 46, box.y, box.w - 60, box.h), size, ink, heavy=False, lines=2)


_SIZE_IN_HEADER = 16  # A PNG file has its width and height from this byte on.


def draw_logo(canvas: Canvas, png: bytes | None, box: Box) -> None:
    """Draws the logo as large as the box allows, and in its middle. Without a logo, nothing is drawn."""
    if png:
        width, height = struct.unpack_from(">II", png, _SIZE_IN_HEADER)
        scale = min(box.w / width, box.h / height)
        canvas.sprite(_picture(png), Box.around(box.cx, box.cy, width * scale, height * scale))


@lru_cache(maxsize=2)
def _picture(png: bytes) -> Picture:
    return Picture((), png)


_QUIET_MODULES = 4
_OVERLAP = 0.12  # Without it, rounding would leave hairlines between the rows.


def qr_art(content: str) -> Art:
    """Returns the QR code. Each call makes a new `Art`, so keep it."""
    import segno

    rows = segno.make(content, micro=False).matrix
    size = 100 / (len(rows) + 2 * _QUIET_MODULES)
    blocks = [Block(0, 0, 100, 100, 4, WHITE)]
    for y, row in enumerate(rows, _QUIET_MODULES):
        x = _QUIET_MODULES
        for dark, modules in groupby(row):
            length = len(list(modules))
            if dark:
                blocks.append(Block(x * size, y * size, length * size, size + _OVERLAP, 0, NIGHT))
            x += length
    return art(*blocks)
