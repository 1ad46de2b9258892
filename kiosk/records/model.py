"""What is stored. A record is never edited: a correction is a later record, so merging is a union."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, Protocol

from msgspec import Meta, Struct, field

from kiosk.config.texts import Message, Texts

Origin = Literal["nickname", "listed", "spelled", "class"]

ONE_LINE = r"\A[^\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]*\Z"
_Id = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]
_Name = Annotated[str, Meta(min_length=1, max_length=100, pattern=ONE_LINE)]
_Label = Annotated[str, Meta(max_length=100, pattern=ONE_LINE)]
_Score = Annotated[int, Meta(ge=-(10**9), le=10**9)]
MOST_CLEARED = 100  # So that a record fits one page of the database.

ABOUT_EVENT = "event."
"""Notes whose topic begins like this are never cleared."""
ABOUT_PLAYERS = "player."
"""Notes whose topic begins like this outlast the rehearsal, and are cleared when everyone is erased."""
OPTIONS = f"{ABOUT_EVENT}options"


def new_id() -> str:
    """Unique across stations. Never drawn from the seed: two replays with one seed are two games."""
    return uuid.uuid4().hex


# gc=False: records hold no cycles, and the collector's pauses would grow with their number.
class Record(
    Struct, frozen=True, kw_only=True, gc=False, forbid_unknown_fields=True, tag_field="kind", tag=str.lower
):
    id: _Id = field(default_factory=new_id)


class Player(Record, frozen=True, kw_only=True):
    name: _Name
    origin: Origin
    tag: _Label = ""
    """Shown after the name while another player has the same one: an animal, or the class."""
    alias: _Label = ""
    """A nickname, shown instead of a name that is hidden or not yet approved."""
    approved: bool = True
    school_class: _Label = ""


class Play(Struct, frozen=True, kw_only=True, gc=False, forbid_unknown_fields=True):
    """A game as it was played, finished or not. Everything about it follows from this."""

    game: _Name
    mode: _Label
    players: Annotated[tuple[_Id | None, ...], Meta(max_length=16)]
    """A player id per seat; None is the computer."""
    first: Annotated[int, Meta(ge=0, lt=16)] = 0
    """The seat that began."""
    moves: Annotated[str, Meta(max_length=2000, pattern=ONE_LINE)] = ""
    """In the game's own notation."""


class Result(Record, frozen=True, kw_only=True):
    play: Play
    scores: tuple[_Score, ...]
    """One per seat."""
    ranked: bool = True
    at: _Label = ""
    """The local wall-clock time in ISO 8601. Only a label: a Pi has no battery clock."""


class Rename(Record, frozen=True, kw_only=True):
    """Gives a player another name, which counts as approved."""

    player: _Id
    name: _Name


class Approve(Record, frozen=True, kw_only=True):
    player: _Id


class Hide(Record, frozen=True, kw_only=True):
    player: _Id
    hidden: bool = True


class Void(Record, frozen=True, kw_only=True):
    result: _Id


class Claim(Record, frozen=True, kw_only=True):
    """The results of `player`, a nickname, belong to `into`, except those of games between the two."""

    player: _Id
    into: _Id


class Erase(Record, frozen=True, kw_only=True, omit_defaults=True):
    """Deletes the records that hold the player's name, and keeps them out for ever."""

    player: _Id
    whole_list: bool = False
    """A pupil went with everyone else, not by their own wish, so a class list may enrol them anew."""


class Freeze(Record, frozen=True, kw_only=True):
    """While the standings are frozen, later results are stored but do not count."""

    frozen: bool


class Note(Record, frozen=True, kw_only=True):
    """Anything else that all stations should know. Never put a name here: erasing would miss it."""

    topic: _Name
    body: Annotated[str, Meta(max_length=8000)]


class Clear(Record, frozen=True, kw_only=True):
    """Takes back a rehearsal. It lists its records: "all before now" would hit another station's games."""

    records: Annotated[tuple[_Id, ...], Meta(max_length=MOST_CLEARED)]


AnyRecord = Player | Result | Rename | Approve | Hide | Void | Claim | Erase | Freeze | Note | Clear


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


def clearing(ids: Sequence[str]) -> list[Clear]:
    """As many records as it takes to clear all of these."""
    parts = range(0, len(ids), MOST_CLEARED)
    return [Clear(records=tuple(ids[start : start + MOST_CLEARED])) for start in parts]
