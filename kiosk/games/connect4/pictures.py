"""The board with its falling disc and its winning line, and what else the LED matrix shows of a game."""

import math
from dataclasses import dataclass
from functools import cache

from kiosk.api import (
    Art,
    Block,
    Box,
    Canvas,
    Color,
    Grid,
    Leds,
    Stroke,
    arc,
    art,
    circle,
    icons,
    progress,
    remembered,
    star,
    theme,
    wave,
)
from kiosk.games.connect4.rules import COLUMNS, ROWS, Cell, Position

HOVER_ROW = 6.3
"""Where a disc waits over its column."""

_GRAVITY = 80.0  # Rows per second squared.
_BOUNCE_SECONDS, _BOUNCE_ROWS = 0.16, 0.22
_RIM = 0.17  # Of a cell.
_WINK_SECONDS, _WINK_TURNS = 0.18, 7

_HOLE = art(
    Block(0, 0, 100, 100, 0, theme.BOARD),
    circle(50, 52, 42, theme.mix(theme.BOARD, theme.WHITE, 0.3)),
    circle(50, 50, 42, None),
)
_HALO = art(Stroke(arc(50, 50, 46, 0, 360), 7, theme.WHITE))


@cache
def disc(palette: theme.Palette, seat: int) -> Art:
    """Returns a seat's disc.

    Yellow has a star and red a ring, so that colour is not all that tells them apart.
    """
    color = palette.players[seat]
    face, mark = theme.mix(color, theme.NIGHT, 0.12), theme.mix(color, theme.WHITE, 0.72)
    sign = [star(50, 49, 25, mark)] if seat == 0 else [circle(50, 48, 21, mark), circle(50, 48, 13, face)]
    return art(
        circle(50, 51, 49, theme.mix(color, theme.NIGHT, 0.3)),
        circle(50, 48, 47, color),
        circle(50, 48, 36, face),
        *sign,
    )


def fall_seconds(row: int) -> float:
    return math.sqrt(2 * (HOVER_ROW - row) / _GRAVITY)


def _height(row: int, age: float) -> float:
    """Returns the height of a disc that was let go `age` seconds ago.

    It falls, bounces once and rests in its row.
    """
    bounce = min(1, (age - fall_seconds(row)) / _BOUNCE_SECONDS)
    if bounce < 0:
        return HOVER_ROW - _GRAVITY * age**2 / 2
    return row + 4 * _BOUNCE_ROWS * bounce * (1 - bounce)


@dataclass(frozen=True)
class Layout:
    """Where the cells are, for the largest board that fits a box."""

    frame: Box
    pitch: float

    @classmethod
    def inside(cls, box: Box) -> "Layout":
        across, high = len(COLUMNS) + 2 * _RIM, ROWS + 2 * _RIM
        pitch = min(box.w / across, box.h / high)
        return cls(Box.around(box.cx, box.cy, pitch * across, pitch * high), pitch)

    def at(self, column: float, row: float, size: float = 0.86) -> Box:
        x, y = self.frame.cx + (column - 4) * self.pitch, self.frame.cy + (2.5 - row) * self.pitch
        return Box.around(x, y, size * self.pitch)


@remembered
def _draw_front(canvas: Canvas, layout: Layout) -> None:
    canvas.panel(layout.frame, theme.BOARD, layout.pitch * 0.36, border=layout.pitch * (_RIM + 0.03))
    for column in COLUMNS:
        for row in range(ROWS):
            # They overlap a little, so that rounding to pixels leaves no seam.
            canvas.sprite(_HOLE, layout.at(column, row, 1.04))


@dataclass(frozen=True)
class Moment:
    """A position, `age` seconds after its last disc was let go. Both displays draw from one of these."""

    position: Position
    first: int
    age: float = math.inf
    sunk: float = 0
    """How many rows all discs have dropped since the board was opened underneath."""
    age_before: float = math.inf
    """The age of the disc before the last, which in a brisk game is still falling too."""

    @property
    def seen(self) -> Position:
        """The position without a disc that is still falling."""
        return self.position if self.landed else Position(self.position.discs[:-1])

    @property
    def landed(self) -> bool:
        return self._since_landing >= 0

    @property
    def at_rest(self) -> bool:
        return self._since_landing >= _BOUNCE_SECONDS

    def seat_of(self, move: int) -> int:
        return (self.first + move) % 2

    def draw(self, canvas: Canvas, layout: Layout) -> None:
        frame, pitch, line = layout.frame, layout.pitch, self._line
        foot = Box(frame.x, frame.bottom - pitch, frame.w, pitch * 1.1)
        canvas.panel(foot, theme.mix(theme.BOARD, theme.NIGHT, 0.5), pitch * 0.36)
        canvas.panel(frame.inset(pitch * _RIM / 2), theme.NIGHT, pitch * 0.3)
        size = 0.56 if line else 0.86  # The other discs step back. Dimmed, yellow would look muddy.
        for seat, cell, row in self._discs():
            if cell not in line:
                canvas.sprite(disc(canvas.palette, seat), layout.at(cell.column, row, size))
        _draw_front(canvas, layout)
        if line:
            self._draw_line(canvas, layout, line)

    def draw_leds(self, leds: Leds, now: float) -> None:
        """On one colour, red's discs are chequered where a cell has room for that.

        Where not, they take turns to wink, so that the position is always nearly whole.
        """
        grid, line = leds.grid(len(COLUMNS), ROWS), self._line
        winking = int(now / _WINK_SECONDS) % _WINK_TURNS if grid.w * grid.h == 1 else None
        for move, (seat, cell, row) in enumerate(self._discs()):
            color, marked = leds.palette.players[seat], seat == 1 and not leds.colour
            place = cell.column - 1, ROWS - 1 - cell.row
            if not line:
                if not (marked and winking == move // 2 % _WINK_TURNS):
                    light_cell(leds, grid, cell.column, round(row), color, chequered=marked)
            elif cell in line:
                # A glint runs along the line; on one colour it is a gap.
                glint = wave(self._shine - 0.2 * line.index(cell), 1.2)
                if leds.colour or glint < 0.9:
                    leds.cell(grid, *place, theme.mix(color, theme.WHITE, 0.8 * glint))
            elif leds.colour:
                leds.cell(grid, *place, theme.mix(color, (0, 0, 0), 0.75))

    @property
    def _since_landing(self) -> float:
        return self.age - fall_seconds(self.position.discs[-1].row) if self.position.discs else math.inf

    @property
    def _shine(self) -> float:
        """For how long the winning line has been lit. A still picture shows it at its start of a wave."""
        return 3.2 if math.isinf(self.age) else self._since_landing - _BOUNCE_SECONDS

    @property
    def _line(self) -> list[Cell]:
        outcome = self.position.outcome
        return sorted(outcome.line) if outcome and self.at_rest and not self.sunk else []

    def _discs(self) -> list[tuple[int, Cell, float]]:
        """Each disc's seat, its cell, and the height at which it is now."""
        discs: list[tuple[int, Cell, float]] = [
            (self.seat_of(move), cell, cell.row) for move, cell in enumerate(self.position.discs)
        ]
        for back, age in enumerate((self.age, self.age_before)[: len(discs)], start=1):
            seat, cell, _ = discs[-back]
            discs[-back] = (seat, cell, _height(cell.row, age))
        if self.sunk:
            return [(seat, cell, row - self.sunk) for seat, cell, row in discs if row - self.sunk > -0.3]
        return discs

    def _draw_line(self, canvas: Canvas, layout: Layout, line: list[Cell]) -> None:
        winner = disc(canvas.palette, self.seat_of(len(self.position.discs) - 1))
        turns = [self._shine - 0.4 * n / len(line) for n in range(len(line))]
        rows = [
            cell.row + 0.14 * math.sin(math.pi * progress(turn % 1.6, 0, 0.4))
            for cell, turn in zip(line, turns, strict=True)
        ]
        for cell, row, turn in zip(line, rows, turns, strict=True):
            if turn > 0:
                canvas.sprite(icons.glow(theme.WHITE), layout.at(cell.column, row, 1.5), 0.75)
        for cell, row, turn in zip(line, rows, turns, strict=True):
            canvas.sprite(winner, layout.at(cell.column, row))
            if turn > 0:
                canvas.sprite(_HALO, layout.at(cell.column, row, 0.96))


def light_cell(
    leds: Leds, grid: Grid, column: int, row: int, color: Color, *, chequered: bool = False
) -> None:
    x, y = grid.x + (column - 1) * grid.w, grid.y + (ROWS - 1 - row) * grid.h
    for dx in range(grid.w - 1 if grid.w > 2 else grid.w):
        for dy in range(grid.h):
            if not chequered or (dx + dy) % 2 == 0:
                leds.set(x + dx, y + dy, color)


_LED_FACES = (
    "...##... .######. #......# #......# ...##...",
    "..####.. ######## ##....## ######## ########",
    ".######. ##.##.## ######## #..##..# #......#",
    "##.##.## ######## #.####.# #..##..# #.#..#.#",
    "######## #.####.# ######## ######## #......#",
    "###..### #.#..#.# .######. ###..### #.####.#",
    ".######. ..####.. ..#..#.. .######. #......#",
    "..####.. ...##... ...##... ..#..#.. ########",
)
_FURS: tuple[Color, ...] = ((255, 226, 96), (226, 176, 120), (255, 140, 50), (160, 128, 236), (110, 240, 255))
_LED_SIGNS = (
    "...#... ..###..",
    "..###.. .#...#.",
    "####### #.....#",
    ".#####. #.....#",
    ".##.##. .#...#.",
    "##...## ..###..",
)


def has_room_for_faces(leds: Leds) -> bool:
    return min(leds.width, leds.height) >= len(_LED_FACES)


def show_face(leds: Leds, level: int) -> None:
    leds.icon([row.split()[level - 1] for row in _LED_FACES], _FURS[level - 1])


def show_sign(leds: Leds, seat: int) -> None:
    """The star or the ring that is on the seat's discs."""
    leds.icon([row.split()[seat] for row in _LED_SIGNS], leds.palette.players[seat])


def mark_side(leds: Leds, seat: int) -> None:
    """A bar above the board, on the side where the screen shows the seat."""
    if leds.grid(len(COLUMNS), ROWS).y >= 2:
        width = leds.width * 3 // 8
        leds.rect(seat * (leds.width - width), 0, width, 1, leds.palette.players[seat])
