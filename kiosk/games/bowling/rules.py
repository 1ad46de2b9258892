"""Ten-pin scoring for one player, also with fewer pins or frames."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kiosk.api import Problem

PINS = 10
FRAMES = 10
STRIKE, SPARE, MISS = "X", "/", "-"


class Size(NamedTuple):
    """How large a game is. The last frame has the fill balls, whichever number it has."""

    pins: int = PINS
    frames: int = FRAMES

    def checked(self) -> "Size":
        if not (_is_count(self.pins, 1, PINS) and _is_count(self.frames, 1, FRAMES)):
            raise Problem("bowling.error.size", pins=repr(self.pins), frames=repr(self.frames))
        return self


TEN_PIN = Size()


class FrameScore(NamedTuple):
    """One box of the score sheet."""

    rolls: tuple[int, ...]
    marks: str
    """A character per roll, as on a printed sheet: `X`, `5/`, `9-`."""
    total: int | None
    """The running total, or None while the frame waits for a ball or for its bonus."""


class BowlingGame:
    """Takes a game ball by ball. Every error is a `ValueError` that names the frame and the reason."""

    def __init__(self, rolls: Iterable[int] = (), pins: int = PINS, frames: int = FRAMES) -> None:
        self.size = Size(pins, frames).checked()
        self.rolls: tuple[int, ...] = ()
        self.standing = pins
        """The most pins that the next ball can knock down."""
        self.fresh_rack = True
        """Whether clearing the pins now is a strike. After a miss all pins stand too, but make a spare."""
        self._sheet: tuple[FrameScore, ...] = ()  # Kept until the next ball, since every picture asks for it.
        self._marks = [""]  # One entry per frame, up to that of the next ball.
        for count in rolls:
            self.roll(count)

    @property
    def frame(self) -> int:
        """The frame of the next ball, from 1. It stays the last one when the game is over."""
        return len(self._marks)

    @property
    def ball(self) -> int:
        """Which ball of its frame the next one is, from 1."""
        return len(self._marks[-1]) + 1

    @property
    def over(self) -> bool:
        last = self._marks[-1]
        return self.frame == self.size.frames and len(last) == (3 if STRIKE in last or SPARE in last else 2)

    @property
    def perfect(self) -> bool:
        return self.over and set("".join(self._marks)) == {STRIKE}

    def roll(self, pins: int) -> None:
        """Counts a ball. An impossible one is an error and changes nothing."""
        if self.over:
            raise Problem("bowling.error.over", frame=self.frame)
        if not _is_count(pins, 0, self.size.pins):
            raise Problem("bowling.error.not_a_count", frame=self.frame, pins=repr(pins), most=self.size.pins)
        if pins > self.standing:
            raise Problem("bowling.error.too_many", frame=self.frame, pins=pins, count=self.standing)
        cleared = pins == self.standing
        self.rolls += (pins,)
        self._sheet = ()
        self._marks[-1] += self.mark(pins)
        self.fresh_rack = cleared or not self.fresh_rack
        self.standing = self.size.pins - (0 if self.fresh_rack else pins)
        if self.fresh_rack and self.frame < self.size.frames:
            self._marks.append("")

    def mark(self, pins: int) -> str:
        """What the sheet would show if the next ball knocked down this many pins."""
        if pins == self.standing:
            return STRIKE if self.fresh_rack else SPARE
        return str(pins) if pins else MISS

    def score(self) -> int:
        """The total of the finished game. Before the end it is an error: see `sheet`."""
        if not self.over:
            raise Problem("bowling.error.unfinished", frame=self.frame, ball=self.ball)
        return self.running_total()

    def sheet(self) -> tuple[FrameScore, ...]:
        """All frames, as far as they are known."""
        if not self._sheet:
            frames, total = [], 0
            for marks, counted, settled in self._counted():
                total += sum(counted)
                frames.append(FrameScore(counted[: len(marks)], marks, total if settled else None))
            self._sheet = tuple(frames)
        return self._sheet

    def score_so_far(self) -> int:
        """Unlike the sheet, this counts a strike's pins at once, and its bonus ball by ball."""
        return sum(sum(counted) for _, counted, _ in self._counted())

    def running_total(self) -> int:
        """The last total on the sheet."""
        return max(frame.total or 0 for frame in self.sheet())

    def best_possible(self) -> int:
        """The final score if every further ball clears the pins."""
        best = BowlingGame(self.rolls, *self.size)
        while not best.over:
            best.roll(best.standing)
        return best.score()

    def _counted(self) -> Iterator[tuple[str, tuple[int, ...], bool]]:
        """Yields for each frame its marks, the balls that count for it so far, and whether those are all."""
        start = 0
        for marks in self._marks + [""] * (self.size.frames - self.frame):
            # Strike or spare, bonus or fill balls: either way the frame is worth three balls.
            needed = 3 if STRIKE in marks or SPARE in marks else 2
            counted = self.rolls[start : start + needed]
            yield marks, counted, len(counted) == needed
            start += len(marks)


def _is_count(value: object, least: int, most: int) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and least <= value <= most
