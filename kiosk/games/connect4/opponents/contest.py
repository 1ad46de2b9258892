"""Games between files and levels, for one pair or a whole class. Each move is marked against perfect play."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from kiosk.api import Message
from kiosk.games.connect4 import bitboard, solver
from kiosk.games.connect4.computer import choose
from kiosk.games.connect4.opponents.practice import Kind, plain_mistake
from kiosk.games.connect4.opponents.program import Program, ProgramFault
from kiosk.games.connect4.rules import Position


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
    if not (found := plain_mistake(*bitboard.bitboards(position), column)):
        return None
    kind, better = found
    return Mistake(kind, position, column, max(better, key=lambda c: _outcome_after(position.moves, c)))


@lru_cache(maxsize=100_000)
def _outcome_after(moves: str, column: int) -> int:
    """1, 0 or -1 for whoever plays the column."""
    after = Position.from_moves(f"{moves}{column}")
    if after.outcome:
        return int(after.outcome.winner is not None)
    return -solver.outcome(after)


WIN, DRAW, LOSS = 1, 0, -1
_POINTS = {WIN: 2, DRAW: 1, LOSS: 0}


@dataclass(eq=False)
class Contestant:
    player: Program | int
    """A file, or a level."""
    outcomes: Counter[int] = field(default_factory=Counter)
    marks: Marks = field(default_factory=Marks)
    faults: list[Message] = field(default_factory=list)
    """One for each game that was lost by a fault."""

    @property
    def name(self) -> str:
        return str(self.player) if isinstance(self.player, int) else self.player.name

    @property
    def points(self) -> int:
        return sum(_POINTS[outcome] * count for outcome, count in self.outcomes.items())

    def load(self) -> bool:
        """Gets ready for a game, and says whether that worked."""
        if isinstance(self.player, Program) and (fault := self.player.load()):
            self.faults.append(fault)
            return False
        return True

    def move(self, position: Position, rng: Random) -> int:
        if isinstance(self.player, int):
            return choose(self.player, position, rng)
        column = self.player.move(position, rng)
        self.marks.mark(position, column)
        return column


def play_match(one: Contestant, other: Contestant, games: int, rng: Random) -> Iterator[None]:
    """The two take turns to begin. Yields after each game."""
    for game in range(games):
        sides = (other, one) if game % 2 else (one, other)
        if all(loaded := [side.load() for side in sides]):
            outcome = _play(sides, rng)
            outcomes = [outcome, -outcome]
        else:  # A file that cannot be loaded wins nothing, even against another such file.
            outcomes = [WIN if is_loaded else LOSS for is_loaded in loaded]
        for side, outcome in zip(sides, outcomes, strict=True):
            side.outcomes[outcome] += 1
        yield


def play_arena(contestants: Sequence[Contestant], games: int, rng: Random) -> Iterator[None]:
    """Everyone against everyone. Each pair has a seed of its own, so a fault changes no other game."""
    seed = rng.getrandbits(32)
    for one, other in combinations(contestants, 2):
        yield from play_match(one, other, games, Random(f"{seed}/{one.name}/{other.name}"))


def ranked(contestants: Sequence[Contestant]) -> list[tuple[int, Contestant]]:
    """Ranks the contestants, the best first. Equal points share a rank."""
    order = sorted(contestants, key=lambda one: (-one.points, -(one.marks.accuracy or 0), one.name))
    points = [one.points for one in order]
    return [(points.index(one.points) + 1, one) for one in order]


def _play(sides: tuple[Contestant, Contestant], rng: Random) -> int:
    """The outcome for the side that begins."""
    position = Position()
    while not (outcome := position.outcome):
        mover = sides[position.side]
        try:
            position = position.play(mover.move(position, rng))
        except ProgramFault as fault:
            mover.faults.append(fault)
            return WIN if position.side else LOSS
    return DRAW if outcome.winner is None else LOSS if outcome.winner else WIN
