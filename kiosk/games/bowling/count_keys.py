"""The score keeper's keys show their count as pins, because a button's number is not always its count."""

from kiosk.games.bowling import pictures
from kiosk.games.bowling.rules import SPARE, STRIKE
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas, remembered
from kiosk.ui.geometry import Box
from kiosk.ui.theme import GOLD, TEXT

_IN_A_ROW = 5


@remembered
def draw_count(canvas: Canvas, key: Box, pins: int, mark: str) -> None:
    """The number with that many pins beside it, and in the corner the mark of a ball that clears them."""
    face = key.strip(28, key.h - 32, 7)
    colour = GOLD if mark == STRIKE else canvas.palette.good if mark == SPARE else TEXT
    canvas.text(str(pins), face._replace(w=54), 52, colour)
    if mark in (STRIKE, SPARE):
        sign = icons.cross(colour) if mark == STRIKE else pictures.slash(colour)
        canvas.sprite(sign, Box.around(key.x + 26, key.y + 18, 28))
    room = Box(face.x + 56, face.y, face.w - 56, face.h)
    if not pins:
        canvas.sprite(pictures.lane(bumpers=False), Box.around(room.cx, room.cy, 64))
    rows = [min(_IN_A_ROW, pins - done) for done in range(0, pins, _IN_A_ROW)]
    height = 38 if len(rows) > 1 else 52
    for row, count in enumerate(rows):
        for n in range(count):
            x = room.cx + 19 * (n - (rows[0] - 1) / 2)
            y = room.cy + height * (row - (len(rows) - 1) / 2)
            canvas.sprite(pictures.pin(0), Box.around(x, y, height))
