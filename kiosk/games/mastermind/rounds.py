"""A game on the kiosk as a value that a move replaces, its notation for saving, and its hints."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NoReturn

from kiosk.games.mastermind.rules import (
    CODES,
    CRACKED,
    DIGITS,
    PLACES,
    Answer,
    History,
    Turn,
    answer_for,
    answers_to,
    code_from,
    still_possible,
)
from kiosk.games.mastermind.strategies import optimal

TRIES = 10
FAILED = TRIES + 1
"""The score of a game in which the code was not cracked."""

_DRAFT = ">"


@dataclass(frozen=True)
class Hunt:
    """A person guesses. `1434 3654 >44` is the secret, one guess, and two digits of the next."""

    codes: tuple[int, ...] = ()
    """The secret, then the guesses. Empty while a friend is still entering the secret."""
    draft: str = ""

    @classmethod
    def from_moves(cls, moves: str) -> "Hunt":
        entered, _, draft = moves.partition(_DRAFT)
        hunt = cls()
        for code in entered.split():
            hunt = hunt.drafted(code).confirmed()
        return hunt.drafted(draft) if draft else hunt

    @property
    def moves(self) -> str:
        return " ".join([*map(str, self.codes), *([_DRAFT + self.draft] if self.draft else [])])

    @cached_property
    def history(self) -> History:
        return tuple(Turn(guess, answer_for(self.codes[0], guess)) for guess in self.codes[1:])

    @property
    def score(self) -> int | None:
        """The tries that it took; None while the game goes on."""
        if self.history and self.history[-1].answer == CRACKED:
            return len(self.history)
        return FAILED if len(self.history) == TRIES else None

    @property
    def revealed(self) -> int | None:
        """The secret, once it may be shown."""
        return None if self.score is None else self.codes[0]

    def drafted(self, draft: str) -> "Hunt":
        if self.score is not None:
            raise ValueError("the game is over")
        return replace(self, draft=_checked(draft))

    def confirmed(self) -> "Hunt":
        return Hunt((*self.codes, code_from(self.draft)))


@dataclass(frozen=True)
class Quiz:
    """The computer guesses. `1123=11 1415=2` is one answer and the first count of the next.

    After a contradiction the person may tell the code: `>14` while it is entered, then `1434`.
    """

    history: History = ()
    right: int | None = None
    draft: str | None = None
    told: int | None = None

    @classmethod
    def from_moves(cls, moves: str) -> "Quiz":
        quiz = cls()
        for move in moves.split():
            guess, answered, counts = move.partition("=")
            if answered:
                for count in counts:
                    quiz = quiz.counted(int(count)) if guess == str(quiz.guess) else _refuse(move)
            elif move.startswith(_DRAFT):
                quiz = quiz.drafted(move[1:])
            else:
                quiz = quiz.drafted(move).confirmed()
        return quiz

    @property
    def moves(self) -> str:
        moves = [f"{guess}={right}{misplaced}" for guess, (right, misplaced) in self.history]
        if self.right is not None:
            moves.append(f"{self.guess}={self.right}")
        if self.draft is not None:
            moves.append(_DRAFT + self.draft)
        if self.told is not None:
            moves.append(str(self.told))
        return " ".join(moves)

    @cached_property
    def contradictory(self) -> bool:
        return not still_possible(self.history)

    @property
    def revealed(self) -> int | None:
        """The code, once it is found or told. That ends the game."""
        if self.history and self.history[-1].answer == CRACKED and not self.contradictory:
            return self.history[-1].guess
        return self.told

    @property
    def score(self) -> int | None:
        """The computer's guesses; None while the game goes on."""
        return None if self.revealed is None else len(self.history)

    @property
    def guess(self) -> int | None:
        """The guess that waits for its answer."""
        return None if self.contradictory or self.revealed else optimal(self.history)

    @cached_property
    def counts(self) -> frozenset[int]:
        """What the next count can be for some code, whether or not that code fits the earlier answers."""
        answers = answers_to(self.guess) if self.guess else ()
        if self.right is None:
            return frozenset(answer.right for answer in answers)
        return frozenset(answer.misplaced for answer in answers if answer.right == self.right)

    def counted(self, count: int) -> "Quiz":
        if self.guess is None or count not in self.counts:
            return _refuse(str(count))
        if self.right is None:
            return replace(self, right=count)
        return Quiz((*self.history, Turn(self.guess, Answer(self.right, count))))

    def reopened(self, index: int) -> "Quiz":
        """Asks for this answer again. The later guesses were built on it, so they go too."""
        return Quiz(self.history[:index])

    def drafted(self, draft: str) -> "Quiz":
        may_tell = self.contradictory and not self.told
        return replace(self, draft=_checked(draft)) if may_tell else _refuse(draft)

    def confirmed(self) -> "Quiz":
        return Quiz(self.history, told=code_from(self.draft or ""))


def _checked(draft: str) -> str:
    return draft if len(draft) <= PLACES and set(draft) <= set(DIGITS) else _refuse(draft)


def _refuse(move: str) -> NoReturn:
    raise ValueError(f"{move[:20]!r} is no possible move here")


@lru_cache(maxsize=8)
def contradicted(history: History, draft: str) -> tuple[int, ...]:
    """The indices of the answers that rule out every code which begins with the draft."""
    codes = [code for code in CODES if str(code).startswith(draft)]
    return tuple(
        index
        for index, (guess, answer) in enumerate(history)
        if all(answer_for(code, guess) != answer for code in codes)
    )


def most_open_place(history: History) -> int:
    """Finds the place where the most digits are still possible, so that being told that one helps most."""
    codes = [str(code) for code in still_possible(history)]
    return max(range(PLACES), key=lambda place: len({code[place] for code in codes}))
