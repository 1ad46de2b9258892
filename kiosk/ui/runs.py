"""Cuts a line into runs, each with one font and one direction, and puts them in the order to draw them in.

A font shapes one run at a time. Given a whole Arabic line, it would turn the digits round too: 27 into 72.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from kiosk.config.direction import END_ISOLATE, ISOLATE, has_right_to_left, unmarked
from kiosk.config.fonts import FONT_FILES, JOINERS, UNUSUAL, font_for

_UNUSUAL = re.compile(UNUSUAL)
_UNUSUAL_WORDS = f"({UNUSUAL}+(?: {UNUSUAL}+)*)"


class Run(NamedTuple):
    text: str
    """In the order of reading."""
    font: Path
    from_right: bool
    script: str
    """Its ISO 15924 code, such as "Arab"."""


def is_simple(line: str) -> bool:
    """Whether the main font draws it as it is, from left to right. Then it needs no runs."""
    return line.isascii() or not _UNUSUAL.search(line)


def reads_from_right(text: str) -> bool:
    """The first letter decides, of those that are not isolated."""
    if not has_right_to_left(text):
        return False
    kinds = (_kind(piece) for piece in _pieces(text))
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), False)


@lru_cache(maxsize=1024)
def runs_of(line: str, heavy: bool) -> tuple[Run, ...]:
    """Splits the line into runs of one font, from left to right."""
    runs: list[Run] = []
    for text, from_right in directed(line):
        parts = [
            (font, "".join(part for _, part in same))
            for font, same in groupby(_by_font(text, heavy), itemgetter(0))
        ]
        runs += [
            Run(part, font, from_right, _script(part)) for font, part in parts[:: -1 if from_right else 1]
        ]
    return tuple(runs)


def directed(line: str) -> list[tuple[str, bool]]:
    """Stretches of one direction, from left to right, each with whether it is read from the right.

    The library's steps are those of the Unicode bidirectional algorithm, but know no isolates. So an isolate
    goes in as one neutral sign, and is then ordered by itself.
    """
    if not has_right_to_left(line):
        return [(unmarked(line), False)]
    from bidi import algorithm

    level = int(reads_from_right(line))
    state = algorithm.get_empty_storage() | {"base_level": level, "base_dir": "LR"[level]}
    state["chars"] = [
        {"ch": one, "level": level, "type": _kind(one), "orig": _kind(one)} for one in _pieces(line)
    ]
    algorithm.calc_level_runs(state)
    algorithm.resolve_weak_types(state, False)
    algorithm.resolve_neutral_types(state, False)
    algorithm.resolve_implicit_levels(state, False)
    algorithm.reorder_resolved_levels(state, False)
    stretches = []
    for (isolate, level), group in groupby(state["chars"], lambda one: (len(one["ch"]) > 1, one["level"])):
        pieces, from_right = [one["ch"] for one in group], bool(level % 2)
        if isolate:
            stretches += [
                stretch for piece in pieces for stretch in directed(piece[1:].removesuffix(END_ISOLATE))
            ]
        else:
            stretches.append((unmarked("".join(reversed(pieces) if from_right else pieces)), from_right))
    return [stretch for stretch in stretches if stretch[0]]


def _pieces(line: str) -> Iterator[str]:
    """Single characters, and whole isolates with their marks."""
    piece, depth = "", 0
    for character in line:
        piece += character
        depth = max(0, depth + (character == ISOLATE) - (character == END_ISOLATE))
        if not depth:
            yield piece
            piece = ""
    if piece:
        yield piece


def _kind(piece: str) -> str:
    """Its class in the bidirectional algorithm. A joiner goes with the letter before it, like an accent."""
    if piece[0] in (ISOLATE, END_ISOLATE):
        return "ON"
    kind = unicodedata.bidirectional(piece)
    return "NSM" if kind == "BN" else kind or "L"


def _by_font(text: str, heavy: bool) -> Iterator[tuple[Path, str]]:
    """Letters join only within one font, so a font that has a whole name is preferred."""
    for number, part in enumerate(re.split(_UNUSUAL_WORDS, text)):
        font = font_for(part, heavy) if number % 2 else FONT_FILES[heavy]
        if font and part:
            yield font, part
        elif part:
            letters = (letter for letter in part if letter not in JOINERS)
            yield from ((font_for(letter, heavy) or FONT_FILES[heavy], letter) for letter in letters)


def _script(text: str) -> str:
    import uharfbuzz

    letters = uharfbuzz.Buffer()
    letters.add_str(text)
    letters.guess_segment_properties()
    return letters.script or "Latn"
