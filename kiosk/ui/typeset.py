"""Fits a text into its box, with letters that some font has."""

import re
import unicodedata
from collections.abc import Callable, Sequence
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
from kiosk.config.fonts import FONT_FILES as FONT_FILES
from kiosk.config.fonts import JOINERS, UNUSUAL, is_drawable
from kiosk.ui.canvas import Text
from kiosk.ui.runs import reads_from_right

SOFT_HYPHEN = "\u00ad"
LINE_HEIGHT = 1.16
CAP_HEIGHT = 0.705

_SHRINKING = (1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.52)
_SMALLEST = 16
_CRAMPING, _TINIEST = 0.92, 4
# Arabic letters reach further up than Latin ones, and much further down. So they stand a little higher, and
# are a little smaller in a low box.
_ARABIC_LIFT, _ARABIC_HEIGHT, _ARABIC_SMALLEST = 0.09, 1.48, 19
_INDENTS = {"left": 0, "centre": 0.5, "right": 1}
_UNUSUAL = re.compile(UNUSUAL)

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
    return [(room - width) * _INDENTS[item.align] for width in widths]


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
