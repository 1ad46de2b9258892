"""When two names are the same, and how a typed one is cleaned up."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

LONGEST = 24

_NOT_ALPHANUMERIC = re.compile(r"[^a-z0-9]")
_PART = re.compile(r"[^\s-]+")


@lru_cache(maxsize=32768)
def fold(name: str) -> str:
    """What is left of a name without case, accents, spaces and punctuation."""
    return _NOT_ALPHANUMERIC.sub("", anyascii(name).lower())


def tidy(name: str) -> str:
    """Without invisible characters and stray spaces, and with capitals unless the writer chose them."""
    visible = "".join(letter for letter in name if letter.isprintable() or letter.isspace())
    name = " ".join(unicodedata.normalize("NFC", visible).split()).strip(" -")
    if name.isupper():
        name = name.replace("İ", "i").lower()  # lower() would leave the dot behind as a character of its own.
    return capitalised(name) if name.islower() else name


def capitalised(name: str) -> str:
    return _PART.sub(lambda part: capital(part[0][0]) + part[0][1:], name)


def capital(letter: str) -> str:
    """Always one letter: ß stays as it is."""
    return letter.upper() if len(letter.upper()) == 1 else letter
