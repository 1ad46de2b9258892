"""Which LED of a matrix shows which pixel.

luma turns the picture only for the MAX7219, and fails on reversed blocks in more than one row. So all
arranging is done here, the same way for every type, and luma gets the pixels in the order of the wire.
"""

from collections.abc import Sequence
from functools import lru_cache

from hardware.config import BLOCK, MatrixConfig
from hardware.events import OFF, Color, Frame

_Grid = list[list[int]]
_OWN_COLOUR_ORDER = {"ws2812": "GRB", "apa102": "BGR"}


@lru_cache(maxsize=16)
def chain(config: MatrixConfig) -> tuple[int | None, ...]:
    """For each LED along the wire, its index in `Frame.pixels`, or None if it is not in the picture.

    A MAX7219 counts as 64 LEDs, row by row in luma's sense.
    """
    width, height = config.dimensions
    grid = [list(range(y * width, (y + 1) * width)) for y in range(height)]
    grid = _turned([row[::-1] for row in grid] if config.mirror else grid, config.rotate)
    if config.type == "max7219":
        return tuple(index for block in _blocks(grid, config) for row in block for index in row)
    leds: list[int | None] = []
    for y, row in enumerate(grid):
        leds += [None] * (config.gap if y else config.skip)
        leds += row[::-1] if config.snake and y % 2 else row
    return tuple(leds)


def along_chain(config: MatrixConfig, frame: Frame) -> list[Color]:
    return [OFF if index is None else frame.pixels[index] for index in chain(config)]


def as_seen(config: MatrixConfig, leds: Sequence[Color]) -> Frame:
    """The picture on a module that is built like `config`, when its LEDs have these colours."""
    width, height = config.dimensions
    pixels = [OFF] * (width * height)
    for index, colour in zip(chain(config), leds, strict=False):
        if index is not None:
            pixels[index] = colour
    return Frame(width, height, tuple(pixels))


def own_colour_order(config: MatrixConfig) -> str:
    """The order of the three colour bytes according to the chip's data sheet."""
    return _OWN_COLOUR_ORDER.get(config.type, "RGB")


def colour_order(config: MatrixConfig) -> str:
    return own_colour_order(config) if config.colour_order == "auto" else config.colour_order


def _turned(grid: _Grid, degrees_clockwise: int) -> _Grid:
    for _ in range(degrees_clockwise // 90 % 4):
        grid = [list(column) for column in zip(*reversed(grid), strict=True)]
    return grid


def _blocks(grid: _Grid, config: MatrixConfig) -> list[_Grid]:
    blocks = []
    for top in range(0, len(grid), BLOCK):
        band = grid[top : top + BLOCK]
        if config.snake and top // BLOCK % 2:
            band = _turned(band, 180)  # Modules on the way back hang upside down.
        for left in range(0, len(band[0]), BLOCK):
            blocks.append(_turned([row[left : left + BLOCK] for row in band], -config.block_orientation))
    return blocks[::-1] if config.reverse_blocks else blocks
