"""The codes that are still possible, as 1,296 lights that go out.

Only their number is shown. A light for each particular code would let a player read the secret off.
"""

from functools import cache
from random import Random

from hardware.events import Color
from kiosk.games.mastermind.rules import CODES
from kiosk.ui.art import Art, art, circle
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import CARD_LIT

# Six by six tiles of six by six lights: a few dozen small sprites serve every number.
_SIDE = 6
_CELLS = [(column, row) for row in range(_SIDE) for column in range(_SIDE)]
_MIDDLE_FIRST = sorted(_CELLS, key=lambda cell: abs(complex(*cell) - complex(2.4, 2.3)))
_SCATTERS = [Random(seed).sample(_CELLS, len(_CELLS)) for seed in range(3)]


def draw_field(canvas: Canvas, box: Box, count: int) -> None:
    size = box.w / _SIDE
    for n, (column, row) in enumerate(_MIDDLE_FIRST):
        tile = Box(box.x + column * size, box.y + row * size, size, size)
        if n < count <= len(_CELLS):  # The last few are large enough to be counted from afar.
            canvas.sprite(_last(canvas.palette.good), tile)
        else:
            lit = (count + len(_CELLS) - 1 - n) * len(_CELLS) // len(CODES)
            canvas.sprite(_tile(lit, n % len(_SCATTERS), canvas.palette.good), tile)


@cache
def _tile(lit: int, scatter: int, color: Color) -> Art:
    pitch = 100 / _SIDE
    return art(
        *(
            circle((column + 0.5) * pitch, (row + 0.5) * pitch, *((6.5, color) if n < lit else (4, CARD_LIT)))
            for n, (column, row) in enumerate(_SCATTERS[scatter])
        )
    )


@cache
def _last(color: Color) -> Art:
    return art(circle(50, 50, 40, color))
