"""Small signs for those who do not read."""

from functools import cache

from hardware.events import Color
from kiosk.ui.art import Art, Block, Glow, Polygon, Stroke, arc, art, circle, star
from kiosk.ui.theme import BOARD, GOLD, MUTED, NIGHT, TEXT, mix

PLAY = art(
    Polygon(((28, 18), (82, 50), (28, 82)), TEXT), Stroke(((28, 18), (82, 50), (28, 82), (28, 18)), 12, TEXT)
)
BACK = art(Stroke(((46, 22), (16, 50), (46, 78)), 14, TEXT), Stroke(((18, 50), (86, 50)), 14, TEXT))
NEXT = art(Stroke(((54, 22), (84, 50), (54, 78)), 14, TEXT), Stroke(((14, 50), (82, 50)), 14, TEXT))
DOWN = art(
    Stroke(((50, 14), (50, 50)), 28, TEXT),
    Polygon(((14, 50), (86, 50), (50, 94)), TEXT),
    Stroke(((14, 50), (86, 50), (50, 94), (14, 50)), 8, TEXT),
)
HAND = art(
    Stroke(((40, 12), (40, 60)), 18, TEXT),
    *(Stroke(((x, y), (x, 66)), 15, TEXT) for x, y in ((56, 44), (70, 48), (83, 54))),
    Stroke(((16, 58), (38, 82)), 16, TEXT),
    Block(31, 56, 60, 42, 18, TEXT),
)
PEOPLE = art(
    *(
        shape
        for x, color in ((27, MUTED), (73, TEXT))
        for shape in (Polygon(arc(x, 90, 24, -90, 90), color), circle(x, 38, 20, color))
    )
)
SHIELD = art(
    Polygon(((50, 2), (92, 16), (88, 58), (72, 82), (50, 98), (28, 82), (12, 58), (8, 16)), TEXT),
    Polygon(((50, 12), (82, 23), (79, 55), (66, 75), (50, 87), (34, 75), (21, 55), (18, 23)), BOARD),
    star(50, 48, 23, GOLD),
)
AGAIN = art(Stroke(arc(50, 54, 33, 80, 365), 13, TEXT), Polygon(((50, 1), (78, 22), (50, 43)), TEXT))
HOME = art(
    Polygon(((50, 8), (96, 52), (4, 52)), TEXT),
    Block(18, 46, 64, 44, 6, TEXT),
    Block(41, 60, 18, 32, 3, None),
)
PENCIL = art(
    Stroke(((34, 66), (78, 22)), 26, TEXT),
    Stroke(((56, 20), (80, 44)), 5, None),
    Polygon(((8, 92), (22, 60), (40, 78)), TEXT),
)
TROPHY = art(
    Stroke(arc(27, 32, 16, 150, 360), 7, GOLD),
    Stroke(arc(73, 32, 16, 0, 210), 7, GOLD),
    Block(25, 8, 50, 30, 4, GOLD),
    circle(50, 38, 25, GOLD),
    Block(44, 58, 12, 24, 0, GOLD),
    Block(28, 78, 44, 14, 5, GOLD),
    star(50, 35, 15, mix(GOLD, NIGHT, 0.3)),
)
CROWN = art(
    Polygon(((14, 84), (6, 30), (32, 52), (50, 16), (68, 52), (94, 30), (86, 84)), GOLD),
    *(circle(x, y, 7, GOLD) for x, y in ((7, 28), (50, 14), (93, 28))),
    Block(13, 76, 74, 14, 5, mix(GOLD, NIGHT, 0.2)),
)
LED_CROWN = ("#..#..#", "##.#.##", "#######", "#######", ".......", "#######")
STAR = art(star(50, 54, 50, GOLD))
NO_STAR = art(star(50, 54, 50, mix(MUTED, NIGHT, 0.5)), star(50, 54, 32, None))
SPARKLE = art(Polygon(((50, 0), (61, 39), (100, 50), (61, 61), (50, 100), (39, 61), (0, 50), (39, 39)), TEXT))
LOCK = art(
    Stroke(((29, 50), *arc(50, 29, 21, -90, 90), (71, 50)), 11, MUTED),
    Block(14, 44, 72, 52, 12, GOLD),
    Stroke(((50, 63), (50, 77)), 11, NIGHT),
)
QUESTION = art(
    circle(50, 50, 48, MUTED),
    Stroke((*arc(50, 37, 15, -80, 140), (50, 55), (50, 59)), 11, NIGHT),
    circle(50, 77, 7, NIGHT),
)
SPEECH = art(
    Block(4, 10, 92, 64, 22, MUTED),
    Polygon(((22, 66), (50, 70), (18, 96)), MUTED),
    *(circle(x, 42, 7, NIGHT) for x in (28, 50, 72)),
)
BULB = art(circle(50, 38, 32, GOLD), Block(36, 56, 28, 22, 4, GOLD), Block(37, 82, 26, 13, 6, MUTED))
DELETE = art(
    Polygon(((2, 50), (34, 16), (34, 84)), TEXT),
    Block(28, 18, 70, 64, 10, TEXT),
    Stroke(((47, 36), (75, 64)), 10, None),
    Stroke(((75, 36), (47, 64)), 10, None),
)
DICE = art(
    Block(8, 8, 84, 84, 20, TEXT),
    *(circle(x, y, 9, None) for x, y in ((29, 29), (71, 29), (50, 50), (29, 71), (71, 71))),
)
PLUS = art(Stroke(((16, 50), (84, 50)), 17, TEXT), Stroke(((50, 16), (50, 84)), 17, TEXT))
MINUS = art(Stroke(((16, 50), (84, 50)), 17, TEXT))
WARNING = art(
    Polygon(((50, 6), (98, 92), (2, 92)), NIGHT),
    Stroke(((50, 38), (50, 62)), 11, GOLD),
    circle(50, 79, 6, GOLD),
)


@cache
def tick(color: Color) -> Art:
    return art(circle(50, 50, 48, color), Stroke(((27, 52), (44, 68), (73, 34)), 13, NIGHT))


@cache
def cross(color: Color) -> Art:
    return art(Stroke(((22, 22), (78, 78)), 17, color), Stroke(((78, 22), (22, 78)), 17, color))


@cache
def equal(color: Color) -> Art:
    return art(Stroke(((20, 35), (80, 35)), 16, color), Stroke(((20, 65), (80, 65)), 16, color))


@cache
def ball(color: Color) -> Art:
    """The face of an arcade button."""
    return art(circle(50, 53, 47, mix(color, NIGHT, 0.35)), circle(50, 47, 47, color))


@cache
def glow(color: Color) -> Art:
    """Returns a glow for a box half as large again as the round thing that shines."""
    return art(Glow(50, 50, 28, 50, color))


@cache
def face(color: Color) -> Art:
    return art(
        circle(50, 53, 47, mix(color, NIGHT, 0.35)),
        circle(50, 47, 47, color),
        circle(34, 38, 6, NIGHT),
        circle(66, 38, 6, NIGHT),
        Stroke(arc(50, 48, 24, 120, 240), 7, NIGHT),
    )
