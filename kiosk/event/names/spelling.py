"""When two names are the same, and how a typed one is cleaned up."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from anyascii import anyascii

from kiosk.config.fonts import can_show
from kiosk.config.texts import Message

LONGEST = 30

_NOT_ALPHANUMERIC = re.compile(r"[^a-z0-9]")
_INITIAL = re.compile(r" \S+\.( \d+)?$")
_PERSIAN_GAP = re.compile("(?<=[\u0620-\u06d3])\u200c(?=[\u0620-\u06d3])")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_PART = re.compile(r"[^\s-]+")


@lru_cache(maxsize=32768)
def fold(name: str) -> str:
    """What is left of a name without case, accents, spaces and punctuation."""
    return _NOT_ALPHANUMERIC.sub("", (name if name.isascii() else anyascii(name)).lower())


def without_umlauts(name: str) -> str:
    """Makes joerg of Jörg."""
    return unicodedata.normalize("NFC", name).lower().translate(_UMLAUTS)


def tidy(name: str) -> str:
    """Removes invisible characters and stray spaces, and sets capitals unless the writer chose them."""
    name = " ".join(unicodedata.normalize("NFC", visible(name)).split()).strip(" -")
    return _PART.sub(_capitalised, name) if name.islower() or name.isupper() else name


def visible(text: str) -> str:
    """Removes invisible characters, except the one that keeps two letters of a Persian name apart."""
    parts = _PERSIAN_GAP.split(text)
    return "\u200c".join("".join(c for c in part if c.isprintable() or c.isspace()) for part in parts)


def without_initial(name: str) -> str:
    """A class list's Lena B. looks for herself as Lena."""
    return _INITIAL.sub("", name)


def first_part(name: str) -> str:
    """Returns the first half of a double name, and any other name whole."""
    return re.split("[ -]", name)[0]


def _capitalised(part: re.Match[str]) -> str:
    # lower() would turn the dot of a Turkish İ into a character of its own.
    return capital(part[0][0]) + part[0][1:].replace("İ", "i").lower()


def capital(letter: str) -> str:
    """Always one letter: ß stays as it is."""
    return letter.upper() if len(letter.upper()) == 1 else letter


_LISTED = 10


def unshowable(names: Iterable[str]) -> list[Message]:
    """Returns a warning that lists the names which no font can show, if there are any."""
    lacking = sorted({name for name in names if not name.isascii() and not can_show(name)})
    listed = ", ".join(lacking[:_LISTED]) + (" …" if len(lacking) > _LISTED else "")
    return [Message("translation.unshowable", count=len(lacking), names=listed)] if lacking else []
