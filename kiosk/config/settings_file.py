"""Reads the settings file, and names every fault with its place."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec

from hardware.config import conflicts
from kiosk.catalogue import GAME_IDS
from kiosk.config import languages
from kiosk.config.files import decode
from kiosk.config.settings import Settings, parse_size
from kiosk.config.texts import Language, Message, Problem, reason_for

_SWITCH = {
    **dict.fromkeys(("true", "yes", "on", "wahr", "ja", "an", "ein"), True),
    **dict.fromkeys(("false", "no", "off", "falsch", "nein", "aus"), False),
}
# "1.000" is left alone: it is a thousand to one reader, and one to another.
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]0)?\s*%?")
_FRACTION = re.compile(r"[0-9]{1,9}([.,][0-9]{1,2})?")
_SIZE = re.compile(r"([0-9]+)\s*[x×*]\s*([0-9]+)")
_SECRET = re.compile(r"(\bpin\b|pass\w*)(.*)", re.IGNORECASE | re.DOTALL)

_Fault = tuple[str, Message]
"""A place such as `sound.volume`, and what is wrong there."""


def load_settings(file: Path) -> Settings:
    languages.look_beside(file)
    try:
        # Lines that were copied from a web page can hold no-break spaces, which nobody can see.
        lines = decode(file.read_bytes()).replace("\u00a0", " ").removesuffix("\n").split("\n")
    except OSError as error:
        if isinstance(error, FileNotFoundError) and (other := _misnamed(file)):
            raise Problem("settings.misnamed", found=other, name=file.name) from None
        raise Problem("settings.unreadable", file=file, reason=reason_for(error)) from error
    try:
        table = _as_meant(tomllib.loads("\n".join(lines) + "\n"), Settings)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_problem(file, lines, error) from error
    fault = next(_shape_faults(table, Settings, ""), None)
    if fault is None:
        settings = msgspec.convert(table, Settings)
        station = msgspec.structs.replace(
            settings.station, games=tuple(map(_spelling, settings.station.games))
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
        for line in decode(file.read_bytes()).split("\n"):
            if found := re.match(r"\s*language\s*[=:]\W*([\w-]+)", line, re.IGNORECASE):
                return languages.meant_by(found[1]) or "auto"
    return "auto"


def _misnamed(file: Path) -> Path | None:
    """Finds the file under the name that an editor gives it. Windows and macOS hide the added ending."""
    names = (f"{name}.{ending}" for name in (file.name, file.stem) for ending in ("txt", "rtf", "toml"))
    return next((other for other in map(file.with_name, names) if other.is_file()), None)


def _language(typed: str) -> Language:
    return "auto" if typed.strip().lower() == "auto" else languages.meant_by(typed) or typed


def _syntax_problem(file: Path, lines: list[str], error: tomllib.TOMLDecodeError) -> Problem:
    found = re.search(r"at line (\d+)", str(error))
    line = min(int(found[1]), len(lines)) if found else len(lines)
    text = lines[line - 1]
    if text.startswith("{\\rtf"):
        cause = "rich_text"
    elif re.search("overwrite|twice", str(error)):
        cause = "twice"
    elif re.search("[„“”‚‘’]", text):
        cause = "curly_quotes"
    else:
        cause = "backslash" if "\\" in text else "syntax" if text.isprintable() else "invisible"
    return Problem(f"settings.{cause}", file=file, line=line, text=_shown(text))


def _shown(text: str) -> str:
    """Spells out invisible characters, and hides a PIN or password, since the screen shows this too."""
    text = _SECRET.sub(lambda found: found[1] + re.sub(r"[^\s=\"'\\]", _hidden, found[2]), text[:80])
    return "".join(letter if letter.isprintable() else f"<U+{ord(letter):04X}>" for letter in text)


def _hidden(letter: re.Match[str]) -> str:
    return "*" if letter[0].isprintable() else letter[0]


def _spelling(name: str) -> str:
    """Spells the name of a setting as the program does."""
    return name.strip().lower().replace("-", "_")


def _as_meant(table: dict[str, Any], section: type[msgspec.Struct]) -> dict[str, Any]:
    """Takes settings as people type them: `Volume = "55"`, `hints = "nein"`, `type = "MAX7219"`.

    Only what has a single meaning is put right. Anything else stays, and is then refused with a reason.
    """
    kinds = {field.name: field.type for field in msgspec.structs.fields(section)}
    meant: dict[str, Any] = {}
    for typed, value in table.items():
        # A name that is there in two spellings keeps the odd one, so that neither value is lost unseen.
        name = _spelling(typed)
        if name not in kinds or name in meant or (name != typed and name in table):
            name = typed
        meant[name] = _size(value) if name == "size" else _value(value, kinds.get(name))
    return meant


def _value(value: Any, kind: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    word = str(value).strip().lower()
    if isinstance(value, dict):
        is_section = isinstance(kind, type) and issubclass(kind, msgspec.Struct)
        return _as_meant(value, kind) if is_section else value
    if origin is Annotated:
        return _value(value, parts[0])
    if origin is Literal:
        return next((choice for choice in parts if str(choice).lower() == word), value)
    if origin is tuple:
        items = re.findall(r"[^\s,;]+", value) if isinstance(value, str) else value
        return [_value(item, parts[0]) for item in items] if isinstance(items, list) else value
    if kind is bool and isinstance(value, str):
        return _SWITCH.get(word, value)
    if kind is int and isinstance(value, str | float) and (found := _WHOLE_NUMBER.fullmatch(word)):
        return int(found[1])
    if kind is float and isinstance(value, str) and _FRACTION.fullmatch(word):
        return float(word.replace(",", "."))
    if kind is str and type(value) is int:
        return word
    for alternative in parts:
        value = _value(value, alternative)
    return value


def _size(value: Any) -> Any:
    word = str(value).strip().lower()
    if found := _SIZE.fullmatch(word):
        return f"{found[1]}x{found[2]}"
    return word if word == "auto" else value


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
            if isinstance(value, str) and any(unicodedata.category(letter) == "Cc" for letter in value):
                yield place, Message("settings.one_line", text=_shown(f'{name} = "{value}"'))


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
        if _spelling(here) == _spelling(place):
            return number
    return None
