"""Codes and their answers on the screen."""

from hardware.events import Color
from kiosk.games.mastermind import figures
from kiosk.games.mastermind.rules import PLACES, Answer, Turn
from kiosk.ui import icons
from kiosk.ui.art import Art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.keybar import draw_button
from kiosk.ui.theme import CARD, CARD_DIM, MUTED, NIGHT, TEXT

HIDDEN = "?"
"""In place of a digit that is there but not shown."""

SHEET = Box(48, 108, 880, 456)
PEG = 62

_GAP = 8
_FULL_ROW = 92
_TWO_LINES = 60
_FIRST_PEG, _PEG_PITCH, _MARKS, _WORDS = 82, 72, 388, 450


def row_boxes(answered: int) -> list[Box]:
    """The answered rows, which close up as they get more; then the row in play, and what room is left."""
    full = _FULL_ROW + _GAP
    pitch = min(full + 16, (SHEET.h - _FULL_ROW) // max(1, answered))
    gap = _GAP + 8 if pitch > full else _GAP if pitch > _TWO_LINES else 4
    boxes = [SHEET.strip(row * pitch, pitch - gap) for row in range(answered)]
    top = answered * pitch
    return [*boxes, SHEET.strip(top, _FULL_ROW), SHEET.strip(top + full + 8, SHEET.h - top - full - 8)]


def peg_centre(row: Box, place: int) -> tuple[float, float]:
    return row.x + _FIRST_PEG + place * _PEG_PITCH, row.cy


def beside_pegs(row: Box) -> Box:
    return Box(row.x + _MARKS - 40, row.y + 4, row.w - _MARKS + 24, row.h - 8)


def draw_peg(canvas: Canvas, digit: str, cx: float, cy: float, size: float) -> None:
    """A digit looks like the button that enters it. Without one, the hole is drawn."""
    if not digit:
        canvas.dot(cx, cy, size / 2, NIGHT)
    elif digit == HIDDEN:
        canvas.sprite(icons.QUESTION, Box.around(cx, cy, size))
    else:
        draw_button(canvas, int(digit), cx, cy, size)


def draw_marks(canvas: Canvas, answer: Answer, box: Box, shown: float = PLACES) -> None:
    """Two by two where there is room, so that nobody takes a mark to belong to one place."""
    signs = [icons.tick(canvas.palette.good)] * answer.right + [figures.MISPLACED] * answer.misplaced
    across = 2 if box.h > box.w / 2 else PLACES
    pitch = min(box.w / across, box.h * across / PLACES)
    for n in range(PLACES):
        row, column = divmod(n, across)
        cx, cy = (
            box.cx + (column - (across - 1) / 2) * pitch,
            box.cy + (row - (PLACES / across - 1) / 2) * pitch,
        )
        sign = signs[n] if n < len(signs) else figures.NOTHING
        canvas.sprite(sign, Box.around(cx, cy, round(pitch * 0.9)), shown - n)


def draw_guess(canvas: Canvas, box: Box, number: int, digits: str, outline: Color | None = None) -> None:
    radius = min(24, box.h / 2)
    canvas.panel(box, CARD, radius)
    if outline:
        canvas.panel(box, outline, radius, border=4)
    if number:
        canvas.text(str(number), Box.around(box.x + 28, box.cy, 36, 30), 24, MUTED)
    for place in range(PLACES):
        draw_peg(
            canvas,
            digits[place : place + 1],
            *peg_centre(box, place),
            min(PEG, box.h - (12 if box.h >= _TWO_LINES else 0)),
        )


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


def draw_turn(canvas: Canvas, box: Box, number: int, turn: Turn, shown: float = PLACES) -> None:
    draw_guess(canvas, box, number, str(turn.guess))
    draw_answer(canvas, box, turn.answer, shown)


def draw_legend(canvas: Canvas, room: Box) -> None:
    """What the marks mean, at the bottom of the room, for as long as there is any."""
    if room.h < _FULL_ROW:
        return
    box = room.strip(room.h - _FULL_ROW, _FULL_ROW)
    canvas.panel(box, CARD_DIM, 24)
    signs: dict[str, Art] = {"right": icons.tick(canvas.palette.good), "misplaced": figures.MISPLACED}
    for n, (meaning, sign) in enumerate(signs.items()):
        left = box.x + 90 + n * 400
        canvas.sprite(sign, Box(left, box.cy - 23, 46, 46))
        words = canvas.t(f"mastermind.screen.legend_{meaning}")
        canvas.text(
            words, Box(left + 62, box.y + 8, 300, box.h - 16), 26, MUTED, "left", heavy=False, lines=2
        )


def draw_coming(canvas: Canvas, room: Box, number: int) -> None:
    """Empty rows for the next tries, above the legend."""
    pitch = _FULL_ROW + 2 * _GAP
    for n in range(int(room.h - _FULL_ROW) // pitch):
        box = room.strip(n * (pitch + _GAP), _FULL_ROW + _GAP)
        canvas.panel(box, CARD_DIM, 24)
        canvas.text(str(number + n), Box.around(box.x + 28, box.cy, 36, 30), 24, MUTED)
        for place in range(PLACES):
            draw_peg(canvas, "", *peg_centre(box, place), 24)


def _marks_box(row: Box) -> Box:
    return Box.around(row.x + _MARKS, row.cy, 100, min(72, row.h - 10))


def _draw_words(canvas: Canvas, box: Box, answer: Answer) -> None:
    right = canvas.t("mastermind.screen.right", count=answer.right)
    misplaced = canvas.t("mastermind.screen.misplaced", count=answer.misplaced)
    if box.h < _TWO_LINES:
        canvas.text(f"{right}; {misplaced}", box, 21, align="left", heavy=False)
        return
    size = 28 if box.h > 80 else 23
    line = size * 1.25
    canvas.text(right, box.strip(box.h / 2 - line, line), size, canvas.palette.good, "left")
    canvas.text(misplaced, box.strip(box.h / 2, line), size, TEXT, "left", heavy=False)
