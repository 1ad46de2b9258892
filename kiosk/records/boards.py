"""Leaderboards: how a game rates its players, keeping them in order, and which rows may be shown."""

from bisect import bisect_left, insort
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, NamedTuple, Protocol

from kiosk.config.texts import Message, Texts
from kiosk.records.model import Play


class Entry(NamedTuple):
    """One player's part in a ranked result."""

    mode: str
    score: int
    rivals: tuple[str | None, ...]
    attempt: int = 1
    """Which of the player's games in this mode it was. Games that were given up are counted too."""


class Feat(NamedTuple):
    """What a score stands for on a board that ranks by the opponent beaten."""

    mode: str
    detail: Message
    """How it was done, such as "9 moves"."""
    figure: Message
    """What stands in place of the score, such as "Fina, 9 moves"."""
    sentence: Message
    """The whole feat, for a reader who has never seen the kiosk."""


@dataclass(frozen=True, eq=False)
class Board:
    """A way to rank the players of a game. Its texts are `<game>.boards.<id>.title`, `.rule` and `.unit`."""

    game: str
    id: str
    rate: Callable[[Sequence[Entry]], float | None]
    """A player's score from all their entries; None keeps them off the board.

    One more entry must never make it worse, because anybody can play under another child's name.
    """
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
    default_prizes: bool = False
    """Whether it decides its game's prizes until the organiser chooses. Otherwise the main board does."""
    prizes_if: Callable[[Mapping[str, object]], bool] | None = None
    """For `own_prizes` that depend on the event's options. The text `prizes.off.<game>` says on which."""
    counted: str = ""
    """The key of a text with plural forms, such as `app.points`. Without it, a score gets the `.unit`."""

    def figure(self, t: Texts, score: float) -> str:
        """A score as people read it: "27", or "Fina, 9 moves". The latter takes no unit."""
        return t.say(self.feat(score).figure) if self.feat else t.number(score, self.decimals)

    def in_words(self, t: Texts, score: float) -> str:
        """The `figure` with its unit: "1 try", "27 points", or "Fina, 9 moves"."""
        if self.counted:
            return t(self.counted, count=int(score))
        figure = self.figure(t, score)
        return figure if self.feat else f"{figure} {t(f'{self.game}.boards.{self.id}.unit')}"


@dataclass(frozen=True)
class Doubt:
    """A way in which the games of some modes can look staged. It falls on the seats with the best score."""

    text: str
    """The key of the reason, which gets the `count` of such games."""
    modes: frozenset[str]
    applies: Callable[[Play, float | None], bool]
    """Is given a finished play, and the seconds that it took if they are known."""
    times: int = 1
    """So many of a player's wins in these modes must look staged..."""
    share: float = 0
    """...and at least this part of them."""
    by_nickname: bool = False
    """Whether the `times` count the nicknames under which such games were played, and not the games."""


class Row(NamedTuple):
    """A line of a board. Ties share a rank."""

    rank: int
    player: str
    name: str
    score: float
    games: int


class Rules(Hashable, Protocol):
    """What the records and the prizes need to know of a game."""

    @property
    def id(self) -> str: ...

    @property
    def boards(self) -> Sequence[Board]: ...

    @property
    def doubts(self) -> Sequence[Doubt]: ...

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


class Ranking(Sequence[Row]):
    """A board, best first. Only the rows that are looked at are made."""

    def __init__(self, name_of: Callable[[str], str]) -> None:
        self._name_of = name_of
        self._places: list[Place] = []
        self._place_of: dict[str, Place] = {}

    def put(self, player: str, place: Place | None) -> None:
        if place == self._place_of.get(player):
            return
        if old := self._place_of.pop(player, None):
            del self._places[bisect_left(self._places, old)]
        if place:
            self._place_of[player] = place
            insort(self._places, place)

    def row_of(self, player: str) -> Row | None:
        return self._row(self._place_of[player]) if player in self._place_of else None

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: int | slice) -> Any:
        """A row, or for a slice a list of them."""
        found = self._places[index]
        return list(map(self._row, found)) if isinstance(found, list) else self._row(found)

    def _row(self, place: Place) -> Row:
        better = bisect_left(self._places, (place.key,))
        return Row(better + 1, place.player, self._name_of(place.player), place.score, place.games)


_PODIUM = 3


def public_rows(rows: Sequence[Row], most: int) -> list[Row]:
    """The top of a board. Nobody is shown as the last, unless that is a place on the podium."""

    def shown(row: Row) -> bool:
        return row.score > 0 and (row.rank <= _PODIUM or row.rank < rows[-1].rank)

    return list(takewhile(shown, rows[:most]))
