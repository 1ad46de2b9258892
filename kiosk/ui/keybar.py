"""The seven soft keys along the bottom edge."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from hardware.events import BUTTONS
from kiosk.ui import icons
from kiosk.ui.art import Art
from kiosk.ui.canvas import Canvas, remembered
from kiosk.ui.geometry import Box, wave
from kiosk.ui.theme import CARD, CARD_DIM, CARD_LIT, MUTED, NIGHT

_PITCH, _WIDTH = 177, 167


@dataclass(frozen=True)
class Key:
    """What a button does on this screen."""

    id: str
    label: str
    action: Callable[[], object]
    art: Art | None = None
    main: bool = False
    """The key that most visitors want. It beckons, and the return key presses it."""
    at_once: bool = False
    """Acts when the button goes down, and not when it is released. For presses whose timing matters."""


Keys = Mapping[int, Key]
"""By button, 1 to 7."""


def key_centre(button: int) -> float:
    return 640 + (button - 4) * _PITCH


@remembered
def draw_button(canvas: Canvas, button: int, cx: float, cy: float, size: float, *, lit: bool = True) -> None:
    """A button as it looks on the cabinet: its colour and its number."""
    canvas.sprite(icons.ball(canvas.palette.button(button) if lit else CARD_DIM), Box.around(cx, cy, size))
    canvas.text(str(button), Box.around(cx, cy - size * 0.03, size), size * 0.56, NIGHT if lit else MUTED)


def draw_hand(canvas: Canvas, button: Box, pressed: float) -> None:
    """Draws a finger for the rules' pictures.

    It comes from below, and is on the button when `pressed` reaches 1.
    """
    canvas.sprite(icons.HAND, Box(button.cx - 30, button.cy + round(22 * (1 - pressed)) - 4, 76, 76))


def key_box(canvas: Canvas, button: int, held: int | None = None) -> Box:
    """Returns the place of a key. A 4:3 display has room for taller ones."""
    height = 156 if canvas.tall else 108
    top = 708 + canvas.spare - height + (6 if button == held else 0)
    return Box(key_centre(button) - _WIDTH / 2, top, _WIDTH, height)


def draw_keys(
    canvas: Canvas, keys: Keys, held: int | None, now: float, *, lit: bool = True, down: Collection[int] = ()
) -> None:
    """Draws the key bar. Keys that are not `lit` cannot act yet. The `held` key sinks, as do those `down`."""
    for button in BUTTONS:
        key, box = keys.get(button), key_box(canvas, button)
        canvas.target(Box(box.x, box.y - 20, box.w, box.h + 32), button)
        sunk = button == held or button in down
        if key is None:
            draw_button(canvas, button, box.cx, box.y, 52 if canvas.tall else 40, lit=False)
        else:
            hop = round(6 * wave(now, 1.2)) if key.main and lit and not sunk else 0
            _draw_key(canvas, button, key.label, key.art, hop, main=key.main, lit=lit, sunk=sunk)


@remembered
def _draw_key(
    canvas: Canvas, button: int, label: str, art: Art | None, hop: int, *, main: bool, lit: bool, sunk: bool
) -> None:
    box, ball = key_box(canvas, button, button if sunk else None), 54 if canvas.tall else 42
    canvas.panel(box, CARD_LIT if sunk else CARD if lit else CARD_DIM)
    if sunk or (main and lit):
        canvas.panel(box, canvas.palette.button(button), border=4)
    draw_button(canvas, button, box.cx, box.y - hop, ball, lit=lit)
    face = box.strip(ball / 2 + 3, box.h - ball / 2 - 9, 10)
    if art is None:
        canvas.text(label, face, face.h * 0.56 if len(label) <= 2 else 25, lines=3)
    elif label:
        canvas.sprite(art, Box.around(face.cx, face.y + (face.h - 32) / 2, round(face.h * 0.55)))
        canvas.text(label, face.strip(face.h - 32, 30, 1), 23)
    else:
        canvas.sprite(art, Box.around(face.cx, face.cy, round(face.h * 0.82)))
