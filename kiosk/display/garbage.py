"""Keeps Python's full garbage collection, which takes several frames, away from play."""

import gc

from kiosk.framework.app import App

_YOUNG_OBJECTS = 2000  # More than a frame makes and drops again, which would set off a collection each time.
_NEVER = 2**30
_SECONDS_BETWEEN = 1200


def is_resting(app: App) -> bool:
    """Whether a short standstill would disturb nobody."""
    return len(app.ctx.stack) == 1 and app.scene.match is None and app.ctx.presses.held is None


class GarbageCollector:
    def __init__(self, app: App) -> None:
        """To be made once the kiosk has started. The youngest objects are still collected as usual."""
        gc.freeze()  # What was loaded stays, so no collection need walk through it.
        gc.set_threshold(_YOUNG_OBJECTS, _NEVER, _NEVER)
        gc.enable()
        self._app = app
        self._due = app.ctx.now + _SECONDS_BETWEEN

    def collect_if_idle(self) -> None:
        ctx = self._app.ctx
        if ctx.now >= self._due and is_resting(self._app):
            self._due = ctx.now + _SECONDS_BETWEEN
            gc.collect()
