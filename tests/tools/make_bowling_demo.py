"""Simulates the throws of bowling's demo: `python -m tests.tools.make_bowling_demo`."""

from random import Random

import msgspec

from kiosk.games.bowling.screen.demo import FILE
from kiosk.games.bowling.screen.physics import simulate
from kiosk.games.bowling.screen.throw import ALL_PINS, Shot, Throw

_SOON = 2.2  # Seconds. This leaves time to cheer before the next ball.


def series(rng: Random) -> list[Throw]:
    """A strike, a spare and another strike."""

    def bowl_until(standing: frozenset[int], count: int) -> Throw:
        while True:
            throw = simulate(Shot(rng.randint(2, 6), round(rng.uniform(-0.4, 0.4), 3)), standing, rng)
            if len(throw.fallen) == count and throw.decided_at < _SOON:
                return throw

    first = bowl_until(ALL_PINS, 7)
    return [bowl_until(ALL_PINS, 10), first, bowl_until(first.left, 3), bowl_until(ALL_PINS, 10)]


if __name__ == "__main__":
    FILE.write_bytes(msgspec.json.encode([series(Random(seed)) for seed in (1, 2)]))
