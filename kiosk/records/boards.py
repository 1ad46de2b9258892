"""Leaderboards: how a game rates its players, keeping them in order, and which rows may be shown."""

from bisect import bisect_left, insort
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple, Protocol, overload

from kiosk.config.texts import Message, Texts
from kiosk.records.model import Play


class Entry(NamedTuple):
    """One player's part in a ranked result."""

    mode: str
    score: int
    rivals: tuple[str | None, ...]


class Feat(NamedTuple):
    """What a score stands for on a board that ranks by the opponent beaten."""

    mode: str
    detail: Message
    """How it was done, such as "9 moves"."""


@dataclass(frozen=True, eq=False)
class Board:
    """A way to rank the players of a game. Its texts are `<game>.boards.<id>.title`, `.rule` and `.unit`."""

    game: str
    id: str
    rate: Callable[[Sequence[Entry]], float | None]
    """A player's score from all their entries, in any order; None keeps them off the board."""
    lowest_wins: bool = False
    decimals: int = 0
    own_prizes: bool = False
    """Whether it has a podium besides the one board of its game that the organiser chooses."""
    play_off: str = ""
    """The mode in which a tie is played off; by default the game's first ranked one without the computer."""
    feat: Callable[[float], Feat] | None = None
    """For a board whose scores only give the order, and mean nothing to a reader."""
    shown: bool = True
    """False for a board that only organisers see, in `kiosk scores` and the tables."""

    def figure(self, t: Texts, score: float) -> str:
        """A score as people read it: "27", or "Fina, 9 moves". The latter takes no unit."""
        if self.feat is None:
            return t.number(score, self.decimals)
        mode, detail = self.feat(score)
        return t("app.feat", opponent=t(f"{self.game}.modes.{mode}.name"), detail=detail)


class Row(NamedTuple):
    """A line of a board. Ties share a rank."""

    rank: int
    player: str
    name: str
    score: float
    games: int


class Rules(Protocol):
    """What the records need to know of a game."""

    @property
    def id(self) -> str: ...

    @property
    def boards(self) -> Sequence[Board]: ...

    @property
    def scores(self) -> Callable[[Play], tuple[int, ...]]:
        """Raises ValueError for an impossible or unfinished play."""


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


_PODIUM = 3


def public_rows(rows: Sequence[Row], most: int) -> list[Row]:
    """The top of a board. Nobody is shown as the last, unless that is a place on the podium."""

    def shown(row: Row) -> bool:
        return row.score > 0 and (row.rank <= _PODIUM or row.rank < rows[-1].rank)

    return list(takewhile(shown, rows[:most]))
