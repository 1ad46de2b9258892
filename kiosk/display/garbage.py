"""Keeps Python's garbage collection out of busy frames.

A full one takes several frames, and waits until nobody plays.
"""

import gc

from kiosk.display.screen import CURTAIN_SECONDS
from kiosk.framework.app import App

_YOUNG_OBJECTS = 1200  # So many are collected in the next calm frame.
_YOUNG_OBJECTS_AT_MOST = 8000  # So many at once, on whichever thread has made them.
_BUSY_SECONDS = 0.07  # After a press.
_NEVER = 2**30
_SECONDS_BETWEEN = 1200


def is_resting(app: App) -> bool:
    """Whether a short standstill would disturb nobody."""
    return len(app.ctx.stack) == 1 and app.scene.match is None and app.ctx.presses.held is None


class GarbageCollector:
    def __init__(self, app: App) -> None:
        """To be made once the kiosk has started."""
        gc.freeze()  # What was loaded stays, so no collection need walk through it.
        gc.set_threshold(_YOUNG_OBJECTS_AT_MOST, _NEVER, _NEVER)
        gc.enable()
        self._app = app
        self._calm_from = app.ctx.now
        self._due = app.ctx.now + _SECONDS_BETWEEN

    def collect_if_idle(self) -> None:
        """To be called after each frame."""
        ctx, scene = self._app.ctx, self._app.scene
        if ctx.presses.held:
            self._calm_from = ctx.now + _BUSY_SECONDS
        calm = ctx.now > self._calm_from and scene.now > CURTAIN_SECONDS
        if ctx.now >= self._due and is_resting(self._app):
            self._due = ctx.now + _SECONDS_BETWEEN
            gc.collect()
        elif calm and gc.get_count()[0] > _YOUNG_OBJECTS:
            gc.collect(0)
