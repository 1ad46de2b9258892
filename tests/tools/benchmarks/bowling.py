"""What simulated players score on the screen: `python -m tests.tools.benchmarks.bowling [GAMES]`."""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from hardware.events import BUTTONS
from tests.games.bowling.at_the_kiosk import bowl_together, together
from tests.games.bowling.bowlers import PARTY_PLAYERS, at_random, off_by, party_round, ten_frames
from tests.machine import Machine

PLAYERS = {
    "random presses": (at_random, False),
    "random presses, bumpers": (at_random, True),
    "off by 150 ms": (off_by(0.15), False),
    "off by 80 ms": (off_by(0.08), False),
    "off by 40 ms, button 4": (off_by(0.04, button=4), False),
    "off by 40 ms": (off_by(0.04), False),
    "off by 40 ms, bumpers": (off_by(0.04), True),
    "perfect timing": (off_by(0), False),
}


def main(count):
    began, balls = time.process_time(), 0
    print(f"{'':<28}{'mean':>6}{'sd':>5}{'strikes':>9}")
    for name, (player, bumpers) in PLAYERS.items():
        games = [ten_frames(player, Random(seed), bumpers=bumpers) for seed in range(count)]
        scores = [game.score() for game in games]
        strikes = statistics.mean(frame.marks[0] == "X" for game in games for frame in game.sheet())
        balls += sum(len(game.rolls) for game in games)
        print(f"{name:<28}{statistics.mean(scores):6.0f}{statistics.stdev(scores):5.0f}{strikes:9.0%}")
    print(f"{1000 * (time.process_time() - began) / balls:.1f} ms of processor time a throw")
    print("Bowling together, three frames")
    for name, delay in PARTY_PLAYERS.items():
        scores = [party_round(delay, Random(seed)) for seed in range(count)]
        print(f"{name:<28}{statistics.mean(scores):6.0f}{statistics.stdev(scores):5.0f}")
    with tempfile.TemporaryDirectory() as folder, closing(Machine(Path(folder))) as machine:
        rounds_in_a_row(machine, count)


def rounds_in_a_row(machine, count):
    """Seven children play on the whole kiosk. Each takes up to three seconds to aim, and five to change."""
    rng, seconds, totals = Random(1), [], []
    machine.hold(2, 3, seconds=0.3)
    for _ in range(count):
        began = machine.ctx.now
        together(machine, *BUTTONS)
        machine.wait(3.1)
        bowl_together(machine, {button: rng.uniform(0, 3) for button in BUTTONS})
        seconds.append(machine.ctx.now - began)
        totals.append(machine.game["totals"])
        machine.wait(5)
    print(f"A round takes {statistics.mean(seconds):.0f} s, and at most {max(seconds):.0f} s")
    print(f"{len(BUTTONS) * count * 3600 / machine.ctx.now:.0f} children an hour")
    error = statistics.stdev(total for one in totals for total in one) / count**0.5
    means = (f"{statistics.mean(lane):.0f}" for lane in zip(*totals, strict=True))
    print("Mean score by lane:", *means, f"(standard error {error:.1f})")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
