"""What passes between the kiosk and its hardware."""

from typing import Literal, NamedTuple

BUTTONS = (1, 2, 3, 4, 5, 6, 7)

Color = tuple[int, int, int]
OFF: Color = (0, 0, 0)


class Edge(NamedTuple):
    """A debounced change of a button, numbered from 1 on the left, at a time of the kiosk's clock."""

    button: int
    down: bool
    at: float
    found_down: bool = False
    """Nobody pressed it: it was down when the kiosk first looked, and is probably stuck."""


class Contact(NamedTuple):
    """A switch as it is wired, before it is known which button it is."""

    kind: Literal["pin", "encoder"]
    number: int


class Frame(NamedTuple):
    """A picture for an LED matrix as a visitor sees it: row by row from the top left."""

    width: int
    height: int
    pixels: tuple[Color, ...]

    def rows(self) -> list[tuple[Color, ...]]:
        return [self.pixels[y * self.width : (y + 1) * self.width] for y in range(self.height)]
