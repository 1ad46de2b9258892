"""Marks a player's moves against perfect play."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from kiosk.games.connect4 import bitboard, solver
from kiosk.games.connect4.rules import Position

Kind = Literal["missed_win", "missed_block", "beneath_threat", "deep"]
KINDS: tuple[Kind, ...] = ("missed_win", "missed_block", "beneath_threat", "deep")
"""The easiest to mend first."""


class Mistake(NamedTuple):
    kind: Kind
    position: Position
    column: int
    better: int


@dataclass
class Marks:
    kept: int = 0
    mattered: int = 0
    """The moves at which not all columns had the same outcome."""
    counts: Counter[Kind] = field(default_factory=Counter)
    examples: dict[Kind, Mistake] = field(default_factory=dict)

    @property
    def accuracy(self) -> float | None:
        return self.kept / self.mattered if self.mattered else None

    def mark(self, position: Position, column: int) -> None:
        own = _outcome_after(position.moves, column)
        others = [other for other in bitboard.CENTRE_FIRST if other in position.legal and other != column]
        better = next((c for c in others if own < 1 and _outcome_after(position.moves, c) > own), None)
        # From the edge, where a worse column is likeliest.
        worse = (c for c in reversed(others) if own > -1 and _outcome_after(position.moves, c) < own)
        if better or any(worse):
            self.mattered += 1
            self.kept += not better
        mistake = _plain_mistake(position, column) or (better and Mistake("deep", position, column, better))
        if mistake:
            self.counts[mistake.kind] += 1
            earlier = self.examples.get(mistake.kind, mistake)
            self.examples[mistake.kind] = min(earlier, mistake, key=_difficulty)


def _difficulty(mistake: Mistake) -> int:
    """A plain mistake shows best on an empty board, and a deep one near the end of the game."""
    return len(mistake.position.discs) * (-1 if mistake.kind == "deep" else 1)


def _plain_mistake(position: Position, column: int) -> Mistake | None:
    """One that anybody can see, whether or not it changed the outcome."""
    own, taken = bitboard.bitboards(position)
    if wins := bitboard.columns_of(bitboard.winning_moves(own, taken)):
        return None if column in wins else Mistake("missed_win", position, column, wins[0])
    safe = bitboard.columns_of(bitboard.safe_moves(own, taken))
    if not safe or column in safe:
        return None
    threatened = bitboard.winning_moves(own ^ taken, taken)
    best = max(safe, key=lambda other: _outcome_after(position.moves, other))
    return Mistake("missed_block" if threatened else "beneath_threat", position, column, best)


@lru_cache(maxsize=100_000)
def _outcome_after(moves: str, column: int) -> int:
    """1, 0 or -1 for whoever plays the column."""
    after = Position.from_moves(f"{moves}{column}")
    if after.outcome:
        return int(after.outcome.winner is not None)
    return -solver.outcome(after)
