"""The attract screen's call across the hall: huge hopping letters over the games' characters."""

import math
from collections.abc import Sequence

from kiosk.framework.game import Game
from kiosk.ui import icons
from kiosk.ui.art import Art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import WIDTH, Box, ease_out, progress, wave
from kiosk.ui.leds import Leds
from kiosk.ui.runs import is_simple
from kiosk.ui.theme import GOLD, NIGHT

SECONDS = 10

_MOST_FIGURES = 7
_LAP_SECONDS = 2.4
_LED_WAVE_SECONDS = 4
_SMILE = (".......", "#.....#", ".#...#.", "..###..")
_EYES, _WINK = (".##.##.", ".##.##."), (".##....", ".##.###")


def draw(canvas: Canvas, games: Sequence[Game], now: float) -> None:
    """Things come in one after the other, so that no frame has to render them all."""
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


def draw_leds(leds: Leds, now: float) -> None:
    """A wave rolls through, and then a face winks."""
    if _LED_WAVE_SECONDS <= now < SECONDS - 2:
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
