"""Fits a text into its box, and cuts each line into runs of one font and one direction.

A font shapes one run at a time. Given a whole Arabic line, it would turn the digits round too: 27 into 72.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from kiosk.config.direction import (
    END_ISOLATE,
    ISOLATE,
    LEFT_TO_RIGHT,
    MARKS,
    RIGHT_TO_LEFT,
    has_right_to_left,
    unmarked,
)
from kiosk.config.fonts import FONT_FILES, JOINERS, UNUSUAL, font_for, is_drawable
from kiosk.ui.canvas import INDENTS, Text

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


SOFT_HYPHEN = "\u00ad"
LINE_HEIGHT = 1.16
CAP_HEIGHT = 0.705

_SHRINKING = (1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.52)
_SMALLEST = 16
_CRAMPING, _TINIEST = 0.92, 4
# Arabic letters reach further up than Latin ones, and much further down. So they stand a little higher, and
# are a little smaller in a low box.
_ARABIC_LIFT, _ARABIC_HEIGHT, _ARABIC_SMALLEST = 0.09, 1.48, 19

Measure = Callable[[str, float], float]
"""The width of a line at a size."""


class Setting(NamedTuple):
    lines: tuple[str, ...]
    size: float
    shortened: bool
    """It needed more lines or smaller letters than its layout allows. Every letter is still there."""


def printable(text: str) -> str:
    """Spells in Latin letters what no font can draw, and leaves out emoji."""
    spelled = _UNUSUAL.sub(_as_drawn, unicodedata.normalize("NFC", text))
    return spelled if unmarked(spelled).strip() or not unmarked(text).strip() else "?"


def _as_drawn(found: re.Match[str]) -> str:
    character, before = found[0], found.string[: found.start()][-1:]
    if character in JOINERS:
        return character if _UNUSUAL.match(before) and is_drawable(before) else ""
    if character in MARKS or is_drawable(character):
        return character
    from anyascii import anyascii

    latin = "".join(filter(str.isprintable, anyascii(character.replace("\t", " "))))
    return "" if re.fullmatch(r":.+:", latin) else latin  # An emoji comes back as ":its_name:".


def typeset(item: Text, measure: Measure) -> Setting:
    """Wraps and shrinks a text until it fits. Nothing is ever cut off."""
    text = printable(item.text)
    width, largest = item.box.w, item.size
    if reads_from_right(text):
        largest = min(largest, max(_ARABIC_SMALLEST, item.box.h / _ARABIC_HEIGHT))
    for part in _SHRINKING:
        size = max(largest * part, min(item.size, _SMALLEST))
        lines = _wrap(text, width, size, measure) if item.lines > 1 else [_unbroken(text)]
        room = max(1, min(item.lines, int(item.box.h / (size * LINE_HEIGHT))))
        if len(lines) <= room and all(measure(line, size) <= width for line in lines):
            return Setting(_directed(_evened(text, lines, width, size, measure), text), size, shortened=False)
    while True:
        lines = _wrap(text, width, size, measure, anywhere=True)
        if len(lines) <= max(1, item.box.h / (size * LINE_HEIGHT)) or size < _TINIEST:
            return Setting(_directed(lines, text), size, shortened=True)
        size *= _CRAMPING


def baselines(lines: Sequence[str], size: float, height: float) -> list[float]:
    """Returns the baselines, from the top of the box.

    Capitals are centred, and not the font's box, which has more room above.
    """
    first = (height - (len(lines) - 1) * size * LINE_HEIGHT + size * CAP_HEIGHT) / 2
    if reads_from_right(lines[0]):
        first -= size * _ARABIC_LIFT
    return [first + number * size * LINE_HEIGHT for number in range(len(lines))]


def indents(item: Text, lines: Sequence[str], widths: Sequence[float], room: float) -> list[float]:
    """Where each line begins, from the left of the box.

    A left-aligned text that is read from the right keeps its place, but its lines are flush right.
    """
    if item.align == "left" and reads_from_right(lines[0]):
        return [max(widths) - width for width in widths]
    return [(room - width) * INDENTS[item.align] for width in widths]


def plain(text: str) -> str:
    """The text as one line, without its hints for breaking and direction."""
    return _unbroken(unmarked(text))


def _unbroken(text: str) -> str:
    return text.replace(SOFT_HYPHEN, "").replace("\n", " ")


def _directed(lines: list[str], text: str) -> tuple[str, ...]:
    """Marks the direction of each line.

    Each line is drawn by itself, so it is told the text's direction, and which isolates are still open.
    """
    if len(lines) == 1 or not has_right_to_left(text):
        return tuple(lines)
    direction, depth, marked = RIGHT_TO_LEFT if reads_from_right(text) else LEFT_TO_RIGHT, 0, []
    for line in lines:
        marked.append(direction + ISOLATE * depth + line)
        depth += line.count(ISOLATE) - line.count(END_ISOLATE)
    return tuple(marked)


def _wrap(text: str, width: float, size: float, measure: Measure, *, anywhere: bool = False) -> list[str]:
    """With `anywhere`, a word that is wider than a line is broken between its letters."""

    def ended(line: str) -> str:
        return _unbroken(line).rstrip(" ") + ("-" if line.endswith(SOFT_HYPHEN) else "")

    lines = []
    for paragraph in text.split("\n"):
        line = ""
        if measure(_unbroken(paragraph), size) <= width:
            lines.append(_unbroken(paragraph))
            continue
        for word in re.split(f"(?<=[ {SOFT_HYPHEN}])|(?<=\\w-)(?=\\w)", paragraph):
            for piece in word if anywhere and measure(ended(word), size) > width else [word]:
                if line and measure(ended(line + piece), size) > width:
                    lines.append(ended(line))
                    line = ""
                line += piece
        lines.append(ended(line))
    return lines


def _evened(text: str, lines: list[str], width: float, size: float, measure: Measure) -> list[str]:
    """Wraps again, more narrowly, where a word or two would be left alone on the last line."""
    if len(lines) > 1 and "\n" not in text and (last := measure(lines[-1], size)) < width / 3:
        mean = (width * (len(lines) - 1) + last) / len(lines)
        for narrower in (mean, (mean + width) / 2):
            even = _wrap(text, narrower, size, measure)
            if len(even) == len(lines) and all(measure(line, size) <= width for line in even):
                return even
    return lines
