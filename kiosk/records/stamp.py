"""A record with its place in the logical order, and the bytes as which it is stored and sent."""

import sys
from collections.abc import Iterable
from typing import Annotated, Literal, cast

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from kiosk.records.model import AnyRecord, Note, Player, Record, Rename, Result

_LAST_CLOCK = 2**53  # A record from elsewhere may have reached it; saving must go on even then.
_RECURRING = {Player: ("id", "tag", "school_class"), Note: ("topic",)}  # Each such text is held only once.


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
    elif isinstance(record := stamp.record, Player | Note):
        for name in _RECURRING[type(record)]:
            force_setattr(record, name, sys.intern(getattr(record, name)))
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
