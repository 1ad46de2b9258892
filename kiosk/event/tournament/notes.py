"""What the stations tell each other about a final and a prize-giving. It holds ids, and never a name."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from kiosk.event.tournament.bracket import FEWEST_PLAYERS, MOST_PLAYERS, Pair
from kiosk.records.model import Note
from kiosk.records.standings.view import View

_TOPIC = "final"


class _Note(Struct, frozen=True, tag_field="event", tag=str.lower):
    pass


class Drawn(_Note, frozen=True):
    """Starts a final, which takes the id of this note."""

    seeds: Annotated[tuple[str, ...], Meta(min_length=FEWEST_PLAYERS, max_length=MOST_PLAYERS)]

    def __post_init__(self) -> None:
        if len(set(filter(None, self.seeds))) < len(self.seeds):
            raise ValueError("every seed must be another player")


class PlayOff(Drawn, frozen=True):
    """Starts a knockout that decides a tie for a prize."""

    contest: str
    """The board, or the final, on whose podium they are level."""
    rank: int
    game: str
    mode: str
    lowest_wins: bool


class Begun(_Note, frozen=True):
    """A game has begun. It counts for as long as there is a result with this id."""

    final: str
    pair: Pair
    result: str


class Released(_Note, frozen=True):
    """A game that was begun will not be finished, so any station may offer its pair again."""

    final: str
    result: str


class Left(_Note, frozen=True):
    final: str
    player: str
    absent: bool = True


class Closed(_Note, frozen=True):
    """Takes a final off the screens, whether it is decided or not."""

    final: str
    closed: bool = True


class Revealed(_Note, frozen=True):
    """How far a prize-giving has got."""

    podium: str | None
    """Its id; None when it is over."""
    places: int = 0


TournamentNote = Drawn | PlayOff | Begun | Released | Left | Closed | Revealed
_DECODER: msgspec.json.Decoder[TournamentNote] = msgspec.json.Decoder(TournamentNote)


def note(event: TournamentNote) -> Note:
    return Note(topic=_TOPIC, body=msgspec.json.encode(event).decode())


def read_notes(records: View) -> Iterator[tuple[str, TournamentNote]]:
    """Oldest first, each with the id of its note. What this version cannot read is passed over."""
    for stored in records.notes(_TOPIC):
        with suppress(msgspec.DecodeError):
            yield stored.id, _DECODER.decode(stored.body)
