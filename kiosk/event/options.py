"""What the organiser chooses for one event. It is kept in the records, so it reaches every station.

Each choice is an `Option` record, and the latest value of an option wins. So two stations can change
different options at once. A new option is one more field with a default.
"""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from kiosk.config.texts import Message, Problem
from kiosk.records.model import ONE_LINE, Option, OptionValue
from kiosk.records.view import View

_Line = Annotated[str, Meta(max_length=200, pattern=ONE_LINE)]
_Word = Annotated[str, Meta(max_length=40, pattern=r"\A[\w-]*\Z")]
_Words = Annotated[tuple[_Word, ...], Meta(max_length=30)]


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Those that belong to no game."""

    name: Annotated[str, Meta(max_length=80, pattern=ONE_LINE)] = ""
    """Empty leaves it to the settings file."""
    games: _Words = ()
    """Empty means all. A station's settings can narrow them further."""
    languages: Annotated[tuple[_Word, ...], Meta(min_length=1, max_length=30)] = ("de", "en")
    names: Literal["auto", "nicknames", "approve", "filter"] = "auto"
    """The name policy. `auto` leaves it to the settings file."""
    prizes_by_year: bool = False
    hall_of_fame_names: bool = False

    # The four fields of the privacy notice.
    responsible: _Line = ""
    contact: _Line = ""
    legal_basis: _Line = ""
    erase_on: date | None = None

    # What the poster announces.
    place: _Line = ""
    final_at: _Line = ""
    prizes: _Line = ""


class GameOption(NamedTuple):
    """A choice that a game offers. The texts of `sticks.heap` are `sticks.menu.heap.label` and `.about`."""

    name: str
    """The game's id, a dot, and a word."""
    values: tuple[bool | int | str, ...]
    """The first is the default. A word among them has a text beside the label."""

    @property
    def texts(self) -> str:
        return self.name.replace(".", ".menu.")

    def value(self, records: View) -> Any:
        stored = records.options().get(self.name)
        return stored if stored in self.values else self.values[0]

    def in_words(self, value: bool | int | str) -> Message | str:
        if isinstance(value, bool):
            return Message("helper.on" if value else "helper.off")
        return Message(f"{self.texts}.{value}") if isinstance(value, str) else str(value)


def options_of(records: View) -> Options:
    """Cheap enough for every frame."""
    return records.once(Options, lambda: _applied(records.options()))


def checked_option(name: str, value: object) -> Option:
    """Makes the record for one of the `Options`. The value may be given as a form sends it."""
    try:
        checked = getattr(msgspec.convert({name: value}, Options, strict=False), name)
    except msgspec.ValidationError:
        raise Problem("events.bad_option", option=name, value=str(value)[:40]) from None
    return Option(name=name, value=msgspec.to_builtins(checked))


def _applied(stored: Mapping[str, OptionValue]) -> Options:
    """An option that cannot be read, such as one of a game or a newer version, is skipped alone."""
    values = {}
    for name, value in stored.items():
        with suppress(msgspec.ValidationError):
            msgspec.convert({name: value}, Options)
            values[name] = value
    return msgspec.convert(values, Options)
