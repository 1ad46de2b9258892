"""Renders a text item."""

import re
from functools import lru_cache
from pathlib import Path

import pygame

from kiosk.config.fonts import FONT_FILES
from kiosk.display.sprites import Piece, cropped
from kiosk.ui.canvas import Text
from kiosk.ui.typeset import Setting, baselines, indents, is_simple, runs_of, typeset

_RULER_PIXELS = 200


@lru_cache(maxsize=40)  # Each takes about 140 kB, with the letters that it has rendered.
def _font(file: Path, pixels: int, from_right: bool = False, script: str = "") -> pygame.font.Font:
    if not pygame.font.get_init():
        pygame.font.init()
    if not _font.cache_info().currsize:
        pygame.register_quit(_font.cache_clear)  # A font is useless once pygame has quit.
    font = pygame.font.Font(file, max(1, pixels))
    if script:
        font.set_script(script)
    if from_right:
        font.set_direction(pygame.DIRECTION_RTL)
    return font


def _parts(line: str, heavy: bool, pixels: int) -> list[tuple[pygame.font.Font, str]]:
    """Splits the line into runs of one font, from left to right."""
    if is_simple(line):
        return [(_font(FONT_FILES[heavy], pixels), line)]
    return [(_font(run.font, pixels, run.from_right, run.script), run.text) for run in runs_of(line, heavy)]


@lru_cache(maxsize=200)  # Fitting and rendering ask for the same line several times.
def _width(line: str, heavy: bool, pixels: int) -> int:
    return sum(font.size(words)[0] for font, words in _parts(line, heavy, pixels))


@lru_cache(maxsize=500)
def _ruled(heavy: bool, word: str) -> float:
    """The width of a word at a size of one pixel."""
    return _width(word, heavy, _RULER_PIXELS) / _RULER_PIXELS


@lru_cache(maxsize=500)  # A text's pixels are soon dropped, and fitting it again takes as long as rendering.
def fit(item: Text, scale: float) -> Setting:
    def measure(line: str, size: float) -> float:
        """Wrapping and shrinking try many lines, so only the close calls are measured at their own size."""
        pixels = round(size * scale)
        if size != item.size or item.lines > 1:
            width = pixels * sum(_ruled(item.heavy, word) for word in re.split("( )", line))
            if abs(width - item.box.w * scale) > len(line) + 2:  # A letter is off by less than a pixel.
                return width / scale
        return _width(line, item.heavy, pixels) / scale

    return typeset(item, measure)


def render_text(item: Text, scale: float) -> list[Piece]:
    """Renders a `Piece` for each run."""
    lines, size, _ = fit(item, scale)
    size *= scale
    parts = [
        [_rendered(font, words, item) for font, words in _parts(line, item.heavy, round(size))]
        for line in lines
    ]
    widths = [sum(surface.width for surface, _ in line) for line in parts]
    rendered = []
    starts = indents(item, lines, widths, item.box.w * scale), baselines(lines, size, item.box.h * scale)
    for line, x, baseline in zip(parts, *starts, strict=True):
        for surface, ascent in line:
            rendered.append(cropped(surface, round(x), round(baseline - ascent)))
            x += surface.width
    return rendered


def _rendered(font: pygame.font.Font, words: str, item: Text) -> tuple[pygame.Surface, int]:
    """Returns the words and the height of their baseline. SDL refuses to render what has no width."""
    surface = font.render(words, True, item.color) if font.size(words)[0] else pygame.Surface((0, 0))
    return surface, font.get_ascent()
