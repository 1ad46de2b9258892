"""Ways for the computer to guess. A strategy turns the answers so far into the next guess."""

import json
from collections import Counter
from collections.abc import Callable
from functools import cache

from kiosk.api import ASSETS
from kiosk.games.mastermind.rules import CODES, CRACKED, History, Turn, answer_for, still_possible

Strategy = Callable[[History], int]
"""Given its own earlier guesses, with answers that some code fits."""

MOST_GUESSES = 5
TREE_FILE = ASSETS / "mastermind" / "strategy.json"


def optimal(history: History) -> int:
    """The fewest guesses on average among all strategies that never need more than five."""
    return _tree()[branch(history)]


@cache
def knuth(history: History) -> int:
    """Leaves the fewest codes in the worst case. Of equals it takes one that could win, then the lowest."""
    possible = still_possible(history)

    def worst_case(guess: int) -> int:
        return max(Counter([answer_for(code, guess) for code in possible]).values())

    best = min(possible, key=worst_case)
    return best if worst_case(best) == 1 else min((best, *CODES), key=worst_case)


@cache
def naive(history: History) -> int:
    """The lowest code that is still possible."""
    return still_possible(history)[0]


STRATEGIES: dict[str, Strategy] = {"optimal": optimal, "knuth": knuth, "naive": naive}


def play_out(strategy: Strategy, code: int) -> History:
    """A whole game. The strategy sees the answers and never the code."""
    history: History = ()
    while not history or history[-1].answer != CRACKED:
        guess = strategy(history)
        history += (Turn(guess, answer_for(code, guess)),)
    return history


def branch(history: History) -> str:
    """A key of the tree file: the answers so far, such as `"11 02"`."""
    return " ".join([f"{right}{misplaced}" for _, (right, misplaced) in history])


@cache
def _tree() -> dict[str, int]:
    tree: dict[str, int] = json.loads(TREE_FILE.read_text(encoding="utf-8"))
    return tree
