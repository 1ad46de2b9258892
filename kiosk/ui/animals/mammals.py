"""Faces seen from the front."""

from collections.abc import Sequence

from hardware.events import Color
from kiosk.ui.animals.parts import (
    ASH,
    BLACK,
    BROWN,
    COCOA,
    CREAM,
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
from kiosk.ui.art import Oval, Polygon, Shape, Stroke, arc, circle, star
from kiosk.ui.theme import NIGHT, WHITE

_Shapes = Sequence[Shape]


def _round_face(fur: Color, behind: _Shapes, marks: _Shapes = (), muzzle: Color = CREAM) -> list[Shape]:
    return [
        *behind,
        Oval(50, 57, 33, 29, fur),
        *marks,
        Oval(50, 70, 15, 12, muzzle),
        *both(*eye(36, 53, ringed=fur in (BLACK, COCOA))),
        Oval(50, 64, 5.5, 4, NIGHT),
        *both(Stroke(arc(45.5, 69, 4.5, 90, 240), 2, NIGHT)),
    ]


def _long_face(fur: Color, behind: _Shapes, marks: _Shapes = (), muzzle: Color = CREAM) -> list[Shape]:
    return [
        *behind,
        *both(Stroke(points(30, 37, 18, 29), 11, fur)),
        Oval(50, 54, 23, 29, fur),
        *marks,
        Oval(50, 76, 19, 15, muzzle),
        *both(*eye(39, 52, ringed=fur in (BLACK, COCOA)), Oval(43, 73, 2.4, 3, NIGHT)),
        Stroke(arc(50, 75, 9, 140, 220), 2, NIGHT),
    ]


def _round_ears(fur: Color, inside: Color = CREAM, size: float = 11) -> list[Shape]:
    return both(circle(25, 33, size, fur), circle(25, 33, size * 0.55, inside))


def _pointed_ears(fur: Color, inside: Color = PINK) -> list[Shape]:
    return both(Polygon(points(18, 52, 19, 13, 46, 31), fur), Polygon(points(24, 40, 24, 22, 37, 31), inside))


def _long_ears(fur: Color, lean: float) -> list[Shape]:
    ear = points(38, 34, 38 - lean, 12)
    return both(Stroke(ear, 16, fur), Stroke(ear, 7, PINK))


def _spots(size: float, inside: Color | None = None) -> list[Shape]:
    places = points(44, 35, 33, 40, 23, 54, 27, 67)
    rings = [circle(x, y, size, COCOA) for x, y in places]
    return both(*rings, *(circle(x, y, size / 2, inside) for x, y in places if inside))


_CHEEKS = both(Polygon(points(10, 60, 34, 60, 50, 70, 50, 87, 28, 80), CREAM))
_WHISKERS = both(Stroke(points(32, 67, 11, 63), 1.6, NIGHT), Stroke(points(32, 72, 13, 75), 1.6, NIGHT))
_TEETH: list[Shape] = [
    Polygon(points(45, 74, 55, 74, 54, 83, 46, 83), WHITE),
    Stroke(points(50, 74, 50, 82), 1, GREY),
]
_TIGER_STRIPES = [
    *both(Polygon(points(17, 52, 29, 57, 17, 60), BLACK), Polygon(points(20, 66, 31, 66, 24, 74), BLACK)),
    *both(Polygon(points(33, 32, 40, 42, 40, 29), BLACK)),
    Polygon(points(45, 28, 50, 47, 55, 28), BLACK),
]
_MANE = [circle(x, y, 12, BROWN) for x, y in arc(50, 54, 33, 0, 360)[::3]]
_QUILLS = [star(x, y, 17, COCOA) for x, y in arc(50, 54, 30, -110, 110)[::2]]
_ANTLERS = both(
    Stroke(points(40, 30, 30, 18, 28, 5), 4.5, COCOA),
    Stroke(points(16, 14, 30, 18), 4.5, COCOA),
    Stroke(points(35, 23, 41, 11), 4.5, COCOA),
)
_SHOVELS = both(Polygon(points(42, 32, 14, 26, 4, 8, 14, 14, 17, 3, 24, 14, 30, 5, 33, 20), CREAM))
_WOOL = [circle(x, y, 9, WHITE) for x, y in points(37, 32, 44, 25, 56, 25, 63, 32, 50, 33)]
_ZEBRA_STRIPES: list[Shape] = [
    *both(*(Polygon(points(27, y, 40, y + 4, 28, y + 7), BLACK) for y in (39, 58))),
    Polygon(points(43, 14, 57, 14, 54, 36, 50, 52, 46, 36), BLACK),
]


def _forelock(color: Color) -> list[Shape]:
    return [Oval(50, 28, 15, 10, color), Polygon(points(37, 30, 63, 30, 42, 46), color)]


MAMMALS: dict[str, list[Shape]] = {
    "fox": _round_face(ORANGE, _pointed_ears(ORANGE, COCOA), _CHEEKS),
    "wolf": _round_face(SLATE, _pointed_ears(SLATE, ASH), _CHEEKS),
    "lynx": _round_face(
        TAN,
        [*_pointed_ears(TAN, CREAM), *both(Stroke(points(20, 16, 18, 4), 4, BLACK))],
        [*both(Polygon(points(18, 58, 12, 84, 40, 80), CREAM)), *_spots(2)],
    ),
    "cat": _round_face(GREY, _pointed_ears(GREY), _WHISKERS),
    "tiger": _round_face(ORANGE, _round_ears(ORANGE), _TIGER_STRIPES),
    "lion": _round_face(SAND, [*_MANE, *_round_ears(SAND, TAN, 8)]),
    "lioness": _round_face(SAND, _round_ears(SAND, BROWN)),
    "puma": _round_face(TAN, _round_ears(TAN, COCOA, 9), _WHISKERS),
    "panther": _round_face(BLACK, _round_ears(BLACK, SLATE, 9), muzzle=GREY),
    "cheetah": _round_face(
        YELLOW, _round_ears(YELLOW, COCOA, 8), [*_spots(2.4), *both(Stroke(points(38, 54, 35, 72), 3, COCOA))]
    ),
    "leopard": _round_face(SAND, _round_ears(SAND, COCOA, 9), _spots(3.8)),
    "jaguar": _round_face(ORANGE, _round_ears(ORANGE, COCOA, 9), _spots(4.8, SAND)),
    "bear": _round_face(BROWN, _round_ears(BROWN, TAN), muzzle=SAND),
    "polar_bear": _round_face(WHITE, _round_ears(WHITE, ASH, 9), muzzle=ASH),
    "panda": [
        *_round_face(WHITE, _round_ears(BLACK, BLACK), both(Oval(35, 54, 10, 12, BLACK)), WHITE),
        *both(*eye(36, 53, ringed=True)),
    ],
    "koala": [*_round_face(GREY, _round_ears(GREY, WHITE, 17), muzzle=ASH), Oval(50, 60, 8, 11, BLACK)],
    "wombat": [*_round_face(TAN, _round_ears(TAN, PINK, 7), muzzle=TAN), Oval(50, 62, 11, 7, COCOA)],
    "otter": _round_face(COCOA, both(circle(19, 42, 7, COCOA)), [Oval(50, 73, 26, 13, CREAM), *_WHISKERS]),
    "weasel": _round_face(BROWN, _round_ears(BROWN, PINK, 9), [Oval(50, 73, 25, 13, WHITE)], WHITE),
    "meerkat": _round_face(SAND, both(circle(17, 50, 7, COCOA)), both(Oval(35, 53, 9, 8, BROWN))),
    "badger": [
        *_round_face(
            WHITE, _round_ears(BLACK, WHITE, 8), both(Stroke(points(33, 38, 35, 72), 14, BLACK)), WHITE
        ),
        *both(*eye(36, 53, ringed=True)),
    ],
    "hedgehog": _round_face(SAND, _QUILLS, [Polygon(points(28, 32, 50, 24, 72, 32, 50, 46), COCOA)]),
    "hare": [*_round_face(TAN, _long_ears(TAN, 4), _WHISKERS), *_TEETH],
    "kangaroo": _long_face(ORANGE, _long_ears(ORANGE, 16), muzzle=SAND),
    "alpaca": _long_face(CREAM, _long_ears(CREAM, 6), _WOOL, SAND),
    "mustang": _long_face(BROWN, (), [Stroke(points(50, 40, 50, 64), 6, WHITE), *_forelock(BLACK)], TAN),
    "zebra": _long_face(WHITE, (), _ZEBRA_STRIPES, GREY),
    "unicorn": _long_face(
        WHITE, (), [*_forelock(VIOLET), Polygon(points(43, 30, 50, 0, 57, 30), YELLOW)], PINK
    ),
    "elk": _long_face(COCOA, _SHOVELS, muzzle=TAN),
    "reindeer": [*_long_face(BROWN, _ANTLERS, muzzle=SAND), circle(50, 70, 9, RED)],
    "gazelle": _long_face(
        TAN, both(Stroke(points(42, 30, 36, 16, 40, 4), 5, BLACK)), [Stroke(points(50, 36, 50, 64), 7, CREAM)]
    ),
    "bison": _long_face(
        COCOA,
        [circle(50, 54, 34, BROWN), *both(Stroke(points(28, 34, 16, 26, 18, 14), 7, CREAM))],
        _forelock(BLACK),
        GREY,
    ),
}
