"""A knockout: who meets whom, who begins, and who goes on."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from kiosk.config.texts import Message

Pair = tuple[str, str]
"""The better seed first."""
Games = dict[Pair, list[str | None]]
"""The winner of each game that a pair has finished, oldest first. None is a draw."""


@dataclass(frozen=True)
class Tie:
    sides: tuple[str | None, str | None]
    """As drawn, from the top down. None is a bye, or a place that is not filled yet."""
    pair: Pair | None = None
    """Once both players are known."""
    settled: bool = False
    winner: str | None = None
    """None in a settled tie if nobody is left to go on."""
    draws: int = 0
    played: bool = False
    """Whether a game settled it, and no bye or walk-over."""

    @property
    def beginner(self) -> str | None:
        """The better seed has earned the first move. After a draw it changes sides."""
        return self.pair[self.draws % 2] if self.pair else None

    @property
    def losers(self) -> list[str]:
        return [side for side in self.sides if side and side != self.winner and self.settled]


@dataclass(frozen=True)
class Bracket:
    seeds: tuple[str, ...]
    rounds: tuple[tuple[Tie, ...], ...]

    @classmethod
    def of(cls, seeds: Sequence[str], games: Games, absent: Collection[str] = ()) -> "Bracket":
        """`seeds` come best first. Byes go to the best, and the best two can only meet in the last game."""
        order = [0]
        while len(order) < len(seeds):
            order = [seed for better in order for seed in (better, 2 * len(order) - 1 - better)]
        entrants = (seeds[seed] if seed < len(seeds) else None for seed in order)
        feeders = tuple(Tie((player, None), settled=True, winner=player) for player in entrants)
        rounds, to_come = [], dict(games)
        while len(feeders) > 1:
            meetings = zip(feeders[::2], feeders[1::2], strict=True)
            feeders = tuple(_meet(upper, lower, seeds, to_come, absent) for upper, lower in meetings)
            rounds.append(feeders)
        return cls(tuple(seeds), tuple(rounds))

    @property
    def ties(self) -> list[Tie]:
        """Earlier rounds first."""
        return [tie for ties in self.rounds for tie in ties]

    @property
    def playable(self) -> list[Tie]:
        return [tie for tie in self.ties if tie.pair and not tie.settled]

    @property
    def champion(self) -> str | None:
        return self.rounds[-1][0].winner

    @property
    def placings(self) -> list[tuple[int, str]]:
        """Empty without a champion. Those who lost in the same round share a place: 1, 2, 3, 3, 5, ..."""
        if self.champion is None:
            return []
        beaten = ((len(ties) + 1, tie) for ties in reversed(self.rounds) for tie in ties)
        return [(1, self.champion), *((rank, player) for rank, tie in beaten for player in tie.losers)]

    def round_of(self, tie: Tie) -> int:
        return next(number for number, ties in enumerate(self.rounds) if tie in ties)

    def name_of_round(self, tie: Tie) -> Message:
        return self.round_name(self.round_of(tie))

    def round_name(self, number: int) -> Message:
        """`number` counts the rounds from 0."""
        return Message(f"final.round.of_{2 * len(self.rounds[number])}")


def _meet(upper: Tie, lower: Tie, seeds: Sequence[str], games: Games, absent: Collection[str]) -> Tie:
    """Takes this tie's games out of `games`, so that those of later rounds remain."""
    sides = upper.winner, lower.winner
    if not (upper.settled and lower.settled):
        return Tie(sides)
    players = sorted(filter(None, sides), key=seeds.index)
    pair = (players[0], players[1]) if len(players) == 2 else None
    winners = games.pop(pair, []) if pair else []
    if winner := next(filter(None, winners), None):
        return Tie(sides, pair, settled=True, winner=winner, draws=winners.index(winner), played=True)
    present = [player for player in players if player not in absent]
    if len(present) == 2:
        return Tie(sides, pair, draws=len(winners))
    # Whoever has played a later round was still there for this one.
    present = present or [player for player in players if any(player in later for later in games)]
    return Tie(sides, pair, settled=True, winner=present[0] if present else None)
