"""Draws what never moves: the boards, the gutters, and the pit behind the pins."""

from collections.abc import Iterator
from functools import lru_cache

from hardware.events import Color
from kiosk.games.bowling.pictures import BROWN, BUMPER, WOOD
from kiosk.games.bowling.screen.aiming import GUTTER_WIDTH, HALF_WIDTH, PIT
from kiosk.games.bowling.screen.camera import PIT_HEIGHT, SIGN_HEIGHT, Camera
from kiosk.ui.art import Art, Polygon, art
from kiosk.ui.canvas import Canvas, remembered
from kiosk.ui.geometry import Box
from kiosk.ui.theme import CARD_LIT, NIGHT, mix

_EDGE = HALF_WIDTH + GUTTER_WIDTH
_RAIL = 0.035
_BOARDS = 15
_SLICE = 28
_BLACK: Color = (5, 5, 18)
_PURPLE: Color = (184, 138, 255)
_ARROW = art(Polygon(((50, 0), (100, 100), (50, 72), (0, 100)), BROWN))


@remembered
def draw_scenery(canvas: Canvas, camera: Camera, *, bumpers: bool) -> None:
    pit = _pit(camera)
    canvas.panel(pit, _BLACK, 0)
    for picture, box in _slices(camera, bumpers):
        canvas.sprite(picture, box)
    for n in range(-3, 4):
        place = complex(n * 0.13, 2.1 - 0.2 * abs(n))
        at, scale = camera.point(place), camera.scale(1.8)
        canvas.sprite(_ARROW, Box.around(at.real, at.imag, round(scale * 0.036), round(scale * 0.04)))


def sign_box(camera: Camera) -> Box:
    """The board above the pins."""
    pit, height = _pit(camera), round(camera.far_scale * SIGN_HEIGHT)
    return Box(pit.x - 12, pit.y - height + 6, pit.w + 24, height)


def _pit(camera: Camera) -> Box:
    floor, scale = camera.point(PIT * 1j).imag, camera.scale(PIT)
    width, height = round(2 * (_EDGE + _RAIL) * scale), round(PIT_HEIGHT * scale)
    return Box(camera.box.cx - width / 2, floor - height, width, height + 2)


@lru_cache(maxsize=6)
def _slices(camera: Camera, bumpers: bool) -> list[tuple[Art, Box]]:
    """One picture of the whole floor would take longer than a frame to render, so it is cut across."""
    top, bottom = round(camera.point(PIT * 1j).imag), round(camera.box.bottom)
    # They overlap, so that rounding to pixels leaves no gaps.
    return [_slice(camera, y, min(bottom, y + _SLICE + 3), bumpers) for y in range(top, bottom - 3, _SLICE)]


def _slice(camera: Camera, top: int, bottom: int, bumpers: bool) -> tuple[Art, Box]:
    upper, lower = camera.scale_on_screen(top), camera.scale_on_screen(bottom)
    width = min(camera.box.w, 2 * round((_EDGE + _RAIL) * lower + 1))

    def stripe(left: float, right: float, colour: Color) -> Polygon:
        corners = ((left * upper, 0), (right * upper, 0), (right * lower, 100), (left * lower, 100))
        return Polygon(tuple((50 + 100 * x / width, y) for x, y in corners), colour)

    picture = art(*(stripe(*each) for each in _stripes(bumpers)))
    return picture, Box(camera.box.cx - width / 2, top, width, bottom - top)


def _stripes(bumpers: bool) -> Iterator[tuple[float, float, Color]]:
    """All that runs along the lane, from the bottom layer up."""
    yield -_EDGE - _RAIL, _EDGE + _RAIL, _PURPLE
    yield -_EDGE, _EDGE, CARD_LIT
    yield -_EDGE + 0.06, _EDGE - 0.06, _BLACK
    if bumpers:
        yield -HALF_WIDTH - 0.12, HALF_WIDTH + 0.12, mix(BUMPER, NIGHT, 0.4)
        yield -HALF_WIDTH - 0.08, HALF_WIDTH + 0.08, BUMPER
    yield -HALF_WIDTH, HALF_WIDTH, WOOD
    board = 2 * HALF_WIDTH / _BOARDS
    for n in range(1, _BOARDS, 2):
        yield -HALF_WIDTH + n * board, -HALF_WIDTH + (n + 1) * board, mix(WOOD, BROWN, 0.13)
