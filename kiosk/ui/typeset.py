"""Fits a text into its box, with letters that the font has."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from kiosk.config.direction import unmarked
from kiosk.config.paths import ASSETS
from kiosk.ui.canvas import Text

SOFT_HYPHEN = "\u00ad"
LINE_HEIGHT = 1.16
CAP_HEIGHT = 0.705
FONT_FILES = {True: ASSETS / "fonts" / "Nunito-Black.ttf", False: ASSETS / "fonts" / "Nunito-Bold.ttf"}
"""By `Text.heavy`."""

_SHRINKING = (1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.52)
_SMALLEST = 16
_NOT_IN_FONT = re.compile(
    "[^\n -~\u00a0-\u0132\u0134-\u017e\u018f\u01a0\u01a1\u01af\u01b0\u0218-\u021b\u0259"
    "\u0400-\u045f\u0490-\u049d\u1e9e\u1ea0-\u1ef9–—‘’‚“”„•…‹›€−]"
)

Measure = Callable[[str, float], float]
"""The width of a line at a size."""


class Setting(NamedTuple):
    lines: tuple[str, ...]
    size: float
    shortened: bool


def printable(text: str) -> str:
    """Spells in Latin letters what the font would show as a box, and leaves out emoji."""
    spelled = _NOT_IN_FONT.sub(_in_latin, unicodedata.normalize("NFC", text))
    return spelled if spelled.strip() or not text.strip() else "?"


def _in_latin(letter: re.Match[str]) -> str:
    from anyascii import anyascii

    latin = "".join(filter(str.isprintable, anyascii(letter[0].replace("\t", " "))))
    return "" if re.fullmatch(r":.+:", latin) else latin  # An emoji comes back as ":its_name:".


def typeset(item: Text, measure: Measure) -> Setting:
    text = printable(item.text)
    width = item.box.w
    for part in _SHRINKING:
        size = max(item.size * part, min(item.size, _SMALLEST))
        lines = _wrap(text, width, size, measure) if item.lines > 1 else [plain(text)]
        room = max(1, min(item.lines, int(item.box.h / (size * LINE_HEIGHT))))
        if len(lines) <= room and all(measure(line, size) <= width for line in lines):
            return Setting(tuple(_evened(text, lines, width, size, measure)), size, shortened=False)
    kept = [*lines[: room - 1], " ".join(lines[room - 1 :])]
    return Setting(tuple(_shorten(line, width, size, measure) for line in kept), size, shortened=True)


def plain(text: str) -> str:
    """The text as one line, without its hints for breaking and direction."""
    return unmarked(text).replace(SOFT_HYPHEN, "").replace("\n", " ")


def _wrap(text: str, width: float, size: float, measure: Measure) -> list[str]:
    def ended(line: str) -> str:
        return plain(line).rstrip(" ") + ("-" if line.endswith(SOFT_HYPHEN) else "")

    lines = []
    for paragraph in text.split("\n"):
        line = ""
        if measure(plain(paragraph), size) <= width:
            lines.append(plain(paragraph))
            continue
        for piece in re.split(f"(?<=[ {SOFT_HYPHEN}])|(?<=\\w-)(?=\\w)", paragraph):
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


def _shorten(line: str, width: float, size: float, measure: Measure) -> str:
    if measure(line, size) <= width:
        return line
    line = line[: int(4 * width / size) + 1]  # No letter is narrower than a quarter of the size.
    while line and measure(line + "…", size) > width:
        line = line[:-1].rstrip()
    return line + "…"
