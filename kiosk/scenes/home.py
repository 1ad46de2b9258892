"""Where the kiosk rests."""

from kiosk.context import Context
from kiosk.scene import Scene
from kiosk.scenes.attract import Attract
from kiosk.scenes.showcase import Showcase


def home_scene(ctx: Context) -> Scene:
    return Showcase(ctx) if ctx.settings.station.role == "display" else Attract(ctx)
