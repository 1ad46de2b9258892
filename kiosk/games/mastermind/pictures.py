"""The padlock and the robot, and codes with their answers, on the screen and on the LED matrix.

On the matrix, shapes carry the meaning, so one colour is enough.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from random import Random
from typing import Literal

from kiosk.api import (
    Art,
    Block,
    Box,
    Canvas,
    Color,
    Leds,
    Oval,
    Shape,
    Stroke,
    arc,
    art,
    circle,
    icons,
    keybar,
    led_font,
    remembered,
    theme,
    wave,
)
from kiosk.games.mastermind.rules import CODES, CRACKED, DIGITS, PLACES, Answer, History, Turn, answer_for
from kiosk.games.mastermind.strategies import MOST_GUESSES

Mood = Literal["calm", "blink", "smug", "worried", "happy"]

_STEEL: Color = (110, 200, 255)
_CORNERS = [(25, 25), (75, 25), (25, 75), (75, 75)]


def _friend(x: float, y: float, r: float, color: Color, *, looking: bool) -> list[Shape]:
    eyes = (x - 0.38 * r, x + 0.38 * r)
    face: list[Shape] = [
        circle(x, y, r, color),
        Stroke(arc(x, y + 0.2 * r, 0.4 * r, 130, 230), 0.12 * r, theme.NIGHT),
    ]
    if looking:
        return [*face, *(circle(eye, y - 0.18 * r, 0.14 * r, theme.NIGHT) for eye in eyes)]
    cloth = theme.mix(theme.STANDARD.button(6), theme.NIGHT, 0.45)
    scarf = Block(x - 1.04 * r, y - 0.48 * r, 2.08 * r, 0.56 * r, 0.2 * r, cloth)
    lids = (Stroke(arc(eye, y - 0.3 * r, 0.2 * r, 115, 245), 0.1 * r, theme.WHITE) for eye in eyes)
    return [*face, scarf, *lids]


BLINDFOLD = art(*_friend(50, 50, 46, theme.STANDARD.button(5), looking=False))
FRIENDS = art(
    *_friend(69, 34, 29, theme.STANDARD.button(5), looking=False),
    circle(32, 67, 33, None),
    *_friend(32, 67, 30, theme.STANDARD.button(4), looking=True),
)
EYE = art(Oval(50, 50, 48, 30, theme.TEXT), circle(50, 50, 22, theme.NIGHT), circle(58, 42, 7, theme.TEXT))
MAGNIFIER = art(
    Stroke(((60, 60), (90, 90)), 16, theme.TEXT), circle(40, 40, 37, theme.TEXT), circle(40, 40, 25, None)
)
MISPLACED = art(circle(50, 50, 48, theme.TEXT), circle(50, 50, 30, None))
NOTHING = art(circle(50, 50, 16, theme.mix(theme.MUTED, theme.NIGHT, 0.5)))


@cache
def padlock(mood: Mood) -> Art:
    """Returns the padlock, which springs open when it is happy."""
    top = 23 if mood == "happy" else 28
    shackle = ((31, 26 if mood == "happy" else 44), *arc(50, top, 19, -90, 90), (69, 44))
    return art(
        Stroke(shackle, 8, theme.SILVER),
        Block(12, 42, 76, 57, 16, theme.mix(theme.GOLD, theme.NIGHT, 0.3)),
        Block(12, 39, 76, 56, 16, theme.GOLD),
        *_face(mood, 61),
    )


@cache
def robot(mood: Mood) -> Art:
    shade = theme.mix(_STEEL, theme.NIGHT, 0.35)
    return art(
        Stroke(((50, 12), (50, 30)), 5, theme.SILVER),
        circle(50, 11, 8, theme.GOLD),
        Block(1, 48, 98, 24, 8, shade),
        Block(10, 30, 80, 67, 20, shade),
        Block(10, 26, 80, 66, 20, _STEEL),
        *_face(mood, 53),
    )


@cache
def marks(mark: Art, count: int) -> Art:
    """Up to four marks as one sign, for a key."""
    spots = [[(50, 50)], [(25, 50), (75, 50)], [(25, 75), (50, 29), (75, 75)], _CORNERS]
    return art(*(shape for x, y in spots[count - 1] for shape in mark.placed(x, y, 0.5)))


def _face(mood: Mood, y: float) -> list[Shape]:
    shapes: list[Shape] = []
    for x in (35, 65):
        if mood == "happy":
            shapes.append(Stroke(arc(x, y + 3, 7, -75, 75), 4.5, theme.NIGHT))
        elif mood == "blink" or (mood == "smug" and x > 50):
            shapes.append(Stroke(((x - 6, y + 1), (x + 6, y + 1)), 4.5, theme.NIGHT))
        else:
            pupil = 3.5 if mood == "worried" else 5.5
            shapes += [circle(x, y, 10, theme.WHITE), circle(x - 2, y + 1, pupil, theme.NIGHT)]
    if mood == "worried":
        brows = [
            Stroke(((50 + way * 8, y - 16), (50 + way * 22, y - 12)), 3.5, theme.NIGHT) for way in (-1, 1)
        ]
        return [*shapes, *brows, Oval(50, y + 21, 5.5, 6.5, theme.NIGHT)]
    if mood == "happy":
        smile = arc(50, y + 13, 11, 90, 270)
        return [*shapes, Stroke((*smile, smile[0]), 5, theme.NIGHT), Oval(50, y + 17, 10, 5, theme.NIGHT)]
    return [*shapes, Stroke(arc(50, y + 6, 17, 120 if mood == "smug" else 145, 215), 4.5, theme.NIGHT)]


HIDDEN = "?"
"""In place of a digit that is there but not shown."""

SHEET = Box(48, 104, 880, 468)
PEG = 74

_LINES, _GAP = 5, 8
_ROW = (SHEET.h + _GAP) // _LINES - _GAP
_FIRST_PEG, _PEG_PITCH, _MARKS, _WORDS = 72, 79, 392, 450


def row_boxes(answered: int, *, wide: bool = False) -> list[Box]:
    """The answered rows, then the row in play, and what room is left.

    From the fifth answer on, the rows before the latest stand in two columns, so that the pegs stay large.
    With `wide` they close up instead.
    """
    older = max(0, answered - 1)
    paired = answered >= _LINES and not wide
    down = max(_LINES - 2, math.ceil(older / 2)) if paired else older
    lines = [down + n for n in range(1 + bool(answered))]
    pitch = (SHEET.h + _GAP) // max(_LINES, lines[-1] + 1)
    width = (SHEET.w - _GAP) / 2 if paired else SHEET.w
    boxes = [
        Box(SHEET.x + n // down * (width + _GAP), SHEET.y + n % down * pitch, width, pitch - _GAP)
        for n in range(older)
    ]
    boxes += [SHEET.strip(line * pitch, pitch - _GAP) for line in lines]
    used = (lines[-1] + 1) * pitch
    return [*boxes, SHEET.strip(used, max(0, SHEET.h - used))]


def peg_centre(row: Box, place: int) -> tuple[float, float]:
    return row.x + _FIRST_PEG + place * _PEG_PITCH, row.cy


def peg_size(row: Box) -> float:
    return min(PEG, row.h - 6)


def beside_pegs(row: Box) -> Box:
    return Box(row.x + _MARKS - 28, row.y + 4, row.w - _MARKS + 12, row.h - 8)


def draw_peg(canvas: Canvas, digit: str, cx: float, cy: float, size: float) -> None:
    """A digit looks like the button that enters it. Without one, the hole is drawn."""
    if not digit:
        canvas.dot(cx, cy, size / 2, theme.NIGHT)
    elif digit == HIDDEN:
        canvas.sprite(icons.QUESTION, Box.around(cx, cy, size))
    else:
        keybar.draw_button(canvas, int(digit), cx, cy, size)


def draw_marks(canvas: Canvas, answer: Answer, box: Box, shown: float = PLACES) -> None:
    """A cluster of two by two on a plate, so that nobody takes a mark to belong to one place."""
    signs = [icons.tick(canvas.palette.good)] * answer.right + [MISPLACED] * answer.misplaced
    side = min(box.w, box.h)
    canvas.panel(Box.around(box.cx, box.cy, side), theme.NIGHT, side * 0.27)
    for n, sign in enumerate(signs + [NOTHING] * (PLACES - len(signs))):
        row, column = divmod(n, 2)
        cx, cy = box.cx + (column - 0.5) * side * 0.47, box.cy + (row - 0.5) * side * 0.47
        canvas.sprite(sign, Box.around(cx, cy, round(side * 0.44)), shown - n)


def draw_guess(canvas: Canvas, box: Box, number: int, digits: str, outline: Color | None = None) -> None:
    radius = min(24, box.h / 2)
    canvas.panel(box, theme.CARD, radius)
    if outline:
        canvas.panel(box, outline, radius, border=4)
    if number:
        canvas.text(str(number), Box.around(box.x + 20, box.cy, 28, 30), 22, theme.MUTED)
    for place in range(PLACES):
        draw_peg(canvas, digits[place : place + 1], *peg_centre(box, place), peg_size(box))


def draw_solution(canvas: Canvas, row: Box, digits: str, verdict: str, size: float = 44) -> None:
    draw_guess(canvas, row, 0, digits, theme.GOLD)
    canvas.text(verdict, beside_pegs(row), size, theme.GOLD, "left")


def draw_corrections(canvas: Canvas, rows: Sequence[Box], turns: History, true: dict[int, Answer]) -> None:
    """Draws each answer in words. A miscounted row is marked, and gets an arrow and its `true` answer."""
    for index, (row, turn) in enumerate(zip(rows, turns, strict=True)):
        _draw_turn(canvas, row, index + 1, turn, PLACES, index not in true)
        if answer := true.get(index):
            canvas.panel(row, canvas.palette.bad, 24, border=4)
            canvas.sprite(icons.NEXT, Box.around(row.x + _MARKS + 58, row.cy, 30))
            draw_marks(canvas, answer, _marks_box(row).moved(116, 0))
            _draw_words(canvas, Box(row.x + _WORDS + 104, row.y, row.w - _WORDS - 120, row.h), answer)


@remembered
def _draw_turn(canvas: Canvas, box: Box, number: int, turn: Turn, shown: float, words: bool) -> None:
    draw_guess(canvas, box, number, str(turn.guess))
    draw_marks(canvas, turn.answer, _marks_box(box), shown)
    if words:
        _draw_words(canvas, Box(box.x + _WORDS, box.y, box.w - _WORDS - 14, box.h), turn.answer)


def draw_turns(canvas: Canvas, boxes: Sequence[Box], turns: History, shown: float = PLACES) -> None:
    """Draws the answered rows. The latest has `shown` marks, and once it has all, its answer in words."""
    for number, (box, turn) in enumerate(zip(boxes, turns, strict=True), start=1):
        latest = number == len(turns)
        _draw_turn(canvas, box, number, turn, shown if latest else PLACES, latest and shown >= PLACES)


@remembered
def draw_legend(canvas: Canvas, room: Box) -> None:
    """What the marks mean, at the bottom of the room, for as long as there is any.

    Each mark follows a small picture of a guess's peg under the same peg of the code, or beside it.
    """
    if room.h < _ROW:
        return
    box = room.strip(room.h - _ROW, _ROW)
    canvas.panel(box, theme.CARD_DIM, 24)
    signs = {"right": icons.tick(canvas.palette.good), "misplaced": MISPLACED}
    for n, (meaning, sign) in enumerate(signs.items()):
        left = box.x + 14 + n * box.w / 2
        canvas.sprite(padlock("calm"), Box(left, box.cy - 38, 34, 34))
        for place, line in product(range(2), range(2)):
            spot = Box.around(left + 56 + 36 * place, box.cy - 19 + 38 * line, 33)
            canvas.sprite(icons.ball(canvas.palette.button(5) if place == n * line else theme.NIGHT), spot)
        canvas.sprite(sign, Box.around(left + 146, box.cy, 46))
        words = canvas.t(f"mastermind.screen.legend_{meaning}")
        beside = Box(left + 180, box.y + 8, 236, box.h - 16)
        canvas.text(words, beside, 23, theme.MUTED, "left", heavy=False, lines=2)


@remembered
def draw_coming(canvas: Canvas, room: Box, number: int) -> None:
    """Empty rows for the next tries, above the legend."""
    for n in range(int((room.h - _ROW) // (_ROW + _GAP))):
        box = room.strip(n * (_ROW + _GAP), _ROW)
        canvas.panel(box, theme.CARD_DIM, 24)
        canvas.text(str(number + n), Box.around(box.x + 20, box.cy, 28, 30), 22, theme.MUTED)
        for place in range(PLACES):
            draw_peg(canvas, "", *peg_centre(box, place), 24)


def _marks_box(row: Box) -> Box:
    return Box.around(row.x + _MARKS, row.cy, min(76, row.h - 6))


def _draw_words(canvas: Canvas, box: Box, answer: Answer) -> None:
    right = canvas.t("mastermind.screen.right", count=answer.right)
    misplaced = canvas.t("mastermind.screen.misplaced", count=answer.misplaced)
    size = min(28, box.h // 2.7)
    line = size * 1.25
    canvas.text(right, box.strip(box.h / 2 - line, line), size, canvas.palette.good, "left")
    canvas.text(misplaced, box.strip(box.h / 2, line), size, theme.TEXT, "left", heavy=False)


# Six by six tiles of six by six lights: a few dozen small sprites serve every number.
_TILES_ACROSS = 6
_CELLS = [(column, row) for row in range(_TILES_ACROSS) for column in range(_TILES_ACROSS)]
_MIDDLE_FIRST = sorted(_CELLS, key=lambda cell: abs(complex(*cell) - complex(2.4, 2.3)))
_SCATTERS = [Random(seed).sample(_CELLS, len(_CELLS)) for seed in range(3)]


def draw_field(canvas: Canvas, box: Box, count: int) -> None:
    """Draws the codes that are still possible, as 1,296 lights that go out.

    Only their number is shown. A light for each particular code would let a player read the secret off.
    """
    size = box.w / _TILES_ACROSS
    for n, (column, row) in enumerate(_MIDDLE_FIRST):
        tile = Box(box.x + column * size, box.y + row * size, size, size)
        if n < count <= len(_CELLS):  # The last few are large enough to be counted from afar.
            canvas.sprite(_last(canvas.palette.good), tile)
        else:
            lit = (count + len(_CELLS) - 1 - n) * len(_CELLS) // len(CODES)
            canvas.sprite(_tile(lit, n % len(_SCATTERS), canvas.palette.good), tile)


@cache
def _tile(lit: int, scatter: int, color: Color) -> Art:
    pitch = 100 / _TILES_ACROSS
    looks = [(6.5, color)] * lit + [(4, theme.CARD_LIT)] * (len(_CELLS) - lit)
    lights = zip(_SCATTERS[scatter], looks, strict=True)
    return art(*(circle((x + 0.5) * pitch, (y + 0.5) * pitch, *look) for (x, y), look in lights))


@cache
def _last(color: Color) -> Art:
    return art(circle(50, 50, 40, color))


_LOCKED = ("..###..", ".#...#.", "#######", "###.###", "###.###", "#######")
_OPEN = ("..###..", ".#...#.", ".....#.", "#######", "###.###", "#######")


def show_padlock(leds: Leds, *, opened: bool = False) -> None:
    leds.icon(_OPEN if opened else _LOCKED, leds.palette.good if opened else theme.GOLD)


def show_code(leds: Leds, digits: str) -> None:
    """Shows numerals where four fit side by side, and otherwise bars as high as their digit."""
    pitch = (leds.width + 1) // PLACES
    left = (leds.width + 1 - pitch * PLACES) // 2
    font = _font_height(pitch - 1, leds.height)
    step = max(1, leds.height // len(DIGITS))
    for place, digit in enumerate(digits):
        x, wide = left + place * pitch, max(1, pitch - 1)
        color = theme.MUTED if digit == HIDDEN else leds.palette.button(int(digit))
        if font:
            columns = led_font.columns(digit, font)
            for across, column in enumerate(columns, start=x + (wide - len(columns)) // 2):
                for y in range(font):
                    if column >> y & 1:
                        leds.set(across, (leds.height - font) // 2 + y, color)
        elif digit == HIDDEN:
            leds.rect(x, leds.height // 2 - step, wide, 2 * step, color)
        else:
            leds.rect(x, leds.height - int(digit) * step, wide, int(digit) * step, color)


def show_answer(leds: Leds, answer: Answer, shown: float = PLACES) -> None:
    """A disc for a digit in its place, a ring for a misplaced one, and a dot for neither.

    They stand two by two, as on the screen, unless the matrix is too flat for that.
    """
    across = 2 if _diameter(leds, 2) > 1 else PLACES
    size = _diameter(leds, across)
    for n in range(min(PLACES, int(shown))):
        row, column = divmod(n, across)
        left = _start(leds.width, across, size, column)
        top = _start(leds.height, PLACES // across, size, row)
        if n < answer.right:
            pixels, color = _disc(size, size), leds.palette.good
        elif n < sum(answer):
            pixels, color = _disc(size, max(1, size // 5)), theme.WHITE
        else:
            pixels, color = [(size // 2, size // 2)], theme.MUTED
        for x, y in pixels:
            leds.set(left + x, top + y, color)


def _diameter(leds: Leds, across: int) -> int:
    """Returns the size of a mark. It is odd, so that a mark has a middle."""
    room = min(leds.width // across, leds.height // (PLACES // across))
    return max(1, room - 1 + room % 2)


def _start(length: int, marks: int, size: int, index: int) -> int:
    pitch = size + (marks * (size + 1) - 1 <= length)
    return (length - (marks - 1) * pitch - size) // 2 + index * pitch


@cache
def _disc(size: int, thickness: int) -> list[tuple[int, int]]:
    outer, middle = size / 2, complex(size // 2, size // 2)
    square = [(x, y) for x in range(size) for y in range(size)]
    return [spot for spot in square if outer - thickness < abs(complex(*spot) - middle) <= outer]


@cache
def _font_height(width: int, height: int) -> int | None:
    for rows in (16, 8, 6):
        if rows <= height and all(len(led_font.columns(digit, rows)) <= width for digit in DIGITS + HIDDEN):
            return rows
    return None


@dataclass(frozen=True)
class Finished:
    """A finished classic game in a small frame, for the result and the certificate."""

    code: int | None
    turns: History
    figure: Art

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        canvas.panel(box, theme.CARD_DIM, 28)
        head = box.strip(12, box.h * 0.22, 12)
        canvas.panel(head, theme.CARD_LIT, 20)
        hop = round(4 * wave(now, 1.2))
        canvas.sprite(self.figure, Box.around(head.x + head.w * 0.8, head.cy + 2 - hop, round(head.h * 0.86)))
        _draw_pegs(canvas, head, str(self.code or HIDDEN * PLACES), min(head.h * 0.74, head.w / 7))
        columns = 1 if len(self.turns) <= MOST_GUESSES else 2
        w, h = (head.w + 8) / columns, (box.bottom - head.bottom - 14) / MOST_GUESSES
        for n in range(columns * MOST_GUESSES):
            column, line = divmod(n, MOST_GUESSES)
            row = Box(head.x + column * w, head.bottom + 8 + line * h, w - 8, h - 6)
            canvas.panel(row, theme.CARD, 16)
            if n < len(self.turns):
                self._draw_turn(canvas, row, self.turns[n])

    def draw_leds(self, leds: Leds, now: float) -> None:
        if self.code and now % 4 >= 2:
            show_code(leds, str(self.code))
        else:
            show_padlock(leds, opened=(self.code, CRACKED) in self.turns)

    def _draw_turn(self, canvas: Canvas, row: Box, turn: Turn) -> None:
        _draw_pegs(canvas, row, str(turn.guess), min(row.h * 0.84, row.w * 0.14))
        draw_marks(canvas, turn.answer, Box.around(row.x + row.w * 0.8, row.cy, row.w * 0.23, row.h - 4))
        if self.code and turn.answer != answer_for(self.code, turn.guess):
            canvas.panel(row, canvas.palette.bad, 16, border=3)
            canvas.sprite(icons.cross(canvas.palette.bad), Box.around(row.right - 24, row.cy, 26))


def _draw_pegs(canvas: Canvas, row: Box, digits: str, size: float) -> None:
    for place, digit in enumerate(digits):
        draw_peg(canvas, digit, row.x + row.w * (0.11 + 0.155 * place), row.cy, round(size))
