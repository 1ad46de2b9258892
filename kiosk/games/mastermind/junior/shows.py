"""The junior game in a small frame: playing itself for passers-by, and finished."""

from dataclasses import dataclass
from random import Random

from kiosk.framework.game import DEMO_SECONDS
from kiosk.games.mastermind import figures, lights
from kiosk.games.mastermind.junior import pictures
from kiosk.games.mastermind.junior.rules import PEGS, PLACES, JuniorHunt, marks_for
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, progress, wave
from kiosk.ui.keybar import draw_button
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD_DIM, CARD_LIT

# The first try earns one mark of each kind, and each further try finds one more peg.
_LESSON = "132 124 112 132"
_PEG_SECONDS = 0.5
_MARKS_AT, _MARKS_SECONDS = 1.9, 1.0
_FINALE_SECONDS = 2.4


class Demo:
    """Shows one large try at a time, under the code that it uncovers."""

    def __init__(self, rng: Random) -> None:
        # Renaming the pegs changes no answer, and lets every demo look different.
        renamed = str.maketrans(PEGS, "".join(rng.sample(PEGS, len(PEGS))))
        self._hunt = JuniorHunt.from_moves(_LESSON.translate(renamed))
        self._pace = (DEMO_SECONDS - _FINALE_SECONDS) / len(self._hunt.guesses)

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        code, guesses = self._hunt.code, self._hunt.guesses
        turn, pegs, shown = self._stage(now)
        seen = JuniorHunt(code, guesses[: turn + (shown >= PLACES)])
        canvas.panel(box, CARD_DIM, 28)
        card = Box.around(box.x + box.w * 0.64, box.y + box.h * 0.68, box.w * 0.66, box.h * 0.52)
        pictures.draw_try(canvas, card, pegs, marks_for(code, guesses[turn]), shown)
        above = [pictures.peg_box(card, place).moved(0, -box.h * 0.38) for place in range(PLACES)]
        pictures.draw_code(canvas, above, seen.found)
        hop = round(14 * wave(now, 0.8)) if seen.cracked else 0
        lock = Box.around(box.x + box.w * 0.16, above[0].cy - hop, round(min(box.w * 0.28, box.h * 0.36)))
        canvas.sprite(figures.padlock(mood_of(seen)), lock)
        if pegs and not shown:  # The button that has just set a peg.
            draw_button(canvas, int(pegs[-1]), lock.cx, card.cy, round(lock.w * 0.6))

    def draw_leds(self, leds: Leds, now: float) -> None:
        _, pegs, shown = self._stage(now)
        if now % DEMO_SECONDS >= DEMO_SECONDS - _FINALE_SECONDS:
            lights.show_padlock(leds, opened=True)
        elif shown >= PLACES:
            pictures.light_marks(leds, marks_for(self._hunt.code, pegs))
        else:
            pictures.light_pegs(leds, pegs)

    def _stage(self, now: float) -> tuple[int, str, float]:
        """Which try it is, the pegs that are set, and how many marks are shown."""
        now %= DEMO_SECONDS
        turn = min(int(now / self._pace), len(self._hunt.guesses) - 1)
        since = now - turn * self._pace
        pegs = self._hunt.guesses[turn][: int(since / _PEG_SECONDS)]
        return turn, pegs, PLACES * progress(since, _MARKS_AT, _MARKS_SECONDS)


@dataclass(frozen=True)
class FinishedJunior:
    hunt: JuniorHunt

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        hunt = self.hunt
        canvas.panel(box, CARD_DIM, 28)
        head = box.strip(12, box.h * 0.26, 12)
        canvas.panel(head, CARD_LIT, 20)
        size = round(min(head.h * 0.8, head.w / 5))
        *places, lock = (Box.around(head.x + head.w * (0.14 + 0.24 * n), head.cy, size) for n in range(4))
        pictures.draw_code(canvas, places, hunt.found if hunt.score is None else hunt.code)
        canvas.sprite(figures.padlock(mood_of(hunt)), lock.moved(0, -round(4 * wave(now, 1.2))))
        across = 2 if len(hunt.guesses) <= 4 else 3
        room = Box(head.x, head.bottom + 8, head.w + 8, box.bottom - head.bottom - 12)
        w, h = room.w / across, room.h / across
        for n, guess in enumerate(hunt.guesses):
            row, column = divmod(n, across)
            card = Box(room.x + column * w, room.y + row * h, w - 8, h - 8)
            pictures.draw_try(canvas, card, guess, marks_for(hunt.code, guess))

    def draw_leds(self, leds: Leds, now: float) -> None:
        lights.show_padlock(leds, opened=self.hunt.cracked)


def mood_of(hunt: JuniorHunt) -> figures.Mood:
    """The padlock gets worried as its pegs are found, and never gloats over a small child."""
    if hunt.cracked:
        return "happy"
    return "worried" if hunt.score is None and hunt.found.count("") <= 1 else "calm"
