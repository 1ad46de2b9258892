"""What simulated players score on the screen: `python -m tests.tools.benchmarks.bowling [GAMES]`."""

import statistics
import sys
import time
from random import Random

from tests.games.bowling.bowlers import PARTY_PLAYERS, at_random, off_by, party_round, ten_frames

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


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
