"""Players kept in order, so that a new result moves two of them instead of sorting all."""

from bisect import bisect_left, insort
from collections.abc import Callable, Sequence
from typing import NamedTuple, overload

from kiosk.records.model import Row


class Place(NamedTuple):
    """Sorts best first. Among equals, whoever got there first leads; ids decide last, being random."""

    key: float
    since: int
    seat: int
    player: str
    score: float = 0
    games: int = 0


class Ranking:
    def __init__(self) -> None:
        self.places: list[Place] = []
        self._place_of: dict[str, Place] = {}
        self._copy: list[Place] | None = None

    def as_now(self) -> list[Place]:
        """A copy that never changes. A result moves few boards, and the others need no new copy."""
        if self._copy is None:
            self._copy = self.places.copy()
        return self._copy

    def put(self, player: str, place: Place | None) -> None:
        if place == self._place_of.get(player):
            return
        self._copy = None
        if old := self._place_of.pop(player, None):
            del self.places[bisect_left(self.places, old)]
        if place:
            self._place_of[player] = place
            insort(self.places, place)

    def row_of(self, player: str, name_of: Callable[[str], str]) -> Row | None:
        place = self._place_of.get(player)
        return _row(self.places, place, name_of) if place else None


class Standings(Sequence[Row]):
    """A board at one moment. Only the rows that are looked at are made."""

    def __init__(self, ranking: Ranking, name_of: Callable[[str], str]) -> None:
        self._places = ranking.as_now()
        self._name_of = name_of

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> Row: ...

    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...

    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        if isinstance(index, slice):
            return [_row(self._places, place, self._name_of) for place in self._places[index]]
        return _row(self._places, self._places[index], self._name_of)


def _row(places: list[Place], place: Place, name_of: Callable[[str], str]) -> Row:
    better = bisect_left(places, (place.key,))
    return Row(better + 1, place.player, name_of(place.player), place.score, place.games)
