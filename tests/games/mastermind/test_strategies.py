import json
from collections import Counter, defaultdict
from functools import cache
from random import Random

import pytest

from kiosk.games.mastermind.optimum import best_tree
from kiosk.games.mastermind.rules import CODES, CRACKED, answer_for
from kiosk.games.mastermind.strategies import TREE_FILE, branch, knuth, naive, optimal, play_out
from tests.environment import FULL_CHECKS, exhaustive


def lengths(strategy, codes=CODES):
    return [len(play_out(strategy, code)) for code in codes]


@pytest.mark.requirement("M9")
def test_the_shipped_strategy_cracks_every_code_in_five_guesses():
    games = {code: play_out(optimal, code) for code in CODES}
    assert all(game[0].guess == 1123 and game[-1].guess == code for code, game in games.items())
    assert max(map(len, games.values())) == 5
    assert sum(map(len, games.values())) == 5626


def test_the_shipped_tree_has_no_branch_that_is_never_used():
    games = [play_out(optimal, code) for code in CODES]
    used = {branch(game[:turn]) for game in games for turn in range(len(game))}
    assert used == set(json.loads(TREE_FILE.read_text(encoding="utf-8")))


@exhaustive
def test_knuths_method_gives_its_published_figures():
    counts = Counter(lengths(knuth))
    assert knuth(()) == 1122
    assert (sum(counts.elements()), max(counts)) == (5801, 5)


@pytest.mark.requirement("M9")
def test_guessing_the_first_possible_code_needs_nine():
    assert max(lengths(naive)) == 9


@cache
def cheapest(codes, left):
    """Tries every way to split the codes, with no bound and no symmetry."""
    if left == 0:
        return float("inf")
    if len(codes) == 1:
        return 1
    splits = set()
    for guess in CODES:
        parts = defaultdict(list)
        for code in codes:
            parts[answer_for(code, guess)].append(code)
        parts.pop(CRACKED, None)
        splits.add(frozenset(map(tuple, parts.values())))
    return len(codes) + min(sum(cheapest(part, left - 1) for part in split) for split in splits)


@pytest.mark.parametrize(
    "codes",
    [
        CODES[:6],
        (1111, 2222, 3333, 4444, 5555, 6666),
        *(Random(n).sample(CODES[:36], 6) for n in range(3 if FULL_CHECKS else 0)),
    ],
)
def test_the_search_agrees_with_trying_everything(codes):
    tree = best_tree(codes, most_guesses=3)
    played = lengths(lambda history: tree[branch(history)], codes)
    assert sum(played) == cheapest(tuple(sorted(codes)), 3)
    assert max(played) <= 3


def test_the_search_says_when_the_guesses_cannot_be_enough():
    with pytest.raises(ValueError, match="3 guesses"):
        best_tree(CODES[:200], most_guesses=3)
