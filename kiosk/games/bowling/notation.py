"""Reads a game as people write it: `X 5/ 9-`, `X|5/|9 0`, `X5/9-` or `10,5,5,9,0`.

Balls are read in order, and the rules say where a frame ends. Separators only serve as a check.
"""

import re
import unicodedata
from typing import NamedTuple

from kiosk.api import Problem
from kiosk.games.bowling.rules import MISS, PINS, SPARE, STRIKE, TEN_PIN, BowlingGame, Size

MAX_LENGTH = 10_000

_FOUL = "F"
_SPELLINGS = {STRIKE: "Xx×✕✗ｘＸ", SPARE: "/⁄∕／", MISS: "-‐‑‒–—―−－", _FOUL: "FfGg"}  # G: gutter
_MARKS = {spelling: mark for mark, spellings in _SPELLINGS.items() for spelling in spellings}
_SPLIT = "①-⑨❶-❾➀-➈➊-➒"
_PADDING = re.compile(rf"(?<=[{_SPELLINGS[STRIKE]}])[ ,]*_")  # Fills the second box of a strike's frame.
_BALL = re.compile(r"\(\d\)|.")
_WORD = re.compile(r"""[^\s,;|│\[\]"'\ufeff\u200b]+""")
_BOX = re.compile(r"[^;|│\t]+")


class _Ball(NamedTuple):
    written: str
    word: range
    """Where in the line the characters stand that no separator parts from this ball."""
    box: range
    """The same for bars, semicolons and tabs alone."""

    @property
    def mark(self) -> str:
        return _MARKS.get(self.written, self.written)


def read_game(line: str, size: Size = TEN_PIN) -> BowlingGame:
    """The game so far. What is impossible or ambiguous is a `Problem` with the frame and the reason."""
    if len(line) > MAX_LENGTH:
        raise Problem("bowling.error.too_long", limit=MAX_LENGTH)
    return _Reader(_PADDING.sub("", line), size).read()


class _Reader:
    def __init__(self, line: str, size: Size) -> None:
        self._line = line
        self._balls = [
            _Ball(written, range(*word.span()), range(*box.span()))
            for box in _BOX.finditer(line)
            for word in _WORD.finditer(line, *box.span())
            for written in _BALL.findall(word[0])
        ]
        self._style = _style(_WORD.findall(line))
        self._game = BowlingGame((), *size)
        self._places: list[tuple[int, int]] = []  # The frame and the ball in it, for each character read.

    def read(self) -> BowlingGame:
        game = self._game
        while (index := len(self._places)) < len(self._balls):
            if game.over:
                raise Problem("bowling.error.over", frame=game.frame)
            place = game.frame, game.ball
            pins, width = self._pins(index)
            self._places += [place] * width
            game.roll(pins)
            self._check_separators(index + width - 1)
        return game

    def _pins(self, index: int) -> tuple[int, int]:
        """The count of the ball that starts here, and how many characters it takes."""
        game, ball = self._game, self._balls[index]
        word = self._text(ball.word)
        if game.size.pins == PINS and self._is_ten(index):
            return PINS, 2
        if self._style.pin_counts and re.fullmatch(r"-?\d+", word) and len(word) > 1:
            raise Problem("bowling.error.number", frame=game.frame, word=word[:20], most=game.size.pins)
        if ball.mark in (STRIKE, SPARE):
            if game.mark(game.standing) != ball.mark:
                key = "late_strike" if ball.mark == STRIKE else "early_spare"
                raise Problem(f"bowling.error.{key}", frame=game.frame)
            return game.standing, 1
        if ball.mark in (MISS, _FOUL):
            return 0, 1
        if digit := re.fullmatch(rf"\(?([\d{_SPLIT}])\)?", ball.written):
            return unicodedata.digit(digit[1]), 1
        raise Problem("bowling.error.unknown", frame=game.frame, sign=repr(ball.written))

    def _is_ten(self, index: int) -> bool:
        """Whether ten pins are meant here.

        `10` is ten pins, or one pin and a miss. The rest of the line has to show which.
        """
        game, style, pair = self._game, self._style, self._balls[index : index + 2]
        if [ball.written for ball in pair] != ["1", "0"] or pair[0].word != pair[1].word:
            return False
        if len(pair[0].word) == 2:
            if not game.fresh_rack:
                return True  # Two more balls would not fit on this rack.
            if style.ten_is_one_ball is not None:
                return style.ten_is_one_ball
        elif not (style.digits_only and game.ball == 1):
            return False
        if game.frame == game.size.frames and (game.ball > 1 or index + 2 < len(self._balls)):
            return True  # Fill balls show that it was a strike.
        raise Problem("bowling.error.ambiguous", frame=game.frame)

    def _check_separators(self, index: int) -> None:
        """What is written together is part of one frame, or whole frames. Else a ball was left out."""
        game = self._game
        following = self._balls[index + 1 : index + 2]
        for kind in ("word", "box"):
            spans = [getattr(ball, kind) for ball in self._balls[: index + 1]]
            first_frame, first_ball = self._places[spans.index(spans[-1])]
            frame = self._places[index][0]
            if frame == first_frame:
                continue
            ends_here = following and getattr(following[0], kind) != spans[-1]
            if first_ball > 1 or (ends_here and game.ball > 1 and frame < game.size.frames):
                text = self._text(spans[-1]).strip()[:30]
                raise Problem("bowling.error.across", frame=first_frame, text=text)

    def _text(self, span: range) -> str:
        return self._line[span.start : span.stop]


class _Style(NamedTuple):
    digits_only: bool
    pin_counts: bool
    """A list of numbers, in which 11 is a wrong count and not a frame."""
    ten_is_one_ball: bool | None
    """None if the line does not show it."""


def _style(words: list[str]) -> _Style:
    others = [[_MARKS.get(ball, ball) for ball in _BALL.findall(word)] for word in words if word != "10"]
    marks = {mark for word in others for mark in word}
    lone = sum(len(word) == 1 and word != [STRIKE] for word in others)
    joined = sum(len(word) > 1 for word in others)
    pin_counts = not marks & {STRIKE, SPARE} and lone > joined

    ten_is_one_ball = None
    if pin_counts or (not joined and (lone or STRIKE not in marks)):
        ten_is_one_ball = True  # Every ball stands alone.
    elif STRIKE not in marks and MISS in marks and "0" not in marks:
        ten_is_one_ball = True  # One pin and a miss would have been written `1-`.
    elif STRIKE in marks and joined and MISS not in marks:
        ten_is_one_ball = False  # A strike would have been written `X`.
    return _Style(all(mark.isdecimal() for mark in marks), pin_counts, ten_is_one_ball)
