"""The picture of a nickname's animal, by which a child who cannot read finds herself."""

import zlib
from collections.abc import Sequence
from functools import cache, lru_cache

from hardware.events import Color
from kiosk.config import languages
from kiosk.config.direction import unmarked
from kiosk.config.languages import words_of
from kiosk.records.model import Claim
from kiosk.records.view import View
from kiosk.ui.art import Art, Oval, Point, Polygon, Shape, Stroke, arc, art, circle, star
from kiosk.ui.theme import NIGHT, WHITE, mix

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
    """Makes points of the numbers x, y, x, y and so on."""
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def eye(x: float, y: float, *, ringed: bool = False) -> list[Oval]:
    """A ring makes it show on dark fur."""
    ring = [circle(x, y, 6.4, WHITE)] if ringed else []
    return [*ring, circle(x, y, 4.2, NIGHT), circle(x + 1.2, y - 1.5, 1.5, WHITE)]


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


ANIMALS = MAMMALS | BIRDS | OTHERS
_GROUNDS = ((150, 200, 250), (150, 226, 190), (204, 180, 250), (252, 180, 205), (205, 230, 130))


@lru_cache(maxsize=1024)
def animal_of(name: str) -> Art | None:
    """Finds the animal in "Clever Fox 2" or "Lena Owl".

    The other word picks the ground, so that two foxes mostly differ.
    """
    words = unmarked(name).casefold().split()
    kind = next((_kinds()[word] for word in reversed(words) if word in _kinds()), None)
    other = next((word for word in words if word not in _kinds()), "")
    return _badge(kind, _GROUNDS[zlib.crc32(other.encode()) % len(_GROUNDS)]) if kind else None


def animal_of_player(records: View, player_id: str) -> Art | None:
    """Finds a player's animal. It is that of her first nickname, whatever she is called now."""
    player = records.player(player_id)
    if player and player.origin == "class":  # She was on the list before she had a nickname.
        player = records.player(first_nicknames(records).get(player_id, "")) or player
    return animal_of(f"{player.alias or player.name} {player.tag}") if player else None


def first_nicknames(records: View) -> dict[str, str]:
    """Gives, by player, the id of the first nickname whose games came to them."""
    return records.once("nicknames", lambda: {c.into: c.player for c in reversed(records.facts(Claim))})


@cache
def _badge(kind: str, ground: Color) -> Art:
    return art(circle(50, 50, 50, ground), *ANIMALS[kind])


@cache
def _kinds() -> dict[str, str]:
    pictures = (pair for code in languages.available() for pair in words_of(code).pictures.items())
    return {word.casefold(): kind for word, kind in pictures if kind in ANIMALS}
