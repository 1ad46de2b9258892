"""Drawing for an LED matrix of any size, in colour or in one colour."""

from collections.abc import Sequence
from typing import NamedTuple

from hardware.events import OFF, Color, Frame
from kiosk.ui import led_font
from kiosk.ui.theme import STANDARD, WHITE, Palette, mix

_LIT = 100
_RAYS = (1, 1 + 1j, 1j, -1 + 1j, -1, -1 - 1j, -1j, 1 - 1j)
_FINER_RAYS = (2 + 1j, 1 + 2j, -1 + 2j, -2 + 1j, -2 - 1j, -1 - 2j, 1 - 2j, 2 - 1j)
_ROCKET_SECONDS, _RISE_SECONDS = 1.8, 0.45
_SCROLL_SPEED = 5.5  # From 6 columns a second on, an LED could flash more than three times a second.


class Grid(NamedTuple):
    """Cells of `w` by `h` LEDs, the first at `x`, `y`."""

    x: int
    y: int
    w: int
    h: int


class Leds:
    """A picture for the matrix.

    Without `colour`, an LED is lit if one of its channels reaches 100, so dim colours are dark there.
    """

    def __init__(self, width: int, height: int, colour: bool, palette: Palette = STANDARD) -> None:
        self.width = width
        self.height = height
        self.colour = colour
        self.palette = palette
        self._pixels = [OFF] * (width * height)

    def set(self, x: int, y: int, color: Color) -> None:
        """Lights one LED, counted from the top left. What lies outside is dropped."""
        if 0 <= x < self.width and 0 <= y < self.height:
            self._pixels[y * self.width + x] = color if self.colour else WHITE if max(color) >= _LIT else OFF

    def rect(self, x: int, y: int, w: int, h: int, color: Color) -> None:
        for row in range(y, y + h):
            for column in range(x, x + w):
                self.set(column, row, color)

    def grid(self, columns: int, rows: int) -> Grid:
        """The largest cells that fit, centred, and standing on the bottom edge."""
        w, h = max(1, self.width // columns), max(1, self.height // rows)
        return Grid((self.width - columns * w) // 2, self.height - rows * h, w, h)

    def cell(self, grid: Grid, column: int, row: int, color: Color) -> None:
        self.rect(grid.x + column * grid.w, grid.y + row * grid.h, grid.w, grid.h, color)

    def column(self, button: int, height: int) -> None:
        """Lights a column over a button, in its colour. The height is in sixths of the matrix."""
        grid = self.grid(7, 6)
        for row in range(6 - height, 6):
            self.cell(grid, button - 1, row, self.palette.button(button))

    def echo(self, button: int) -> None:
        """A full column between two dark ones, so that it stands out from any picture."""
        grid = self.grid(7, 6)
        self.rect(grid.x + (button - 2) * grid.w, grid.y, 3 * grid.w, 6 * grid.h, OFF)
        self.column(button, 6)

    def icon(self, rows: Sequence[str], color: Color) -> None:
        """Centres a picture written with `#` for lit, as large as it fits."""
        scale = max(1, min(self.width // len(rows[0]), self.height // len(rows)))
        left, top = (self.width - len(rows[0]) * scale) // 2, (self.height - len(rows) * scale) // 2
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                if mark == "#":
                    self.cell(Grid(left, top, scale, scale), x, y, color)

    def write(self, text: str, now: float, color: Color = WHITE) -> None:
        """Centres a text that fits, and scrolls a longer one round and round."""
        columns = led_font.columns(text, self.height)
        left = (self.width - len(columns)) // 2
        if len(columns) > self.width:
            lead = self.width // 2
            left = self.width - (int(now * _SCROLL_SPEED) + lead) % (len(columns) + self.width)
        for x in range(max(0, left), min(self.width, left + len(columns))):
            for y in range(self.height):
                if columns[x - left] >> y & 1:
                    self.set(x, y, color)

    def fireworks(self, now: float) -> None:
        """Rockets that rise and burst into rays, in the buttons' colours; several on a wide matrix."""
        lanes = max(1, self.width // self.height)
        for lane in range(lanes):
            number, age = divmod(now + 0.55 * lane, _ROCKET_SECONDS)
            rocket = int(number) + 3 * lane
            x = round((lane + (0.4, 0.6, 0.3, 0.5)[rocket % 4]) * self.width / lanes)
            self._rocket(x, round(self.height * 0.38), age, self.palette.buttons[rocket * 2 % 7])

    def _rocket(self, x: int, y: int, age: float, color: Color) -> None:
        if age < _RISE_SECONDS:
            head = round(y + (self.height - 1 - y) * (1 - age / _RISE_SECONDS) ** 1.5)
            self.rect(x, head, 1, 2, color)
            self.set(x, head, WHITE)
            return
        part = (age - _RISE_SECONDS) / (_ROCKET_SECONDS - _RISE_SECONDS)
        reach = self.height * 0.68 * part**0.7
        for way in _RAYS if self.height < 12 else _RAYS + _FINER_RAYS:
            for spark in (way * step for step in range(int(reach / abs(way)) + 1)):
                if (behind := reach - abs(spark)) < self.height * 0.3:
                    ink = mix(color, WHITE, 0.6) if behind < 1 else color
                    self.set(x + int(spark.real), y + int(spark.imag), ink)

    def frame(self) -> Frame:
        return Frame(self.width, self.height, tuple(self._pixels))
