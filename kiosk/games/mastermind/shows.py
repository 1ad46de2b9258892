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
            pictures.show_code(leds, str(self.code))
        else:
            pictures.show_padlock(leds, opened=(self.code, CRACKED) in self.turns)

    def _draw_turn(self, canvas: Canvas, row: Box, turn: Turn) -> None:
        _draw_pegs(canvas, row, str(turn.guess), min(row.h * 0.84, row.w * 0.14))
        draw_marks(canvas, turn.answer, Box.around(row.x + row.w * 0.8, row.cy, row.w * 0.23, row.h - 4))
        if self.code and turn.answer != answer_for(self.code, turn.guess):
            canvas.panel(row, canvas.palette.bad, 16, border=3)
            canvas.sprite(icons.cross(canvas.palette.bad), Box.around(row.right - 24, row.cy, 26))


def _draw_pegs(canvas: Canvas, row: Box, digits: str, size: float) -> None:
    for place, digit in enumerate(digits):
        draw_peg(canvas, digit, row.x + row.w * (0.11 + 0.155 * place), row.cy, round(size))
