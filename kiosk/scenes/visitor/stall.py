"""What asks passers-by to play: a stall with one huge character, and a parade of hopping letters."""

import math
from collections.abc import Sequence
from functools import cache

from hardware.events import Color
from kiosk.framework.game import MOST_STARS, Game, Mode
from kiosk.framework.scene import GO
from kiosk.ui import icons, widgets
from kiosk.ui.art import Art, Oval, Polygon, Stroke, art, circle
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import WIDTH, Box, ease_out, progress, wave
from kiosk.ui.leds import Leds
from kiosk.ui.theme import GOLD, NIGHT, mix
from kiosk.ui.typeset import is_simple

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


def draw_green_button(canvas: Canvas, now: float) -> None:
    """Draws a green button over the real one. With every beat the arrow pushes it down, and it shines."""
    color, beat = canvas.palette.button(GO), wave(now, _BEAT)
    canvas.sprite(icons.glow(color), Box.around(_BUTTON.cx, _BUTTON.cy + 6, 330), (2 + round(3 * beat)) / 6)
    canvas.sprite(_socket(color), _BUTTON.moved(0, 8))
    canvas.sprite(_cap(color), _BUTTON.moved(0, round(16 * beat) - 6))
    canvas.sprite(icons.DOWN, Box.around(_BUTTON.cx, 208 + round(34 * beat), 124))
    canvas.target(_BUTTON, GO)


def draw_character(canvas: Canvas, mode: Mode, now: float) -> None:
    """Draws the mode's character on the right, over its stars."""
    hop = round(14 * wave(now, 2 * _BEAT))
    picture = mode.happy if mode.happy and now % 4.8 >= 3 else mode.art
    canvas.sprite(picture, Box.around(RIGHT.cx, RIGHT.y + (184 if mode.stars else 210) - hop, 350))
    if mode.stars:
        widgets.stars(canvas, RIGHT.cx, RIGHT.bottom - 26, 52, mode.stars, MOST_STARS)


PARADE_SECONDS = 10

_MOST_FIGURES = 7
_LAP_SECONDS = 2.4
_LED_WAVE_SECONDS = 4
_SMILE = (".......", "#.....#", ".#...#.", "..###..")
_EYES, _WINK = (".##.##.", ".##.##."), (".##....", ".##.###")


def draw_parade(canvas: Canvas, games: Sequence[Game], now: float) -> None:
    """Draws the parade. Things come in one after the other, so that no frame has to render them all."""
    words = canvas.t("app.call")
    if is_simple(words):
        _draw_letters(canvas, words, now)
    else:  # Arabic letters join, and cannot hop one by one.
        sign = Box.around(WIDTH / 2, 170 - _hop(now - 1.2, 44), 720, 170)
        canvas.panel(sign, GOLD, 85)
        canvas.text(words, sign.inset(50, 0), 104, NIGHT)
    figures = _figures(games)
    for n, figure in enumerate(figures):
        if now >= 0.95 + 0.1 * n:
            x = WIDTH / 2 + 172 * (n - (len(figures) - 1) / 2)
            slide = round(60 * (1 - ease_out(progress(now, 0.95 + 0.1 * n, 0.3))))
            canvas.sprite(figure, Box.around(x + slide, 390 - _hop(now - 2.4 - 0.14 * n, 56), 156))
    if now >= 1.7:
        canvas.text(canvas.t("app.pick_a_game"), Box(48, 488, 1184, 76), 58, GOLD)


def _draw_letters(canvas: Canvas, words: str, now: float) -> None:
    pitch = min(150, 1170 // len(words))
    for n, letter in enumerate(words):
        if letter != " " and now >= 0.1 * n:
            x = WIDTH / 2 + pitch * (n - (len(words) - 1) / 2)
            y = 170 - round(60 * (1 - ease_out(progress(now, 0.1 * n, 0.3)))) - _hop(now - 1.2 - 0.12 * n, 44)
            canvas.sprite(icons.ball(canvas.palette.buttons[n % 6]), Box.around(x, y, pitch - 4))
            canvas.text(letter, Box.around(x, y - pitch * 0.03, pitch - 4), pitch * 0.68, NIGHT)


def light_parade(leds: Leds, now: float) -> None:
    """A wave rolls through, and then a face winks."""
    if _LED_WAVE_SECONDS <= now < PARADE_SECONDS - 2:
        leds.icon((*(_WINK if now % 2 > 1.5 else _EYES), *_SMILE), GOLD)
        return
    for x in range(leds.width):
        height = round(1 + (leds.height - 1) * wave(now - x / leds.height * 1.2, 1.6))
        leds.rect(x, leds.height - height, 1, height, leds.palette.buttons[x * 6 // leds.width])


def _hop(since: float, height: float) -> int:
    return round(height * math.sin(math.pi * progress(since % _LAP_SECONDS, 0, 0.55))) if since > 0 else 0


def _figures(games: Sequence[Game]) -> list[Art]:
    """The computer's characters, between the signs of the games that have none."""
    characters = [mode.art for game in games for mode in game.modes if mode.computer]
    signs = [game.art for game in games if not any(mode.computer for mode in game.modes)]
    return [*signs[:1], *characters, *signs[1:]][:_MOST_FIGURES]
