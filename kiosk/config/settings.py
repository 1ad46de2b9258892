"""The settings, and the reading of their file, which names every fault with its place.

Every setting has a default, and docs/settings.md explains each.
"""

import difflib
import json
import re
import tomllib
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec import Meta, field

from hardware.config import ButtonsConfig, LampsConfig, MatrixConfig, Section, conflicts
from kiosk.catalogue import GAME_IDS
from kiosk.config import languages
from kiosk.config.files import decode
from kiosk.config.texts import Language, Message, Problem, reason_for

NamePolicy = Literal["nicknames", "approve", "filter"]


def parse_size(text: str) -> tuple[int, int] | None:
    """A usable width and height from a text such as `1280x720`."""
    found = re.fullmatch(r"\s*([0-9]{3,4})\s*[xX×]\s*([0-9]{3,4})\s*", text)
    if found and 320 <= int(found[1]) <= 4096 and 200 <= int(found[2]) <= 4096:
        return int(found[1]), int(found[2])
    return None


def is_loopback(host: str) -> bool:
    """Says whether a name or an address means this computer, without asking the network."""
    return bool(re.fullmatch(r"localhost|(::ffff:)?127(\.[0-9]+){3}|::1", host, re.IGNORECASE))


class Display(Section, frozen=True):
    fullscreen: bool | Literal["auto"] = "auto"
    size: str = "auto"


class Sound(Section, frozen=True):
    volume: Annotated[int, Meta(ge=0, le=100)] = 70


class PlaySettings(Section, frozen=True):
    names: Literal["auto", "nicknames", "approve", "filter"] = "auto"
    hints: bool = True
    leaderboard_seconds: Annotated[int, Meta(ge=0, le=60)] = 15
    idle_seconds: Annotated[int, Meta(ge=20, le=3600)] = 60
    move_seconds: Annotated[int, Meta(ge=5, le=300)] = 20
    hold_seconds: Annotated[float, Meta(ge=1, le=5)] = 1.5


class Helper(Section, frozen=True):
    pin: Annotated[str, Meta(pattern=r"^([1-7]{4,8})?\Z")] = ""


class StationSettings(Section, frozen=True):
    name: Annotated[str, Meta(max_length=40)] = ""
    role: Literal["play", "display"] = "play"
    games: tuple[str, ...] = ()


class Hub(Section, frozen=True):
    host: str = ""
    port: Annotated[int, Meta(ge=1, le=65535)] = 1883
    username: str = ""
    password: str = ""
    event: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,40}\Z")] = "projekttag"
    tls: bool = False
    ca_file: str = ""
    allow_unencrypted: bool = False

    @property
    def sealed(self) -> bool:
        """Whether the hub must show a certificate that is sealed with the password, as the installer's is."""
        return not (self.tls or self.allow_unencrypted or is_loopback(self.host))

    @property
    def in_the_clear(self) -> bool:
        """Whether names cross a network unencrypted."""
        return self.allow_unencrypted and not (self.tls or is_loopback(self.host))

    @property
    def port_in_use(self) -> int:
        """MQTT has one usual port without encryption, and another with it."""
        return 8883 if self.sealed and self.port == 1883 else self.port


class Settings(Section, frozen=True):
    language: str = "auto"
    event: Annotated[str, Meta(max_length=80)] = ""
    display: Display = field(default_factory=Display)
    sound: Sound = field(default_factory=Sound)
    play: PlaySettings = field(default_factory=PlaySettings)
    helper: Helper = field(default_factory=Helper)
    buttons: ButtonsConfig = field(default_factory=ButtonsConfig)
    lamps: LampsConfig = field(default_factory=LampsConfig)
    matrix: MatrixConfig = field(default_factory=MatrixConfig)
    station: StationSettings = field(default_factory=StationSettings)
    hub: Hub = field(default_factory=Hub)


_SWITCH = {
    **dict.fromkeys(("true", "yes", "on", "wahr", "ja", "an", "ein"), True),
    **dict.fromkeys(("false", "no", "off", "falsch", "nein", "aus"), False),
}
# "1.000" is left alone: it is a thousand to one reader, and one to another.
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]0)?\s*%?")
_FRACTION = re.compile(r"[0-9]{1,9}([.,][0-9]{1,2})?")
_TIMES = re.compile(r"\s*[x×*]\s*")
_SECRET = re.compile(r"(\bpin\b|pass\w*)(.*)", re.IGNORECASE | re.DOTALL)

_S = TypeVar("_S", bound=msgspec.Struct)


class _Fault(Exception):
    """Its arguments are a place such as `sound.volume`, and a message that says what is wrong there."""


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
        settings = _section(tomllib.loads("\n".join(lines) + "\n"), Settings, "")
        _check_meaning(settings)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_problem(file, lines, error) from error
    except _Fault as fault:
        place, what = fault.args
        line = _line_of(place, lines)
        key = "settings.at_line" if line else "settings.at"
        raise Problem(key, file=file, line=line, place=place, what=what) from None
    return settings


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


def _section(table: dict[str, Any], section: type[_S], prefix: str) -> _S:
    kinds = {field.name: field.type for field in msgspec.structs.fields(section)}
    meant: dict[str, Any] = {}
    for typed, value in table.items():
        name = _spelling(typed)
        # Of a name that is there in two spellings, the odd one is refused, so that no value is lost unseen.
        if name not in kinds or name in meant or (name != typed and name in table):
            raise _Fault(prefix + typed, _unknown(typed, prefix, list(kinds)))
        if not hasattr(kinds[name], "__struct_fields__"):
            meant[name] = _setting(name, value, kinds[name], prefix + name)
        elif isinstance(value, dict):
            meant[name] = _section(value, kinds[name], f"{name}.")
        else:
            raise _Fault(name, Message("settings.is_section", name=name))
    return section(**meant)


def _setting(name: str, typed: Any, kind: Any, place: str) -> Any:
    match name, value := _value(typed, kind):
        case "size", str():
            value = _TIMES.sub("x", value.strip().lower())
        case "language", str():
            value = languages.meant_by(value) or _spelling(value)
        case "games", list():
            value = [_spelling(str(game)) for game in value]
    try:
        value = msgspec.convert(value, kind)
    except msgspec.ValidationError:
        raise _Fault(place, Message("settings.expected", what=_describe(kind, place))) from None
    if isinstance(value, str) and any(unicodedata.category(letter) == "Cc" for letter in value):
        raise _Fault(place, Message("settings.one_line", text=_shown(f'{name} = "{value}"')))
    return value


def _value(value: Any, kind: Any) -> Any:
    """Takes a value as people type it: `volume = "55"`, `hints = "nein"`, `type = "MAX7219"`.

    Only what has a single meaning is put right. Anything else stays, and is then refused with a reason.
    """
    origin, parts = get_origin(kind), get_args(kind)
    word = str(value).strip().lower()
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
        case inspect.FloatType(ge=least, le=most):
            return Message("settings.kinds.fraction", least=least, most=most)
        case inspect.BoolType():
            return Message("settings.kinds.switch")
        case inspect.LiteralType(values=values):
            return _one_of(values)
        case inspect.VarTupleType(item_type=item):
            return Message("settings.kinds.list", each=_describe(item, place))
        case inspect.UnionType(types=(first, second)):
            one, other = _describe(first, place), _describe(second, place)
            return Message("settings.kinds.either", first=one, second=other)
        case inspect.StrType(pattern=str()):
            return Message(f"settings.forms.{place}")
        case inspect.StrType(max_length=int(most)):
            return Message("settings.kinds.short_text", most=most)
    return Message("settings.kinds.text")


def _one_of(values: tuple[object, ...]) -> Message:
    return Message("settings.kinds.choice", values=", ".join(map(json.dumps, values)))


def _check_meaning(settings: Settings) -> None:
    if settings.language not in (known := ("auto", *languages.available())):
        raise _Fault("language", Message("settings.expected", what=_one_of(known)))
    for place, cause, values in conflicts(settings.buttons, settings.lamps, settings.matrix):
        raise _Fault(place, Message(f"hardware.conflicts.{cause}", **values))
    if settings.display.size != "auto" and not parse_size(settings.display.size):
        raise _Fault("display.size", Message("run.bad_size", size=settings.display.size))
    games = settings.station.games
    for game in games:
        if game not in GAME_IDS or games.count(game) > 1:
            raise _Fault("station.games", Message("settings.games", game=game, known=", ".join(GAME_IDS)))


def _line_of(place: str, lines: list[str]) -> int | None:
    section = ""
    for number, line in enumerate(lines, start=1):
        if header := re.match(r"\s*\[+\s*([^\]\s]+)", line):
            section = header[1] + "."
        here = header[1] if header else section + line.partition("=")[0].strip(" \t\"'")
        if _spelling(here) == _spelling(place):
            return number
    return None
