"""A throw that has been worked out, and where its ball and pins are while it is played back."""

from typing import NamedTuple

from kiosk.games.bowling.screen.aiming import LENGTH, SPOTS, Shot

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

    @property
    def left(self) -> frozenset[int]:
        return self.standing.difference(self.fallen)

    @property
    def decided_at(self) -> float:
        """When everybody can see how many pins fall."""
        return max([ROLL_SECONDS + 0.6, *(self.hit_at(pin) + 0.5 for pin in self.fallen)])

    def ball_at(self, since: float) -> complex:
        """`since` is the time since the ball left the hand."""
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
