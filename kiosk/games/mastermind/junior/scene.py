"""A child cracks the padlock's code, with nothing to read and nothing to confirm."""

from functools import partial
from typing import Any

from kiosk.api import Box, Canvas, Ending, Key, Keys, Leds, Match, theme, wave, widgets
from kiosk.games.mastermind import pictures, shows
from kiosk.games.mastermind.junior.rules import PEGS, PLACES, TRIES, JuniorHunt
from kiosk.games.mastermind.rounds import FAILED
from kiosk.games.mastermind.scene import MastermindScene, words

_FEAT = 3  # As few tries as this deserve the great cheer.
_CARDS = [Box(48 + 299 * (n % 4), 226 + 174 * (n // 4), 287, 164) for n in range(TRIES)]
_CODE = [Box.around(640 + 146 * place, 122, 132) for place in range(PLACES)]


class JuniorScene(MastermindScene[JuniorHunt]):
    def __init__(self, match: Match) -> None:
        moves = match.play.moves or "".join(match.ctx.rng.choices(PEGS, k=PLACES))
        super().__init__(match, JuniorHunt.from_moves(moves))
        match.save(moves)

    def keys(self) -> Keys:
        if self.state.score is not None:
            return {}
        palette = self.ctx.palette
        keys = {int(d): Key(f"digit{d}", "", partial(self._set, d), shows.peg(palette, d)) for d in PEGS}
        return keys | self.delete_key()

    def game_state(self) -> dict[str, Any]:
        hunt = self.state
        return {
            "mode": self.match.mode.id,
            "guesses": list(hunt.guesses),
            "answers": [[row.count("right"), row.count("elsewhere")] for _, row in hunt.history],
            "marks": [list(row) for _, row in hunt.history],
            "code": None if hunt.score is None else hunt.code,
        }

    def draw(self, canvas: Canvas) -> None:
        hunt, tries = self.state, len(self.state.guesses)
        self._draw_padlock(canvas)
        for n, card in enumerate(_CARDS):
            if n < tries:
                shown = PLACES * self.answer_shown if n == tries - 1 else PLACES
                shows.draw_try(canvas, card, *hunt.history[n], shown)
            elif n == tries and hunt.score is None:
                self._draw_draft(canvas, card)
            else:
                canvas.panel(card, theme.CARD_DIM, 22)
        if hunt.cracked:
            canvas.panel(_CARDS[tries - 1], theme.GOLD, 22, border=5)
        elif hunt.score is None:
            widgets.pause_hint(canvas)

    def echoes_presses(self) -> bool:
        return False  # A held button shows as its peg.

    def draw_leds(self, leds: Leds) -> None:
        hunt = self.state
        if pegs := hunt.draft + self._held_peg:
            shows.light_pegs(leds, pegs)
        elif hunt.guesses and not hunt.cracked:
            shows.light_marks(leds, hunt.history[-1][1])
        else:
            pictures.show_padlock(leds, opened=hunt.cracked)

    @property
    def _held_peg(self) -> str:
        held = str(self.ctx.presses.held)
        return held if held in PEGS and self.state.score is None else ""

    def ending(self, tries: int) -> Ending:
        """Nobody loses: a child is praised for the pegs that she has found, and told of all her codes."""
        hunt, match, show = self.state, self.match, shows.FinishedJunior(self.state)
        results = self.ctx.records.results_of(match.players[0] or "")
        codes = sum(one.play.mode == match.mode.id and one.scores != (FAILED,) for one in results)
        note = words("collected", count=codes) if codes else ""
        if hunt.cracked:
            return self.cracked_ending(show, tries, note, feat=tries <= _FEAT)
        found = PLACES - hunt.found.count("")
        # Each peg may have been right in another row, and "3 of 3" would read like a win.
        pegs = words("pegs_found", count=found, of=PLACES) if 0 < found < PLACES else ""
        return Ending(show, words("good_try"), pegs, note=note, sound="draw")

    def _draw_padlock(self, canvas: Canvas) -> None:
        seen = self.state if self.answer_shown == 1 else self.before
        name, animal = self.match.name(0), self.match.animal(0)
        widgets.name_tag(canvas, name, Box(48, 62, 310, 120), 44, align="left", lines=2, animal=animal)
        hop = round(14 * wave(self.answer_shown, 1))
        canvas.sprite(pictures.padlock(shows.mood_of(seen)), Box.around(462, 124 - hop, 176))
        shows.draw_code(canvas, _CODE, seen.found if seen.score is None else seen.code)

    def _draw_draft(self, canvas: Canvas, card: Box) -> None:
        """A peg that has been found waits faintly in its hole, so that nobody has to remember it."""
        pegs, good = self.state.draft + self._held_peg, canvas.palette.good
        shows.draw_try(canvas, card, pegs)
        canvas.panel(card, good, 22, border=5)
        for place, digit in enumerate(self.state.found):
            if digit and place >= len(pegs):
                canvas.sprite(shows.peg(canvas.palette, digit), shows.peg_box(card, place), 0.35)
        hole = shows.peg_box(card, len(self.state.draft))
        canvas.dot(hole.cx, hole.cy, hole.w / 2 + 2, good, border=3 + round(3 * wave(self.now, 1.6)))

    def _set(self, digit: str) -> None:
        hunt = self.state.with_peg(digit)
        if hunt.draft:
            self.move(hunt, "peg", int(digit) - 1)
        else:
            found_more = hunt.found != self.state.found
            self.move(hunt, "great" if hunt.cracked else "good" if found_more else "reveal")
