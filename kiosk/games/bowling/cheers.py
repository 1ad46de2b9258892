"""What is said about a ball, on the screen, on the matrix and aloud. Both kinds of bowling use it."""

import cmath
from typing import NamedTuple

from hardware.events import Color
from kiosk.config.texts import Texts
from kiosk.games.bowling import pictures
from kiosk.games.bowling.lane import Ball, Lane
from kiosk.games.bowling.rules import MISS, SPARE, STRIKE
from kiosk.ui import led_font
from kiosk.ui.art import Art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, ease_out, progress
from kiosk.ui.leds import Leds
from kiosk.ui.theme import GOLD, NIGHT, TEXT

TURKEY = 3
"""So many strikes in a row."""

_TWO_LINES = 90  # On a lower badge the name stands beside the words.
_LED_SIGNS = {
    STRIKE: ("#...#", ".#.#.", "..#..", ".#.#.", "#...#"),
    SPARE: ("....#", "...#.", "..#..", ".#...", "#...."),
}
_LED_TURKEY = ("#.#..#.", "###..##", "####.#.", ".#####.", "..###..", "..#.#..")
_LED_CROWN = ("#..#..#", "##.#.##", "#######", "#######", ".......", "#######")


class Cheer(NamedTuple):
    ball: Ball
    strikes: int = 0
    """In a row, up to this ball."""
    perfect: bool = False
    """Whether it completes a game of nothing but strikes."""

    @classmethod
    def for_last_ball(cls, lane: Lane) -> "Cheer":
        ball = lane.balls[-1]
        return cls(ball, lane.strikes_in_a_row, lane.games[ball.seat].perfect)

    @property
    def turkey(self) -> bool:
        return self.strikes >= TURKEY

    @property
    def cleared(self) -> bool:
        return self.ball.mark in (STRIKE, SPARE)

    @property
    def sound(self) -> str | None:
        if self.strikes:
            return "triumph" if self.turkey else "great"
        return "good" if self.cleared else None

    def words(self, t: Texts) -> str:
        if self.strikes:
            names = {1: "strike", 2: "double", TURKEY: "turkey"}
            name = "perfect" if self.perfect else names.get(self.strikes, "streak")
            return t(f"bowling.cheer.{name}", count=self.strikes)
        name = {SPARE: "spare", MISS: "miss"}.get(self.ball.mark, "pins")
        return t(f"bowling.cheer.{name}", count=self.ball.pins)

    def draw(
        self, canvas: Canvas, badge: Box, since: float, name: str = "", animal: Art | None = None
    ) -> None:
        """A badge from which stars fly. With a `name`, it also shows who threw the ball."""
        self._draw_stars(canvas, badge, since)
        badge = badge.moved(0, round(10 * (1 - ease_out(progress(since, 0, 0.25)))))
        ink, row = self._draw_ground(canvas, badge), badge.inset(14, badge.h * 0.05)
        if name and badge.h < _TWO_LINES:
            canvas.text(name, row._replace(w=row.w * 0.48), row.h * 0.6, ink, lines=2)
            row = row._replace(x=row.cx, w=row.w / 2)
        elif name:
            canvas.text(name, row.strip(0, row.h * 0.32), row.h * 0.28, ink)
            row = row.strip(row.h * 0.32, row.h * 0.68)
        size = round(min(row.h, row.w * 0.22))
        words = row.inset(size + 6 if name or self.turkey else 0, 0)
        canvas.text(self.words(canvas.t), words, min(words.h * 0.8, words.w * 0.27), ink)
        if name:
            pictures.draw_bowler(canvas, Box.around(row.x + size / 2, row.cy, size), self.ball.seat, animal)
        if self.turkey:
            turkey = Box.around(row.right - size / 2, row.cy + 6, size)
            pictures.draw_turkey(canvas, turkey, since, crowned=self.perfect)

    def draw_small(self, canvas: Canvas, box: Box) -> None:
        ink = self._draw_ground(canvas, box)
        canvas.text(self.words(canvas.t), box.inset(12, 2), box.h * 0.64, ink)

    def draw_leds(self, leds: Leds, since: float) -> None:
        sign_seconds = 1.6 if self.turkey else 0.9
        if self.strikes and since >= sign_seconds:
            leds.fireworks(since - sign_seconds)
        elif self.perfect:
            leds.icon(_LED_CROWN, GOLD)
        elif self.turkey:
            leds.icon(_LED_TURKEY, leds.palette.button(2))
        elif self.cleared:
            word, colour = ("Strike", GOLD) if self.strikes else ("Spare", leds.palette.good)
            if len(led_font.columns(word, leds.height)) <= leds.width:
                leds.write(word, since, colour)
            else:
                leds.icon(_LED_SIGNS[self.ball.mark], colour)
        else:
            leds.write(str(self.ball.pins), since, pictures.seat_colour(leds.palette, self.ball.seat))

    def _draw_ground(self, canvas: Canvas, box: Box) -> Color:
        """Returns the colour in which to write on it."""
        radius = min(26, box.h * 0.25)
        canvas.panel(box, GOLD if self.strikes else canvas.palette.good if self.cleared else NIGHT, radius)
        canvas.panel(box, NIGHT, radius, border=4)
        return NIGHT if self.cleared else TEXT

    def _draw_stars(self, canvas: Canvas, badge: Box, since: float) -> None:
        flown = ease_out(progress(since, 0, 1.2))
        if not self.cleared or flown == 1:
            return
        count, size = 14 if self.strikes else 8, round(min(36, badge.h * 0.3))
        for n in range(count):
            way = cmath.rect(0.3 + 0.42 * flown, n * cmath.tau / count)
            x, y = badge.cx + way.real * badge.w * 0.85, badge.cy + way.imag * badge.h * 1.1
            canvas.sprite(pictures.STAR, Box.around(x, y, size))
