"""Friendly made-up names, and the animals that tell namesakes apart."""

from collections.abc import Container, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

import msgspec

from kiosk.config import languages
from kiosk.config.texts import Language
from kiosk.event.names.rude import is_rude
from kiosk.event.names.spelling import capital


class _Words(msgspec.Struct):
    adjectives: list[str]
    animals: dict[str, list[str]]
    """Under patterns such as "{adjective}er {animal}"."""


def nickname(language: Language, rng: Random, taken: Container[str]) -> str:
    """A name such as "Kluge Eule" that is not in `taken`."""
    return _unused(_words(language)[0], rng, taken)


def animal(language: Language, rng: Random, taken: Container[str]) -> str:
    """A tag such as "Eule" that is not in `taken`."""
    return _unused(_words(language)[1], rng, taken)


def _unused(choices: Sequence[str], rng: Random, taken: Container[str]) -> str:
    """Once every choice is taken they come round again with a number."""
    first = rng.choice(choices)
    if first not in taken:
        return first
    rounds = (number for number in count(1) if not is_rude(str(number)))
    while True:
        number = next(rounds)
        suffix = f" {number}" if number > 1 else ""
        if free := [name for choice in choices if (name := choice + suffix) not in taken]:
            return rng.choice(free)


def _words(language: Language) -> tuple[list[str], list[str]]:
    """All nicknames, and all animals. A language without usable ones has the English ones."""
    return next(filter(None, map(words_in, (*languages.folders(language), languages.BUNDLED / "en"))))


@cache
def words_in(folder: Path) -> tuple[list[str], list[str]] | None:
    """None if the folder's `nicknames.toml` is missing or has a fault."""
    try:
        words = msgspec.convert(languages.table(folder, "nicknames"), _Words)
    except msgspec.ValidationError:
        return None
    animals = [(pattern, name) for pattern, names in words.animals.items() for name in names]
    nicknames = [
        pattern.replace("{adjective}", adjective).replace("{animal}", name)
        for adjective in words.adjectives
        for pattern, name in animals
    ]
    if not nicknames or any("{" in name or not name for name in nicknames):
        return None
    return [capital(name[0]) + name[1:] for name in nicknames], [name for _, name in animals]
