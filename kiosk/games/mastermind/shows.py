"""A finished classic game in a small frame, for the result and the certificate."""

from dataclasses import dataclass

from kiosk.api import Art, Box, Canvas, Leds, icons, theme, wave
from kiosk.games.mastermind import pictures
from kiosk.games.mastermind.pictures import HIDDEN, draw_marks, draw_peg
from kiosk.games.mastermind.rules import CRACKED, PLACES, History, Turn, answer_for
from kiosk.games.mastermind.strategies import MOST_GUESSES


@dataclass(frozen=True)
class Finished:
    code: int | None
    turns: History
    figure: Art

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        rows = _draw_frame(canvas, box, str(self.code or HIDDEN * PLACES), self.figure, now)
        slots = _draw_slots(canvas, rows, 1 if len(self.turns) <= MOST_GUESSES else 2)
        for row, turn in zip(slots, self.turns, strict=False):
            _draw_row(canvas, row, turn)
            if self.code and turn.answer != answer_for(self.code, turn.guess):
                canvas.panel(row, canvas.palette.bad, 16, border=3)
                canvas.sprite(icons.cross(canvas.palette.bad), Box.around(row.right - 24, row.cy, 26))

    def draw_leds(self, leds: Leds, now: float) -> None:
        if self.code and now % 4 >= 2:
            pictures.show_code(leds, str(self.code))
        else:
            pictures.show_padlock(leds, opened=(self.code, CRACKED) in self.turns)


def _draw_frame(canvas: Canvas, box: Box, code: str, figure: Art, now: float) -> Box:
    """The code and its keeper on top. Returns the room for the rows."""
    canvas.panel(box, theme.CARD_DIM, 28)
    head = box.strip(12, box.h * 0.22, 12)
    canvas.panel(head, theme.CARD_LIT, 20)
    size = round(min(head.h * 0.74, head.w / 7))
    hop = round(4 * wave(now, 1.2))
    canvas.sprite(figure, Box.around(head.x + head.w * 0.8, head.cy + 2 - hop, round(head.h * 0.86)))
    for place, digit in enumerate(code):
        draw_peg(canvas, digit, _peg_x(head, place), head.cy, size)
    return Box(head.x, head.bottom + 8, head.w, box.bottom - head.bottom - 14)


def _draw_slots(canvas: Canvas, room: Box, columns: int) -> list[Box]:
    w, h = (room.w + 8) / columns, room.h / MOST_GUESSES
    cells = (divmod(n, MOST_GUESSES) for n in range(columns * MOST_GUESSES))
    slots = [Box(room.x + column * w, room.y + row * h, w - 8, h - 6) for column, row in cells]
    for slot in slots:
        canvas.panel(slot, theme.CARD, 16)
    return slots


def _draw_row(canvas: Canvas, row: Box, turn: Turn) -> None:
    size = round(min(row.h * 0.84, row.w * 0.14))
    for place, digit in enumerate(str(turn.guess)):
        draw_peg(canvas, digit, _peg_x(row, place), row.cy, size)
    draw_marks(canvas, turn.answer, Box.around(row.x + row.w * 0.8, row.cy, row.w * 0.23, row.h - 4))


def _peg_x(row: Box, place: int) -> float:
    return row.x + row.w * (0.11 + 0.155 * place)
