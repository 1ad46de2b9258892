"""What is stored. A record is never edited: a correction is a later record, so merging is a union."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec import Struct, field

Origin = Literal["nickname", "listed", "spelled", "class"]


def new_id() -> str:
    """Unique across stations. Never drawn from the seed: two replays with one seed are two games."""
    return uuid.uuid4().hex


class Record(Struct, frozen=True, kw_only=True, tag_field="kind", tag=str.lower):
    id: str = field(default_factory=new_id)


class Player(Record, frozen=True, kw_only=True):
    name: str
    origin: Origin
    tag: str = ""
    """Shown after the name while another player has the same one: an animal, or the class."""
    alias: str = ""
    """A nickname, shown instead of a name that is hidden or not yet approved."""
    approved: bool = True
    school_class: str = ""


class Play(Struct, frozen=True, kw_only=True):
    """A game as it was played, finished or not. Everything about it follows from this."""

    game: str
    mode: str
    players: tuple[str | None, ...]
    """A player id per seat; None is the computer."""
    first: int = 0
    """The seat that began."""
    moves: str = ""
    """In the game's own notation."""


class Result(Record, frozen=True, kw_only=True):
    play: Play
    scores: tuple[int, ...]
    """One per seat."""
    ranked: bool = True
    at: str = ""
    """The local wall-clock time in ISO 8601. Only a label: a Pi has no battery clock."""


class Entry(NamedTuple):
    """One player's part in a ranked result."""

    mode: str
    score: int
    rivals: tuple[str | None, ...]


@dataclass(frozen=True, eq=False)
class Board:
    """A way to rank the players of a game. Its texts are `<game>.boards.<id>.title`, `.rule` and `.unit`."""

    game: str
    id: str
    rate: Callable[[Sequence[Entry]], float | None]
    """A player's score from all their entries, in any order; None keeps them off the board."""
    lowest_wins: bool = False
    decimals: int = 0


class Row(NamedTuple):
    """A line of a board. Ties share a rank."""

    rank: int
    player: str
    name: str
    score: float
    games: int
