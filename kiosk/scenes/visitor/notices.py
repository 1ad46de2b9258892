"""What the app draws over every scene: a banner or else bunting, and how far a hold has got."""

from kiosk.framework.scene import Scene
from kiosk.ui import decorations, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import WIDTH, Box
from kiosk.ui.theme import TEXT

_SECONDS_EACH = 5


def draw(canvas: Canvas, scene: Scene) -> None:
    ctx = scene.ctx
    troubles = ctx.troubles() if scene.tells_of_troubles else ctx.records.troubles
    lines = [ctx.t.say(trouble) for trouble in troubles]
    lines += [ctx.t("app.stand_in", broken=b, button=other) for b, other in ctx.presses.stand_ins().items()]
    if lines:
        widgets.warning(canvas, lines[int(ctx.now / _SECONDS_EACH) % len(lines)])
    elif ctx.records.frozen and scene.tells_of_frozen_ranking:
        widgets.announcement(canvas, ctx.t("showcase.frozen_notice"))
    else:
        decorations.bunting(canvas)
    held = ctx.presses.hold_progress
    if scene.match and scene.match.result is None and held > 0.3:
        width = round(WIDTH * (held - 0.3) / 0.7)
        canvas.panel(Box.around(WIDTH / 2, 716 + canvas.spare, max(8, width), 8), TEXT, 4)
