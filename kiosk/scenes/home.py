"""Where the kiosk rests."""

from kiosk.context import Context
from kiosk.scene import Scene
from kiosk.scenes.attract import Attract


def home_scene(ctx: Context) -> Scene:
    return Attract(ctx)
