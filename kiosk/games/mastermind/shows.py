"""A game in a small frame: playing itself for passers-by, and finished for the result and the certificate."""

import math
from dataclasses import dataclass
from random import Random

from kiosk.framework.game import DEMO_SECONDS
from kiosk.games.mastermind import figures, lights
from kiosk.games.mastermind.rows import HIDDEN, draw_marks, draw_peg
from kiosk.games.mastermind.rules import CODES, CRACKED, DIGITS, PLACES, History, Turn, answer_for
from kiosk.games.mastermind.strategies import MOST_GUESSES, optimal, play_out
from kiosk.ui import icons
from kiosk.ui.art import Art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, progress, wave
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD, CARD_DIM, CARD_LIT

_PEG_SECONDS = 0.35
_MARKS_AT, _MARKS_SECONDS = 1.6, 0.5
_FINALE_SECONDS = 3.5


class Demo:
    def __init__(self, rng: Random) -> None:
        turns: History = ()
        while len(turns) < MOST_GUESSES - 1:  # A lucky hit would show nothing of the game.
            turns = play_out(optimal, rng.choice(CODES))
        # Renaming the digits changes no answer, and lets every demo open differently.
        renamed = str.maketrans(DIGITS, "".join(rng.sample(DIGITS, len(DIGITS))))
        self._turns = [Turn(int(str(guess).translate(renamed)), answer) for guess, answer in turns]
        self._pace = (DEMO_SECONDS - _FINALE_SECONDS) / len(self._turns)

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        now %= DEMO_SECONDS
        over = now >= self._pace * len(self._turns)
        code = str(self._turns[-1].guess) if over else HIDDEN * PLACES
        mood = "happy" if over else self._mood(now)
        rows = _draw_frame(canvas, box, code, figures.padlock(mood), now if over else 0)
        for n, (row, turn) in enumerate(zip(_draw_slots(canvas, rows, 1), self._turns, strict=False)):
            if now >= n * self._pace:
                _draw_row(canvas, row, turn, *_stage(now - n * self._pace))

    def draw_leds(self, leds: Leds, now: float) -> None:
        turn, since = divmod(now % DEMO_SECONDS, self._pace)
        if turn >= len(self._turns):
            lights.show_padlock(leds, opened=True)
            return
        guess, answer = self._turns[int(turn)]
        pegs, marks = _stage(since)
        if marks >= 1:
            lights.show_answer(leds, answer, marks)
        else:
            lights.show_code(leds, str(guess)[:pegs])

    def _mood(self, now: float) -> figures.Mood:
        """The lock is smug at first, and worried when the answers come close."""
        answered = math.floor((now - _MARKS_AT) / self._pace)
        if answered < 0:
            return "calm"
        found = sum(self._turns[answered].answer)
        return "worried" if found >= PLACES - 1 else "smug" if found <= 1 else "calm"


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
            lights.show_code(leds, str(self.code))
        else:
            lights.show_padlock(leds, opened=(self.code, CRACKED) in self.turns)


def _stage(since: float) -> tuple[int, float]:
    """How many pegs and how many marks a row of the demo shows."""
    return int(since / _PEG_SECONDS), PLACES * progress(since, _MARKS_AT, _MARKS_SECONDS)


def _draw_frame(canvas: Canvas, box: Box, code: str, figure: Art, now: float) -> Box:
    """The code and its keeper on top. Returns the room for the rows."""
    canvas.panel(box, CARD_DIM, 28)
    head = box.strip(12, box.h * 0.22, 12)
    canvas.panel(head, CARD_LIT, 20)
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
        canvas.panel(slot, CARD, 16)
    return slots


def _draw_row(canvas: Canvas, row: Box, turn: Turn, pegs: int = PLACES, marks: float = PLACES) -> None:
    size = round(min(row.h * 0.84, row.w * 0.14))
    for place, digit in enumerate(str(turn.guess)):
        draw_peg(canvas, digit if place < pegs else "", _peg_x(row, place), row.cy, size)
    draw_marks(canvas, turn.answer, Box.around(row.x + row.w * 0.8, row.cy, row.w * 0.23, row.h - 6), marks)


def _peg_x(row: Box, place: int) -> float:
    return row.x + row.w * (0.11 + 0.155 * place)
