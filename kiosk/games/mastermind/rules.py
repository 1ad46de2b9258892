"""The rules of Mastermind. A code is an int of four digits from 1 to 6, such as 1434."""

from functools import cache, lru_cache
from itertools import product
from random import Random
from typing import NamedTuple, Self

from kiosk.api import Message, Problem

DIGITS = "123456"
PLACES = 4
CODES = tuple(int("".join(digits)) for digits in product(DIGITS, repeat=PLACES))


class Answer(NamedTuple):
    right: int
    """Digits in the right place."""
    misplaced: int
    """Of the others, those that the code has elsewhere. No digit of either side counts twice."""

    @property
    def words(self) -> Message:
        return Message("mastermind.answer", right=self.right, misplaced=self.misplaced)


CRACKED = Answer(PLACES, 0)


class Turn(NamedTuple):
    guess: int
    answer: Answer


History = tuple[Turn, ...]


class MastermindDigits:
    """A code that answers guesses. Only `make_digits_to_guess` changes it."""

    __slots__ = ("_code",)

    def __init__(self, code: "int | MastermindDigits" = CODES[0]) -> None:
        self._code: int = _checked(code)

    def __int__(self) -> int:
        return self._code

    def __eq__(self, other: object) -> bool:
        return self._code == other._code if isinstance(other, MastermindDigits) else NotImplemented

    def __repr__(self) -> str:
        return f"MastermindDigits({self._code})"

    def make_digits_to_guess(self, rng: Random | None = None) -> Self:
        """Replaces the code by a random one."""
        self._code = (rng or Random()).choice(CODES)
        return self

    def location_right(self, guess: "int | MastermindDigits") -> int:
        return answer_for(self._code, _checked(guess)).right

    def location_wrong(self, guess: "int | MastermindDigits") -> int:
        return answer_for(self._code, _checked(guess)).misplaced


def answer_for(code: int, guess: int) -> Answer:
    code_places, code_stock = _BITS[code]
    guess_places, guess_stock = _BITS[guess]
    return _ANSWERS[(code_places & guess_places).bit_count()][(code_stock & guess_stock).bit_count()]


@cache
def answers_to(guess: int) -> frozenset[Answer]:
    """The answers that some code gives. Three right and one misplaced is never among them."""
    return frozenset(answer_for(code, guess) for code in CODES)


@lru_cache(maxsize=64)  # A round asks again after every turn, and then only the last one is new.
def still_possible(history: History) -> tuple[int, ...]:
    """The codes that fit every answer; none if the answers contradict each other."""
    if not history:
        return CODES
    guess, answer = history[-1]
    return tuple(code for code in still_possible(history[:-1]) if answer_for(code, guess) == answer)


def miscounted(history: History, code: int) -> dict[int, Answer]:
    """The true answer for each turn, by its index, that was answered wrongly for this code."""
    true = (answer_for(code, turn.guess) for turn in history)
    return {index: answer for index, answer in enumerate(true) if answer != history[index].answer}


def code_from(digits: str) -> int:
    """Takes text, because an int would lose the zero of 0123."""
    shown = digits if len(digits) <= 20 and digits.isprintable() else ascii(digits[:20])[1:-1] + "…"
    if not (digits.isascii() and digits.isdecimal()):
        raise Problem("mastermind.rules.not_digits", text=shown)
    if len(digits) != PLACES:
        raise Problem("mastermind.rules.length", text=shown, count=len(digits))
    if stray := next((digit for digit in digits if digit not in DIGITS), None):
        raise Problem("mastermind.rules.stray_digit", text=shown, digit=stray)
    return int(digits)


def _checked(code: object) -> int:
    if isinstance(code, MastermindDigits):
        return int(code)
    if not isinstance(code, int):
        raise Problem("mastermind.rules.not_int", type=type(code).__name__)
    return code if code in _BITS else code_from(str(code))


def _bits(code: int) -> tuple[int, int]:
    """Two bit sets, so that comparing codes is counting the bits that they share.

    The first has a bit for "this digit at this place", the second for "this digit at least n times".
    """
    digits = str(code)
    places = stock = 0
    for place, digit in enumerate(digits):
        places |= 1 << (int(digit) * PLACES + place)
        stock |= 1 << (int(digit) * PLACES + digits[:place].count(digit))
    return places, stock


_BITS = {code: _bits(code) for code in CODES}
# By digits in the right place and digits in common. Looking an answer up is quicker than making one.
_ANSWERS = [[Answer(right, common - right) for common in range(PLACES + 1)] for right in range(PLACES + 1)]
