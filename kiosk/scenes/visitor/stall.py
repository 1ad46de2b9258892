"""The picture that asks a passer-by to play: one huge character, and the green button."""

from functools import cache

from hardware.events import Color
from kiosk.framework.game import MOST_STARS, Game, Mode
from kiosk.framework.keys import GO
from kiosk.ui import icons, widgets
from kiosk.ui.art import Art, Oval, Polygon, Stroke, art, circle
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, wave
from kiosk.ui.theme import NIGHT, mix

LEFT, RIGHT = Box(44, 150, 452, 416), Box(808, 150, 428, 416)
"""The room on either side of the button."""

_BUTTON = Box.around(640, 424, 232)
_BEAT = 1.2
_TRIANGLE = ((42, 31), (68, 47), (42, 63))


@cache
def _cap(color: Color) -> Art:
    return art(circle(50, 47, 47, color), Polygon(_TRIANGLE, NIGHT), Stroke((*_TRIANGLE, (42, 31)), 6, NIGHT))


@cache
def _socket(color: Color) -> Art:
    return art(Oval(50, 52, 48, 48, mix(color, NIGHT, 0.45)))


def challenge(canvas: Canvas, game: Game, mode: Mode) -> str:
    if mode.computer:
        return canvas.t("app.challenge", name=canvas.t(f"{game.id}.modes.{mode.id}.name"))
    return canvas.t(f"{mode.introduction.texts if mode.introduction else game.id}.pitch")


def draw_green_button(canvas: Canvas, now: float) -> None:
    """It stands over the real one. With every beat the arrow pushes it down, and it shines."""
    color, beat = canvas.palette.button(GO), wave(now, _BEAT)
    canvas.sprite(icons.glow(color), Box.around(_BUTTON.cx, _BUTTON.cy + 6, 330), (2 + round(3 * beat)) / 6)
    canvas.sprite(_socket(color), _BUTTON.moved(0, 8))
    canvas.sprite(_cap(color), _BUTTON.moved(0, round(16 * beat) - 6))
    canvas.sprite(icons.DOWN, Box.around(_BUTTON.cx, 208 + round(34 * beat), 124))
    canvas.target(_BUTTON, GO)


def draw_character(canvas: Canvas, mode: Mode, now: float) -> None:
    """On the right, over its stars."""
    hop = round(14 * wave(now, 2 * _BEAT))
    picture = mode.happy if mode.happy and now % 4.8 >= 3 else mode.art
    canvas.sprite(picture, Box.around(RIGHT.cx, RIGHT.y + (184 if mode.stars else 210) - hop, 350))
    if mode.stars:
        widgets.stars(canvas, RIGHT.cx, RIGHT.bottom - 26, 52, mode.stars, MOST_STARS)
