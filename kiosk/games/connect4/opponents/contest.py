"""Games between files and levels, for one pair or a whole class. Each move is marked against perfect play."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache, partial
from random import Random

from kiosk.api import Message
from kiosk.games.connect4 import bitboard, solver
from kiosk.games.connect4.computer import choose
from kiosk.games.connect4.opponents.practice import Mistake, plain_mistake
from kiosk.games.connect4.opponents.program import Program, ProgramFault
from kiosk.games.connect4.rules import Position


@dataclass
class Marks:
    kept: int = 0
    mattered: int = 0
    """The moves at which not all columns had the same outcome."""
    mistakes: list[Mistake] = field(default_factory=list)

    @property
    def accuracy(self) -> float | None:
        return self.kept / self.mattered if self.mattered else None

    def mark(self, position: Position, column: int) -> None:
        outcome = partial(_outcome_after, position.moves)
        own = outcome(column)
        others = [other for other in bitboard.CENTRE_FIRST if other in position.legal and other != column]
        better = next((c for c in others if own < 1 and outcome(c) > own), None)
        # From the edge, where a worse column is likeliest.
        worse = (c for c in reversed(others) if own > -1 and outcome(c) < own)
        if better or any(worse):
            self.mattered += 1
            self.kept += not better
        if found := plain_mistake(*bitboard.bitboards(position), column):
            self.mistakes.append(Mistake(found[0], position.moves, column, max(found[1], key=outcome)))
        elif better:
            self.mistakes.append(Mistake("deep", position.moves, column, better))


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


def play_match(one: Contestant, other: Contestant, games: int, rng: Random) -> None:
    """The two take turns to begin."""
    for game in range(games):
        sides = (other, one) if game % 2 else (one, other)
        if all(loaded := [side.load() for side in sides]):
            outcome = _play(sides, rng)
            outcomes = [outcome, -outcome]
        else:  # A file that cannot be loaded wins nothing, even against another such file.
            outcomes = [WIN if is_loaded else LOSS for is_loaded in loaded]
        for side, outcome in zip(sides, outcomes, strict=True):
            side.outcomes[outcome] += 1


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
