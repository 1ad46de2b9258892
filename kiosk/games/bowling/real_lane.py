"""How the score keeper is presented where the organiser has switched the game on the screen off."""

from itertools import accumulate
from random import Random

from hardware.events import BUTTONS
from kiosk.framework.game import DEMO_SECONDS, Introduction
from kiosk.games.bowling import pictures
from kiosk.games.bowling.alley import Alley
from kiosk.games.bowling.lane import Lane
from kiosk.games.bowling.rules import Size
from kiosk.games.bowling.sheet import draw_frames
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, ease_out, progress, wave
from kiosk.ui.keybar import draw_hand
from kiosk.ui.leds import Leds

_FRAMES_SHOWN = 3
_LOOP_SECONDS = 3.0
_RACK = ((-2, 2), (0, 2), (2, 2), (-1, 1), (1, 1), (0, 0))  # Place and row, from the back.
_FALLING = ((0, 0), (1, 1), (2, 2))


class _Demo:
    """Balls are rolled, and the sheet fills."""

    def __init__(self, size: Size, rng: Random) -> None:
        first = rng.randrange(2, size.pins)
        rolls = (size.pins, first, size.pins - first, size.pins - 2, 1)
        self._lanes = list(accumulate(rolls, Lane.roll, initial=Lane(1, size=size)))[1:]

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        lane, since = self._moment(now)
        Alley.after_ball(lane).draw(canvas, box.strip(box.h * 0.06, box.h * 0.5), since)
        sheet = box.strip(box.h * 0.6, box.h * 0.38)
        draw_frames(canvas, sheet, lane.games[0].sheet(), range(1, _FRAMES_SHOWN + 1))

    def draw_leds(self, leds: Leds, now: float) -> None:
        lane, since = self._moment(now)
        Alley.after_ball(lane).draw_leds(leds, since, lane.games[0].running_total())

    def _moment(self, now: float) -> tuple[Lane, float]:
        number, since = divmod(now, DEMO_SECONDS / len(self._lanes))
        return self._lanes[int(number) % len(self._lanes)], since


def _roll(canvas: Canvas, box: Box, now: float) -> None:
    since = now % _LOOP_SECONDS
    rolled, fallen = progress(since, 0.4, 0.8), ease_out(progress(since, 1.2, 0.4))
    canvas.panel(box.inset(50, 0), pictures.WOOD, 16)
    for place, row in _RACK:
        tipped = round(3 * fallen) if (place, row) in _FALLING else 0
        spot = Box.around(box.cx + 36 * place + 8 * tipped, box.y + 130 - 36 * row + 8 * tipped, 90)
        canvas.sprite(pictures.pin(30 * tipped), spot)
    ball = Box.around(box.cx + 14 * rolled, box.bottom - 100 - 100 * rolled, 70)
    canvas.sprite(pictures.ball(pictures.seat_colour(canvas.palette, 0), int(4 * rolled)), ball)
    canvas.sprite(icons.HAND, Box.around(box.cx, box.bottom - 42, 76))


def _count(canvas: Canvas, box: Box, now: float) -> None:
    """Each fallen pin lies above a button, and the finger presses the one under the last."""
    since, count = now % _LOOP_SECONDS, len(_FALLING)
    spots = {b: Box.around(box.cx + 48 * (b - 4), box.y + box.h * 0.66, 42) for b in BUTTONS}
    for button, spot in spots.items():
        canvas.sprite(icons.ball(canvas.palette.button(button)), spot)
        if button <= count and since >= 0.4 * (button - 1):
            canvas.sprite(pictures.pin(0), Box.around(spot.cx, spot.y - 80, 130))
    draw_hand(canvas, spots[count], progress(since, 0.4 * count, 0.4))


def _win(canvas: Canvas, box: Box, now: float) -> None:
    canvas.sprite(pictures.SCORE_SHEET, Box.around(box.cx, box.bottom - 110, 200))
    canvas.sprite(icons.TROPHY, Box.around(box.cx, box.y + 90 - round(14 * wave(now, 1.2)), 140))


def introduction(size: Size) -> Introduction:
    return Introduction("bowling.real_lane", lambda rng: _Demo(size, rng), (_roll, _count, _win))
