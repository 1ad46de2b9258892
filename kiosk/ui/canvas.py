"""A scene draws by listing what is to be seen.

The list is plain data. The painter repaints only what differs from the last one, a replay reads its texts,
and a certificate prints it.
"""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, cast

from hardware.events import Color
from kiosk.config.texts import Texts
from kiosk.ui.art import Art, Block, art
from kiosk.ui.geometry import HEIGHT, WIDTH, Box, make
from kiosk.ui.theme import CARD, NIGHT, STANDARD, TEXT, Palette

P = ParamSpec("P")
Align = Literal["left", "centre", "right"]
INDENTS = {"left": 0, "centre": 0.5, "right": 1}
"""The share of the free room that lies to the left of a text."""


class Panel(NamedTuple):
    box: Box
    color: Color
    radius: float
    border: float


class Text(NamedTuple):
    box: Box
    text: str
    size: float
    color: Color
    align: Align
    heavy: bool
    lines: int


class Sprite(NamedTuple):
    box: Box
    art: Art
    alpha: float


Item = Panel | Text | Sprite

VEIL = art(Block(0, 0, 100, 100, 0, NIGHT))


class Canvas:
    def __init__(self, t: Texts, palette: Palette = STANDARD, spare: float = 0) -> None:
        self.t = t
        self.palette = palette
        self.spare = spare
        """How far a display taller than 16:9 reaches above and below the stage."""
        self.page: object = None
        """A scene with several pages says which one this is. Each comes in behind the curtain."""
        self.items: list[Item] = []
        self.targets: list[tuple[Box, int]] = []

    @property
    def tall(self) -> bool:
        """Whether the display is about 4:3."""
        return self.spare >= 100

    def panel(self, box: Box, color: Color = CARD, radius: float = 20, border: float = 0) -> None:
        """A rounded rectangle, or with `border` its outline. It is cheap to move and to resize."""
        self.items.append(make(Panel, (box, color, radius, border)))

    def dot(self, cx: float, cy: float, radius: float, color: Color, border: float = 0) -> None:
        self.panel(Box.around(cx, cy, 2 * radius), color, radius, border)

    def text(
        self,
        text: str,
        box: Box,
        size: float,
        color: Color = TEXT,
        align: Align = "centre",
        *,
        heavy: bool = True,
        lines: int = 1,
    ) -> None:
        """Draws a text, centred in the box's height.

        What does not fit is wrapped and shrunk. If that is not enough, it gets more `lines` too.
        """
        if text:
            self.items.append(make(Text, (box, text, size, color, align, heavy, lines)))

    def sprite(self, art: Art, box: Box, alpha: float = 1) -> None:
        """Draws a picture, which is cheap to move and to fade.

        Each new size is rendered afresh, so sizes should not glide.
        """
        if alpha := 1.0 if alpha >= 1 else round(max(0, alpha) * 12) / 12:
            self.items.append(make(Sprite, (box, art, alpha)))

    def dim(self) -> None:
        """Lays a veil over all that has been drawn so far, which stays visible through it."""
        self.sprite(VEIL, Box(0, -self.spare, WIDTH, HEIGHT + 2 * self.spare), 0.5)

    def target(self, box: Box, button: int) -> None:
        """On a laptop, a click in the box is a press of the button."""
        self.targets.append((box, button))


def remembered(draw: Callable[Concatenate[Canvas, P], None]) -> Callable[Concatenate[Canvas, P], None]:
    """Speeds up a part of a picture that depends on its arguments alone, and seldom changes.

    Its items are listed once and then repeated. The arguments must be hashable, and it may set no targets.
    """

    @lru_cache(maxsize=32)
    def items(t: Texts, palette: Palette, spare: float, /, *arguments: Any, **named: Any) -> list[Item]:
        canvas = Canvas(t, palette, spare)
        draw(canvas, *arguments, **named)
        return canvas.items

    @wraps(draw)
    def repeat(canvas: Canvas, *arguments: Any, **named: Any) -> None:
        canvas.items += items(canvas.t, canvas.palette, canvas.spare, *arguments, **named)

    return cast(Callable[Concatenate[Canvas, P], None], repeat)
