"""Games between files and levels: one pair, or a whole class."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random

from kiosk.config.texts import Message
from kiosk.games.connect4.computer import choose
from kiosk.games.connect4.opponents.marking import Marks
from kiosk.games.connect4.opponents.program import Program, ProgramFault
from kiosk.games.connect4.rules import Position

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
        outcome = _play(sides, rng)
        sides[0].outcomes[outcome] += 1
        sides[1].outcomes[-outcome] += 1
        yield


def play_arena(contestants: Sequence[Contestant], games: int, rng: Random) -> Iterator[None]:
    """Everyone against everyone. Each pair has a seed of its own, so a fault changes no other game."""
    seed = rng.getrandbits(32)
    for one, other in combinations(contestants, 2):
        yield from play_match(one, other, games, Random(f"{seed}/{one.name}/{other.name}"))


def ranked(contestants: Sequence[Contestant]) -> list[tuple[int, Contestant]]:
    """Best first. Equal points share a rank."""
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
