"""The screen's colours as they are printed: dark grounds become pale, and light letters dark."""

from functools import cache

from hardware.events import Color
from kiosk.ui.theme import BOARD, CARD, CARD_LIT, MUTED, NIGHT, SILVER, SKY, TEXT, WHITE, mix

_STRONGEST_TINT = 0.36
_LEAST_CONTRAST = 4.5
_GREYS: dict[Color, Color] = {TEXT: (156, 162, 180), SILVER: (180, 187, 210)}
"""For what is nearly white and would vanish. Dark letters can still be read on them."""


def for_panel(color: Color) -> Color:
    """The blues of the grounds keep their order: the night is bare paper, the board the strongest tint."""
    red, green, blue = color
    if green <= BOARD[1] and blue > max(red, green):
        return mix(WHITE, BOARD, _STRONGEST_TINT * max(0, blue - NIGHT[2]) / (BOARD[2] - NIGHT[2]))
    return _GREYS.get(color, color)


def for_art(color: Color) -> Color:
    """In a picture, the night is ink: eyes, mouths and ticks."""
    return for_panel(color) if color == BOARD else _GREYS.get(color, color)


@cache
def for_text(color: Color) -> Color:
    if color in (TEXT, WHITE):
        return SKY
    if color == MUTED:
        return mix(CARD, MUTED, 0.3)
    while contrast(color, for_panel(CARD_LIT)) < _LEAST_CONTRAST:
        color = mix(color, NIGHT, 0.05)
    return color


def contrast(one: Color, other: Color) -> float:
    """As the Web Content Accessibility Guidelines define it: from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: Color) -> float:
    parts = (value / 255 for value in color)
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
