"""The pictures: a padlock that guards the code, a robot that guesses, and the marks of an answer."""

from functools import cache
from typing import Literal

from hardware.events import Color
from kiosk.ui.art import Art, Block, Oval, Polygon, Shape, Stroke, arc, art, circle
from kiosk.ui.theme import GOLD, MUTED, NIGHT, SILVER, STANDARD, TEXT, WHITE, mix

Mood = Literal["calm", "blink", "smug", "worried", "happy"]

_STEEL: Color = (110, 200, 255)


def _friend(x: float, y: float, r: float, color: Color, *, looking: bool) -> list[Shape]:
    eyes = (x - 0.38 * r, x + 0.38 * r)
    face: list[Shape] = [
        circle(x, y, r, color),
        Stroke(arc(x, y + 0.2 * r, 0.4 * r, 130, 230), 0.12 * r, NIGHT),
    ]
    if looking:
        return [*face, *(circle(eye, y - 0.18 * r, 0.14 * r, NIGHT) for eye in eyes)]
    scarf = Block(
        x - 1.04 * r, y - 0.48 * r, 2.08 * r, 0.56 * r, 0.2 * r, mix(STANDARD.button(6), NIGHT, 0.45)
    )
    return [*face, scarf, *(Stroke(arc(eye, y - 0.3 * r, 0.2 * r, 115, 245), 0.1 * r, WHITE) for eye in eyes)]


BLINDFOLD = art(*_friend(50, 50, 46, STANDARD.button(5), looking=False))
FRIENDS = art(
    *_friend(69, 34, 29, STANDARD.button(5), looking=False),
    circle(32, 67, 33, None),
    *_friend(32, 67, 30, STANDARD.button(4), looking=True),
)
EYE = art(Oval(50, 50, 48, 30, TEXT), circle(50, 50, 22, NIGHT), circle(58, 42, 7, TEXT))
MAGNIFIER = art(Stroke(((60, 60), (90, 90)), 16, TEXT), circle(40, 40, 37, TEXT), circle(40, 40, 25, None))
MISPLACED = art(circle(50, 50, 48, TEXT), circle(50, 50, 30, None))
NOTHING = art(circle(50, 50, 16, mix(MUTED, NIGHT, 0.5)))


@cache
def padlock(mood: Mood) -> Art:
    """It springs open when it is happy."""
    top = 23 if mood == "happy" else 28
    shackle = ((31, 26 if mood == "happy" else 44), *arc(50, top, 19, -90, 90), (69, 44))
    return art(
        Stroke(shackle, 8, SILVER),
        Block(12, 42, 76, 57, 16, mix(GOLD, NIGHT, 0.3)),
        Block(12, 39, 76, 56, 16, GOLD),
        *_face(mood, 61),
    )


@cache
def robot(mood: Mood) -> Art:
    shade = mix(_STEEL, NIGHT, 0.35)
    return art(
        Stroke(((50, 12), (50, 30)), 5, SILVER),
        circle(50, 11, 8, GOLD),
        Block(1, 48, 98, 24, 8, shade),
        Block(10, 30, 80, 67, 20, shade),
        Block(10, 26, 80, 66, 20, _STEEL),
        *_face(mood, 53),
    )


@cache
def marks(mark: Art, count: int) -> Art:
    """Up to four marks as one sign, for a key."""
    spots = [
        [(25, 25)],
        [(0, 25), (50, 25)],
        [(0, 50), (25, 4), (50, 50)],
        [(0, 0), (50, 0), (0, 50), (50, 50)],
    ]
    return art(*(halved(shape, x, y) for x, y in spots[count - 1] for shape in mark.shapes))


def halved(shape: Shape, x: float, y: float) -> Shape:
    """The shape at half its size, in a picture whose top left corner has moved to `x`, `y`."""
    match shape:
        case Stroke(points, width, color):
            return Stroke(tuple((x + a / 2, y + b / 2) for a, b in points), width / 2, color)
        case Polygon(points, color):
            return Polygon(tuple((x + a / 2, y + b / 2) for a, b in points), color)
        case Block(left, top, w, h, radius, color):
            return Block(x + left / 2, y + top / 2, w / 2, h / 2, radius / 2, color)
    assert isinstance(shape, Oval)
    return Oval(x + shape.x / 2, y + shape.y / 2, shape.rx / 2, shape.ry / 2, shape.color)


def _face(mood: Mood, y: float) -> list[Shape]:
    shapes: list[Shape] = []
    for x in (35, 65):
        if mood == "happy":
            shapes.append(Stroke(arc(x, y + 3, 7, -75, 75), 4.5, NIGHT))
        elif mood == "blink" or (mood == "smug" and x > 50):
            shapes.append(Stroke(((x - 6, y + 1), (x + 6, y + 1)), 4.5, NIGHT))
        else:
            shapes += [
                circle(x, y, 10, WHITE),
                circle(x - 2, y + 1, 3.5 if mood == "worried" else 5.5, NIGHT),
            ]
    if mood == "worried":
        brows = [Stroke(((50 + way * 8, y - 16), (50 + way * 22, y - 12)), 3.5, NIGHT) for way in (-1, 1)]
        return [*shapes, *brows, Oval(50, y + 21, 5.5, 6.5, NIGHT)]
    if mood == "happy":
        smile = arc(50, y + 13, 11, 90, 270)
        return [*shapes, Stroke((*smile, smile[0]), 5, NIGHT), Oval(50, y + 17, 10, 5, NIGHT)]
    return [*shapes, Stroke(arc(50, y + 6, 17, 120 if mood == "smug" else 145, 215), 4.5, NIGHT)]
