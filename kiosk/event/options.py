"""What the organiser chooses for one event. It is kept in the records, so it reaches every station.

Each choice is an `Option` record, and the latest value of an option wins. So two stations can change
different options at once. A new option is one more field with a default.
"""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from kiosk.catalogue import GAME_IDS
from kiosk.config.settings import Settings
from kiosk.config.texts import Problem
from kiosk.records.model import ONE_LINE, Option, OptionValue
from kiosk.records.records import Records
from kiosk.records.standings.view import View

_Line = Annotated[str, Meta(max_length=200, pattern=ONE_LINE)]
_Word = Annotated[str, Meta(max_length=40, pattern=r"\A[\w-]*\Z")]
_Words = Annotated[tuple[_Word, ...], Meta(max_length=30)]


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=80, pattern=ONE_LINE)] = ""
    """Empty leaves it to the settings file."""
    games: _Words = ()
    """Empty means all. A station's settings can narrow them further."""
    languages: Annotated[tuple[_Word, ...], Meta(min_length=1, max_length=30)] = ("de", "en")
    names: Literal["auto", "nicknames", "approve", "filter"] = "auto"
    """The name policy. `auto` leaves it to the settings file."""
    prize_boards: Annotated[dict[_Word, _Word], Meta(max_length=30)] = {}
    """By game, the id of the board that decides the prizes. Without an entry it is the game's first."""
    prizes_by_year: bool = False
    hall_of_fame_names: bool = False

    # The four fields of the privacy notice.
    responsible: _Line = ""
    contact: _Line = ""
    legal_basis: _Line = ""
    erase_on: date | None = None

    bowling_pins: Literal[6, 9, 10] = field(default=10, name="bowling.pins")
    bowling_frames: Literal[3, 5, 10] = field(default=10, name="bowling.frames")
    bowling_kinds: Literal["both", "screen", "real"] = field(default="both", name="bowling.kinds")


_STORED_AS = dict(zip(Options.__struct_fields__, Options.__struct_encode_fields__, strict=True))


def options_of(records: View) -> Options:
    """Cheap enough for every frame."""
    return records.once(Options, lambda: _applied(records.options()))


def change_options(records: Records, **changes: Any) -> None:
    """Stores the values that differ, all or none. They may be given as a form sends them: "9", "true"."""
    if chosen := changes_to(options_of(records), **changes):
        records.add(*chosen)


def changes_to(before: Options, /, **changes: Any) -> list[Option]:
    """The records that make these changes, for the values that differ."""
    chosen = []
    for name, value in changes.items():
        try:
            checked = getattr(
                msgspec.convert({_STORED_AS.get(name, name): value}, Options, strict=False), name
            )
        except msgspec.ValidationError:
            raise Problem("events.bad_option", option=name, value=str(value)[:40]) from None
        if name == "prize_boards":
            boards = checked.items() - before.prize_boards.items()
            chosen += [Option(name=f"{game}.prizes", value=board) for game, board in sorted(boards)]
        elif checked != getattr(before, name):
            chosen.append(Option(name=_STORED_AS[name], value=msgspec.to_builtins(checked)))
    return chosen


def settings_in_force(settings: Settings, records: View) -> Settings:
    """The settings file, with the event's name, name policy and games wherever the organiser chose them."""
    options, own_games = options_of(records), settings.station.games
    chosen = tuple(game for game in GAME_IDS if game in options.games)
    in_both = tuple(game for game in own_games if game in chosen)
    return replace(
        settings,
        event=options.name or settings.event,
        play=settings.play if options.names == "auto" else replace(settings.play, names=options.names),
        # A station whose games are all switched off keeps them, because it has to offer something.
        station=replace(settings.station, games=in_both or own_games or chosen),
    )


def _applied(stored: Mapping[str, OptionValue]) -> Options:
    """An option that cannot be read, such as one of a newer version, is skipped alone."""
    boards = {
        name.removesuffix(".prizes"): board for name, board in stored.items() if name.endswith(".prizes")
    }
    values = {}
    for name, value in {**stored, "prize_boards": boards}.items():
        with suppress(msgspec.ValidationError):
            msgspec.convert({name: value}, Options)
            values[name] = value
    return msgspec.convert(values, Options)
