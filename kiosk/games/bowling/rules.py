"""Ten-pin scoring for one player."""

from collections.abc import Iterable
from typing import NamedTuple

from kiosk.config.texts import Problem

PINS = 10
FRAMES = 10
STRIKE, SPARE, MISS = "X", "/", "-"


class FrameScore(NamedTuple):
    """One box of the score sheet."""

    rolls: tuple[int, ...]
    marks: str
    """A character per roll, as on a printed sheet: `X`, `5/`, `9-`."""
    total: int | None
    """The running total, or None while the frame waits for a ball or for its bonus."""


class BowlingGame:
    """Takes a game ball by ball. Every error is a `ValueError` that names the frame and the reason."""

    def __init__(self, rolls: Iterable[int] = ()) -> None:
        self._rolls: list[int] = []
        self._marks = [""]  # One entry per frame, up to that of the next ball.
        self._standing = PINS
        self._fresh_rack = True
        for pins in rolls:
            self.roll(pins)

    @property
    def rolls(self) -> tuple[int, ...]:
        return tuple(self._rolls)

    @property
    def frame(self) -> int:
        """The frame of the next ball, from 1. It stays 10 when the game is over."""
        return len(self._marks)

    @property
    def ball(self) -> int:
        """Which ball of its frame the next one is, from 1."""
        return len(self._marks[-1]) + 1

    @property
    def standing(self) -> int:
        """The most pins that the next ball can knock down."""
        return self._standing

    @property
    def fresh_rack(self) -> bool:
        """Whether clearing the pins now is a strike. After a miss ten pins stand too, but make a spare."""
        return self._fresh_rack

    @property
    def over(self) -> bool:
        last = self._marks[-1]
        return self.frame == FRAMES and len(last) == (3 if STRIKE in last or SPARE in last else 2)

    def roll(self, pins: int) -> None:
        """Counts a ball. An impossible one is an error and changes nothing."""
        if self.over:
            raise Problem("bowling.error.over")
        if isinstance(pins, bool) or not isinstance(pins, int) or not 0 <= pins <= PINS:
            raise Problem("bowling.error.not_a_count", frame=self.frame, pins=repr(pins))
        if pins > self._standing:
            raise Problem("bowling.error.too_many", frame=self.frame, pins=pins, count=self._standing)
        cleared = pins == self._standing
        self._rolls.append(pins)
        self._marks[-1] += self.mark(pins)
        self._fresh_rack = cleared or not self._fresh_rack
        self._standing = PINS if self._fresh_rack else PINS - pins
        if self._fresh_rack and self.frame < FRAMES:
            self._marks.append("")

    def mark(self, pins: int) -> str:
        """What the sheet would show if the next ball knocked down this many pins."""
        if pins == self._standing:
            return STRIKE if self._fresh_rack else SPARE
        return str(pins) if pins else MISS

    def score(self) -> int:
        """The total of the finished game. Before the end it is an error: see `sheet`."""
        if not self.over:
            raise Problem("bowling.error.unfinished", frame=self.frame, ball=self.ball)
        return self.running_total()

    def sheet(self) -> tuple[FrameScore, ...]:
        """All ten frames, as far as they are known."""
        frames = []
        start = total = 0
        for marks in self._marks + [""] * (FRAMES - self.frame):
            # Strike or spare, bonus or fill balls: either way the frame is worth three balls.
            needed = 3 if STRIKE in marks or SPARE in marks else 2
            counted = self._rolls[start : start + needed]
            total += sum(counted)
            own = tuple(self._rolls[start : start + len(marks)])
            frames.append(FrameScore(own, marks, total if len(counted) == needed else None))
            start += len(marks)
        return tuple(frames)

    def running_total(self) -> int:
        """The last total on the sheet."""
        return max(frame.total or 0 for frame in self.sheet())

    def best_possible(self) -> int:
        """The final score if every further ball clears the pins."""
        best = BowlingGame(self._rolls)
        while not best.over:
            best.roll(best.standing)
        return best.score()
