"""Keys that mean the same on every screen."""

from kiosk.framework.context import Context
from kiosk.framework.scene import Key
from kiosk.ui import icons

GO, BACK = 4, 7
"""Green goes on, and the last button goes back."""
GAME_BUTTONS = (1, 2, 3, 5, 6)
"""Where the games stand on a screen whose green button is taken."""


def back_key(ctx: Context) -> Key:
    return Key("back", ctx.t("app.back"), ctx.pop, icons.BACK)
