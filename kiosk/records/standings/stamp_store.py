"""Stamps by their records' ids, in little memory.

As objects, a result takes over 600 bytes, and there is no end to results. So each is packed into one `bytes`
of about 150, and unpacked whenever it is read. All other records are few, and are kept as they are.
"""

import sys
import threading
from bisect import bisect_left, bisect_right, insort
from collections.abc import Container, Iterable, Iterator, Mapping, ValuesView
from itertools import chain

from msgspec import msgpack

from kiosk.records.model import Play, Result
from kiosk.records.stamp import Stamp

# A packed result is its id, this mark, and these fields: the clock, the numbers of the game, the mode and
# the players, the first seat, the moves, the scores, whether it is ranked, and the time.
_END_OF_ID = b"\0"
_Fields = tuple[int, int, int, list[int], int, str, tuple[int, ...], bool, str]
_encode = msgpack.Encoder().encode
_decode = msgpack.Decoder(_Fields).decode
_COMPUTER = ""


class StampStore(Mapping[str, Stamp]):
    """One thread changes it. Any other may `get` from it and `copy` it."""

    def __init__(self, stamps: Iterable[Stamp] = ()) -> None:
        self._others: dict[str, Stamp] = {}
        self._by_id: list[bytes] = []  # Sorted. A dict with its keys would double the memory.
        self._in_order: list[bytes] = []
        self._by_player: dict[str, list[bytes]] = {}
        self._words = [_COMPUTER]
        self._numbers = {_COMPUTER: 0}
        self._lock = threading.Lock()
        for stamp in stamps:
            self.put(stamp)

    def put(self, stamp: Stamp) -> Stamp | None:
        """Of two stamps with one id, the one that `beats` the other stays. Returns the one that was there."""
        record = stamp.record
        with self._lock:
            place, known = self._find(record.id)
            if known and not stamp.beats(known):
                return known
            if known:
                self._remove(place, known)
            if isinstance(record, Result):
                self._by_id.insert(place, packed := self._pack(stamp.clock, record))
                for results in self._lists_of(record):
                    if results and stamp.order() < _order(results[-1]):
                        insort(results, packed, key=_order)
                    else:
                        results.append(packed)
            else:
                self._others[record.id] = stamp
        return known

    def discard(self, record_id: str) -> None:
        with self._lock:
            place, known = self._find(record_id)
            if known:
                self._remove(place, known)

    def copy(self) -> "StampStore":
        """It shares the packed results, so it is quick and small."""
        twin = StampStore()
        with self._lock:
            twin._others, twin._by_id = self._others.copy(), self._by_id.copy()
            twin._in_order = self._in_order.copy()
            twin._by_player = {player: own.copy() for player, own in self._by_player.items()}
            twin._words, twin._numbers = self._words.copy(), self._numbers.copy()
        return twin

    def results(self, *, oldest_first: bool, but: Container[str] = ()) -> Iterator[Stamp]:
        return self._unpack_all(self._in_order if oldest_first else reversed(self._in_order), but)

    def results_after(self, order: tuple[int, str]) -> Iterator[Stamp]:
        return map(self._unpack, self._in_order[bisect_right(self._in_order, order, key=_order) :])

    def results_of(self, player: str, but: Container[str] = ()) -> Iterator[Stamp]:
        """Oldest first."""
        return self._unpack_all(self._by_player.get(player, ()), but)

    def values(self) -> ValuesView[Stamp]:
        """The results come last. Each pass gives the stamps that were there when it began."""
        return _Values(self)

    def __getitem__(self, record_id: str) -> Stamp:
        with self._lock:
            _, stamp = self._find(record_id)
        if stamp is None:
            raise KeyError(record_id)
        return stamp

    def __iter__(self) -> Iterator[str]:
        return (stamp.record.id for stamp in self.values())

    def __len__(self) -> int:
        return len(self._others) + len(self._by_id)

    def _find(self, record_id: str) -> tuple[int, Stamp | None]:
        """With the place in `_by_id` that a result of this id has, or would get."""
        start = record_id.encode(errors="replace") + _END_OF_ID
        place = bisect_left(self._by_id, start)
        if place < len(self._by_id) and self._by_id[place].startswith(start):
            return place, self._unpack(self._by_id[place])
        return place, self._others.get(record_id)

    def _remove(self, place: int, stamp: Stamp) -> None:
        if isinstance(stamp.record, Result):
            packed = self._by_id.pop(place)
            for results in self._lists_of(stamp.record):
                results.remove(packed)
        else:
            del self._others[stamp.record.id]

    def _lists_of(self, result: Result) -> list[list[bytes]]:
        people = map(sys.intern, filter(None, result.play.players))
        return [self._in_order, *[self._by_player.setdefault(player, []) for player in people]]

    def _pack(self, clock: int, result: Result) -> bytes:
        play, number = result.play, self._number
        players = [number(player or _COMPUTER) for player in play.players]
        played = number(play.game), number(play.mode), players, play.first, play.moves
        fields: _Fields = (clock, *played, result.scores, result.ranked, result.at)
        return result.id.encode() + _END_OF_ID + _encode(fields)

    def _unpack(self, packed: bytes) -> Stamp:
        name, _, fields = packed.partition(_END_OF_ID)
        clock, game, mode, players, first, moves, scores, ranked, at = _decode(fields)
        words = self._words
        seats = tuple([words[player] or None for player in players])
        play = Play(game=words[game], mode=words[mode], players=seats, first=first, moves=moves)
        return Stamp(1, clock, Result(id=name.decode(), play=play, scores=scores, ranked=ranked, at=at))

    def _unpack_all(self, results: Iterable[bytes], but: Container[str]) -> Iterator[Stamp]:
        """Whole rehearsals are left out, so the id is looked at first."""
        return (self._unpack(one) for one in results if one[: one.index(_END_OF_ID)].decode() not in but)

    def _number(self, word: str) -> int:
        """Stands for a text that many results have."""
        if word not in self._numbers:
            self._words.append(word := sys.intern(word))
            self._numbers[word] = len(self._words) - 1
        return self._numbers[word]


class _Values(ValuesView[Stamp]):
    """Spares looking each one up by its id."""

    _mapping: StampStore

    def __iter__(self) -> Iterator[Stamp]:
        store = self._mapping
        return chain([*store._others.values()], map(store._unpack, store._in_order.copy()))


def _order(packed: bytes) -> tuple[int, str]:
    name, _, fields = packed.partition(_END_OF_ID)
    return _decode(fields)[0], name.decode()
