"""Tells pupils of one class and one first name apart, with as little of their surnames as it takes."""

import re
from collections import Counter

from kiosk.event.names.spelling import capital, fold

_MOST_LETTERS = 4
_PARTICLES = re.compile(r"^((von|vom|van|zu|zum|zur|de|den|der|da|di|ten|ter|al|el)[ -])+", re.IGNORECASE)


def suffixes(surnames: list[str]) -> list[tuple[str, int]]:
    """For each surname a beginning such as `Sch.`, and a number from 1 among those who share it."""
    if len(surnames) == 1:
        return [("", 1)]
    stems = [_stem(surname) for surname in surnames]
    sharing = [Counter(fold(stem[:length]) for stem in stems) for length in range(_MOST_LETTERS + 1)]

    def beginning(stem: str) -> str:
        lengths = range(1, max(1, min(_MOST_LETTERS, len(stem) - 1)) + 1)  # Never the whole surname.
        length = min(lengths, key=lambda length: sharing[length][fold(stem[:length])])
        return f"{stem[:length]}." if stem else ""

    found: dict[int, tuple[str, int]] = {}
    used: Counter[str] = Counter()
    # By surname, so that the order of the rows does not decide who is number 2.
    for index in sorted(range(len(surnames)), key=lambda index: fold(surnames[index])):
        letters = beginning(stems[index])
        used[fold(letters)] += 1
        found[index] = letters, used[fold(letters)]
    return [found[index] for index in range(len(surnames))]


def _stem(surname: str) -> str:
    """That of "von der Heide" is Heide. A script without capitals has none: one sign can be a whole name."""
    found = re.match(r"[^\W\d_]+", _PARTICLES.sub("", surname).replace("'", "").replace("’", ""))
    stem = capital(found[0][0]) + found[0][1:].replace("İ", "i").lower() if found else ""
    return stem if stem[:1].isupper() else ""
