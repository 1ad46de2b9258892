"""Friendly made-up names, and the animals that tell namesakes apart."""

import tomllib
from collections.abc import Container, Sequence
from functools import cache
from itertools import count
from random import Random

from kiosk.config.paths import ASSETS
from kiosk.config.texts import Language
from kiosk.event.names.rude import is_rude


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


@cache
def _words(language: Language) -> tuple[list[str], list[str]]:
    """All nicknames, and all animals."""
    words = tomllib.loads((ASSETS / "names" / f"nicknames-{language}.toml").read_text(encoding="utf-8"))
    animals = [(ending, name) for ending, names in words["animals"].items() for name in names]
    nicknames = [
        f"{_decline(adjective, ending).capitalize()} {name}"
        for adjective in words["adjectives"]
        for ending, name in animals
    ]
    return nicknames, [name for _, name in animals]


def _decline(adjective: str, ending: str) -> str:
    return adjective.removesuffix("e") + ending if ending else adjective
