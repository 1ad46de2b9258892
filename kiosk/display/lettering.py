"""Renders a text item."""

import re
from functools import lru_cache
from typing import NamedTuple

import pygame

from kiosk.ui.canvas import Text
from kiosk.ui.typeset import CAP_HEIGHT, FONT_FILES, LINE_HEIGHT, Setting, typeset

_RULER_PIXELS = 200


class Line(NamedTuple):
    """Rendered letters, and where they go, in pixels from the top left of the item's box."""

    surface: pygame.Surface
    x: int
    y: int


@lru_cache(maxsize=48)  # Each takes a third of a megabyte.
def _font(heavy: bool, pixels: int) -> pygame.font.Font:
    if not pygame.font.get_init():
        pygame.font.init()
    return pygame.font.Font(FONT_FILES[heavy], max(1, pixels))


@lru_cache(maxsize=500)
def _ruled(heavy: bool, word: str) -> float:
    """The width of a word at a size of one pixel."""
    return _font(heavy, _RULER_PIXELS).size(word)[0] / _RULER_PIXELS


def fit(item: Text, scale: float) -> Setting:
    def measure(line: str, size: float) -> float:
        """Wrapping and shrinking try many lines, so only the close calls are measured at their own size."""
        pixels = round(size * scale)
        if size != item.size or item.lines > 1:
            width = pixels * sum(_ruled(item.heavy, word) for word in re.split("( )", line))
            if abs(width - item.box.w * scale) > len(line) + 2:  # A letter is off by less than a pixel.
                return width / scale
        return _font(item.heavy, pixels).size(line)[0] / scale

    return typeset(item, measure)


def render_text(item: Text, scale: float) -> list[Line]:
    setting = fit(item, scale)
    size = setting.size * scale
    font = _font(item.heavy, round(size))
    # Capitals are centred, and not the font's own box, which has more room above than below.
    baseline = (item.box.h * scale - (len(setting.lines) - 1) * size * LINE_HEIGHT + size * CAP_HEIGHT) / 2
    lines = []
    for number, words in enumerate(setting.lines):
        if font.size(words)[0] == 0:
            continue
        surface = font.render(words, True, item.color)
        x = (item.box.w * scale - surface.width) * {"left": 0, "centre": 0.5, "right": 1}[item.align]
        y = baseline + number * size * LINE_HEIGHT - font.get_ascent()
        ink = surface.get_bounding_rect()
        lines.append(Line(surface.subsurface(ink).copy(), round(x) + ink.x, round(y) + ink.y))
    return lines
