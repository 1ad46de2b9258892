"""The lane seen from above, and the way of the ball until it meets the pins.

Lengths are in metres: `x` to the right of the middle, and `y` from the bowler towards the pins. All sizes
are those of a real lane but its length. It is short, so that a straight ball can reach the pins at an angle.
"""

import math
from typing import NamedTuple

from hardware.events import BUTTONS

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
