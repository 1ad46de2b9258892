"""The lane with its ball and pins, on the screen and on the matrix. A picture depends on the time alone."""

import cmath
from typing import NamedTuple

from hardware.events import Color
from kiosk.config.texts import Texts
from kiosk.games.bowling import pictures
from kiosk.games.bowling.lane import Ball, Lane
from kiosk.games.bowling.rules import MISS, PINS, SPARE, STRIKE
from kiosk.ui import led_font
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, ease_out, progress, wave
from kiosk.ui.leds import Grid, Leds
from kiosk.ui.theme import CARD_LIT, GOLD, NIGHT, TEXT, WHITE, mix

HIT, _DOWN = 0.35, 0.8  # Seconds until the ball reaches the pins, and until they lie.
_TURKEY = 3
_WOOD: Color = (228, 176, 112)
# Row and place of each pin, in the order in which they fall. The kiosk is only told how many did.
_RACK = ((0, 0), (1, -1), (1, 1), (2, 0), (2, -2), (3, -1), (2, 2), (3, 1), (3, -3), (3, 3))
_BACK_TO_FRONT = sorted(range(PINS), key=lambda pin: _RACK[pin][1])
_LED_SIGNS = {
    STRIKE: ("#...#", ".#.#.", "..#..", ".#.#.", "#...#"),
    SPARE: ("....#", "...#.", "..#..", ".#...", "#...."),
}
_LED_TURKEY = ("#.#..#.", "###..##", "####.#.", ".#####.", "..###..", "..#.#..")


class Alley(NamedTuple):
    """What there is to see: the last ball for a moment, then the pins for the next."""

    seat: int
    standing: int
    last: Ball | None = None
    strikes: int = 0
    """In a row, up to `last`."""

    @classmethod
    def waiting(cls, lane: Lane) -> "Alley":
        return cls(lane.seat, PINS if lane.over else lane.games[lane.seat].standing)

    @classmethod
    def after_ball(cls, lane: Lane) -> "Alley":
        return cls.waiting(lane)._replace(last=lane.balls[-1], strikes=lane.strikes_in_a_row)

    @property
    def turkey(self) -> bool:
        return self.strikes >= _TURKEY

    def sounds(self) -> list[str]:
        """For the moment in which the last ball arrives."""
        if self.last is None or self.last.mark == MISS:
            return ["drop"]
        if self.strikes:
            return ["pins", "triumph" if self.turkey else "great"]
        return ["pins", "good"] if self.last.mark == SPARE else ["pins"]

    def draw(self, canvas: Canvas, box: Box, since: float) -> None:
        """`since` is the time since the last ball."""
        last = self._shown(since)
        size = round(min(box.h * 0.5, box.w * 0.17))  # Of a pin.
        floor = box._replace(y=box.y + size * 0.42, h=box.h - size * 0.42)
        _draw_floor(canvas, floor, size)
        head = complex(box.right - size * 2.2, floor.cy + floor.h * 0.04)
        rolled = progress(since, 0, HIT) if last else 0
        fallen = ease_out(progress(since, HIT, _DOWN - HIT))
        gone = PINS - (last.standing if last else self.standing)
        for pin in _BACK_TO_FRONT:
            row, place = _RACK[pin]
            foot = head + complex((row * 0.48 + place * 0.07) * size, place * floor.h * 0.098)
            if pin < gone:
                canvas.panel(Box.around(foot.real, foot.imag, size * 0.22, size * 0.1), _shade(0.25), size)
                continue
            tipped = fallen if last and pin < gone + last.pins else 0
            foot += complex(size * (0.1 + 0.07 * (pin % 3) - 0.09 * row), size * 0.3) * tipped
            hop = size * 0.8 * tipped * (1 - tipped)
            picture = pictures.pin(round(tipped * 3) * (30 if pin % 3 else -30))
            canvas.sprite(picture, Box.around(foot.real, foot.imag - size * 0.42 - hop, size))
        if rolled < 1:
            start = complex(box.x + size * 0.6, floor.cy)
            at = start + (head - start) * rolled
            if last and last.mark == MISS:
                at += 0.4j * floor.h * rolled**2
            colour = pictures.seat_colour(canvas.palette, last.seat if last else self.seat)
            picture = pictures.ball(colour, int(rolled * 4))
            canvas.sprite(picture, Box.around(at.real, at.imag - size * 0.1, size * 0.68))
        elif last:
            room = Box(box.x + 14, floor.y, head.real - size * 0.4 - box.x - 14, floor.h)
            self._draw_cheer(canvas, room, last, since - HIT)

    def draw_leds(self, leds: Leds, since: float, total: int) -> None:
        """A wide matrix has room for the `total` beside the pins."""
        last = self._shown(since)
        if last and since >= _DOWN:
            self._cheer_on_leds(leds, last, since - _DOWN)
            return
        scale = max(1, min(leds.width // 7, leds.height // 6))
        grid = Grid((leds.width - 7 * scale) // 2, (leds.height - 6 * scale) // 2, scale, scale)
        if leds.width >= 4 * leds.height:
            leds.write(f"   {total}", 0, GOLD)  # The spaces move it clear of the pins.
            grid = grid._replace(x=0)
        standing = last.standing - (last.pins if since >= HIT else 0) if last else self.standing
        for row, place in _RACK[PINS - standing :]:
            leds.cell(grid, 3 + place, 3 - row, WHITE)
        if not last or since < HIT:
            colour = pictures.seat_colour(leds.palette, last.seat if last else self.seat)
            leds.cell(grid, 3, 4 if last else 5, colour)

    def _shown(self, since: float) -> Ball | None:
        if self.last is None:
            return None
        seconds = 4.0 if self.turkey else 2.6 if self.last.mark in (STRIKE, SPARE) else 1.8
        return self.last if since < seconds else None

    def _draw_cheer(self, canvas: Canvas, room: Box, last: Ball, since: float) -> None:
        cleared = last.mark in (STRIKE, SPARE)
        badge = Box.around(room.cx, room.cy, min(room.w, 400), min(room.h - 12, 124))
        stars = 0 if not cleared else 14 if self.strikes else 8
        star = round(min(36, room.h * 0.3))
        flown = ease_out(progress(since, 0, 1.2))
        for n in range(stars if flown < 1 else 0):
            way = cmath.rect(0.3 + 0.42 * flown, n * cmath.tau / stars)
            at = Box.around(badge.cx + way.real * badge.w * 0.85, badge.cy + way.imag * room.h * 0.66, star)
            canvas.sprite(pictures.STAR, at)
        badge = badge.moved(0, round(10 * (1 - ease_out(progress(since, 0, 0.25)))))
        canvas.panel(badge, GOLD if self.strikes else canvas.palette.good if cleared else NIGHT, 26)
        if cleared:
            canvas.panel(badge, NIGHT, 26, border=4)
        words = badge.inset(16, 2)
        if self.turkey:
            size = min(badge.h * 1.25, badge.w * 0.33)
            hop = round(10 * wave(since, 0.6))
            canvas.sprite(pictures.TURKEY, Box.around(badge.x + size * 0.5, badge.cy - hop, size))
            words = words._replace(x=badge.x + size, w=badge.w - size - 14)
        canvas.text(
            self._cheer(canvas.t, last),
            words,
            min(72, badge.h * 0.66, words.w * 0.27),
            NIGHT if cleared else TEXT,
        )

    def _cheer(self, t: Texts, last: Ball) -> str:
        if self.strikes:
            names = {1: "strike", 2: "double", _TURKEY: "turkey", 12: "perfect"}
            return t(f"bowling.cheer.{names.get(self.strikes, 'streak')}", count=self.strikes)
        name = {SPARE: "spare", MISS: "miss"}.get(last.mark, "pins")
        return t(f"bowling.cheer.{name}", count=last.pins)

    def _cheer_on_leds(self, leds: Leds, last: Ball, since: float) -> None:
        sign_seconds = 1.6 if self.turkey else 0.9
        if self.strikes and since >= sign_seconds:
            leds.fireworks(since - sign_seconds)
        elif self.turkey:
            leds.icon(_LED_TURKEY, leds.palette.button(2))
        elif last.mark in _LED_SIGNS:
            word, colour = ("Strike", GOLD) if self.strikes else ("Spare", leds.palette.good)
            if len(led_font.columns(word, leds.height)) <= leds.width:
                leds.write(word, since, colour)
            else:
                leds.icon(_LED_SIGNS[last.mark], colour)
        else:
            leds.write(str(last.pins), since, pictures.seat_colour(leds.palette, last.seat))


def _shade(part: float) -> Color:
    return mix(_WOOD, NIGHT, part)


def _draw_floor(canvas: Canvas, floor: Box, size: float) -> None:
    canvas.panel(floor, CARD_LIT, min(24, floor.h * 0.2))
    boards = floor.inset(8, floor.h * 0.1)
    canvas.panel(boards, _WOOD, 8)
    for n in (1, 3, 5):
        canvas.panel(boards.strip(boards.h * n / 7, boards.h / 7), _shade(0.06), 0)
    for n in (-2, -1, 0, 1, 2):
        x = boards.x + size * 1.15 + (boards.w - size * 3.2) * (0.4 - 0.14 * abs(n))
        canvas.sprite(pictures.ARROW, Box.around(x, boards.cy + n * boards.h / 5.6, boards.h / 7))
