"""A QR code as vector art."""

from itertools import groupby

from kiosk.ui.art import Art, Block, art
from kiosk.ui.theme import NIGHT, WHITE

_QUIET_MODULES = 4
_OVERLAP = 0.12  # Without it, rounding would leave hairlines between the rows.


def qr_art(content: str) -> Art:
    """Returns the QR code. Each call makes a new `Art`, so keep it."""
    import segno

    rows = segno.make(content, micro=False).matrix
    size = 100 / (len(rows) + 2 * _QUIET_MODULES)
    blocks = [Block(0, 0, 100, 100, 4, WHITE)]
    for y, row in enumerate(rows, _QUIET_MODULES):
        x = _QUIET_MODULES
        for dark, modules in groupby(row):
            length = len(list(modules))
            if dark:
                blocks.append(Block(x * size, y * size, length * size, size + _OVERLAP, 0, NIGHT))
            x += length
    return art(*blocks)
