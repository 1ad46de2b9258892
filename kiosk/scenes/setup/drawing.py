"""What the set-up screens share."""

from functools import cache

from hardware.events import OFF, Color, Frame
from kiosk.ui import widgets
from kiosk.ui.art import Art, Oval, art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD_DIM, MUTED, NIGHT, WHITE

CHANNELS: dict[str, Color] = {"red": (255, 0, 0), "green": (0, 255, 0), "blue": (0, 0, 255)}
_LED_RADIUS = 0.43
_LETTER = ("####", "#...", "###.", "#...", "#...")


def draw_task(canvas: Canvas, title: str, detail: str, detail_color: Color = MUTED) -> None:
    widgets.heading(canvas, title)
    canvas.text(detail, Box(48, 96, 1184, 72), 28, detail_color, "left", heavy=False, lines=2)


def draw_matrix(canvas: Canvas, frame: Frame, room: Box) -> None:
    """Draws the matrix as large as it fits in the room."""
    pitch = min(room.w / (frame.width + 1), room.h / (frame.height + 1))
    board = Box.around(room.cx, room.cy, pitch * (frame.width + 1), pitch * (frame.height + 1))
    canvas.panel(board, NIGHT, min(16, pitch))
    for y, row in enumerate(frame.rows(), start=1):
        canvas.sprite(_unlit_row(frame.width), board.strip((y - 0.5) * pitch, pitch))
        for x, pixel in enumerate(row, start=1):
            if pixel != OFF:
                canvas.dot(board.x + x * pitch, board.y + y * pitch, pitch * _LED_RADIUS, pixel)


@cache
def _unlit_row(width: int) -> Art:
    """A picture for each row is quicker to paint than hundreds of dots."""
    pitch = 100 / (width + 1)
    return art(
        *(Oval(x * pitch, 50, pitch * _LED_RADIUS, 100 * _LED_RADIUS, CARD_DIM) for x in range(1, width + 1))
    )


def show(leds: Leds, frame: Frame) -> None:
    for y, row in enumerate(frame.rows()):
        for x, pixel in enumerate(row):
            leds.set(x, y, pixel)


@cache
def proof(width: int, height: int, colour: bool) -> Frame:
    """Looks wrong if anything is turned, mirrored or swapped: an F, and a ramp that rises to the right."""
    leds = Leds(width, height, colour)
    scale = max(1, min(width, height) // 8)
    for y, row in enumerate(_LETTER):
        for x, mark in enumerate(row):
            if mark == "#":
                leds.rect(x * scale, y * scale, scale, scale, WHITE)
    start = 3 * scale + 1
    for x in range(start, width):
        top = height - 1 - (x - start) * (height // 2) // (width - start)
        leds.rect(x, top, 1, height, list(CHANNELS.values())[(x - start) * 3 // (width - start)])
    return leds.frame()
