"""The LED matrix as a laptop shows it, beside the game."""

from pygame import Rect, Surface

from hardware.events import OFF, Frame
from kiosk.config.texts import Texts
from kiosk.display.painter import Painter
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import HEIGHT, Box
from kiosk.ui.theme import CARD_DIM, MUTED

PREVIEW_WIDTH = 280
"""In the units of the stage."""

_MODULE = (4, 4, 10)
_DARK_LED = (34, 34, 46)


class MatrixPreview:
    def __init__(self, surface: Surface) -> None:
        self._painter = Painter(surface, PREVIEW_WIDTH, HEIGHT)
        self._shown: tuple[Frame, Texts] | None = None

    def show(self, frame: Frame, t: Texts) -> list[Rect]:
        if (frame, t) == self._shown:
            return []
        self._shown = (frame, t)
        canvas = Canvas(t)
        side = Box(10, 16, PREVIEW_WIDTH - 20, HEIGHT - 32)
        canvas.panel(side, CARD_DIM, 24)
        canvas.text(t("run.keyboard"), side.strip(570, 90, 14), 21, MUTED, heavy=False, lines=3)
        if frame.width:
            pitch = 220 / max(frame.width, frame.height)
            field = Box.around(side.cx, 330, pitch * frame.width, pitch * frame.height)
            canvas.text(t("run.matrix"), side.strip(field.y - 80, 40, 14), 26, MUTED)
            canvas.panel(field.inset(-10), _MODULE, 12)
            brightest = max(1, *map(max, frame.pixels))  # A capped LED is still dazzling; a pixel is not.
            for n, pixel in enumerate(frame.pixels):
                red, green, blue = (channel * 255 // brightest for channel in pixel)
                y, x = divmod(n, frame.width)
                color = _DARK_LED if pixel == OFF else (red, green, blue)
                canvas.dot(field.x + (x + 0.5) * pitch, field.y + (y + 0.5) * pitch, pitch * 0.4, color)
        return self._painter.paint(canvas.items)
