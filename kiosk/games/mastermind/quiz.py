"""The computer cracks a code that the person only thinks of, and helps when they have miscounted."""

from functools import partial
from typing import Any

from kiosk.api import BACK, GO, Art, Box, Canvas, Ending, Key, Keys, Leds, Match, icons, theme, wave, widgets
from kiosk.games.mastermind import pictures
from kiosk.games.mastermind.rounds import Quiz
from kiosk.games.mastermind.rules import PLACES, Answer, miscounted
from kiosk.games.mastermind.scene import CodeScene, sound_of, words
from kiosk.games.mastermind.strategies import MOST_GUESSES

# A count of n is on button n, which bears that number, so "none" needs a button of its own.
_NONE_BUTTON = 6
_TELL_BUTTON = 6
_READING_SECONDS = 25


class QuizScene(CodeScene[Quiz]):
    curtain_seconds = 1.6

    def __init__(self, match: Match) -> None:
        super().__init__(match, Quiz.from_moves(match.play.moves))
        self._ready = bool(match.play.moves)

    def keys(self) -> Keys:
        state = self.state
        if not self._ready:
            return {GO: Key("ready", self.say("ready"), self._begin, icons.PLAY, main=True)}
        if state.told:
            return {GO: Key("next", self.say("next"), self._stop_reading, icons.NEXT, main=True)}
        if state.revealed:
            return {}
        back = {BACK: Key("back", self.say("back"), self._back, icons.BACK)}
        if state.draft is not None:
            return back | self.pad_keys("that_is_it", self._tell)
        if state.contradictory:
            return back | self._ways_out()
        keys = {count or _NONE_BUTTON: self._count_key(count) for count in state.counts}
        return back | keys if state.moves else keys

    def game_state(self) -> dict[str, Any]:
        return {**super().game_state(), "guess": self.state.guess and str(self.state.guess)}

    def draw(self, canvas: Canvas) -> None:
        state = self.state
        if self._ready:
            self._draw_questions(canvas)
        else:
            self._draw_invitation(canvas)
        self.draw_side(canvas, pictures.robot(self._mood()), str(state.revealed or pictures.HIDDEN * PLACES))

    def draw_leds(self, leds: Leds) -> None:
        state = self.state
        if state.revealed or state.draft:
            pictures.show_code(leds, str(state.revealed or state.draft))
        elif state.guess and self._ready:
            pictures.show_code(leds, self._guess_so_far)
        else:
            leds.write("?", 0, leds.palette.bad if state.contradictory else theme.GOLD)

    @property
    def _guess_so_far(self) -> str:
        """The computer sets its pegs one by one."""
        return str(self.state.guess)[: 1 + int((PLACES - 1) * self.answer_shown)]

    def _sign(self) -> Art:
        return icons.tick(self.ctx.palette.good) if self.state.right is None else pictures.MISPLACED

    def _count_key(self, count: int) -> Key:
        kind = "right" if self.state.right is None else "misplaced"
        sign = pictures.marks(self._sign(), count) if count else icons.cross(theme.MUTED)
        return Key(f"{kind}{count}", str(count or self.say("none")), partial(self._count, count), sign)

    def _ways_out(self) -> dict[int, Key]:
        tell = partial(self.move, self.state.drafted(""), "tap")
        keys = {_TELL_BUTTON: Key("tell", self.say("tell"), tell, icons.SPEECH, main=True)}
        for index in range(len(self.state.history)):
            label = self.say("correct", number=index + 1)
            reopen = partial(self.move, self.state.reopened(index), "tap")
            keys[index + 1] = Key(f"correct{index + 1}", label, reopen, icons.PENCIL)
        return keys

    def _begin(self) -> None:
        self._ready = True
        self.answered_at = self.now
        self.ctx.sound("tap")

    def _count(self, count: int) -> None:
        state = self.state.counted(count)
        if state.right is not None and len(state.counts) == 1:  # No question with only one answer.
            state = state.counted(*state.counts)
        if state.right is not None:
            self.move(state, "tap")
        else:
            self.move(state, "refused" if state.contradictory else sound_of(state.history[-1].answer))

    def _tell(self) -> None:
        self.move(self.state.confirmed(), "reveal")
        self.curtain_seconds = _READING_SECONDS

    def _stop_reading(self) -> None:
        self.match.show(self.ending(len(self.state.history)))

    def _back(self) -> None:
        begun = self.state.right is not None or self.state.draft is not None
        self.move(self.state.reopened(len(self.state.history) - (not begun)), "tap")

    def _mood(self) -> pictures.Mood:
        if self.state.revealed:
            return "smug" if self.state.told else "happy"
        if self.state.contradictory:
            return "worried"
        return "smug" if self.possible == 1 else self.at_ease()

    def ending(self, tries: int) -> Ending:
        state = self.state
        show = pictures.Finished(state.revealed, state.history, pictures.robot(self._mood()))
        if state.told:
            slips = miscounted(state.history, state.told)
            detail = words("slips", count=len(slips), number=min(slips) + 1)
            return Ending(show, words("miscounted"), detail, color=theme.TEXT, sound="draw", cheer=0)
        detail = words("your_code", code=state.revealed)
        return Ending(show, words("got_it"), detail, words("tries", count=tries))

    def _draw_invitation(self, canvas: Canvas) -> None:
        self.draw_heading(canvas, "think_title", 0)
        sheet = pictures.SHEET
        canvas.panel(sheet, theme.CARD_DIM, 24)
        for place in range(PLACES):
            hop = round(14 * wave(self.now - place * 0.2, 1.8))
            x = sheet.cx + (place - 1.5) * 150
            pictures.draw_peg(canvas, pictures.HIDDEN, x, sheet.y + 124 - hop, 124)
        canvas.text(self.say("think"), sheet.strip(216, 110, 40), 36, heavy=False, lines=2)
        canvas.text(self.say("promise"), sheet.strip(346, 70, 30), 44, theme.GOLD)

    def _draw_questions(self, canvas: Canvas) -> None:
        state = self.state
        number = len(state.history) + bool(state.guess)
        title = "slip_title" if state.told else "contradiction" if state.contradictory else "quiz_title"
        aside = "" if state.told else self.say("try", number=number, tries=MOST_GUESSES)
        widgets.heading(canvas, self.say(title), aside)
        *boxes, row, room = pictures.row_boxes(len(state.history), wide=True)
        if state.told:  # Every row gets its true answer, and the miscounted ones are pointed out.
            pictures.draw_corrections(canvas, boxes, state.history, miscounted(state.history, state.told))
        else:
            pictures.draw_turns(canvas, boxes, state.history)
        if state.revealed:
            verdict, size = ("is_your_code", 36) if state.told else ("got_it", 44)
            pictures.draw_solution(canvas, row, str(state.revealed), self.say(verdict), size)
        elif state.draft is not None:
            self.draw_pad(canvas, row, 0, "" if state.draft else self.say("enter_code"))
        elif state.contradictory:
            canvas.panel(row, theme.CARD, 24)
            canvas.panel(row, canvas.palette.bad, 24, border=4)
            canvas.text(self.say("ways_out"), row.inset(24, 8), 29, lines=2)
        else:
            self._draw_question(canvas, row, number)
            pictures.draw_coming(canvas, room, number + 1)
        pictures.draw_legend(canvas, room)

    def _draw_question(self, canvas: Canvas, row: Box, number: int) -> None:
        right = self.state.right
        color = canvas.palette.good if right is None else theme.TEXT
        pictures.draw_guess(canvas, row, number, self._guess_so_far, color)
        room = pictures.beside_pegs(row)
        signs = Box.around(room.x + 40, room.cy, min(72, room.h))
        if right is None:
            canvas.sprite(self._sign(), signs.inset(8))
        else:
            pictures.draw_marks(canvas, Answer(right, 1), signs, right + wave(self.now, 1.6))
        question = self.say("ask_right" if right is None else "ask_misplaced")
        canvas.text(question, Box(room.x + 102, room.y, room.w - 102, room.h), 29, color, "left", lines=2)
