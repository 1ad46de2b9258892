"""What is stored. A record is never edited: a correction is a later record, so merging is a union."""

import uuid
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Origin = Literal["nickname", "listed", "spelled", "class"]
PlayerGroup = Literal["pupil", "teacher", "guest"]
OptionValue = bool | int | str | tuple[str, ...] | None

FEWEST_ENTRANTS, MOST_ENTRANTS = 2, 32
LONGEST_LIST = 100
"""Longer lists take several records, because only a record that fits one page of the database can be
salvaged from a damaged file."""

ONE_LINE = r"\A[^\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]*\Z"
Id = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]
EVENT_ID = r"\A[a-z0-9][a-z0-9-]{0,54}\Z"
EventId = Annotated[str, Meta(pattern=EVENT_ID)]
Reach = Annotated[tuple[tuple[Id, int], ...], Meta(max_length=LONGEST_LIST)]
"""Sources of records, each with the highest clock that is meant."""
_Name = Annotated[str, Meta(min_length=1, max_length=100, pattern=ONE_LINE)]
_Label = Annotated[str, Meta(max_length=100, pattern=ONE_LINE)]
_Score = Annotated[int, Meta(ge=-(10**9), le=10**9)]


def new_id() -> str:
    """An id that is unique across stations. It ignores the seed: two replays with one seed are two games."""
    return uuid.uuid4().hex


# gc=False: records hold no cycles, and the collector's pauses would grow with their number.
# omit_defaults: a field that a later version adds leaves the bytes of stored records as they are.
class Record(
    Struct,
    frozen=True,
    kw_only=True,
    gc=False,
    forbid_unknown_fields=True,
    omit_defaults=True,
    tag_field="kind",
    tag=str.lower,
):
    id: Id = field(default_factory=new_id)


# Games


class Play(Struct, frozen=True, kw_only=True, gc=False, forbid_unknown_fields=True):
    """A game as it was played, finished or not. Everything about it follows from this."""

    game: _Name
    mode: _Label
    players: Annotated[tuple[Id | None, ...], Meta(max_length=16)]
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
    seconds: float | None = None
    """How long the game took. That is unknown if it was resumed."""
    frozen_by: tuple[Id, ...] = ()
    """The freezes that its station knew of. The result counts only once all of them are undone."""

    def __post_init__(self) -> None:
        people = [player for player in self.play.players if player]
        if len(self.scores) != len(self.play.players) or len(set(people)) != len(people):
            raise ValueError("a result needs one score per seat, and a player can take only one seat")


class GiveUp(Record, frozen=True, kw_only=True):
    """A player left a game, or took a hint in it. It has no score, but uses up an attempt."""

    game: _Name
    mode: _Label
    player: Id


class Void(Record, frozen=True, kw_only=True):
    result: Id


class Freeze(Record, frozen=True, kw_only=True):
    """A station that knows of this marks its further results. An `Undo` thaws the ranking."""


class Clear(Record, frozen=True, kw_only=True):
    """Takes back a rehearsal. It lists its records: "all before now" would hit another station's games."""

    records: Annotated[tuple[Id, ...], Meta(max_length=LONGEST_LIST)]


class Unlist(Clear, frozen=True, kw_only=True):
    """Takes one pupil who is no longer on the class list out of the event, unless a game is theirs."""


# People


class Player(Record, frozen=True, kw_only=True):
    name: _Name
    origin: Origin
    tag: _Label = ""
    """Shown after the name while another player has the same one: an animal, or the class."""
    alias: _Label = ""
    """A nickname, shown instead of a name that is hidden or not yet approved."""
    approved: bool = True
    school_class: _Label = ""


class Ruling(Record, frozen=True, kw_only=True):
    """A decision about one player. Of two on the same matter, the later holds."""

    player: Id


class Rename(Ruling, frozen=True, kw_only=True):
    """Gives a player another name, which counts as approved."""

    name: _Name


class Approve(Ruling, frozen=True, kw_only=True):
    pass


class Hide(Ruling, frozen=True, kw_only=True):
    hidden: bool = True


class Move(Ruling, frozen=True, kw_only=True):
    school_class: _Label


class Regroup(Ruling, frozen=True, kw_only=True):
    group: PlayerGroup


class Disqualify(Ruling, frozen=True, kw_only=True):
    disqualified: bool = True


class Claim(Record, frozen=True, kw_only=True):
    """The results of `player` belong to `into`. If the two have met, `player` keeps those games."""

    player: Id
    into: Id


class Merge(Claim, frozen=True, kw_only=True):
    """The organiser says that both are one person. So `player` is on no board, even if the two have met."""


class Erase(Record, frozen=True, kw_only=True):
    """Deletes the records that hold the player's name, and keeps them out."""

    player: Id
    deleted: Reach = ()
    """How far those records reached at its station. A `Wipe` deletes this record, and must cover them."""
    keeps_place: bool = False
    """The prizes were settled, so nobody moves up. The player's place stays, empty."""
    school_class: _Label = ""
    """Only with `keeps_place`: without it, the places of the classes and year groups would change."""


class Wipe(Record, frozen=True, kw_only=True):
    """Deletes all but the `LASTING` records that the erasing station knew of, and keeps them out."""

    up_to: Reach
    """It lists no ids, so that it names no player and no game."""
    objected: bool = False
    """Somebody had been erased singly before. The next class list's preview reminds the organiser."""


# The event


class Option(Record, frozen=True, kw_only=True):
    """One choice of the organiser. Of two with one name, the later holds."""

    name: _Name
    """A game's own options begin with its id, as in `bowling.pins`."""
    value: OptionValue


class Logo(Record, frozen=True, kw_only=True):
    png: bytes
    """Empty for no logo."""


class Fame(Record, frozen=True, kw_only=True):
    """The best score on a board, kept for the hall of fame when the results are erased."""

    game: _Name
    board: _Name
    score: float


class PutAway(Record, frozen=True, kw_only=True):
    """The event is over, and its stations go on to the `next` one. An `Undo` reopens it."""

    next: EventId


class Action(Record, frozen=True, kw_only=True):
    """Something that an organiser did. The records that are added together with it belong to it."""

    name: _Name
    at: _Label = ""


class Intake(Record, frozen=True, kw_only=True):
    """What taking in a backup has brought. Undoing its action takes those records back, except erasures."""

    spans: Annotated[tuple[tuple[Id, int, int], ...], Meta(max_length=LONGEST_LIST)]
    """Sources, each with the first and the last clock."""


class Undo(Record, frozen=True, kw_only=True):
    """Takes back one record, or an `Action` with all its records. It can be undone in turn."""

    target: Id


# The final, play-offs and the prize-giving


class FinalStep(Record, frozen=True, kw_only=True):
    pass


class Draw(FinalStep, frozen=True, kw_only=True):
    """Starts a knockout, which takes the id of this record."""

    seeds: Annotated[tuple[Id, ...], Meta(min_length=FEWEST_ENTRANTS, max_length=MOST_ENTRANTS)]
    game: _Name
    mode: _Label

    def __post_init__(self) -> None:
        if len(set(self.seeds)) < len(self.seeds):
            raise ValueError("every seed must be another player")


class PlayOff(Draw, frozen=True, kw_only=True):
    """Starts a knockout that decides a tie for a prize."""

    contest: _Name
    """The board, or the final, on whose podium they are level."""
    rank: int
    lowest_wins: bool


class Begin(FinalStep, frozen=True, kw_only=True):
    """A game has begun. It counts for as long as there is a result with this id."""

    final: Id
    pair: tuple[Id, Id]
    result: Id


class Release(FinalStep, frozen=True, kw_only=True):
    """A game that was begun will not be finished, so any station may offer its pair again."""

    final: Id
    result: Id


class Leave(FinalStep, frozen=True, kw_only=True):
    final: Id
    player: Id
    absent: bool = True


class Close(FinalStep, frozen=True, kw_only=True):
    """Takes a knockout off the screens, whether it is decided or not."""

    final: Id
    closed: bool = True


class Reveal(FinalStep, frozen=True, kw_only=True):
    """How far a prize-giving has got."""

    podium: _Name | None
    """Its id; None when the prize-giving is over."""
    places: int = 0


AnyRecord = (
    (Result | GiveUp | Void | Freeze | Clear | Unlist)
    | (Player | Rename | Approve | Hide | Move | Regroup | Disqualify | Claim | Merge | Erase | Wipe)
    | (Option | Logo | Fame | PutAway | Action | Intake | Undo)
    | (Draw | PlayOff | Begin | Release | Leave | Close | Reveal)
)
LASTING = (Option, Logo, Fame, PutAway, Undo, Wipe)
"""These say nothing about a person, and stay when everything is erased."""
