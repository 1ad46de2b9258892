"""Friendly made-up names, and the animals that tell namesakes apart."""

from collections.abc import Container, Sequence
from functools import cache
from itertools import count
from random import Random

from kiosk.config.languages import NicknameWords, available, words_of
from kiosk.config.texts import Language
from kiosk.event.names.rude import is_rude
from kiosk.event.names.spelling import capital


def nickname(language: Language, rng: Random, taken: Container[str]) -> str:
    """A name such as "Kluge Eule" that is not in `taken`."""
    return _unused(_nicknames(words_of(language)), rng, taken)


def animal(language: Language, rng: Random, taken: Container[str]) -> str:
    """A tag such as "Eule" that is not in `taken`."""
    return _unused(list(words_of(language).pictures), rng, taken)


def animal_in(name: str, rng: Random, taken: Container[str]) -> str:
    """The tag for somebody whose nickname this was: "Eule", or "Eule 2" if that is in `taken`."""
    words = name.casefold().split()
    own = [word for code in available() for word in words_of(code).pictures if word.casefold() in words]
    return _unused(own[:1] or [name], rng, taken)


def _unused(choices: Sequence[str], rng: Random, taken: Container[str]) -> str:
    """Picks a choice that is not taken. Once every choice is taken they come round again with a number."""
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
def _nicknames(words: NicknameWords) -> list[str]:
    nicknames = (
        pattern.replace("{adjective}", adjective).replace("{animal}", name)
        for adjective in words.adjectives
        for pattern, names in words.animals.items()
        for name in names
    )
    return [capital(name[0]) + name[1:] for name in nicknames]
