"""What the app draws over every scene: a banner or else bunting, refused presses, and the ring of a hold."""

from functools import cache

from hardware.events import Color
from kiosk.framework.presses import Sharing
from kiosk.framework.scene import Scene
from kiosk.ui import decorations, icons, widgets
from kiosk.ui.art import Art, Block, Stroke, arc, art, circle
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, shake
from kiosk.ui.theme import CARD_LIT, NIGHT, TEXT

_SECONDS_EACH = 5
_REFUSAL_SECONDS = 0.45
_RING_AFTER = 0.3  # An ordinary press is over by then, and shows no ring.
_RING_SIZE, _RING_STEPS = 136, 30
_DIAL = art(
    circle(50, 50, 50, NIGHT),
    circle(50, 50, 46, CARD_LIT),
    circle(50, 50, 34, NIGHT),
    *(Block(x, 33, 10, 34, 3, TEXT) for x in (36, 54)),
)


def draw(canvas: Canvas, scene: Scene) -> None:
    ctx = scene.ctx
    troubles = ctx.troubles() if scene.tells_of_troubles else ctx.records.troubles
    lines = [ctx.t.say(trouble) for trouble in troubles]
    if scene.sharing is not Sharing.BUTTON_EACH:  # There, no button stands in for another.
        lines += [
            ctx.t("app.stand_in", broken=b, button=other) for b, other in ctx.presses.stand_ins().items()
        ]
    if lines:
        widgets.warning(canvas, lines[int(ctx.now / _SECONDS_EACH) % len(lines)])
    elif ctx.records.frozen and scene.tells_of_frozen_ranking:
        widgets.announcement(canvas, ctx.t("showcase.frozen_notice"))
    else:
        decorations.bunting(canvas)
    _draw_refusals(canvas, scene)
    _draw_hold(canvas, scene)


def _draw_refusals(canvas: Canvas, scene: Scene) -> None:
    """A cross shakes its head over the button."""
    for button, at in scene.ctx.presses.refused.items():
        if (age := scene.ctx.now - at) < _REFUSAL_SECONDS:
            spot = scene.button_spot(canvas, button).inset(-5).moved(round(shake(age)), 0)
            canvas.dot(spot.cx, spot.cy, spot.w / 2, canvas.palette.bad)
            canvas.sprite(icons.cross(NIGHT), spot.inset(10))


def _draw_hold(canvas: Canvas, scene: Scene) -> None:
    presses = scene.ctx.presses
    button, seconds = presses.holding or (0, 0)
    if scene.answers_hold and seconds >= _RING_AFTER:
        spot = scene.button_spot(canvas, button)
        box = Box.around(spot.cx, spot.y - _RING_SIZE / 2 - 4, _RING_SIZE)
        canvas.sprite(_DIAL, box)
        canvas.sprite(_ring(round(_RING_STEPS * presses.hold_progress), canvas.palette.button(button)), box)


@cache
def _ring(steps: int, color: Color) -> Art:
    return art(Stroke(arc(50, 50, 40, 0, 360 * steps / _RING_STEPS), 12, color))
