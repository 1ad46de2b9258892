"""Draws the school's logo."""

import struct
from functools import lru_cache

from kiosk.ui.art import Picture
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box

_SIZE_IN_HEADER = 16  # A PNG file has its width and height from this byte on.


def draw_logo(canvas: Canvas, png: bytes | None, box: Box) -> None:
    """Draws the logo as large as the box allows, and in its middle. Without a logo, nothing is drawn."""
    if png:
        width, height = struct.unpack_from(">II", png, _SIZE_IN_HEADER)
        scale = min(box.w / width, box.h / height)
        canvas.sprite(_picture(png), Box.around(box.cx, box.cy, width * scale, height * scale))


@lru_cache(maxsize=2)
def _picture(png: bytes) -> Picture:
    return Picture((), png)
