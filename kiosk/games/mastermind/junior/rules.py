"""The junior game as a value that a move replaces. A code is a text of three digits from 1 to 4."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from kiosk.games.mastermind.rounds import FAILED

PEGS = "1234"
PLACES = 3
TRIES = 8

Mark = Literal["right", "elsewhere", "wrong"]


def marks_for(code: str, guess: str) -> tuple[Mark, ...]:
    """A mark for each peg of the guess. As in the classic game, no peg of the code counts twice."""
    unmatched = Counter(hidden for hidden, peg in zip(code, guess, strict=True) if hidden != peg)
    marks: list[Mark] = []
    for hidden, peg in zip(code, guess, strict=True):
        if peg == hidden:
            marks.append("right")
        else:
            marks.append("elsewhere" if unmatched[peg] > 0 else "wrong")
            unmatched[peg] -= 1
    return tuple(marks)


@dataclass(frozen=True)
class JuniorHunt:
    """`142 113 4` is the secret, one guess, and the first peg of the next. A full row is a guess at once."""

    code: str
    guesses: tuple[str, ...] = ()
    draft: str = ""

    @classmethod
    def from_moves(cls, moves: str) -> "JuniorHunt":
        code, *rows = moves.split(" ")
        hunt = cls(code)
        for peg in "".join(rows):
            hunt = hunt.with_peg(peg)
        if len(code) != PLACES or not set(code) <= set(PEGS) or hunt.moves != moves:
            raise ValueError(f"{moves[:20]!r} is no junior game")
        return hunt

    @property
    def moves(self) -> str:
        return " ".join([self.code, *self.guesses, self.draft]).strip()

    @cached_property
    def history(self) -> tuple[tuple[str, tuple[Mark, ...]], ...]:
        """Each guess with its marks."""
        return tuple((guess, marks_for(self.code, guess)) for guess in self.guesses)

    @property
    def cracked(self) -> bool:
        return self.code in self.guesses

    @property
    def score(self) -> int | None:
        """The tries that it took; None while the game goes on."""
        if self.cracked:
            return len(self.guesses)
        return FAILED if len(self.guesses) == TRIES else None

    @property
    def found(self) -> tuple[str, ...]:
        """For each place, its peg once a guess has had it there, and otherwise an empty text."""
        return tuple(
            peg if any(guess[place] == peg for guess in self.guesses) else ""
            for place, peg in enumerate(self.code)
        )

    def with_peg(self, peg: str) -> "JuniorHunt":
        if self.score is not None or peg not in set(PEGS):
            raise ValueError(f"{peg[:20]!r} is no possible move here")
        row = self.draft + peg
        return JuniorHunt(self.code, (*self.guesses, row)) if len(row) == PLACES else self.drafted(row)

    def drafted(self, draft: str) -> "JuniorHunt":
        return replace(self, draft=draft)
