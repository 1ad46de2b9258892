"""How often a casual player beats each level: `python -m tests.tools.benchmarks.levels`."""

from random import Random

from tests.games.connect4.positions import casual_wins

GAMES = 2000

if __name__ == "__main__":
    for level in (1, 2, 3, 4):
        print(f"Level {level}: {casual_wins(level, GAMES, Random(1)):.1%} of {GAMES} games")
