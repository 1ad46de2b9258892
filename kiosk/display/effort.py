"""Estimates how long it takes to render something new. The unit is the time to repaint the whole screen.

The figures are fitted to the frame benchmark. A poor estimate costs an uneven frame, never a wrong picture.
"""

from collections.abc import Sequence

from kiosk.display.sprites import is_glow
from kiosk.ui.canvas import Sprite, Text
from kiosk.ui.geometry import HEIGHT, WIDTH

A_FRAME = 0.22
"""What one frame may spend on rendering, unless more is overdue."""

_AN_ITEM = 0.06
_A_LETTER, _A_SQUARE_UNIT_OF_LETTER = 0.004, 0.000_006
_A_SCREEN_OF_ART, _A_SCREEN_OF_GLOW = 6, 2


def effort_of(item: Text | Sprite) -> float:
    if isinstance(item, Text):
        return _AN_ITEM + len(item.text) * (_A_LETTER + _A_SQUARE_UNIT_OF_LETTER * item.size**2)
    screens = item.box.w * item.box.h / (WIDTH * HEIGHT)
    return _AN_ITEM + screens * (_A_SCREEN_OF_GLOW if is_glow(item.art) else _A_SCREEN_OF_ART)


def affordable(items: Sequence[Text | Sprite], effort: float) -> int:
    """How many of the first items come nearest to this effort."""
    for count, item in enumerate(items):
        if effort < effort_of(item) / 2:
            return count
        effort -= effort_of(item)
    return len(items)
