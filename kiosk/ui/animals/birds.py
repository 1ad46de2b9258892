"""Birds, most of them seen from the side, since the beak tells them apart."""

from collections.abc import Sequence

from hardware.events import Color
from kiosk.ui.animals.parts import (
    ASH,
    BLACK,
    BLUE,
    BROWN,
    COCOA,
    CREAM,
    GREEN,
    GREY,
    ORANGE,
    PINK,
    RED,
    SAND,
    SLATE,
    TAN,
    VIOLET,
    YELLOW,
    both,
    eye,
    points,
)
from kiosk.ui.art import Oval, Polygon, Shape, Stroke, arc, circle
from kiosk.ui.theme import WHITE, mix


def _bird(body: Color, head: Color, beak: Sequence[Shape], marks: Sequence[Shape] = ()) -> list[Shape]:
    return [
        Polygon(points(30, 56, 6, 58, 12, 70, 30, 80), body),
        Oval(44, 67, 26, 22, body),
        Oval(38, 67, 15, 10, mix(body, GREY, 0.45)),
        *beak,
        circle(49, 39, 20, head),
        *marks,
        *eye(54, 36, ringed=head in (BLACK, SLATE)),
    ]


def _wader(body: Color, beak: Color, cap: Shape) -> list[Shape]:
    return [
        *(Stroke(points(x, 76, x, 95), 3, COCOA) for x in (36, 46)),
        Polygon(points(24, 56, 8, 76, 34, 76), SLATE),
        Oval(41, 66, 22, 14, body),
        Stroke(points(56, 62, 58, 50, 48, 38, 50, 26), 10, body),
        Polygon(points(58, 20, 90, 29, 58, 32), beak),
        circle(52, 25, 12, body),
        cap,
        *eye(55, 25),
    ]


def _straight(color: Color, length: float, thickness: float = 6) -> list[Shape]:
    return [Polygon(points(64, 41 - thickness, 68 + length, 42, 64, 41 + thickness), color)]


def _hooked(color: Color) -> list[Shape]:
    return [Polygon(points(62, 31, 78, 33, 86, 42, 84, 54, 77, 47, 62, 50), color)]


def _crest(color: Color) -> list[Shape]:
    return [Polygon(points(32, 34, 20, 18, 34, 20, 32, 6, 45, 15, 52, 4, 60, 23, 46, 24), color)]


_PALE_FACE = Oval(55, 41, 13, 15, WHITE)

BIRDS: dict[str, list[Shape]] = {
    "eagle": _bird(COCOA, WHITE, _hooked(YELLOW)),
    "falcon": _bird(SLATE, SLATE, _hooked(YELLOW), [Oval(53, 51, 12, 8, CREAM)]),
    "hawk": _bird(TAN, BROWN, _hooked(SLATE), [Stroke(points(46, 28, 62, 30), 3, CREAM)]),
    "condor": _bird(BLACK, PINK, _hooked(CREAM), [Stroke(points(32, 53, 46, 60, 62, 57), 9, WHITE)]),
    "phoenix": _bird(RED, ORANGE, _hooked(YELLOW), _crest(YELLOW)),
    "raven": _bird(BLACK, BLACK, _straight(SLATE, 24, 8)),
    "blackbird": _bird(BLACK, BLACK, _straight(ORANGE, 17)),
    "lark": _bird(TAN, SAND, _straight(COCOA, 14), _crest(BROWN)),
    "gull": _bird(ASH, WHITE, [*_straight(YELLOW, 24), circle(79, 44, 2.4, RED)]),
    "woodpecker": _bird(BLACK, WHITE, _straight(SLATE, 27, 5), _crest(RED)),
    "hummingbird": _bird(GREEN, BLUE, _straight(BLACK, 31, 3), [Oval(55, 52, 10, 7, VIOLET)]),
    "toucan": _bird(
        BLACK, BLACK, [Polygon(points(60, 24, 80, 26, 93, 37, 96, 52, 60, 49), ORANGE)], [_PALE_FACE]
    ),
    "puffin": _bird(BLACK, BLACK, [*_straight(RED, 22, 15), *_straight(YELLOW, 8, 14)], [_PALE_FACE]),
    "crane": _wader(WHITE, SLATE, Oval(49, 15, 8, 4.5, RED)),
    "heron": _wader(GREY, YELLOW, Stroke(points(52, 16, 40, 17, 28, 26), 4, BLACK)),
    "owl": [
        *both(Polygon(points(20, 14, 20, 48, 46, 26), BROWN)),
        Oval(50, 56, 33, 33, BROWN),
        *both(circle(36, 49, 15, CREAM), circle(36, 49, 9, YELLOW), *eye(36, 49)),
        Polygon(points(44, 58, 56, 58, 50, 71), ORANGE),
        *(Stroke(arc(x, 74, 5, 110, 250), 2.4, SAND) for x in (37, 50, 63)),
    ],
    "penguin": [
        Oval(50, 53, 33, 37, BLACK),
        *both(circle(38, 48, 14, WHITE)),
        Oval(50, 67, 25, 21, WHITE),
        *both(*eye(39, 48)),
        Polygon(points(41, 57, 59, 57, 50, 68), ORANGE),
    ],
}
