"""A game on the screen between two balls, and how it is saved."""

from typing import NamedTuple

from msgspec.structs import replace

from kiosk.games.bowling.lane import Lane
from kiosk.games.bowling.screen.aiming import ALL_PINS
from kiosk.games.bowling.screen.throw import Throw
from kiosk.records.model import Play

_STANDING = ":"


class LaneState(NamedTuple):
    lane: Lane
    standing: frozenset[int] = ALL_PINS

    @classmethod
    def of(cls, play: Play) -> "LaneState":
        """Raises ValueError for an impossible play."""
        counts, _, pins = play.moves.partition(_STANDING)
        lane = Lane.of(replace(play, moves=counts))
        standing = frozenset(map(int, pins)) or ALL_PINS
        if not lane.over and len(standing) != lane.games[lane.seat].standing:
            raise ValueError("the standing pins do not match the score sheet")
        return cls(lane, standing)

    @property
    def moves(self) -> str:
        """The pin counts, as for a real lane. Only in the middle of a frame, the standing pins follow."""
        if self.standing == ALL_PINS:
            return self.lane.moves
        return self.lane.moves + _STANDING + "".join(map(str, sorted(self.standing)))

    def after(self, throw: Throw) -> "LaneState":
        lane = self.lane.roll(len(throw.fallen))
        return LaneState(lane, ALL_PINS if lane.over or lane.games[lane.seat].fresh_rack else throw.left)
