"""The lane seen from above: aiming, a throw that has been worked out, and the game between two balls.

Lengths are in metres: `x` to the right of the middle, and `y` from the bowler towards the pins. All sizes
are those of a real lane but its length. It is short, so that a straight ball can reach the pins at an angle.
"""

import math
from typing import NamedTuple

from msgspec.structs import replace

from kiosk.api import BUTTONS, Play
from kiosk.games.bowling.lane import Lane

LENGTH = 5.0
"""As far as the head pin."""
HALF_WIDTH = 0.527
GUTTER_WIDTH = 0.235
BALL_RADIUS = 0.108
BUTTON_PITCH = 0.138
_PIN_PITCH = 0.3048

RACK = tuple((row, place) for row in range(4) for place in range(-row, row + 1, 2))
"""Row and place of each pin. A pin's index is its usual number less one."""
SPOTS = tuple(complex(place, row * math.sqrt(3)) * _PIN_PITCH / 2 + LENGTH * 1j for row, place in RACK)
ALL_PINS = frozenset(range(len(RACK)))
PIT = SPOTS[-1].imag + 0.12
"""Where the lane ends."""

SWING_REACH = 0.56
"""How far the line swings to either side, level with the head pin."""
SWING_SECONDS = 3.0
"""There and back. This decides how hard the game is: see docs/bowling.md."""


def place_of(button: int) -> float:
    """Where a button puts the ball."""
    return (button - BUTTONS[len(BUTTONS) // 2]) * BUTTON_PITCH


def swing(seconds: float) -> float:
    """Where the line points. It leaves the left edge at 0, and keeps an even pace that can be learnt."""
    return SWING_REACH * (1 - 4 * abs(seconds / SWING_SECONDS % 1 - 0.5))


def seconds_until(target: float) -> float:
    """When the line first points there."""
    return SWING_SECONDS * (target / SWING_REACH + 1) / 4


class Shot(NamedTuple):
    button: int
    target: float
    """The `x` at which the ball is aimed, level with the head pin."""
    bumpers: bool = False

    def x_at(self, y: float) -> float:
        """Where the ball passes if no pin is in its way."""
        start = place_of(self.button)
        x = start + (self.target - start) * y / LENGTH
        if self.bumpers:
            beyond = max(0, abs(x) - (HALF_WIDTH - BALL_RADIUS))
            return x - math.copysign(2 * beyond, x)
        return gutter_beside(x) if abs(x) > HALF_WIDTH else x


def gutter_beside(x: float) -> float:
    return math.copysign(HALF_WIDTH + GUTTER_WIDTH / 2, x)


DECK = LENGTH - 0.3
"""Here the simulation takes over the ball."""
SAMPLES = 24
"""How often the places on the deck are noted down."""

ROLL_SECONDS = 1.1
CRASH_SECONDS = 1.4
"""The simulated second is shown a little slower, so that the eye can follow."""
SETTLED = ROLL_SECONDS + CRASH_SECONDS

Track = tuple[tuple[float, float], ...]
"""`x` and `y` at even steps from the ball's arrival on the deck until all is over."""


class Throw(NamedTuple):
    shot: Shot
    standing: frozenset[int]
    """Before the throw."""
    ball: Track
    fallen: dict[int, Track]

    def __hash__(self) -> int:
        """Lets a picture of the throw be remembered, although `fallen` has no hash."""
        return hash((self.shot, self.standing))

    @property
    def left(self) -> frozenset[int]:
        return self.standing.difference(self.fallen)

    @property
    def decided_at(self) -> float:
        """When everybody can see how many pins fall."""
        return max([ROLL_SECONDS + 0.6, *(self.hit_at(pin) + 0.5 for pin in self.fallen)])

    def ball_at(self, since: float) -> complex:
        """Returns where the ball is, `since` seconds after it left the hand."""
        if since > ROLL_SECONDS:
            return _along(self.ball, since)
        part = since / ROLL_SECONDS
        y = DECK * part * (0.3 + 0.7 * part)  # At an even pace it would seem to jump away, and then crawl.
        return complex(self.shot.x_at(y), y)

    def pin_at(self, pin: int, since: float) -> complex:
        return _along(self.fallen[pin], since) if pin in self.fallen else SPOTS[pin]

    def hit_at(self, pin: int) -> float:
        """When a pin that falls begins to move."""
        track = self.fallen[pin]
        return ROLL_SECONDS + CRASH_SECONDS * (track.count(track[0]) - 1) / SAMPLES

    def upright(self, since: float) -> frozenset[int]:
        return self.standing.difference(pin for pin in self.fallen if since > self.hit_at(pin))


def _along(track: Track, since: float) -> complex:
    steps = min(1, max(0, since - ROLL_SECONDS) / CRASH_SECONDS) * SAMPLES
    step = min(int(steps), SAMPLES - 1)
    here, there = complex(*track[step]), complex(*track[step + 1])
    return here + (there - here) * (steps - step)


_STANDING = ":"


class LaneState(NamedTuple):
    lane: Lane
    standing: frozenset[int] = ALL_PINS

    @classmethod
    def of(cls, play: Play) -> "LaneState":
        """Raises ValueError for an impossible play."""
        counts, _, pins = play.moves.partition(_STANDING)
        lane = Lane.of(replace(play, moves=counts))
        standing = frozenset(map(int, pins)) or ALL_PINS
        if not lane.over and len(standing) != lane.game.standing:
            raise ValueError("the standing pins do not match the score sheet")
        return cls(lane, standing)

    @property
    def moves(self) -> str:
        """The pin counts, as for a real lane. Only in the middle of a frame, the standing pins follow."""
        if self.standing == ALL_PINS:
            return self.lane.moves
        return self.lane.moves + _STANDING + "".join(map(str, sorted(self.standing)))

    def after(self, throw: Throw) -> "LaneState":
        lane = self.lane.roll(len(throw.fallen))
        return LaneState(lane, ALL_PINS if lane.over or lane.game.fresh_rack else throw.left)
