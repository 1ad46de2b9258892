"""From places on the lane to places on the screen."""

from typing import NamedTuple

from kiosk.games.bowling.screen.aiming import BUTTON_PITCH, GUTTER_WIDTH, HALF_WIDTH, LENGTH, PIT
from kiosk.ui.geometry import HEIGHT, WIDTH, Box
from kiosk.ui.keybar import key_centre

PIT_HEIGHT, SIGN_HEIGHT = 0.52, 0.19
"""In metres."""

_DECK_STRETCH = 3  # In true perspective the rows of pins would hide each other.


class Camera(NamedTuple):
    """A scale is the number of screen units to a metre. It grows evenly down the screen."""

    box: Box
    near_y: float
    near_scale: float
    """Where the ball starts."""
    far_y: float
    far_scale: float
    """At the head pin."""

    @classmethod
    def for_stage(cls, spare: float) -> "Camera":
        """The ball starts exactly above its button."""
        near_scale = (key_centre(2) - key_centre(1)) / BUTTON_PITCH
        return cls(Box(0, 0, WIDTH, HEIGHT + spare), 632, near_scale, 312, 410)

    @classmethod
    def within(cls, box: Box) -> "Camera":
        """The whole lane with its gutters."""
        near_scale = min(box.w / (2.15 * (HALF_WIDTH + GUTTER_WIDTH)), box.h * 1.4)
        camera = cls(box, box.bottom - box.h * 0.04, near_scale, 0, min(near_scale * 0.68, box.h * 0.62))
        # The head pin goes where the end of the lane leaves just enough room for the pit and its sign.
        end = box.y + camera.scale(PIT) * PIT_HEIGHT + camera.far_scale * SIGN_HEIGHT
        nearness = camera.point(PIT * 1j).imag / camera.near_y
        return camera._replace(far_y=(end - nearness * camera.near_y) / (1 - nearness))

    def scale(self, y: float) -> float:
        depth = (y + (_DECK_STRETCH - 1) * max(0, y - LENGTH)) / LENGTH
        return 1 / ((1 - depth) / self.near_scale + depth / self.far_scale)

    def point(self, place: complex) -> complex:
        scale = self.scale(place.imag)
        nearness = (scale - self.far_scale) / (self.near_scale - self.far_scale)
        return complex(self.box.cx + place.real * scale, self.far_y + nearness * (self.near_y - self.far_y))

    def scale_on_screen(self, screen_y: float) -> float:
        nearness = (screen_y - self.far_y) / (self.near_y - self.far_y)
        return self.far_scale + nearness * (self.near_scale - self.far_scale)
