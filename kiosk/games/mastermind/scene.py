"""What the scenes share: saving each move, entering a code, the codes still possible, and the ending."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from kiosk.api import (
    BACK,
    GO,
    Art,
    Box,
    Canvas,
    Ending,
    Key,
    Match,
    Message,
    Play,
    Scene,
    Show,
    ease_out,
    icons,
    progress,
    theme,
    wave,
    widgets,
)
from kiosk.games.mastermind import pictures
from kiosk.games.mastermind.junior.rules import JuniorHunt
from kiosk.games.mastermind.rounds import Hunt, Quiz
from kiosk.games.mastermind.rules import CODES, CRACKED, DIGITS, PLACES, Answer, still_possible

Round = TypeVar("Round", Hunt, Quiz, JuniorHunt)
ClassicRound = TypeVar("ClassicRound", Hunt, Quiz)

ANSWER_SECONDS = 0.6
SIDE = Box(952, 104, 280, 468)

_SHRINK_SECONDS = 1.2


def is_close(answer: Answer) -> bool:
    return sum(answer) == PLACES or answer.right == PLACES - 1


def sound_of(answer: Answer) -> str:
    return "great" if answer == CRACKED else "good" if is_close(answer) else "reveal"


class MastermindScene(Scene, Generic[Round]):
    """Keeps the `state` of a game in any mode, saves each move, and leads to the result screen."""

    name = "mastermind"
    match: Match
    curtain_seconds = 2.2
    """From the last move to the result screen."""

    def __init__(self, match: Match, state: Round) -> None:
        super().__init__(match.ctx)
        self.match = match
        self.state: Round = state
        self.before: Round = state
        """The state before the last answer."""
        self.answered_at = self.moved_at = self.typed_at = -math.inf

    @property
    def since_answer(self) -> float:
        return self.now - self.answered_at

    @property
    def answer_shown(self) -> float:
        """How far the last answer has appeared, from 0 to 1."""
        return progress(self.now, self.answered_at, ANSWER_SECONDS)

    def say(self, key: str, /, **values: object) -> str:
        return self.ctx.t.say(words(key, **values))

    def move(self, state: Round, sound: str = "", variant: int = 0) -> None:
        if state.history != self.state.history:
            self.before, self.answered_at = self.state, self.now
        self.state, self.moved_at = state, self.now
        if state.score is None:
            self.match.save(state.moves)
        else:
            self.match.finish(state.moves)
        if sound:
            self.ctx.sound(sound, variant)

    def delete_key(self) -> dict[int, Key]:
        key = Key("delete", self.say("delete"), self._delete, icons.BACK)
        return {BACK: key} if self.state.draft else {}

    def update(self) -> None:
        due = self.now - self.moved_at >= self.curtain_seconds
        if self.state.score is not None and due and not self.match.ending:
            self.match.show(self.ending(self.state.score))

    def ending(self, tries: int) -> Ending:
        raise NotImplementedError

    def cracked_ending(self, show: Show, tries: int, note: Message | str, *, feat: bool) -> Ending:
        name = self.match.live_name(guesser(self.match.play))
        praise, figure = words("brilliant" if feat else "well_done", name=name), words("tries", count=tries)
        sound, cheer = ("triumph", 2) if feat else ("win", 1)
        return Ending(show, words("cracked"), praise, figure, note, sound=sound, cheer=cheer)

    def _delete(self) -> None:
        self.move(self.state.drafted((self.state.draft or "")[:-1]), "tap")
        self.typed_at = -math.inf


class CodeScene(MastermindScene[ClassicRound]):
    """The classic game, in which a code has four digits."""

    @property
    def possible(self) -> int:
        return len(still_possible(self.state.history))

    def pad_keys(self, label: str, confirm: Callable[[], None], *, secret: bool = False) -> dict[int, Key]:
        """Returns the keys for entering a code.

        Deleting keeps its button in a full row, so that mending the last digit never costs a try.
        """
        draft = self.state.draft or ""
        keys = {}
        if len(draft) < PLACES:
            for digit in DIGITS:
                keys[int(digit)] = Key(f"digit{digit}", digit, partial(self._type, digit, secret))
        else:
            sign = icons.tick(self.ctx.palette.good)
            keys[GO] = Key("confirm", self.say(label), confirm, sign, main=True)
        return keys | self.delete_key()

    def game_state(self) -> dict[str, Any]:
        return {
            "mode": self.match.mode.id,
            "guesses": [str(turn.guess) for turn in self.state.history],
            "answers": [list(turn.answer) for turn in self.state.history],
            "possible": self.possible,
            "code": self.state.revealed and str(self.state.revealed),
        }

    def draw_heading(self, canvas: Canvas, title: str, seat: int) -> None:
        """The text `title` speaks to a player, whose animal stands before it."""
        heading, box = self.say(title, name=self.match.name(seat)), Box(48, 30, pictures.SHEET.w, 64)
        widgets.name_tag(canvas, heading, box, 52, align="left", animal=self.match.animal(seat))

    def draw_pad(
        self, canvas: Canvas, box: Box, number: int, prompt: str = "", *, secret: bool = False
    ) -> None:
        """The row being entered. Without a prompt, it asks for the next digit."""
        draft = self.state.draft or ""
        shown = pictures.HIDDEN * len(draft) if secret else draft
        size = pictures.peg_size(box)
        rise = round(12 * (1 - ease_out(progress(self.now, self.typed_at, 0.2))))
        pictures.draw_guess(canvas, box, number, shown[:-1] if rise else shown, canvas.palette.good)
        if shown and rise:
            x, y = pictures.peg_centre(box, len(shown) - 1)
            pictures.draw_peg(canvas, shown[-1], x, y + rise, size)
        if len(draft) < PLACES:
            x, y = pictures.peg_centre(box, len(draft))
            held = self.ctx.presses.held
            if held and str(held) in DIGITS and not secret:
                canvas.dot(x, y, size / 2, canvas.palette.button(held), border=4)
                canvas.text(str(held), Box.around(x, y, 44), 34, canvas.palette.button(held))
            else:
                canvas.dot(x, y, size / 2, canvas.palette.good, border=2 + round(3 * wave(self.now, 1.6)))
        prompt = prompt or canvas.t.lines("mastermind.screen.choose")[len(draft)]
        canvas.text(prompt, pictures.beside_pegs(box), 32, canvas.palette.good, "left", lines=2)

    def draw_side(self, canvas: Canvas, figure: Art, code: str = pictures.HIDDEN * PLACES) -> None:
        """The figure with what is known of the code, and the codes that are still possible."""
        if self.match.result is None:
            widgets.pause_hint(canvas)
        canvas.panel(SIDE, theme.CARD_DIM, 24)
        jump = round(10 * wave(self.answer_shown, 1))
        canvas.sprite(figure, Box.around(SIDE.cx, SIDE.y + 66 - jump, 108))
        for place, digit in enumerate(code):
            pictures.draw_peg(canvas, digit, SIDE.cx + 62 * (place - 1.5), SIDE.y + 156, 56)
        part = ease_out(progress(self.since_answer, ANSWER_SECONDS / 2, _SHRINK_SECONDS))
        before = len(still_possible(self.before.history))
        count = round(before + (self.possible - before) * part)
        canvas.text(self.say("possible"), SIDE.strip(194, 32, 12), 25, theme.MUTED)
        pictures.draw_field(canvas, Box(SIDE.cx - 96, SIDE.y + 228, 192, 192), count)
        canvas.text(self.say("of_all", count=count, all=len(CODES)), SIDE.strip(421, 42, 12), 32)

    def at_ease(self) -> pictures.Mood:
        return "blink" if self.now % 4.5 > 4.3 else "calm"

    def _type(self, digit: str, secret: bool) -> None:
        note = 0 if secret else int(digit) - 1  # A tune would give the secret away.
        self.move(self.state.drafted((self.state.draft or "") + digit), "peg", note)
        self.typed_at = self.now


def guesser(play: Play) -> int:
    """The seat that guesses. Of two friends, the one who begins hides the code."""
    return (play.first + 1) % len(play.players)


def words(key: str, /, **values: object) -> Message:
    return Message(f"mastermind.screen.{key}", **values)
