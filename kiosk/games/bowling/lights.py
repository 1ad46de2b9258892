"""The pins on the matrix, seen from above."""

from collections.abc import Collection

from kiosk.ui.leds import Grid, Leds
from kiosk.ui.theme import GOLD, WHITE

COLUMNS, ROWS = 7, 6


def draw_pins(leds: Leds, pins: Collection[tuple[int, int]], total: int, rack_rows: int = 4) -> Grid:
    """`pins` are rows and places. A wide matrix has room for the `total` too. Returns the lane's cells."""
    scale = max(1, min(leds.width // COLUMNS, leds.height // ROWS))
    grid = Grid((leds.width - COLUMNS * scale) // 2, (leds.height - ROWS * scale) // 2, scale, scale)
    if leds.width >= 4 * leds.height:
        leds.write(f"   {total}", 0, GOLD)  # The spaces move it clear of the pins.
        grid = grid._replace(x=0)
    for row, place in pins:
        leds.cell(grid, COLUMNS // 2 + place, rack_rows - 1 - row, WHITE)
    return grid
