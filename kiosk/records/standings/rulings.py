"""What the organiser has decided about a player or a result. Of two rulings on one matter, the later holds.

They are stored as notes with ids and no names, so a station of an older version passes them on unread.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from kiosk.records.model import ABOUT_PLAYERS, ONE_LINE, Note

PlayerGroup = Literal["pupil", "teacher", "guest"]

_GROUP_WORDS: dict[PlayerGroup, str] = {
    "teacher": r"lehr|kollegium|teacher|staff",
    "guest": r"gast|gäste|eltern|besuch|guest|parent|visitor",
}


class _Ruling(Struct, frozen=True, tag_field="ruling", tag=str.lower):
    pass


class Disqualified(_Ruling, frozen=True):
    player: str
    disqualified: bool = True


class Moved(_Ruling, frozen=True):
    player: str
    school_class: Annotated[str, Meta(max_length=100, pattern=ONE_LINE)]


class Grouped(_Ruling, frozen=True):
    player: str
    group: PlayerGroup


class Reinstated(_Ruling, frozen=True):
    """Undoes every earlier `Void` of the result."""

    result: str


Ruling = Disqualified | Moved | Grouped | Reinstated
_DECODER: msgspec.json.Decoder[Ruling] = msgspec.json.Decoder(Ruling)

_OF_THE_DAY, _LASTING = "ruling", f"{ABOUT_PLAYERS}ruling"
TOPICS = (_OF_THE_DAY, _LASTING)


def as_note(ruling: Ruling) -> Note:
    """A class and a group outlast the rehearsal. A disqualification that was only tried out must not."""
    topic = _LASTING if isinstance(ruling, Moved | Grouped) else _OF_THE_DAY
    return Note(topic=topic, body=msgspec.json.encode(ruling).decode())


def ruling_in(note: Note) -> Ruling | None:
    with suppress(msgspec.DecodeError):
        return _DECODER.decode(note.body) if note.topic in TOPICS else None
    return None


class PlayerRulings:
    def __init__(self, notes: Iterable[Note] = ()) -> None:
        """The notes come oldest first."""
        self.disqualified: set[str] = set()
        self.classes: dict[str, str] = {}
        self.groups: dict[str, PlayerGroup] = {}
        for note in notes:
            match ruling_in(note):
                case Disqualified(player, True):
                    self.disqualified.add(player)
                case Disqualified(player):
                    self.disqualified.discard(player)
                case Moved(player, school_class):
                    self.classes[player] = school_class
                case Grouped(player, group):
                    self.groups[player] = group


@lru_cache(maxsize=1024)
def group_of_class(school_class: str) -> PlayerGroup:
    """A list that was imported as the class "Teachers" holds teachers."""
    named = (group for group, words in _GROUP_WORDS.items() if re.match(words, school_class.casefold()))
    return next(named, "pupil")
