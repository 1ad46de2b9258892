"""The five computer opponents, a chick, a dog, a fox, an owl and a robot, and how they react to a move."""

from functools import cache, lru_cache
from typing import Literal, NamedTuple

from kiosk.api import Art, Block, Color, Oval, Polygon, Shape, Stroke, arc, art, circle, theme
from kiosk.games.connect4.bitboard import bitboards, winning_moves
from kiosk.games.connect4.rules import Position

Mood = Literal["calm", "blink", "thinking", "happy", "worried", "surprised", "sly"]

VOICES = ("pip", "bruno", "fina", "olga", "robo")
"""The sound of each opponent. Its variants are a greeting, a glad call and a worried one."""
HELLO, _GLAD, _WORRIED = range(3)
CALL_OF: dict[Mood, int] = {"happy": _GLAD, "sly": _GLAD, "worried": _WORRIED, "surprised": _WORRIED}

_ORANGE: Color = (255, 140, 50)
_CREAM: Color = (255, 240, 218)
_PINK: Color = (255, 140, 150)
_CYAN: Color = (110, 240, 255)
_SWEAT = (Polygon(((88, 18), (94, 32), (82, 32)), _CYAN), circle(88, 34, 6.4, _CYAN))


def face(level: int, mood: Mood = "calm") -> Art:
    return _face(level, mood)  # The cache would take a mood that is left out for another one.


@cache
def _face(level: int, mood: Mood) -> Art:
    shapes = (_chick, _dog, _fox, _owl, _robot)[level - 1](mood)
    return art(*shapes, *(_SWEAT if mood == "worried" else ()))


def at_ease(now: float) -> Mood:
    return "blink" if now % 3.7 > 3.55 else "calm"


def _eyes(mood: Mood, y: float, apart: float, size: float, ink: Color = theme.NIGHT) -> list[Shape]:
    shapes: list[Shape] = []
    for side in (-1, 1):
        x = 50 + side * apart
        if mood == "happy" or (mood == "sly" and side == 1):
            shapes.append(Stroke(arc(x, y + size * 0.5, size, -75, 75), 3.4, ink))
        elif mood == "blink":
            shapes.append(Stroke(((x - size, y), (x + size, y)), 3, ink))
        else:
            dx, dy = (2.5, -3) if mood == "thinking" else (0, 0)
            shapes += [
                Oval(x + dx, y + dy, size, size * 1.15, ink),
                circle(x + dx + size * 0.35, y + dy - size * 0.4, size * 0.36, theme.WHITE),
            ]
        if mood == "surprised":
            shapes.append(Stroke(arc(x, y - size - 2, 8, -45, 45), 2.6, ink))
        elif mood == "worried":
            shapes.append(Stroke(((x - side * 4, y - size - 7), (x + side * 6, y - size - 3)), 2.6, ink))
    return shapes


def _mouth(mood: Mood, y: float, ink: Color = theme.NIGHT) -> list[Shape]:
    if mood == "happy":
        return [
            Polygon(arc(50, y - 1, 10, 90, 270), ink),
            Oval(50, y + 5.5, 5, 3, _PINK if ink == theme.NIGHT else ink),
        ]
    if mood == "worried":
        return [Stroke(arc(50, y + 10, 9, -45, 45), 2.8, ink)]
    if mood == "surprised":
        return [Oval(50, y + 4, 5, 6, ink)]
    if mood == "sly":
        return [Stroke(arc(50, y - 7, 13, 110, 215), 3.2, ink)]
    if mood == "thinking":
        return [Stroke(((46, y + 3), (56, y + 1)), 2.8, ink)]
    return [Stroke(arc(50, y - 5, 10, 130, 230), 2.8, ink)]


def _chick(mood: Mood) -> list[Shape]:
    down: Color = (255, 226, 96)
    gape = 5 if mood in ("happy", "worried", "surprised") else 0
    return [
        *(Stroke(((50, 22), tip), 7, down) for tip in ((38, 9), (50, 5), (62, 9))),
        circle(50, 57, 40, down),
        *(circle(x, 66, 7, (255, 184, 120)) for x in (24, 76)),
        *_eyes(mood, 51, 16, 5.5),
        Polygon(((41, 65), (59, 65), (50, 75 + gape)), (214, 92, 30)),
        Polygon(((39, 64), (50, 57), (61, 64), (50, 70)), _ORANGE),
    ]


def _dog(mood: Mood) -> list[Shape]:
    ear: Color = (140, 88, 56)
    return [
        Oval(50, 54, 36, 40, (226, 176, 120)),
        *(Stroke(((50 + side * 28, 26), (50 + side * 39, 54)), 21, ear) for side in (-1, 1)),
        Oval(64, 44, 11, 12, (196, 138, 88)),
        Oval(50, 72, 22, 19, _CREAM),
        *_eyes(mood, 45, 14, 4.8),
        Oval(50, 62, 8, 6, theme.NIGHT),
        *_mouth(mood, 75),
    ]


def _fox(mood: Mood) -> list[Shape]:
    shapes: list[Shape] = []
    for side in (-1, 1):
        shapes += [
            Polygon(((50 + side * 40, 4), (50 + side * 40, 50), (50 + side * 6, 26)), _ORANGE),
            Polygon(((50 + side * 35, 15), (50 + side * 35, 38), (50 + side * 18, 28)), (110, 48, 36)),
        ]
    return [
        *shapes,
        Oval(50, 56, 41, 34, _ORANGE),
        Polygon(((1, 58), (30, 58), (50, 70), (70, 58), (99, 58), (78, 84), (50, 96), (22, 84)), _CREAM),
        *_eyes(mood, 49, 18, 4.8),
        Oval(50, 69, 6.5, 5, theme.NIGHT),
        *_mouth(mood, 80),
    ]


def _owl(mood: Mood) -> list[Shape]:
    plumage: Color = (160, 128, 236)
    return [
        *(
            Polygon(((50 + side * 42, 5), (50 + side * 40, 44), (50 + side * 8, 20)), plumage)
            for side in (-1, 1)
        ),
        Oval(50, 55, 43, 41, plumage),
        *(circle(x, 49, 21, (255, 209, 48)) for x in (30, 70)),
        *(circle(x, 49, 18, theme.WHITE) for x in (30, 70)),
        *_eyes(mood, 50, 19, 7),
        Polygon(((42, 64), (50, 58), (58, 64), (50, 79)), _ORANGE),
        *(Stroke(arc(x, 80, 5, 110, 250), 2.4, (214, 198, 255)) for x in (33, 67)),
        Stroke(arc(50, 85, 5, 110, 250), 2.4, (214, 198, 255)),
    ]


def _robot(mood: Mood) -> list[Shape]:
    steel: Color = (200, 210, 236)
    return [
        Stroke(((50, 10), (50, 26)), 4, steel),
        circle(50, 9, 7, _CYAN if mood == "thinking" else (255, 107, 107)),
        Block(1, 46, 98, 26, 7, (128, 140, 190)),
        Block(10, 22, 80, 73, 20, steel),
        Block(18, 31, 64, 55, 14, theme.NIGHT),
        *_eyes(mood, 52, 15, 6, _CYAN),
        *_mouth(mood, 70, _CYAN),
    ]


class Reaction(NamedTuple):
    mood: Mood
    remark: str
    """Under `connect4.remarks` in the texts."""


@lru_cache(maxsize=4)
def reaction(position: Position, *, own_move: bool) -> Reaction | None:
    """Returns what the computer's character makes of the last move.

    It must not become a free hint. So on the visitor's turn it speaks only of what is past, or cannot be
    stopped.
    """
    if position.outcome or not position.discs:
        return None
    own, taken = bitboards(position)  # `own` is the side that has to answer the move.
    _, taken_before = bitboards(Position(position.discs[:-1]))
    blocked = winning_moves(own, taken_before) & taken
    threats = winning_moves(own ^ taken, taken).bit_count()
    if not own_move:
        if threats:
            return Reaction("worried", "threatened")
        return Reaction("surprised", "foiled") if blocked else None
    if threats > 1 and not winning_moves(own, taken):
        return Reaction("sly", "trap")
    return Reaction("happy", "saved") if blocked else None
