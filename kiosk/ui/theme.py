"""Colours. Those that carry meaning are in a `Palette`, which the helper can switch."""

from dataclasses import dataclass

from hardware.events import Color

SKY: Color = (25, 26, 72)
NIGHT: Color = (11, 12, 34)
"""The ground fades from SKY at the top to NIGHT. NIGHT is also the ink on every bright colour."""
RAY: Color = (30, 31, 86)
CARD: Color = (36, 42, 102)
CARD_DIM: Color = (26, 29, 74)
CARD_LIT: Color = (54, 62, 140)
BOARD: Color = (47, 92, 255)
TEXT: Color = (245, 247, 255)
MUTED: Color = (174, 181, 238)
GOLD: Color = (255, 209, 48)
SILVER: Color = (214, 218, 238)
BRONZE: Color = (226, 156, 92)
WHITE: Color = (255, 255, 255)


@dataclass(frozen=True)
class Palette:
    buttons: tuple[Color, ...]
    players: tuple[Color, Color]
    good: Color
    bad: Color

    def button(self, number: int) -> Color:
        return self.buttons[number - 1]


STANDARD = Palette(
    buttons=(
        (255, 107, 107),
        (255, 164, 60),
        (255, 232, 114),
        (92, 230, 168),
        (92, 214, 255),
        (184, 138, 255),
        TEXT,
    ),
    players=(GOLD, (236, 58, 62)),
    good=(72, 232, 190),
    bad=(255, 132, 104),
)
# Differences in lightness and along blue-yellow survive red-green blindness.
COLOUR_BLIND = Palette(
    buttons=(
        (240, 124, 56),
        (255, 186, 0),
        (255, 246, 150),
        (110, 190, 176),
        (130, 205, 255),
        (142, 142, 255),
        TEXT,
    ),
    players=(GOLD, (206, 40, 60)),
    good=(130, 205, 255),
    bad=(255, 160, 60),
)


def mix(color: Color, other: Color, part: float) -> Color:
    red, green, blue = (round(a + (b - a) * part) for a, b in zip(color, other, strict=True))
    return red, green, blue
