"""Shows one scene after the other, with a curtain between them."""

from pygame import Rect, Surface

from hardware.events import BUTTONS
from kiosk.display.painter import Painter
from kiosk.ui.canvas import Canvas, Item, Panel
from kiosk.ui.geometry import HEIGHT, Box, progress
from kiosk.ui.keybar import key_centre

CURTAIN_SECONDS = 0.28

_KEYS_HEIGHT = 150
_WAIT_SECONDS = 0.08  # At first only the keys show, while the lowest pictures are rendered.
_SHARE_AHEAD = 0.12
"""Each frame renders this share of what the curtain still hides, and more as the curtain rises."""
_SHARES = (0.25, 0.6, 1)
"""A large change takes three frames, and each does this share of the work that is left.

The first does least, because it also has to answer a press.
"""
_SLOW_FRAME = 0.1  # With frames as slow as this, half a picture would be seen, so nothing is put off.


class Screen:
    """A new scene or page rises from the keys. That also spreads its rendering over some frames."""

    def __init__(self, surface: Surface) -> None:
        self.painter = Painter(surface)
        self._scene: object = None
        self._page: object = None
        self._changed_at = self._shown_at = float("-inf")
        self.frames_late = 0
        """For how many frames in a row a part of the picture has been missing."""

    def cut(self) -> None:
        """The next picture comes whole and without a curtain, as the first one does."""
        self._scene, self._changed_at = None, float("-inf")

    def show(self, canvas: Canvas, scene: object, now: float) -> list[Rect]:
        slow, self._shown_at = now - self._shown_at > _SLOW_FRAME, now
        share = 1 if slow else _SHARES[self.frames_late]
        if self._scene is None:
            self._scene, self._page = scene, canvas.page
            return self.painter.paint(canvas.items)
        if scene is not self._scene or canvas.page != self._page:
            self._scene, self._page, self._changed_at = scene, canvas.page, now
        risen = progress(now, self._changed_at + _WAIT_SECONDS, CURTAIN_SECONDS - _WAIT_SECONDS)
        if risen == 1:
            return self._paint(canvas.items, 0, share)
        spare = self.painter.spare
        edge = (HEIGHT + 2 * spare - _KEYS_HEIGHT) * (1 - risen) - spare
        items = [item for item in canvas.items if item.box.bottom > edge]
        for button in BUTTONS:
            items.append(
                Panel(Box(key_centre(button) - 84, edge, 168, 10), canvas.palette.button(button), 5, 0)
            )
        changed = self._paint(items, self.painter.rect(items[-1].box).top, share)
        if now > self._changed_at:
            hidden = [item for item in canvas.items if item.box.bottom <= edge]
            self.painter.render_ahead(hidden, _SHARE_AHEAD / (1 - risen))
        return changed

    def _paint(self, items: list[Item], top: int, share: float) -> list[Rect]:
        changed = self.painter.paint(items, top, share)
        self.frames_late = 0 if self.painter.complete else self.frames_late + 1
        return changed
