"""The first names that need no approval, and the presses with which seven buttons find a name."""

import math
import re
from collections import Counter
from functools import cache, lru_cache
from itertools import chain

from anyascii import anyascii

from kiosk.config.files import ASSETS
from kiosk.event.names.spelling import fold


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


# Uneven, because this split tells first names apart sooner than equal groups do.
GROUPS = {1: "abcd", 2: "efgh", 3: "ijkl", 4: "mnopqr", 5: "stuvwxyz"}
EXTRAS = {1: "äç-", 2: "éğ ", 3: "ıł'", 4: "öñ", 5: "ßşü"}
"""What else each button offers when a name is spelled."""

_BUTTON_OF = {ord(letter): str(button) for button, letters in GROUPS.items() for letter in letters}
_TO_BUTTONS = dict.fromkeys(map(ord, "0123456789")) | _BUTTON_OF
# Latin-1 and Latin Extended-A, Romanian, Azerbaijani and Vietnamese: what the font can draw.
_ACCENTED = (range(0xC0, 0x17F), range(0x218, 0x21C), map(ord, "ƏəƠơƯư"), range(0x1EA0, 0x1EFA))
_LETTERS = [letter for letter in map(chr, chain(*_ACCENTED)) if letter.isalpha()]


@lru_cache(maxsize=32768)
def presses(name: str) -> str:
    """The buttons that find a name, one per letter: "3241" for Lena."""
    return fold.__wrapped__(name).translate(_TO_BUTTONS)


def next_accent(letter: str) -> str:
    """Goes round all forms of a letter, the commonest first: a, ä, á and so on."""
    forms = _forms().get((fold(letter)[:1], letter.isupper()), [])
    return forms[(forms.index(letter) + 1) % len(forms)] if letter in forms else letter


@cache
def _forms() -> dict[tuple[str, bool], list[str]]:
    """Groups the accented letters by their plain letter, and by whether it is a capital."""
    uses = Counter("".join(first_names()))
    plain = "".join(GROUPS.values())
    forms: dict[tuple[str, bool], list[str]] = {}
    accented = sorted(_LETTERS, key=lambda one: -uses[one] - uses[one.swapcase()])
    for letter in (*plain, *plain.upper(), *accented):
        forms.setdefault((fold(letter)[:1], letter.isupper()), []).append(letter)
    return forms
