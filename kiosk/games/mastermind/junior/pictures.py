"""Pegs with shapes, and the mark under each of them."""

from collections.abc import Sequence
from functools import cache

from hardware.events import Color
from kiosk.games.mastermind import figures
from kiosk.games.mastermind.junior.rules import PEGS, PLACES, Mark
from kiosk.ui import icons
from kiosk.ui.art import Art, Block, Polygon, Shape, Stroke, art, circle, star
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD, MUTED, NIGHT, STANDARD, TEXT, WHITE, Palette

_TRIANGLE = ((50, 24), (73, 63), (27, 63))
_SHAPES: dict[str, list[Shape]] = {
    "1": [
        circle(37, 40, 15, NIGHT),
        circle(63, 40, 15, NIGHT),
        Polygon(((26, 50), (50, 38), (74, 50), (50, 76)), NIGHT),
    ],
    "2": [Polygon(_TRIANGLE, NIGHT), Stroke((*_TRIANGLE, _TRIANGLE[0]), 7, NIGHT)],
    "3": [star(50, 49, 34, NIGHT)],
    "4": [Block(28, 25, 44, 44, 7, NIGHT)],
}
_ELSEWHERE = art(
    Stroke(((30, 26), (8, 50), (30, 74)), 13, TEXT),
    Stroke(((70, 26), (92, 50), (70, 74)), 13, TEXT),
    Stroke(((10, 50), (90, 50)), 13, TEXT),
)


@cache
def peg(palette: Palette, digit: str) -> Art:
    """In the colour of the button that sets it."""
    return art(*icons.ball(palette.button(int(digit))).shapes, *_SHAPES[digit])


def _shrunk(picture: Art, x: float, y: float) -> list[Shape]:
    return [figures.halved(shape, x, y) for shape in picture.shapes]


MODE_ART = art(
    *_shrunk(peg(STANDARD, "3"), 25, 3),
    *_shrunk(peg(STANDARD, "1"), 0, 47),
    *_shrunk(peg(STANDARD, "4"), 50, 47),
)


def peg_box(card: Box, place: int) -> Box:
    """The pegs stand in the upper part of a card, with room for the marks below."""
    size = round(min(card.w * 0.29, card.h * 0.54))
    return Box.around(card.cx + (place - 1) * card.w * 0.315, card.y + card.h * 0.33, size)


def draw_try(canvas: Canvas, card: Box, pegs: str, marks: Sequence[Mark] = (), shown: float = PLACES) -> None:
    """Pegs or their holes, and under them as many marks as are `shown`."""
    canvas.panel(card, CARD, 22)
    signs = {
        "right": icons.tick(canvas.palette.good),
        "elsewhere": _ELSEWHERE,
        "wrong": icons.cross(canvas.palette.bad),
    }
    for place in range(PLACES):
        box = peg_box(card, place)
        if place < len(pegs):
            canvas.sprite(peg(canvas.palette, pegs[place]), box)
        else:
            canvas.dot(box.cx, box.cy, box.w / 2, NIGHT)
        if marks:
            under = Box.around(box.cx, (box.bottom + card.bottom) / 2, round(box.w * 0.62))
            canvas.sprite(signs[marks[place]], under, shown - place)


def draw_code(canvas: Canvas, boxes: Sequence[Box], found: Sequence[str]) -> None:
    """The secret, with a question mark for each peg that is still to be found."""
    for box, digit in zip(boxes, found, strict=True):
        canvas.sprite(peg(canvas.palette, digit) if digit else icons.QUESTION, box)


def light_pegs(leds: Leds, pegs: str) -> None:
    """A bar for each peg, as many steps high as its button's number."""
    for place, digit in enumerate(pegs):
        _light_bar(leds, place, int(digit) / len(PEGS), leds.palette.button(int(digit)))


def light_marks(leds: Leds, marks: Sequence[Mark]) -> None:
    """A full bar for a peg in its place, half a bar for one that belongs elsewhere, and else a dash."""
    looks = {"right": (1, leds.palette.good), "elsewhere": (0.5, WHITE), "wrong": (0, MUTED)}
    for place, mark in enumerate(marks):
        _light_bar(leds, place, *looks[mark])


def _light_bar(leds: Leds, place: int, part: float, color: Color) -> None:
    pitch = (leds.width + 1) // PLACES
    left, height = (leds.width + 1 - pitch * PLACES) // 2, max(1, int(leds.height * part))
    leds.rect(left + place * pitch, leds.height - height, max(1, pitch - 1), height, color)
