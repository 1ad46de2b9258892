"""Takes settings as people type them: `Volume = "55"`, `hints = "nein"`, `type = "MAX7219"`.

Only what has a single meaning is put right. Anything else stays as it is, and is then refused with a reason.
"""

import re
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec

_SWITCH = {
    **dict.fromkeys(("true", "yes", "on", "wahr", "ja", "an", "ein"), True),
    **dict.fromkeys(("false", "no", "off", "falsch", "nein", "aus"), False),
}
# "1.000" is left alone: it is a thousand to one reader, and one to another.
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]0)?\s*%?")
_FRACTION = re.compile(r"[0-9]{1,9}([.,][0-9]{1,2})?")
_SIZE = re.compile(r"([0-9]+)\s*[x×*]\s*([0-9]+)")


def spelling(name: str) -> str:
    """Of a setting's name, as the program spells it."""
    return name.strip().lower().replace("-", "_")


def as_meant(table: dict[str, Any], section: type[msgspec.Struct]) -> dict[str, Any]:
    kinds = {field.name: field.type for field in msgspec.structs.fields(section)}
    meant: dict[str, Any] = {}
    for typed, value in table.items():
        # A name that is there in two spellings keeps the odd one, so that neither value is lost unseen.
        name = spelling(typed)
        if name not in kinds or name in meant or (name != typed and name in table):
            name = typed
        meant[name] = _size(value) if name == "size" else _value(value, kinds.get(name))
    return meant


def _value(value: Any, kind: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    word = str(value).strip().lower()
    if isinstance(value, dict):
        is_section = isinstance(kind, type) and issubclass(kind, msgspec.Struct)
        return as_meant(value, kind) if is_section else value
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
