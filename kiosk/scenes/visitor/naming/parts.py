"""What the naming screens have in common."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from hardware.events import Color
from kiosk.event.names.alphabet import GROUPS
from kiosk.event.names.directory import Directory
from kiosk.framework.context import Context
from kiosk.framework.keys import back_key
from kiosk.framework.scene import Key, Keys, Scene
from kiosk.ui import keybar
from kiosk.ui.art import Art, Block, Polygon, Stroke, arc, art, circle
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import NIGHT, TEXT, mix

ONWARD = 6
"""The button beside the five with letters."""

DELETE = art(
    Polygon(((2, 50), (34, 16), (34, 84)), TEXT),
    Block(28, 18, 70, 64, 10, TEXT),
    Stroke(((47, 36), (75, 64)), 10, None),
    Stroke(((75, 36), (47, 64)), 10, None),
)
DICE = art(
    Block(8, 8, 84, 84, 20, TEXT),
    *(circle(x, y, 9, None) for x, y in ((29, 29), (71, 29), (50, 50), (29, 71), (71, 71))),
)
PLUS = art(Stroke(((16, 50), (84, 50)), 17, TEXT), Stroke(((50, 16), (50, 84)), 17, TEXT))
MINUS = art(Stroke(((16, 50), (84, 50)), 17, TEXT))


@cache
def face(color: Color) -> Art:
    return art(
        circle(50, 53, 47, mix(color, NIGHT, 0.35)),
        circle(50, 47, 47, color),
        circle(34, 38, 6, NIGHT),
        circle(66, 38, 6, NIGHT),
        Stroke(arc(50, 48, 24, 120, 240), 7, NIGHT),
    )


def directory_for(scene: Scene) -> Directory:
    """Also has the scene's worker prepare the search."""
    ctx = scene.ctx
    directory = Directory(ctx.records, ctx.name_policy, ctx.t.language, ctx.rng)
    scene.work(lambda _: directory.warm_up())
    return directory


def return_to(scene: Scene) -> None:
    """Closes all that covers the scene."""
    while scene.ctx.stack[-1] is not scene:
        scene.ctx.pop()


def letter_keys(press: Callable[[int], None]) -> dict[int, Key]:
    return {
        button: Key(letters, " ".join(letters.upper()), partial(press, button))
        for button, letters in GROUPS.items()
    }


def delete_key(ctx: Context, delete: Callable[[], None], *, anything: bool) -> Key:
    """With nothing to delete, it leads back."""
    return Key("delete", ctx.t("names.delete"), delete, DELETE) if anything else back_key(ctx)


def group_rows(button: int) -> list[str]:
    letters = GROUPS[button].upper()
    half = len(letters) // 2
    return [letters[:half], letters[half:]]


def draw_letter_keys(canvas: Canvas, keys: Keys, held: int | None, now: float) -> None:
    """The key bar, with letters larger than a label would be."""
    blank = {button: replace(key, label="") if button in GROUPS else key for button, key in keys.items()}
    keybar.draw_keys(canvas, blank, held, now)
    for button in GROUPS:
        key = keybar.key_box(canvas, button, held)
        for row, letters in enumerate(group_rows(button)):
            box = key.strip(key.h / 2 - 29 + 39 * row, 39, 5)
            canvas.text(" ".join(letters), box, 33, TEXT if button == held else canvas.palette.button(button))


def draw_tag(canvas: Canvas, text: str, box: Box, color: Color) -> None:
    canvas.panel(box, color, box.h / 2)
    canvas.text(text, box.inset(10, 0), box.h * 0.62, NIGHT)
