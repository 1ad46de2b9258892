"""Whales, reptiles and insects."""

from hardware.events import Color
from kiosk.ui.animals.parts import BLACK, BLUE, CREAM, GREEN, ORANGE, RED, VIOLET, YELLOW, both, eye, points
from kiosk.ui.art import Oval, Polygon, Shape, Stroke, arc, circle
from kiosk.ui.theme import NIGHT, WHITE


def _whale(skin: Color, mark: Shape) -> list[Shape]:
    return [
        Polygon(points(40, 36, 38, 14, 60, 33), skin),
        Polygon(points(34, 38, 20, 54, 16, 72, 26, 72, 44, 62), skin),
        Polygon(points(21, 66, 10, 80, 22, 78, 34, 86), skin),
        Oval(55, 49, 30, 19, skin),
        Oval(62, 60, 18, 7, WHITE),
        Polygon(points(44, 58, 42, 78, 58, 62), skin),
        mark,
        *eye(71, 46, ringed=skin == BLACK),
    ]


def _insect(body: Color, wings: list[Shape], tail: Shape) -> list[Shape]:
    return [
        *wings,
        tail,
        Oval(50, 47, 9, 14, body),
        *both(Stroke(points(46, 20, 38, 9), 2.4, body)),
        circle(50, 28, 13, body),
        *both(*eye(43, 27, ringed=True)),
    ]


OTHERS: dict[str, list[Shape]] = {
    "dolphin": _whale(BLUE, Stroke(points(80, 54, 92, 56), 8, BLUE)),
    "orca": _whale(BLACK, Oval(55, 42, 8, 4.5, WHITE)),
    "gecko": [
        *both(circle(29, 38, 15, GREEN)),
        Oval(50, 60, 36, 25, GREEN),
        *both(circle(29, 38, 10, YELLOW), *eye(29, 38), circle(45, 56, 1.8, NIGHT)),
        *(circle(x, y, 3, ORANGE) for x, y in points(50, 42, 22, 60, 78, 60)),
        Stroke(arc(50, 48, 26, 130, 230), 2.8, NIGHT),
    ],
    "dragon": [
        *both(
            Polygon(points(28, 38, 20, 8, 42, 28), CREAM),
            Polygon(points(28, 42, 6, 38, 14, 50, 8, 60, 28, 64), ORANGE),
        ),
        Polygon(points(42, 28, 50, 12, 58, 28), ORANGE),
        Oval(50, 52, 27, 27, RED),
        Oval(50, 72, 23, 16, RED),
        *both(
            *eye(38, 48, ringed=True),
            Oval(42, 66, 2.6, 3.4, NIGHT),
            Polygon(points(37, 77, 44, 79, 40, 86), WHITE),
        ),
        Stroke(arc(50, 54, 25, 145, 215), 2.4, NIGHT),
    ],
    "dragonfly": _insect(
        VIOLET,
        both(Oval(26, 43, 21, 7, WHITE), Oval(29, 58, 18, 6, WHITE)),
        Stroke(points(50, 56, 50, 90), 7, VIOLET),
    ),
    "firefly": _insect(BLACK, both(Oval(30, 50, 17, 11, WHITE)), circle(50, 72, 18, YELLOW)),
}
