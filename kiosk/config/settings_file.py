"""Reads the settings file, and names every fault with its place."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from hardware.config import conflicts
from kiosk.catalogue import GAME_IDS
from kiosk.config import languages
from kiosk.config.as_typed import as_meant, spelling
from kiosk.config.decoding import decoded_lines
from kiosk.config.settings import Settings, parse_size
from kiosk.config.texts import Language, Message, Problem, reason_for

_Fault = tuple[str, Message]
"""A place such as `sound.volume`, and what is wrong there."""


def load_settings(file: Path) -> Settings:
    languages.look_beside(file)
    try:
        # Lines that were copied from a web page can hold no-break spaces, which nobody can see.
        lines = [line.replace("\u00a0", " ") for line in decoded_lines([file.read_bytes()])]
    except OSError as error:
        raise Problem("settings.unreadable", file=file, reason=reason_for(error)) from error
    try:
        table = as_meant(tomllib.loads("\n".join(lines) + "\n"), Settings)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_problem(file, lines, error) from error
    fault = next(_shape_faults(table, Settings, ""), None)
    if fault is None:
        settings = msgspec.convert(table, Settings)
        station = msgspec.structs.replace(
            settings.station, games=tuple(map(spelling, settings.station.games))
        )
        settings = msgspec.structs.replace(settings, language=_language(settings.language), station=station)
        fault = next(_meaning_faults(settings), None)
        if fault is None:
            return settings
    place, what = fault
    line = _line_of(place, lines)
    raise Problem("settings.at_line" if line else "settings.at", file=file, line=line, place=place, what=what)


def language_named_in(file: Path) -> Language:
    """As far as a file that cannot be loaded tells, or else "auto"."""
    with suppress(OSError):
        for line in decoded_lines([file.read_bytes()]):
            if found := re.match(r"\s*language\s*[=:]\W*([\w-]+)", line, re.IGNORECASE):
                return languages.meant_by(found[1]) or "auto"
    return "auto"


def _language(typed: str) -> Language:
    return "auto" if typed.strip().lower() == "auto" else languages.meant_by(typed) or typed


def _syntax_problem(file: Path, lines: list[str], error: tomllib.TOMLDecodeError) -> Problem:
    found = re.search(r"at line (\d+)", str(error))
    line = min(int(found[1]), len(lines)) if found else len(lines)
    if re.search("overwrite|twice", str(error)):
        cause = "twice"
    else:
        cause = "curly_quotes" if re.search("[„“”‚‘’]", lines[line - 1]) else "syntax"
    return Problem(f"settings.{cause}", file=file, line=line)


def _shape_faults(table: dict[str, Any], section: type[msgspec.Struct], prefix: str) -> Iterator[_Fault]:
    fields = {field.name: field.type for field in msgspec.structs.fields(section)}
    for name, value in table.items():
        place, expected = prefix + name, fields.get(name)
        if expected is None:
            yield place, _unknown(name, prefix, list(fields))
        elif isinstance(expected, type) and issubclass(expected, msgspec.Struct):
            if isinstance(value, dict):
                yield from _shape_faults(value, expected, place + ".")
            else:
                yield place, Message("settings.is_section", name=name)
        else:
            try:
                msgspec.convert(value, expected)
            except msgspec.ValidationError:
                yield place, Message("settings.expected", what=_describe(expected, place))


def _unknown(name: str, prefix: str, known: list[str]) -> Message:
    if similar := difflib.get_close_matches(name.lower(), known, n=1):
        return Message("settings.misspelt", similar=similar[0])
    if prefix and name in Settings.__struct_fields__:
        return Message("settings.belongs_on_top")
    for section in msgspec.structs.fields(Settings):
        if name in getattr(section.type, "__struct_fields__", ()):
            return Message("settings.belongs_under", section=section.name)
    return Message("settings.unknown", known=", ".join(known))


def _describe(expected: Any, place: str) -> Message:
    from msgspec import inspect

    kind = expected if isinstance(expected, inspect.Type) else inspect.type_info(expected)
    match kind:
        case inspect.IntType(ge=least, le=most):
            return Message("settings.kinds.number", least=least, most=most)
        case inspect.BoolType():
            return Message("settings.kinds.switch")
        case inspect.LiteralType(values=values):
            return Message(
                "settings.kinds.choice", values=", ".join(msgspec.json.encode(v).decode() for v in values)
            )
        case inspect.VarTupleType(item_type=item):
            return Message("settings.kinds.list", each=_describe(item, place))
        case inspect.UnionType(types=(first, second)):
            return Message(
                "settings.kinds.either", first=_describe(first, place), second=_describe(second, place)
            )
        case inspect.StrType(pattern=str()):
            return Message(f"settings.forms.{place}")
        case inspect.StrType(max_length=int(most)):
            return Message("settings.kinds.short_text", most=most)
    return Message("settings.kinds.text")


def _meaning_faults(settings: Settings) -> Iterator[_Fault]:
    if settings.language not in (known := ("auto", *languages.available())):
        choice = Message("settings.kinds.choice", values=", ".join(f'"{code}"' for code in known))
        yield "language", Message("settings.expected", what=choice)
    for conflict in conflicts(settings.buttons, settings.lamps, settings.matrix):
        yield conflict.place, Message(f"hardware.conflicts.{conflict.cause}", **conflict.values)
    if settings.display.size != "auto" and not parse_size(settings.display.size):
        yield "display.size", Message("run.bad_size", size=settings.display.size)
    for place, text in (("event", settings.event), ("station.name", settings.station.name)):
        if any(unicodedata.category(letter) == "Cc" for letter in text):
            yield place, Message("settings.one_line")
    games = settings.station.games
    for game in games:
        if game not in GAME_IDS or games.count(game) > 1:
            yield "station.games", Message("settings.games", game=game, known=", ".join(GAME_IDS))


def _line_of(place: str, lines: list[str]) -> int | None:
    section = ""
    for number, line in enumerate(lines, start=1):
        if header := re.match(r"\s*\[+\s*([^\]\s]+)", line):
            section = header[1] + "."
        here = header[1] if header else section + line.partition("=")[0].strip(" \t\"'")
        if spelling(here) == spelling(place):
            return number
    return None
