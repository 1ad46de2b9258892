"""A person cracks a code: the computer's, or one that a friend hides first."""

from functools import partial
from heapq import nlargest
from typing import Literal

from kiosk.api import (
    Box,
    Canvas,
    Confirm,
    Ending,
    Key,
    Keys,
    Leds,
    Match,
    Message,
    StillThere,
    icons,
    progress,
    theme,
    widgets,
)
from kiosk.games.mastermind import pictures, rounds, scoring
from kiosk.games.mastermind.rounds import FAILED, TRIES, Hunt
from kiosk.games.mastermind.rules import DIGITS, PLACES, MastermindDigits
from kiosk.games.mastermind.scene import ANSWER_SECONDS, SIDE, CodeScene, guesser, is_close, sound_of, words
from kiosk.games.mastermind.strategies import MOST_GUESSES

_PEEK_BUTTON = 1
_PEEK_SECONDS = 1.5
_STUCK_AFTER = 2  # From this many answers on, a full row offers the hints of the pause menu too.
_MOVES_PER_ROW = 2
"""In the queue mode a row gets the time of this many moves, since it takes five presses."""


class HuntScene(CodeScene[Hunt]):
    def __init__(self, match: Match) -> None:
        super().__init__(match, Hunt.from_moves(match.play.moves))
        self._row_since = 0.0
        self._late = False
        self._peek_until = 0.0
        self._checks_rows = False
        self._told_place: int | None = None
        if len(match.play.players) == 1 and self._hiding:
            self.move(Hunt((int(MastermindDigits().make_digits_to_guess(self.ctx.rng)),)))

    def keys(self) -> Keys:
        if self.state.score is not None:
            return {}
        if not self._hiding:
            stuck = len(self.state.history) >= _STUCK_AFTER and len(self.state.draft) == PLACES
            return {**self.pad_keys("check", self._confirm), **(self.pause_keys() if stuck else {})}
        keys = self.pad_keys("hide", self._confirm, secret=True)
        if len(self.state.draft) == PLACES:
            keys[_PEEK_BUTTON] = Key("peek", self.say("peek"), self._peek, pictures.EYE)
        return keys

    def pause_keys(self) -> Keys:
        keys: dict[int, Key] = {}
        if self._hiding or self.match.occasion or not self.ctx.settings.play.hints:
            return keys
        if self._told_place is None:
            keys[2] = Key("hint", self.say("hint.digit"), partial(self._offer, "digit"), icons.BULB)
        if self.state.history and not self._checks_rows:
            keys[3] = Key("fits", self.say("hint.row"), partial(self._offer, "row"), pictures.MAGNIFIER)
        return keys

    def update(self) -> None:
        if self.state.score is not None:
            super().update()
        elif self.ctx.move_limit is None:
            self._row_since = self.now  # The clock starts when the helper switches it on.
        elif self.now - self._row_since >= self.ctx.move_limit * _MOVES_PER_ROW:
            self._run_out_of_time()

    def draw(self, canvas: Canvas) -> None:
        if self._hiding:
            self._draw_hiding(canvas)
        else:
            self._draw_guessing(canvas)
        if self.ctx.move_limit and self.state.score is None:
            limit = self.ctx.move_limit * _MOVES_PER_ROW
            left = limit + self._row_since - self.now
            widgets.countdown(canvas, SIDE.right - 42, SIDE.y + 42, 68, left, limit)

    def echoes_presses(self) -> bool:
        """A digit shows as itself, and a secret one not at all."""
        return len(self.state.draft) == PLACES or str(self.ctx.presses.held) not in DIGITS

    def draw_leds(self, leds: Leds) -> None:
        state, held = self.state, self.ctx.presses.held
        if self._hiding:
            digits = pictures.HIDDEN * len(state.draft)
        else:
            digits = state.draft + (str(held) if held and str(held) in DIGITS and state.score is None else "")
        if digits:
            pictures.show_code(leds, digits[:PLACES])
        elif state.history and (state.score is None or self.since_answer < 2 * ANSWER_SECONDS):
            pictures.show_answer(leds, state.history[-1].answer, 1 + PLACES * self.answer_shown)
        else:
            pictures.show_padlock(leds, opened=state.score not in (None, FAILED))

    @property
    def _hiding(self) -> bool:
        return not self.state.codes

    @property
    def _contradicted(self) -> tuple[int, ...]:
        return rounds.contradicted(self.state.history, self.state.draft) if self._checks_rows else ()

    @property
    def _known_code(self) -> str:
        """A digit that a hint has told, and after the last answer all digits, one by one."""
        over = self.state.score is not None
        uncovered = int(PLACES * progress(self.since_answer, ANSWER_SECONDS / 2, ANSWER_SECONDS)) * over
        digits = enumerate(str(self.state.codes[0]))
        return "".join(d if n < uncovered or n == self._told_place else pictures.HIDDEN for n, d in digits)

    def _confirm(self) -> None:
        state = self.state.confirmed()
        self.move(state, sound_of(state.history[-1].answer) if state.history else "tap")
        self._row_since, self._late = self.now, False

    def _offer(self, hint: Literal["digit", "row"]) -> None:
        def give() -> None:
            while self.ctx.stack[-1] is not self:  # The pause menu, if the wish came from there.
                self.ctx.pop()
            self.match.unrank()
            self._row_since = self.now
            self.ctx.sound("reveal")
            if hint == "digit":
                self._told_place = rounds.most_open_place(self.state.history)
            else:
                self._checks_rows = True

        if self.match.ranked:
            question, price, yes = (self.say(f"hint.{part}") for part in ("question", "price", "yes"))
            self.ctx.push(Confirm(self.ctx, icons.BULB, question, price, yes, give))
        else:
            give()

    def ending(self, tries: int) -> Ending:
        code, note = self.state.revealed, self._what_it_brings(tries)
        show = pictures.Finished(code, self.state.history, pictures.padlock(self._mood()))
        if tries != FAILED:
            return self.cracked_ending(show, tries, note, feat=tries <= MOST_GUESSES)
        detail = words("code_was", code=code)
        return Ending(show, words("not_cracked"), detail, "", note, theme.MUTED, "lose", cheer=0)

    def _what_it_brings(self, score: int) -> Message | str:
        """Tells this code's points, and how the player's figure on the board adds up."""
        match, records, player = self.match, self.ctx.records, self.match.players[0]
        if not (match.ranked and player):
            return ""
        attempt = records.attempts(player, match.game.id, match.mode.id)
        if attempt > scoring.ATTEMPTS:
            return words("for_fun")
        games = (one for one in records.results_of(player) if one.ranked and one.play.mode == match.mode.id)
        best = nlargest(scoring.COUNTED_GAMES, (scoring.points_for(one.scores[0]) for one in games))
        row = records.row_of(scoring.POINTS, player)
        if not row or row.score != sum(best):  # The boards are frozen, or she is disqualified.
            return ""
        points = Message("app.points", count=scoring.points_for(score))
        brings = words("brings", number=attempt, of=scoring.ATTEMPTS, points=points)
        total = f"{' + '.join(map(str, best))} = {sum(best)}"
        return words("adds_up", brings=brings, sum=total) if len(best) > 1 else brings

    def _run_out_of_time(self) -> None:
        """Fills the row at random.

        After an untouched row it asks "still there?", so that it never plays alone.
        """
        if self._late and not self.state.draft:
            self._row_since, self._late = self.now, False
            self.ctx.push(StillThere(self))
            return
        missing = self.ctx.rng.choices(DIGITS, k=PLACES - len(self.state.draft))
        self.move(self.state.drafted(self.state.draft + "".join(missing)))
        self._confirm()
        self._late = True

    def _prompt(self) -> str:
        if self._late and not self.state.draft:
            return self.say("too_slow")
        if self._contradicted:
            return self.say("hint.contradicts", number=self._contradicted[0] + 1)
        if self._checks_rows and len(self.state.draft) == PLACES:
            return self.say("hint.fits")
        repeated = any(str(turn.guess) == self.state.draft for turn in self.state.history)
        return self.say("repeated") if repeated else ""

    def _peek(self) -> None:
        self._peek_until = self.now + _PEEK_SECONDS
        self.ctx.sound("tap")

    def _mood(self) -> pictures.Mood:
        if self.state.score is not None:
            return "smug" if self.state.score == FAILED else "happy"
        if self.state.history:
            answer = self.state.history[-1].answer
            if is_close(answer):
                return "worried"
            if sum(answer) <= 1 and self.since_answer < 3:
                return "smug"
        return self.at_ease()

    def _draw_hiding(self, canvas: Canvas) -> None:
        self.draw_heading(canvas, "hide_title", self.match.play.first)
        pad, room = pictures.row_boxes(0)
        canvas.panel(room, theme.CARD_DIM, 24)
        canvas.sprite(pictures.BLINDFOLD, Box.around(room.cx, room.y + 130, 190))
        seat = guesser(self.match.play)
        plea, animal = self.say("look_away", name=self.match.name(seat)), self.match.animal(seat)
        widgets.name_tag(canvas, plea, room.strip(244, 76, 24), 54, theme.GOLD, animal=animal)
        full = len(self.state.draft) == PLACES
        peeking = full and self.now < self._peek_until
        self.draw_pad(canvas, pad, 0, self.say("hide_it") if full else "", secret=not peeking)
        self.draw_side(canvas, pictures.padlock("happy"))

    def _draw_guessing(self, canvas: Canvas) -> None:
        state, turns = self.state, self.state.history
        number = len(turns) + (state.score is None)
        if number == TRIES:
            aside, color = self.say("last_try"), canvas.palette.bad
        else:
            aside, color = self.say("try", number=number, tries=TRIES), theme.MUTED
        self.draw_heading(canvas, "title", guesser(self.match.play))
        canvas.text(aside, Box(SIDE.x, 34, SIDE.w, 60), 32, color, "right")
        *boxes, pad, room = pictures.row_boxes(len(turns))
        pictures.draw_turns(canvas, boxes, turns, PLACES * self.answer_shown)
        for index in self._contradicted:
            canvas.panel(boxes[index].inset(-3), canvas.palette.bad, 26, border=6)
        if state.score is None:
            self.draw_pad(canvas, pad, number, self._prompt())
            pictures.draw_coming(canvas, room, number + 1)
            pictures.draw_legend(canvas, room)
        else:
            verdict = self.say("was_the_code" if state.score == FAILED else "cracked")
            pictures.draw_solution(canvas, pad, self._known_code, verdict)
        self.draw_side(canvas, pictures.padlock(self._mood()), self._known_code)
