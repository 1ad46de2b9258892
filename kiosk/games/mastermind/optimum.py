"""Finds the best strategy by branch and bound. Only this module needs numpy.

The cost of a set of codes is the number of guesses that it takes to crack each of them, added up. Here a
code is its index in `CODES`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kiosk.games.mastermind.rules import CODES, DIGITS, PLACES, History, Turn, answer_for
from kiosk.games.mastermind.strategies import MOST_GUESSES, branch

_Array = NDArray[np.integer[Any]]

_UNREACHABLE = 1_000_000
_ANSWERS = sorted({answer_for(code, guess) for guess in (1234, 1122) for code in CODES})
_CRACKED = len(_ANSWERS) - 1


def best_tree(codes: Iterable[int] = CODES, most_guesses: int = MOST_GUESSES) -> dict[str, int]:
    """The guess for every `branch` of a cheapest strategy that cracks each of the codes in time."""
    indices = np.searchsorted(CODES, sorted(codes))
    symmetries = _symmetries()
    if len(indices) < len(CODES):
        symmetries = symmetries[np.isin(symmetries[:, indices], indices).all(axis=1)]
    search = _Search(most_guesses)
    if search.cost(indices, most_guesses, _UNREACHABLE, symmetries) >= _UNREACHABLE:
        raise ValueError(f"no strategy cracks these codes in {most_guesses} guesses")
    return dict(search.branches(indices, most_guesses, ()))


@dataclass
class _Known:
    """What is known about a set of codes. With a guess the cost is exact, without one a lower bound."""

    cost: int
    guess: int | None = None


class _Search:
    def __init__(self, most_guesses: int) -> None:
        numbers = {answer: number for number, answer in enumerate(_ANSWERS)}
        self._answers = np.array([[numbers[answer_for(a, b)] for a in CODES] for b in CODES], np.uint8)
        self._floors = [_floors(left) for left in range(most_guesses + 1)]
        self._known: dict[tuple[bytes, int], _Known] = {}

    def cost(self, codes: _Array, left: int, limit: int, symmetries: _Array) -> int:
        """Returns the exact cost if it is below the limit, and otherwise a lower bound that reaches it."""
        known = self._estimate(codes, left)
        if known.guess is not None or known.cost >= limit:
            return known.cost
        # Guesses that a symmetry turns into each other cost the same, so the lowest stands for them all.
        guesses = np.unique(symmetries.min(axis=0))
        bounds = self._bounds(codes, left, guesses)
        for index in np.argsort(bounds, kind="stable"):
            if bounds[index] >= limit:
                break
            guess = int(guesses[index])
            cost = self._cost_after(guess, codes, left, limit, symmetries)
            if cost < limit:
                limit, known.guess = cost, guess
        known.cost = limit
        return limit

    def branches(self, codes: _Array, left: int, history: History) -> Iterator[tuple[str, int]]:
        guess = self._estimate(codes, left).guess
        assert guess is not None
        yield branch(history), CODES[guess]
        for answer, part in self._split(codes, guess).items():
            yield from self.branches(part, left - 1, (*history, Turn(CODES[guess], _ANSWERS[answer])))

    def _cost_after(self, guess: int, codes: _Array, left: int, limit: int, symmetries: _Array) -> int:
        parts = sorted(self._split(codes, guess).values(), key=len)
        # Every part gets a bound before any is searched: most guesses already fail here.
        bounds = [self._estimate(part, left - 1).cost for part in parts]
        total = len(codes) + sum(bounds)
        kept = symmetries[symmetries[:, guess] == guess]
        for part, bound in zip(parts, bounds, strict=True):
            if total >= limit:
                break
            total += self.cost(part, left - 1, limit - total + bound, kept) - bound
        return total

    def _estimate(self, codes: _Array, left: int) -> _Known:
        floor = int(self._floors[left][len(codes)])
        if len(codes) <= 2 or floor >= _UNREACHABLE:
            return _Known(floor, int(codes[0]))
        key = (codes.tobytes(), left)
        if key not in self._known:
            bounds = self._bounds(codes, left, slice(None))
            guess = int(bounds.argmin())
            # The floor of one or two codes is always reached, so a bound made of such parts is exact.
            exact = np.bincount(self._answers[guess, codes]).max() <= 2
            self._known[key] = _Known(int(bounds[guess]), guess if exact else None)
        return self._known[key]

    def _bounds(self, codes: _Array, left: int, guesses: _Array | slice) -> _Array:
        """For each guess, a lower bound from nothing but the sizes of the parts that it makes."""
        answers = self._answers[codes][:, guesses]
        count = answers.shape[1]
        cells = answers.astype(np.intp) * count + np.arange(count)
        sizes = np.bincount(cells.ravel(), minlength=len(_ANSWERS) * count).reshape(-1, count)
        bounds: _Array = len(codes) + self._floors[left - 1][sizes[:_CRACKED]].sum(axis=0)
        return bounds

    def _split(self, codes: _Array, guess: int) -> dict[int, _Array]:
        """The codes that remain after each answer."""
        answers = self._answers[guess, codes]
        return {answer: codes[answers == answer] for answer in sorted(set(answers.tolist()) - {_CRACKED})}


def _floors(left: int) -> _Array:
    """The least cost of n codes: one guess cracks one of them, two at most 13 more, three 169 more."""
    guesses = np.full(len(CODES), _UNREACHABLE)
    cracked = 0
    for depth in range(left):
        guesses[cracked : cracked + _CRACKED**depth] = depth + 1
        cracked += _CRACKED**depth
    return np.concatenate(([0], guesses.cumsum()))


def _symmetries() -> _Array:
    """A row for each way to rename the digits and reorder the places: what it turns every code into."""
    digits = np.array([[DIGITS.index(digit) for digit in str(code)] for code in CODES])
    weights = len(DIGITS) ** np.arange(PLACES)[::-1]
    renamed = np.array(list(permutations(range(len(DIGITS)))))[:, digits] @ weights
    reordered = (digits[:, list(permutations(range(PLACES)))] @ weights).T
    symmetries: _Array = renamed.astype(np.int16)[:, reordered].reshape(-1, len(CODES))
    return symmetries
