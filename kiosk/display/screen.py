"""Shows one scene after the other, with a curtain between them."""

from pygame import Rect, Surface

from hardware.events import BUTTONS
from kiosk.display.painter import Painter
from kiosk.ui.canvas import Canvas, Item, Panel
from kiosk.ui.geometry import HEIGHT, Box, progress
from kiosk.ui.keybar import key_centre

CURTAIN_SECONDS = 0.22

_KEYS_HEIGHT = 150
_EFFORT_A_FRAME = 50  # In new letters.
_FRAMES_LATE_AT_MOST = 2


class Screen:
    """A new scene rises from its keys. That also spreads the rendering of its pictures over some frames."""

    def __init__(self, surface: Surface) -> None:
        self.painter = Painter(surface)
        self._scene: object = None
        self._changed_at = float("-inf")
        self.frames_late = 0
        """For how many frames in a row a part of the picture has been missing."""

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
        if risen and not self.painter.effort_for(items):  # Work ahead on what the curtain still hides.
            hidden = sorted(canvas.items, key=lambda item: -item.box.bottom)
            self.painter.render_ahead(hidden, _EFFORT_A_FRAME)
        return self._paint(items, self.painter.rect(items[-1].box).top)

    def _paint(self, items: list[Item], top: int) -> list[Rect]:
        """Rendering is the slowest part, so a page never seen before is spread evenly over a few frames."""
        frames_left = _FRAMES_LATE_AT_MOST - self.frames_late
        ready = items
        if frames_left and (effort := self.painter.effort_for(items)) > _EFFORT_A_FRAME:
            ready = self.painter.within_budget(items, max(_EFFORT_A_FRAME, effort / (frames_left + 1)))
        self.frames_late = 0 if ready is items else self.frames_late + 1
        return self.painter.paint(ready, top)
