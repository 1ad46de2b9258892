"""The colours and the pieces that the animals share."""

from kiosk.ui.art import Oval, Point, Polygon, Shape, Stroke, circle
from kiosk.ui.theme import NIGHT, WHITE

BLACK, SLATE, GREY, ASH = (40, 42, 56), (84, 96, 124), (136, 144, 162), (196, 200, 212)
COCOA, BROWN, TAN, SAND = (92, 58, 40), (146, 94, 56), (206, 150, 88), (240, 200, 120)
CREAM, YELLOW, ORANGE, RED = (255, 242, 220), (255, 208, 52), (246, 130, 40), (226, 56, 52)
PINK, VIOLET, BLUE, GREEN = (250, 140, 160), (140, 92, 220), (52, 124, 214), (40, 158, 84)


def both(*shapes: Oval | Polygon | Stroke) -> list[Shape]:
    """Each shape, and its mirror image on the other side of the face."""

    def mirrored(shape: Oval | Polygon | Stroke) -> Shape:
        if isinstance(shape, Oval):
            return shape._replace(x=100 - shape.x)
        return shape._replace(points=tuple((100 - x, y) for x, y in shape.points))

    return [side for shape in shapes for side in (shape, mirrored(shape))]


def points(*numbers: float) -> tuple[Point, ...]:
    """From x, y, x, y and so on."""
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def eye(x: float, y: float, *, ringed: bool = False) -> list[Oval]:
    """A ring makes it show on dark fur."""
    ring = [circle(x, y, 6.4, WHITE)] if ringed else []
    return [*ring, circle(x, y, 4.2, NIGHT), circle(x + 1.2, y - 1.5, 1.5, WHITE)]
