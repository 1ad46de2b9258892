"""Learns which switch is which button, and which lamp belongs to it."""

from functools import partial

from msgspec.structs import replace

from hardware.config import conflicts
from hardware.events import BUTTONS, Contact
from kiosk.framework.context import Context
from kiosk.framework.scene import BACK, GO, Key, Keys, Scene
from kiosk.scenes.setup.drawing import draw_task
from kiosk.ui import icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, wave
from kiosk.ui.keybar import draw_button, key_centre
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD, CARD_LIT, MUTED, TEXT

PATIENCE = 30
"""Seconds without progress until all stays as it was. Waiting is the way out when no button works."""


class _Lesson(Scene):
    """Seven steps, one for each button. Nothing is kept unless `ctx.prefer` is reached."""

    for_staff = True
    idle_limit = float("inf")

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._progress_at = 0.0
        self._complaint = ""

    def update(self) -> None:
        if self.now - self._progress_at >= PATIENCE:
            self.ctx.pop()

    def keyboard(self, name: str) -> None:
        if name == "escape":
            self.ctx.pop()
        else:
            super().keyboard(name)

    def close(self) -> None:
        super().close()
        self.ctx.cabinet.rig.rewire(self.ctx.settings.buttons)
        self.ctx.cabinet.rig.rewire(self.ctx.settings.lamps)

    def _advance(self, step: int) -> None:
        self._progress_at, self._complaint = self.now, ""
        self.ctx.sound("peg", min(step, 5))

    def _refuse(self, complaint: str) -> None:
        self._complaint = complaint
        self.ctx.sound("refused")

    def _draw_task(self, canvas: Canvas, title: str, detail: str) -> None:
        draw_task(canvas, title, self._complaint or detail, canvas.palette.bad if self._complaint else MUTED)
        widgets.countdown(canvas, 90, 515, 84, PATIENCE - self.now + self._progress_at, PATIENCE)
        canvas.text(canvas.t("setup.patience"), Box(150, 485, 1080, 60), 24, MUTED, "left", heavy=False)

    def _draw_card(
        self, canvas: Canvas, button: int, contact: Contact | None, *, wanted: bool = False
    ) -> None:
        hop = round(16 * wave(self.now, 1.2)) if wanted else 0
        card = Box(key_centre(button) - 83, 220 - hop, 166, 220)
        marked = wanted or button in self.ctx.cabinet.rig.down
        canvas.panel(card, CARD_LIT if marked else CARD, 24)
        if marked:
            canvas.panel(card, canvas.palette.button(button), 24, border=5)
        draw_button(canvas, button, card.cx, card.y + 90, 116, lit=wanted or contact is not None)
        caption = canvas.t(f"setup.{contact.kind}", number=contact.number) if contact else "?"
        canvas.text(caption, card.strip(166, 38, 10), 24, heavy=False)
        canvas.target(card, button)


class LearnButtons(_Lesson):
    name = "learn_buttons"

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._contacts: list[Contact] = []
        self._begin()

    def keys(self) -> Keys:
        if not self._complete:
            return {}
        t, rig = self.ctx.t, self.ctx.cabinet.rig
        keys = {
            1: Key("again", t("setup.again"), self._begin, icons.AGAIN),
            GO: Key("keep", t("setup.keep"), self._keep, icons.tick(self.ctx.palette.good), main=True),
            BACK: Key("back", t("setup.discard"), self.ctx.pop, icons.cross(TEXT)),
        }
        if not conflicts(rig.buttons, replace(rig.lamps, enabled=True), rig.matrix):
            keys[GO + 1] = Key("lamps", t("setup.buttons.lamps"), self._go_to_lamps)
        return keys

    def lamps(self) -> frozenset[int]:
        return frozenset(self.keys() or BUTTONS)

    def update(self) -> None:
        for contact in self.ctx.cabinet.rig.heard():
            if not self._complete:
                self._hear(contact)
        super().update()

    def draw(self, canvas: Canvas) -> None:
        t, wanted = canvas.t, len(self._contacts) + 1
        if self._complete:
            self._draw_task(canvas, t("setup.buttons.done"), t("setup.buttons.done_detail"))
        else:
            self._draw_task(canvas, t("setup.buttons.title"), t("setup.buttons.detail", button=wanted))
        for button in BUTTONS:
            contact = self._contacts[button - 1] if button < wanted else None
            self._draw_card(canvas, button, contact, wanted=button == wanted)

    def draw_leds(self, leds: Leds) -> None:
        if self._complete:
            super().draw_leds(leds)
        else:
            wanted = len(self._contacts) + 1
            leds.write(str(wanted), self.now, leds.palette.button(wanted))

    @property
    def _complete(self) -> bool:
        return len(self._contacts) == len(BUTTONS)

    def _begin(self) -> None:
        self._contacts = []
        self._progress_at = self.now
        self.ctx.cabinet.rig.listen()

    def _hear(self, contact: Contact) -> None:
        t = self.ctx.t
        if contact in self._contacts:
            self._refuse(t("setup.buttons.twice", button=self._contacts.index(contact) + 1))
        elif self._contacts and contact.kind != self._contacts[0].kind:
            self._refuse(t("setup.buttons.mixed"))
        else:
            self._advance(len(self._contacts))
            self._contacts.append(contact)
        if self._complete:
            # In force from here on, so that the key which keeps it also proves it.
            numbers = tuple(known.number for known in self._contacts)
            setting = {"pins" if contact.kind == "pin" else "encoder": numbers}
            self.ctx.cabinet.rig.rewire(replace(self.ctx.settings.buttons, **setting))

    def _keep(self) -> None:
        self.ctx.prefer(buttons=self.ctx.cabinet.rig.buttons)
        self.ctx.sound("good")
        self.ctx.pop()

    def _go_to_lamps(self) -> None:
        self._keep()
        self.ctx.push(_LearnLamps(self.ctx))


class _LearnLamps(_Lesson):
    name = "learn_lamps"

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._pins: dict[int, int] = {}
        ctx.cabinet.rig.rewire(replace(ctx.cabinet.rig.lamps, enabled=True))

    def keys(self) -> Keys:
        label = self.ctx.t("setup.lamps.this")
        return {button: Key(f"lamp{button}", label, partial(self._answer, button)) for button in BUTTONS}

    def lamps(self) -> frozenset[int]:
        return frozenset({len(self._pins) + 1})

    def draw(self, canvas: Canvas) -> None:
        t = canvas.t
        self._draw_task(canvas, t("setup.lamps.title"), t("setup.lamps.detail", lamp=len(self._pins) + 1))
        for button in BUTTONS:
            self._draw_card(
                canvas, button, Contact("pin", self._pins[button]) if button in self._pins else None
            )

    def _answer(self, button: int) -> None:
        lamps = self.ctx.cabinet.rig.lamps
        if button in self._pins:
            self._refuse(self.ctx.t("setup.lamps.twice", button=button))
            return
        self._advance(len(self._pins))
        self._pins[button] = lamps.pins[len(self._pins)]
        if len(self._pins) == len(BUTTONS):
            self.ctx.prefer(lamps=replace(lamps, pins=tuple(self._pins[each] for each in BUTTONS)))
            self.ctx.sound("good")
            self.ctx.pop()
