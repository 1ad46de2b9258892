"""Shows buttons, lamps, LEDs and sound at work."""

from functools import partial

from hardware.events import BUTTONS, Frame
from kiosk.framework.context import Context
from kiosk.framework.scene import Key, Keys, Scene
from kiosk.scenes.setup.drawing import CHANNELS, draw_matrix, proof, show
from kiosk.ui import icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.keybar import key_centre
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD, CARD_LIT, MUTED, TEXT, WHITE

_LAMP_SECONDS = 0.7
_PICTURE_SECONDS = 2.5
_TROUBLE_SECONDS = 8


class TestPage(Scene):
    """Shows the hardware at work. Every button is under test, so the way out is to hold one, or to wait."""

    __test__ = False  # Tells pytest that this is no test.
    name = "test_page"
    looks_for_sound = True
    idle_limit = 45
    asks_when_idle = False

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._presses = dict.fromkeys(BUTTONS, 0)

    def keys(self) -> Keys:
        t, tick = self.ctx.t, icons.tick(self.ctx.palette.good)
        return {
            button: Key(
                f"test{button}",
                t("setup.test.count", count=count) if count else t("setup.test.press"),
                partial(self._count, button),
                tick if count else None,
            )
            for button, count in self._presses.items()
        }

    def lamps(self) -> frozenset[int]:
        return self.ctx.cabinet.rig.down or frozenset({int(self.now / _LAMP_SECONDS) % len(BUTTONS) + 1})

    @property
    def answers_hold(self) -> bool:
        return True

    def keyboard(self, name: str) -> None:
        if name == "escape":
            self.ctx.pop()

    def update(self) -> None:
        if self.ctx.presses.hold_progress >= 1:
            self.ctx.pop()

    def deserted(self) -> None:
        self.ctx.pop()

    def draw(self, canvas: Canvas) -> None:
        widgets.heading(canvas, canvas.t("setup.menu.test"), canvas.t("setup.test.leave"))
        self._draw_matrix(canvas, Box(25, 108, 520, 330))
        self._draw_state(canvas, Box(557, 108, 698, 330))
        for button in BUTTONS:
            self._draw_button(canvas, button, Box(key_centre(button) - 83, 450, 166, 116))

    def echoes_presses(self) -> bool:
        return False

    def draw_leds(self, leds: Leds) -> None:
        show(leds, self._picture()[0])

    def _count(self, button: int) -> None:
        self._presses[button] += 1
        completes = self._presses[button] == 1 and all(self._presses.values())
        self.ctx.sound("win" if completes else "good")

    def _picture(self) -> tuple[Frame, str]:
        """What the matrix should show, and the name of a text that describes it."""
        rig = self.ctx.cabinet.rig
        width, height = rig.size
        fills = {f"colours.{name}": colour for name, colour in CHANNELS.items()} if rig.colour else {}
        pictures = [
            (proof(width, height, rig.colour), "test.proof"),
            *(
                (Frame(width, height, (colour,) * (width * height)), name)
                for name, colour in (fills or {"test.all": WHITE}).items()
            ),
        ]
        return pictures[int(self.now / _PICTURE_SECONDS) % len(pictures)]

    def _draw_matrix(self, canvas: Canvas, card: Box) -> None:
        t = canvas.t
        canvas.panel(card, radius=24)
        if self.ctx.cabinet.rig.matrix.type == "none":
            canvas.text(t("setup.test.no_matrix"), card.inset(24), 28, MUTED, heavy=False, lines=2)
            return
        frame, name = self._picture()
        draw_matrix(canvas, frame, card.strip(18, 250, 20))
        caption = t("setup.test.matrix", picture=t(f"setup.{name}"))
        canvas.text(caption, card.strip(276, 42, 16), 24, heavy=False)

    def _draw_state(self, canvas: Canvas, card: Box) -> None:
        t, ctx = canvas.t, self.ctx
        canvas.panel(card, radius=24)
        working = sum(count > 0 for count in self._presses.values())
        lines = (
            t("setup.test.buttons", working=working),
            t("setup.test.lamps" if ctx.cabinet.rig.lamps.enabled else "setup.test.no_lamps"),
            t("setup.test.sound", volume=ctx.settings.sound.volume),
        )
        for n, line in enumerate(lines):
            canvas.text(line, card.strip(18 + 46 * n, 44, 28), 26, TEXT, "left", heavy=False)
        canvas.panel(card.strip(168, 3, 28), CARD_LIT, 1)
        text, sign, color = t("setup.test.no_faults"), icons.tick(canvas.palette.good), TEXT
        if troubles := ctx.troubles():
            n = int(self.now / _TROUBLE_SECONDS) % len(troubles)
            text = t("setup.test.fault", number=n + 1, total=len(troubles), fault=troubles[n])
            sign, color = icons.cross(canvas.palette.bad), canvas.palette.bad
        canvas.sprite(sign, Box.around(card.x + 52, card.y + 250, 48))
        room = Box(card.x + 92, card.y + 180, card.w - 112, 140)
        canvas.text(text, room, 24, color, "left", heavy=False, lines=4)

    def _draw_button(self, canvas: Canvas, button: int, card: Box) -> None:
        t, rig = canvas.t, self.ctx.cabinet.rig
        down = button in rig.down
        canvas.panel(card, CARD_LIT if down else CARD)
        canvas.target(card, button)
        if down:
            canvas.panel(card, canvas.palette.button(button), border=5)
        canvas.text(t("setup.test.down" if down else "setup.test.up"), card.strip(8, 40, 10), 26)
        wires = [
            t(f"setup.{kind}", number=numbers[button - 1])
            for kind, numbers in (("pin", rig.buttons.pins), ("encoder", rig.buttons.encoder))
            if numbers
        ]
        for n, wire in enumerate(wires):
            canvas.text(wire, card.strip(50 + 28 * n, 28, 40), 20, MUTED, heavy=False)
        if rig.lamps.enabled and button in self.lamps():
            canvas.sprite(icons.BULB, Box.around(card.x + 23, card.y + 78, 32))
