"""The bundled first names."""

import math
import re
from functools import cache

from anyascii import anyascii

from kiosk.config.paths import ASSETS


@cache
def first_names() -> list[str]:
    """The commonest first."""
    return (ASSETS / "names" / "first-names.txt").read_text(encoding="utf-8").split()


def is_listed(name: str) -> bool:
    """Whether the name is listed, or is a double name of two listed ones.

    Case and accents do not matter, but other characters do.
    """
    parts = re.split("[ -]", _plain(name))
    return (len(parts) <= 2 and max(map(_place_of_plain, parts)) < math.inf) or rarity(name) < math.inf


def is_spelled_as_listed(name: str) -> bool:
    """Whether the name is listed with exactly these accents."""
    return name.lower() in _spellings()


def rarity(name: str) -> float:
    """The name's place on the list, from 0 for the commonest; infinite for one that is not there."""
    return _spellings().get(name.lower(), _place_of_plain(_plain(name)))


def _plain(name: str) -> str:
    return (name if name.isascii() else anyascii(name)).lower()


def _place_of_plain(plain: str) -> float:
    return min(_spellings().get(plain, math.inf), _without_accents().get(plain, math.inf))


@cache
def _spellings() -> dict[str, int]:
    return {name.lower(): place for place, name in reversed(list(enumerate(first_names())))}


@cache
def _without_accents() -> dict[str, int]:
    """Returns the places of the names with accents, by their plain spelling."""
    return {_plain(name): place for name, place in _spellings().items() if not name.isascii()}
