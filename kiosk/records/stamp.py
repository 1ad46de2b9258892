"""A record with its place in the logical order, and the bytes as which it is stored and sent."""

import sys
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Literal, cast

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from kiosk.records.model import AnyRecord, Player, Record, Rename, Result

_LAST_CLOCK = 2**53  # A record from elsewhere may have reached it; saving must go on even then.


class Stamp(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    format: Literal[1]
    clock: Annotated[int, Meta(ge=1, le=_LAST_CLOCK)]
    """One more than the highest that the station had seen when it made the record (a Lamport clock)."""
    record: AnyRecord

    def order(self) -> tuple[int, str]:
        return self.clock, self.record.id

    def beats(self, other: "Stamp") -> bool:
        """Which of two records with one id stays. The database's union applies the same rule."""
        return self != other and (self.clock, encode(self)) < (other.clock, encode(other))


encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Stamp).decode


def decode(data: bytes) -> Stamp:
    """Raises ValueError for all but a well-formed record of this format."""
    try:
        stamp = _decode(data)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from None
    if isinstance(result := stamp.record, Result):
        people = [player for player in result.play.players if player]
        if len(result.scores) != len(result.play.players) or len(set(people)) != len(people):
            raise ValueError("a result needs one score per seat, and a player can take only one seat")
        _share_values(result)
    return stamp


def stamped(record: Record, clock: int) -> Stamp:
    """Goes through the bytes, so that nothing is stored that could not be read again."""
    return decode(encode(Stamp(1, min(clock, _LAST_CLOCK), cast(AnyRecord, record))))


def named_player(record: Record) -> str | None:
    """The player whose name the record holds."""
    if isinstance(record, Player):
        return record.id
    return record.player if isinstance(record, Rename) else None


def mentions(value: str, words: Iterable[str]) -> bool:
    """Whether a value of the local state is one of the names or ids, or has it as a string of its JSON."""
    return any(word == value or encode(word).decode() in value for word in words)


def _share_values(result: Result) -> None:
    """Values that recur are held once, which saves a third of a result's memory."""
    play = result.play
    force_setattr(play, "game", sys.intern(play.game))
    force_setattr(play, "mode", sys.intern(play.mode))
    force_setattr(play, "players", tuple([player and sys.intern(player) for player in play.players]))
    force_setattr(result, "scores", _shared(result.scores))


@lru_cache(maxsize=1024)
def _shared(scores: tuple[int, ...]) -> tuple[int, ...]:
    return scores
