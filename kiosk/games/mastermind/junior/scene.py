"""A child cracks the padlock's code, with nothing to read and nothing to confirm."""

import math
from functools import partial
from typing import Any

from kiosk.api import (
    BACK,
    Box,
    Canvas,
    Ending,
    Key,
    Keys,
    Leds,
    Match,
    Scene,
    icons,
    progress,
    theme,
    wave,
    widgets,
)
from kiosk.games.mastermind import pictures
from kiosk.games.mastermind.junior import shows
from kiosk.games.mastermind.junior.rules import PEGS, PLACES, TRIES, JuniorHunt, marks_for, random_code
from kiosk.games.mastermind.junior.shows import FinishedJunior, mood_of
from kiosk.games.mastermind.rounds import FAILED
from kiosk.games.mastermind.scene import ANSWER_SECONDS, CURTAIN_SECONDS, cracked_ending, words

_FEAT = 3  # As few tries as this deserve the great cheer.
_CARDS = [Box(48 + 299 * (n % 4), 226 + 174 * (n // 4), 287, 164) for n in range(TRIES)]
_CODE = [Box.around(640 + 146 * place, 122, 132) for place in range(PLACES)]


class JuniorScene(Scene):
    name = "mastermind"
    match: Match

    def __init__(self, match: Match) -> None:
        super().__init__(match.ctx)
        self.match = match
        self._hunt = JuniorHunt.from_moves(match.play.moves or random_code(self.ctx.rng))
        self._answered_at = -math.inf
        match.save(self._hunt.moves)

    def keys(self) -> Keys:
        if self._hunt.score is not None:
            return {}
        palette = self.ctx.palette
        keys = {int(d): Key(f"digit{d}", "", partial(self._set, d), shows.peg(palette, d)) for d in PEGS}
        if self._hunt.draft:
            keys[BACK] = Key("delete", self.ctx.t("mastermind.screen.delete"), self._delete, icons.BACK)
        return keys

    def keyboard(self, name: str) -> None:
        if name == "backspace" and self._hunt.draft:
            self._delete()

    def game_state(self) -> dict[str, Any]:
        hunt = self._hunt
        marks = [marks_for(hunt.code, guess) for guess in hunt.guesses]
        return {
            "mode": self.match.mode.id,
            "guesses": list(hunt.guesses),
            "answers": [[row.count("right"), row.count("elsewhere")] for row in marks],
            "marks": [list(row) for row in marks],
            "code": None if hunt.score is None else hunt.code,
        }

    def update(self) -> None:
        hunt, match = self._hunt, self.match
        if hunt.score is not None and self.now - self._answered_at >= CURTAIN_SECONDS and not match.ending:
            match.show(self._ending())

    def draw(self, canvas: Canvas) -> None:
        hunt, tries = self._hunt, len(self._hunt.guesses)
        self._draw_padlock(canvas)
        for n, card in enumerate(_CARDS):
            if n < tries:
                shown = self._marks_shown if n == tries - 1 else PLACES
                shows.draw_try(canvas, card, hunt.guesses[n], marks_for(hunt.code, hunt.guesses[n]), shown)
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
        hunt = self._hunt
        if pegs := hunt.draft + self._held_peg:
            shows.light_pegs(leds, pegs)
        elif hunt.guesses and not hunt.cracked:
            shows.light_marks(leds, marks_for(hunt.code, hunt.guesses[-1]))
        else:
            pictures.show_padlock(leds, opened=hunt.cracked)

    @property
    def _marks_shown(self) -> float:
        return PLACES * progress(self.now, self._answered_at, ANSWER_SECONDS)

    @property
    def _held_peg(self) -> str:
        held = str(self.ctx.presses.held)
        return held if held in PEGS and self._hunt.score is None else ""

    def _ending(self) -> Ending:
        """Nobody loses: a child is praised for the pegs that she has found, and told of all her codes."""
        hunt, match, show = self._hunt, self.match, FinishedJunior(self._hunt)
        results = self.ctx.records.results_of(match.players[0] or "")
        codes = sum(one.play.mode == match.mode.id and one.scores != (FAILED,) for one in results)
        note = words("collected", count=codes) if codes else ""
        if hunt.cracked:
            return cracked_ending(match, show, len(hunt.guesses), note, feat=len(hunt.guesses) <= _FEAT)
        found = PLACES - hunt.found.count("")
        pegs = words("pegs_found", count=found, of=PLACES) if found else ""
        return Ending(show, words("good_try"), pegs, note=note, sound="draw")

    def _draw_padlock(self, canvas: Canvas) -> None:
        hunt = self._hunt
        seen = hunt if self._marks_shown >= PLACES else JuniorHunt(hunt.code, hunt.guesses[:-1])
        name, animal = self.match.name(0), self.match.animal(0)
        widgets.name_tag(canvas, name, Box(48, 62, 310, 120), 44, align="left", lines=2, animal=animal)
        hop = round(14 * wave(self._marks_shown, PLACES))
        canvas.sprite(pictures.padlock(mood_of(seen)), Box.around(462, 124 - hop, 176))
        shows.draw_code(canvas, _CODE, seen.found if seen.score is None else seen.code)

    def _draw_draft(self, canvas: Canvas, card: Box) -> None:
        """A peg that has been found waits faintly in its hole, so that nobody has to remember it."""
        pegs, good = self._hunt.draft + self._held_peg, canvas.palette.good
        shows.draw_try(canvas, card, pegs)
        canvas.panel(card, good, 22, border=5)
        for place, digit in enumerate(self._hunt.found):
            if digit and place >= len(pegs):
                canvas.sprite(shows.peg(canvas.palette, digit), shows.peg_box(card, place), 0.35)
        hole = shows.peg_box(card, len(self._hunt.draft))
        canvas.dot(hole.cx, hole.cy, hole.w / 2 + 2, good, border=3 + round(3 * wave(self.now, 1.6)))

    def _set(self, digit: str) -> None:
        before, hunt = self._hunt, self._hunt.with_peg(digit)
        self._move(hunt)
        if hunt.draft:
            self.ctx.sound("peg", int(digit) - 1)
        else:
            self._answered_at = self.now
            self.ctx.sound("great" if hunt.cracked else "good" if hunt.found != before.found else "reveal")

    def _delete(self) -> None:
        self._move(self._hunt.without_last_peg())
        self.ctx.sound("tap")

    def _move(self, hunt: JuniorHunt) -> None:
        self._hunt = hunt
        if hunt.score is None:
            self.match.save(hunt.moves)
        else:
            self.match.finish(hunt.moves)
