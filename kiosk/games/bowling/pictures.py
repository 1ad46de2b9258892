"""What both kinds of bowling show: pins, balls and the turkey, and the cheer for a ball."""

import cmath
import math
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from kiosk.api import (
    Art,
    Block,
    Box,
    Canvas,
    Color,
    Grid,
    Leds,
    Oval,
    Point,
    Polygon,
    Stroke,
    Texts,
    arc,
    art,
    circle,
    ease_out,
    icons,
    led_font,
    progress,
    theme,
    wave,
)
from kiosk.games.bowling.lane import Ball, Lane
from kiosk.games.bowling.rules import MISS, SPARE, STRIKE

_RED: Color = (232, 58, 72)
_RUST: Color = (240, 128, 36)
BROWN: Color = (146, 88, 52)
WOOD: Color = (228, 176, 112)
DARK_WOOD = theme.mix(WOOD, BROWN, 0.13)
BUMPER: Color = (92, 230, 168)
# A pin's outline: some heights from its crown down, and half of its width at each.
_HEIGHTS = (4, 5, 8, 14, 21, 28, 34, 41, 50, 59, 67, 76, 86, 95, 96)
_HALF_WIDTHS = (0, 4, 7.4, 9.4, 8.6, 6.6, 6.4, 8.4, 13, 16, 16.8, 15.6, 12.4, 8.6, 7)
_HOLES = (0.02 - 0.5j, 0.38 - 0.32j, 0.02 + 0.04j)


@cache
def pin(degrees: int) -> Art:
    def turned(points: list[Point]) -> tuple[Point, ...]:
        spun = (complex(x, y - 50) * cmath.rect(1, math.radians(degrees)) for x, y in points)
        return tuple((50 + point.real, 50 + point.imag) for point in spun)

    right: list[Point] = list(zip(_HALF_WIDTHS, _HEIGHTS, strict=True))
    outline = turned([*right, *((-x, y) for x, y in reversed(right))])
    shade = Polygon(turned([*right, *((x * 0.5, y) for x, y in reversed(right))]), theme.SILVER)
    rings = (turned([(-6.7, y), (6.7, y), (6.7, y + 3.4), (-6.7, y + 3.4)]) for y in (27, 33.4))
    marks = shade, *(Polygon(ring, _RED) for ring in rings)
    return art(Stroke(outline, 3.4, theme.NIGHT), Polygon(outline, theme.WHITE), *marks)


@cache
def ball(color: Color, turn: int = 0) -> Art:
    """Returns a ball that has rolled by `turn` quarter turns."""
    holes = (50 + 50j + hole * cmath.rect(48, turn * math.tau / 4) for hole in _HOLES)
    return art(
        circle(50, 50, 48, theme.NIGHT),
        circle(50, 50, 45.6, theme.mix(color, theme.NIGHT, 0.3)),
        circle(46.64, 46.16, 40.32, color),
        *(circle(hole.real, hole.imag, 5.76, theme.NIGHT) for hole in holes),
    )


@cache
def slash(color: Color) -> Art:
    return art(Stroke(((70, 20), (30, 80)), 17, color))


@cache
def frames(count: int) -> Art:
    """A box for each frame, five to a row."""
    top = 52 - 30 * math.ceil(count / 5) / 2
    return art(*(Block(1 + 20 * (n % 5), top + 30 * (n // 5), 17, 26, 4, theme.GOLD) for n in range(count)))


@cache
def lane(*, bumpers: bool) -> Art:
    """Returns a lane with a ball that a bumper keeps on the lane, or that has dropped into the gutter."""
    return art(
        Polygon(((26, 4), (74, 4), (100, 96), (0, 96)), BUMPER if bumpers else theme.NIGHT),
        Polygon(((37, 4), (63, 4), (80, 96), (20, 96)), WOOD),
        *_FIRST_BALL.placed(56 if bumpers else 82, 70, 0.375),
    )


def seat_colour(palette: theme.Palette, seat: int) -> Color:
    return palette.buttons[(4, 0, 3, 2, 5, 1, 6)[seat]]  # Neighbours on the sheet differ most.


def seat_ball(palette: theme.Palette, seat: int) -> Art:
    return ball(seat_colour(palette, seat))


def draw_bowler(canvas: Canvas, box: Box, seat: int, animal: Art | None) -> None:
    """The player's ball, with their animal on it if they have one."""
    canvas.sprite(seat_ball(canvas.palette, seat), box)
    if animal:
        canvas.sprite(animal, box.inset(round(box.w * 0.13)))


def draw_turkey(canvas: Canvas, box: Box, now: float, *, crowned: bool) -> None:
    """Draws the hopping turkey. A perfect game earns it a crown."""
    box = box.moved(0, -round(10 * wave(now, 0.6)))
    canvas.sprite(TURKEY, box)
    if crowned:
        canvas.sprite(icons.CROWN, Box.around(box.cx, box.y + box.h * 0.14, round(box.w * 0.4)))


_FIRST_BALL = seat_ball(theme.STANDARD, 0)
EMBLEM = art(*pin(16).placed(76, 50, 0.9), *pin(-4).placed(52, 48, 1), *_FIRST_BALL.placed(31, 68, 0.604))
SCORE_SHEET = art(
    Block(4, 8, 66, 84, 8, theme.TEXT),
    *(Stroke(((16, y), (52, y)), 6, theme.mix(theme.MUTED, theme.NIGHT, 0.5)) for y in (28, 50, 72)),
    *pin(10).placed(76, 52, 0.95),
)
UNDO = art(
    Stroke(((30, 36), *arc(60, 61, 25, 0, 180), (34, 86)), 13, theme.TEXT),
    Polygon(((6, 36), (38, 10), (38, 62)), theme.TEXT),
)
ARROW = art(Polygon(((10, 20), (95, 50), (10, 80), (32, 50)), BROWN))
_TAIL = [50 + 56j + cmath.rect(37, math.radians(-192 + 34 * n)) for n in range(7)]
TURKEY = art(
    *(Stroke(((50, 60), (tip.real, tip.imag)), 23, _RUST if n % 2 else _RED) for n, tip in enumerate(_TAIL)),
    *(Stroke(((x, 84), (x, 96), (x + side, 96)), 4, _RUST) for x, side in ((42, -6), (58, 6))),
    Oval(50, 68, 25, 22, BROWN),
    circle(50, 42, 16, BROWN),
    Oval(55, 57, 3.6, 8, _RED),
    Polygon(((44, 45), (56, 45), (50, 56)), theme.GOLD),
    *(circle(x, 38, 5.4, theme.WHITE) for x in (43.5, 56.5)),
    *(circle(x, 39, 2.8, theme.NIGHT) for x in (43.5, 56.5)),
)


LED_COLUMNS, LED_ROWS = 7, 6


def light_pins(leds: Leds, pins: Collection[tuple[int, int]], total: int, rack_rows: int = 4) -> Grid:
    """Lights the pins, given by row and place, and on a wide matrix the `total`. Returns the lane's cells."""
    scale = max(1, min(leds.width // LED_COLUMNS, leds.height // LED_ROWS))
    grid = Grid((leds.width - LED_COLUMNS * scale) // 2, (leds.height - LED_ROWS * scale) // 2, scale, scale)
    if leds.width >= 4 * leds.height:
        leds.write(f"   {total}", 0, theme.GOLD)  # The spaces move it clear of the pins.
        grid = grid._replace(x=0)
    for row, place in pins:
        leds.cell(grid, LED_COLUMNS // 2 + place, rack_rows - 1 - row, theme.WHITE)
    return grid


TURKEY_STRIKES = 3
"""So many strikes in a row."""

_TWO_LINES = 90  # On a lower badge the name stands beside the words.
_LED_SIGNS = {
    STRIKE: ("#...#", ".#.#.", "..#..", ".#.#.", "#...#"),
    SPARE: ("....#", "...#.", "..#..", ".#...", "#...."),
}
_LED_TURKEY = ("#.#..#.", "###..##", "####.#.", ".#####.", "..###..", "..#.#..")


class Cheer(NamedTuple):
    ball: Ball
    strikes: int = 0
    """In a row, up to this ball."""
    perfect: bool = False
    """Whether it completes a game of nothing but strikes."""

    @classmethod
    def for_last_ball(cls, lane: Lane) -> "Cheer":
        ball = lane.balls[-1]
        marks = "".join(one.mark for one in lane.balls if one.seat == ball.seat)
        return cls(ball, len(marks) - len(marks.rstrip(STRIKE)), lane.games[ball.seat].perfect)

    @property
    def turkey(self) -> bool:
        return self.strikes >= TURKEY_STRIKES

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
            names = {1: "strike", 2: "double", TURKEY_STRIKES: "turkey"}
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
            draw_bowler(canvas, Box.around(row.x + size / 2, row.cy, size), self.ball.seat, animal)
        if self.turkey:
            turkey = Box.around(row.right - size / 2, row.cy + 6, size)
            draw_turkey(canvas, turkey, since, crowned=self.perfect)

    def draw_small(self, canvas: Canvas, box: Box) -> None:
        ink = self._draw_ground(canvas, box)
        canvas.text(self.words(canvas.t), box.inset(12, 2), box.h * 0.64, ink)

    def draw_leds(self, leds: Leds, since: float) -> None:
        sign_seconds = 1.6 if self.turkey else 0.9
        if self.strikes and since >= sign_seconds:
            leds.fireworks(since - sign_seconds)
        elif self.perfect:
            leds.icon(icons.LED_CROWN, theme.GOLD)
        elif self.turkey:
            leds.icon(_LED_TURKEY, leds.palette.button(2))
        elif self.cleared:
            word, colour = ("Strike", theme.GOLD) if self.strikes else ("Spare", leds.palette.good)
            if len(led_font.columns(word, leds.height)) <= leds.width:
                leds.write(word, since, colour)
            else:
                leds.icon(_LED_SIGNS[self.ball.mark], colour)
        else:
            leds.write(str(self.ball.pins), since, seat_colour(leds.palette, self.ball.seat))

    def _draw_ground(self, canvas: Canvas, box: Box) -> Color:
        """Returns the colour in which to write on it."""
        radius = min(26, box.h * 0.25)
        ground = theme.GOLD if self.strikes else canvas.palette.good if self.cleared else theme.NIGHT
        canvas.panel(box, ground, radius)
        canvas.panel(box, theme.NIGHT, radius, border=4)
        return theme.NIGHT if self.cleared else theme.TEXT

    def _draw_stars(self, canvas: Canvas, badge: Box, since: float) -> None:
        flown = ease_out(progress(since, 0, 1.2))
        if not self.cleared or flown == 1:
            return
        count, size = 14 if self.strikes else 8, round(min(36, badge.h * 0.3))
        for n in range(count):
            way = cmath.rect(0.3 + 0.42 * flown, n * cmath.tau / count)
            x, y = badge.cx + way.real * badge.w * 0.85, badge.cy + way.imag * badge.h * 1.1
            canvas.sprite(icons.STAR, Box.around(x, y, size))
