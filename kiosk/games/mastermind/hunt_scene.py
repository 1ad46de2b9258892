"""A person cracks a code: the computer's, or one that a friend hides first."""

from kiosk.config.texts import Message
from kiosk.framework.game import Ending
from kiosk.framework.match import Match
from kiosk.framework.scene import Key, Keys
from kiosk.games.mastermind import figures, lights, rows
from kiosk.games.mastermind.code_scene import ANSWER_SECONDS, SIDE, CodeScene, is_close
from kiosk.games.mastermind.rounds import COUNTED_GAMES, FAILED, TRIES, Hunt
from kiosk.games.mastermind.rules import DIGITS, PLACES, MastermindDigits
from kiosk.games.mastermind.shows import Finished
from kiosk.games.mastermind.strategies import MOST_GUESSES
from kiosk.records.model import Play
from kiosk.scenes.visitor.pause import StillThere
from kiosk.ui import widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, progress
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD_DIM, GOLD, MUTED

_PEEK_BUTTON = 1
_PEEK_SECONDS = 1.5
_CURTAIN_SECONDS = 2.2
_MOVES_PER_ROW = 2
"""In the queue mode a row gets the time of this many moves, since it takes five presses."""


def guesser(play: Play) -> int:
    """The seat that guesses. Of two friends, the one who begins hides the code."""
    return (play.first + 1) % len(play.players)


class HuntScene(CodeScene[Hunt]):
    def __init__(self, match: Match) -> None:
        super().__init__(match, Hunt.from_moves(match.play.moves))
        self._row_since = 0.0
        self._late = False
        self._peek_until = 0.0
        if len(match.play.players) == 1 and self._hiding:
            self.move(Hunt((int(MastermindDigits().make_digits_to_guess(self.ctx.rng)),)))

    def keys(self) -> Keys:
        if self.state.score is not None:
            return {}
        if not self._hiding:
            return self.pad_keys(self.say("check"))
        keys = self.pad_keys(self.say("hide"), secret=True)
        if len(self.state.draft) == PLACES:
            keys[_PEEK_BUTTON] = Key("peek", self.say("peek"), self._peek, figures.EYE)
        return keys

    def confirm(self) -> None:
        super().confirm()
        self._row_since = self.now
        self._late = False
        if self.state.history:
            self.sound_answer()
        else:
            self.deaf_until = self.now + ANSWER_SECONDS
            self.ctx.sound("tap")

    def update(self) -> None:
        if self.state.score is not None:
            if self.since_answer >= _CURTAIN_SECONDS and self.match.ending is None:
                self.match.show(self._ending(self.state.score))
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
            widgets.countdown(
                canvas, SIDE.right - 42, SIDE.y + 42, 68, limit + self._row_since - self.now, limit
            )

    def echoes_presses(self) -> bool:
        """A digit shows as itself, and a secret one not at all."""
        return len(self.state.draft) == PLACES or str(self.ctx.presses.held) not in DIGITS

    def draw_leds(self, leds: Leds) -> None:
        state, held = self.state, self.ctx.presses.held
        if self._hiding:
            digits = rows.HIDDEN * len(state.draft)
        else:
            digits = state.draft + (str(held) if held and str(held) in DIGITS and state.score is None else "")
        if digits:
            lights.show_code(leds, digits[:PLACES])
        elif state.history and (state.score is None or self.since_answer < 2 * ANSWER_SECONDS):
            lights.show_answer(leds, state.history[-1].answer, 1 + self._marks_shown)
        else:
            lights.show_padlock(leds, opened=state.score not in (None, FAILED))

    @property
    def _hiding(self) -> bool:
        return not self.state.codes

    @property
    def _guesser(self) -> str:
        return self.match.name(guesser(self.match.play))

    @property
    def _marks_shown(self) -> float:
        return PLACES * progress(self.since_answer, 0, ANSWER_SECONDS)

    def _run_out_of_time(self) -> None:
        """Chance fills the row. It does not play on alone: after an untouched row, the kiosk asks."""
        if self._late and not self.state.draft:
            self._row_since, self._late = self.now, False
            self.ctx.push(StillThere(self))
            return
        missing = self.ctx.rng.choices(DIGITS, k=PLACES - len(self.state.draft))
        self.move(self.state.drafted(self.state.draft + "".join(missing)))
        self.confirm()
        self._late = True

    def _prompt(self) -> str:
        if self._late and not self.state.draft:
            return self.say("too_slow")
        repeated = any(str(turn.guess) == self.state.draft for turn in self.state.history)
        return self.say("repeated") if repeated else ""

    def _peek(self) -> None:
        self._peek_until = self.now + _PEEK_SECONDS
        self.ctx.sound("tap")

    def _mood(self) -> figures.Mood:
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
        widgets.heading(canvas, self.say("hide_title", name=self.match.name(self.match.play.first)))
        pad, room = rows.row_boxes(0)
        canvas.panel(room, CARD_DIM, 24)
        canvas.sprite(figures.BLINDFOLD, Box.around(room.cx, room.y + 130, 190))
        canvas.text(self.say("look_away", name=self._guesser), room.strip(244, 76, 24), 54, GOLD)
        full = len(self.state.draft) == PLACES
        peeking = full and self.now < self._peek_until
        self.draw_pad(canvas, pad, 0, self.say("hide_it") if full else "", secret=not peeking)
        self.draw_side(canvas, figures.padlock("happy"))

    def _draw_guessing(self, canvas: Canvas) -> None:
        state, turns = self.state, self.state.history
        number = len(turns) + (state.score is None)
        if number == TRIES:
            aside, color = self.say("last_try"), canvas.palette.bad
        else:
            aside, color = self.say("try", number=number, tries=TRIES), MUTED
        widgets.heading(canvas, self.say("title", name=self._guesser), aside, color)
        *boxes, pad, room = rows.row_boxes(len(turns))
        for n, (box, turn) in enumerate(zip(boxes, turns, strict=True), start=1):
            rows.draw_turn(canvas, box, n, turn, self._marks_shown if n == len(turns) else PLACES)
        if state.score is None:
            self.draw_pad(canvas, pad, number, self._prompt())
            rows.draw_coming(canvas, room, number + 1)
            rows.draw_legend(canvas, room)
        else:
            uncovered = int(PLACES * progress(self.since_answer, ANSWER_SECONDS / 2, ANSWER_SECONDS))
            rows.draw_guess(canvas, pad, 0, str(state.revealed)[:uncovered].ljust(PLACES, rows.HIDDEN), GOLD)
            words = self.say("was_the_code" if state.score == FAILED else "cracked")
            canvas.text(words, rows.beside_pegs(pad), 44, GOLD, "left")
        self.draw_side(canvas, figures.padlock(self._mood()))

    def _note(self) -> Message | str:
        """Why a first game of four tries stands on the board as 8.7."""
        match, player = self.match, self.match.play.players[0]
        if not (match.ranked and player) or self.ctx.preferences.queue:
            return ""
        row = self.ctx.records.row_of(match.game.boards[0], player)
        missing = COUNTED_GAMES - row.games if row else 0
        return self.message("games_missing", count=missing) if missing > 0 else ""

    def _ending(self, score: int) -> Ending:
        show = Finished(self.state.revealed, self.state.history, figures.padlock(self._mood()))
        if score == FAILED:
            detail = self.message("code_was", code=self.state.revealed)
            return Ending(
                show,
                self.message("not_cracked"),
                detail,
                note=self._note(),
                color=MUTED,
                sound="lose",
                cheer=0,
            )
        feat = score <= MOST_GUESSES
        return Ending(
            show,
            self.message("cracked"),
            self.message(
                "brilliant" if feat else "well_done", name=self.match.live_name(guesser(self.match.play))
            ),
            figure=self.message("tries", count=score),
            note=self._note(),
            sound="triumph" if feat else "win",
            cheer=2 if feat else 1,
        )
