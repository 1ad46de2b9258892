"""Where the kiosk rests, and the other screens that the app is handed."""

from kiosk.framework.app import AppScenes
from kiosk.framework.context import Context
from kiosk.framework.scene import Scene
from kiosk.scenes.helper.pin import PinDoor
from kiosk.scenes.visitor import notices
from kiosk.scenes.visitor.attract import Attract
from kiosk.scenes.visitor.pause import Pause, StillThere
from kiosk.scenes.visitor.result import ResultScene
from kiosk.scenes.visitor.showcase import Showcase


def home_scene(ctx: Context) -> Scene:
    if ctx.settings.station.role == "display":
        return Showcase(ctx)
    if ctx.on_pi and any((questions := ctx.records.folder / "ask").glob("*")):
        from kiosk.scenes.setup.first_start import FirstStart  # Only a new Pi has to wait for this import.

        return FirstStart(ctx, questions)
    return Attract(ctx)


APP_SCENES = AppScenes(home_scene, ResultScene, Pause, StillThere, PinDoor, notices.draw)
