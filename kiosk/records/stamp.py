"""A record with its origin and its place in the logical order, and the bytes as which it travels."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from hashlib import blake2b
from typing import Annotated, Literal, NamedTuple, TypeVar, cast

import msgspec
from msgspec import Meta, Struct

from kiosk.records.model import (
    LASTING,
    LONGEST_LIST,
    AnyRecord,
    Erase,
    Id,
    Intake,
    Player,
    Record,
    Rename,
    Wipe,
)

T = TypeVar("T")

FORMAT: Literal[2] = 2
LAST_CLOCK = 2**53


class Stamp(Struct, frozen=True, gc=False, forbid_unknown_fields=True, omit_defaults=True):
    format: Literal[2]
    clock: Annotated[int, Meta(ge=0, le=LAST_CLOCK)]
    """One more than the highest that the station had seen when it made the record (a Lamport clock)."""
    source: Id
    """The run of a program that made the record: its station, a hyphen, and a random word."""
    record: AnyRecord
    action: Id | None = None
    """The `Action` that the record belongs to."""

    def order(self) -> tuple[int, str, str]:
        """The source decides last, since two stations that import one pupil give her the same id."""
        return self.clock, self.record.id, self.source


class Snapshot(NamedTuple):
    """An event's records at one moment. Taking one costs almost nothing, unlike making a `View` of it."""

    event_id: str
    stamps: Collection[Stamp]


encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Stamp).decode


def decode(data: bytes) -> Stamp:
    """Raises ValueError for all but a well-formed record of this format."""
    try:
        return _decode(data)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from None


def digest(data: bytes) -> str:
    """Names an encoded stamp in the database and on the hub, and shows whether a byte of it has changed."""
    return blake2b(data, digest_size=8).hexdigest()


def stamped(record: Record, clock: int, source: str, action: str | None = None) -> Stamp:
    """Makes a stamp by way of its bytes, so that nothing is stored that could not be read again."""
    clock = min(clock, LAST_CLOCK)  # A record from elsewhere may have reached it, and saving must go on.
    return decode(encode(Stamp(FORMAT, clock, source, cast(AnyRecord, record), action)))


def in_parts(items: Sequence[T]) -> list[tuple[T, ...]]:
    """Splits a list into as many as it takes to fit each into a record."""
    return [tuple(items[start : start + LONGEST_LIST]) for start in range(0, len(items), LONGEST_LIST)]


def is_erasure(stamp: Stamp) -> bool:
    return isinstance(stamp.record, Erase | Wipe)


def wipes_of(stamps: Iterable[Stamp]) -> list[Wipe]:
    """The records that erase all of these that can be erased."""
    erasable = [stamp for stamp in stamps if not isinstance(stamp.record, LASTING)]
    gone = [pair for stamp in erasable if isinstance(stamp.record, Erase) for pair in stamp.record.deleted]
    up_to = dict(sorted([*gone, *((stamp.source, stamp.clock) for stamp in erasable)]))
    objected = any(isinstance(stamp.record, Erase) for stamp in erasable)
    return [Wipe(up_to=part, objected=objected) for part in in_parts(list(up_to.items()))]


def intakes_of(stamps: Iterable[Stamp]) -> list[Intake]:
    clocks = defaultdict(list)
    for stamp in stamps:
        clocks[stamp.source].append(stamp.clock)
    return [Intake(spans=part) for part in in_parts([(s, min(own), max(own)) for s, own in clocks.items()])]


class Erasures:
    """What the `Erase` and `Wipe` records among some stamps delete: in memory, in files and on the hub."""

    def __init__(self, stamps: Iterable[Stamp]) -> None:
        erasures = list(filter(is_erasure, stamps))
        wiped = (pair for stamp in erasures if isinstance(stamp.record, Wipe) for pair in stamp.record.up_to)
        self._up_to = dict(sorted(wiped))
        self.players = {
            s.record.player for s in erasures if isinstance(s.record, Erase) and not self._wipe(s)
        }

    def hit(self, stamp: Stamp) -> bool:
        match stamp.record:
            case Player(id=player) | Rename(player=player) if player in self.players:
                return True
        return self._wipe(stamp)

    def _wipe(self, stamp: Stamp) -> bool:
        return stamp.clock <= self._up_to.get(stamp.source, -1) and not isinstance(stamp.record, LASTING)
