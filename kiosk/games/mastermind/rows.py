"""Codes and their answers on the screen."""

import math
from collections.abc import Sequence
from itertools import product

from hardware.events import Color
from kiosk.games.mastermind import figures
from kiosk.games.mastermind.rules import PLACES, Answer, History, Turn
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas, remembered
from kiosk.ui.geometry import Box
from kiosk.ui.keybar import draw_button
from kiosk.ui.theme import CARD, CARD_DIM, MUTED, NIGHT, TEXT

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
        canvas.dot(cx, cy, size / 2, NIGHT)
    elif digit == HIDDEN:
        canvas.sprite(icons.QUESTION, Box.around(cx, cy, size))
    else:
        draw_button(canvas, int(digit), cx, cy, size)


def draw_marks(canvas: Canvas, answer: Answer, box: Box, shown: float = PLACES) -> None:
    """A cluster of two by two on a plate, so that nobody takes a mark to belong to one place."""
    signs = [icons.tick(canvas.palette.good)] * answer.right + [figures.MISPLACED] * answer.misplaced
    side = min(box.w, box.h)
    canvas.panel(Box.around(box.cx, box.cy, side), NIGHT, side * 0.27)
    for n, sign in enumerate(signs + [figures.NOTHING] * (PLACES - len(signs))):
        row, column = divmod(n, 2)
        cx, cy = box.cx + (column - 0.5) * side * 0.47, box.cy + (row - 0.5) * side * 0.47
        canvas.sprite(sign, Box.around(cx, cy, round(side * 0.44)), shown - n)


def draw_guess(canvas: Canvas, box: Box, number: int, digits: str, outline: Color | None = None) -> None:
    radius = min(24, box.h / 2)
    canvas.panel(box, CARD, radius)
    if outline:
        canvas.panel(box, outline, radius, border=4)
    if number:
        canvas.text(str(number), Box.around(box.x + 20, box.cy, 28, 30), 22, MUTED)
    for place in range(PLACES):
        draw_peg(canvas, digits[place : place + 1], *peg_centre(box, place), peg_size(box))


def draw_answer(canvas: Canvas, row: Box, answer: Answer, shown: float = PLACES) -> None:
    """The words follow once all marks are shown."""
    draw_marks(canvas, answer, _marks_box(row), shown)
    if shown >= PLACES:
        _draw_words(canvas, Box(row.x + _WORDS, row.y, row.w - _WORDS - 14, row.h), answer)


def draw_correction(canvas: Canvas, row: Box, said: Answer, true: Answer) -> None:
    """What was said, an arrow, and what is true."""
    draw_marks(canvas, said, _marks_box(row))
    canvas.sprite(icons.NEXT, Box.around(row.x + _MARKS + 58, row.cy, 30))
    draw_marks(canvas, true, _marks_box(row).moved(116, 0))
    _draw_words(canvas, Box(row.x + _WORDS + 104, row.y, row.w - _WORDS - 120, row.h), true)


@remembered
def draw_turn(
    canvas: Canvas, box: Box, number: int, turn: Turn, shown: float = PLACES, *, words: bool = True
) -> None:
    draw_guess(canvas, box, number, str(turn.guess))
    if words:
        draw_answer(canvas, box, turn.answer, shown)
    else:
        draw_marks(canvas, turn.answer, _marks_box(box), shown)


def draw_turns(canvas: Canvas, boxes: Sequence[Box], turns: History, shown: float = PLACES) -> None:
    """Only the latest keeps its sentence, and only its marks may still be appearing."""
    for number, (box, turn) in enumerate(zip(boxes, turns, strict=True), start=1):
        latest = number == len(turns)
        draw_turn(canvas, box, number, turn, shown if latest else PLACES, words=latest)


def draw_objection(canvas: Canvas, row: Box) -> None:
    """Points out an answered row that the row in play does not fit."""
    canvas.panel(row.inset(-3), canvas.palette.bad, 26, border=6)


@remembered
def draw_legend(canvas: Canvas, room: Box) -> None:
    """What the marks mean, at the bottom of the room, for as long as there is any.

    Each mark follows a small picture of a guess's peg under the same peg of the code, or beside it.
    """
    if room.h < _ROW:
        return
    box = room.strip(room.h - _ROW, _ROW)
    canvas.panel(box, CARD_DIM, 24)
    signs = {"right": icons.tick(canvas.palette.good), "misplaced": figures.MISPLACED}
    for n, (meaning, sign) in enumerate(signs.items()):
        left = box.x + 14 + n * box.w / 2
        canvas.sprite(figures.padlock("calm"), Box(left, box.cy - 38, 34, 34))
        for place, line in product(range(2), range(2)):
            spot = Box.around(left + 56 + 36 * place, box.cy - 19 + 38 * line, 33)
            canvas.sprite(icons.ball(canvas.palette.button(5) if place == n * line else NIGHT), spot)
        canvas.sprite(sign, Box.around(left + 146, box.cy, 46))
        words = canvas.t(f"mastermind.screen.legend_{meaning}")
        canvas.text(
            words, Box(left + 180, box.y + 8, 236, box.h - 16), 23, MUTED, "left", heavy=False, lines=2
        )


@remembered
def draw_coming(canvas: Canvas, room: Box, number: int) -> None:
    """Empty rows for the next tries, above the legend."""
    for n in range(int((room.h - _ROW) // (_ROW + _GAP))):
        box = room.strip(n * (_ROW + _GAP), _ROW)
        canvas.panel(box, CARD_DIM, 24)
        canvas.text(str(number + n), Box.around(box.x + 20, box.cy, 28, 30), 22, MUTED)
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
    canvas.text(misplaced, box.strip(box.h / 2, line), size, TEXT, "left", heavy=False)
