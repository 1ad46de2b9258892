"""Shows one scene after the other, with a curtain between them."""

from pygame import Rect, Surface

from hardware.events import BUTTONS
from kiosk.display.painter import Painter
from kiosk.ui.canvas import Canvas, Item, Panel
from kiosk.ui.geometry import HEIGHT, Box, progress
from kiosk.ui.keybar import key_centre

CURTAIN_SECONDS = 0.22

_KEYS_HEIGHT = 150
_EFFORT_A_FRAME = 40  # In new letters.


class Screen:
    """A new scene rises from its keys. That also spreads the rendering of its pictures over some frames."""

    def __init__(self, surface: Surface) -> None:
        self.painter = Painter(surface)
        self._scene: object = None
        self._changed_at = float("-inf")

    def cut(self) -> None:
        """The next picture comes whole and without a curtain, as the first one does."""
        self._scene, self._changed_at = None, float("-inf")

    def show(self, canvas: Canvas, scene: object, now: float) -> list[Rect]:
        if self._scene is None:
            self._scene = scene
            return self.painter.paint(canvas.items)
        if scene is not self._scene:
            self._scene, self._changed_at = scene, now
        risen = progress(now, self._changed_at, CURTAIN_SECONDS)
        if risen == 1:
            return self._paint(canvas.items, 0)
        spare = self.painter.spare
        edge = (HEIGHT + 2 * spare - _KEYS_HEIGHT) * (1 - risen) - spare
        items = [item for item in canvas.items if item.box.bottom > edge]
        for button in BUTTONS:
            items.append(
                Panel(Box(key_centre(button) - 84, edge, 168, 10), canvas.palette.button(button), 5, 0)
            )
        return self._paint(items, self.painter.rect(items[-1].box).top)

    def _paint(self, items: list[Item], top: int) -> list[Rect]:
        """Rendering is the slowest part, so a page never seen before takes a few frames to fill."""
        return self.painter.paint(self.painter.within_budget(items, _EFFORT_A_FRAME), top)
