"""Spelling a name letter by letter, as on a telephone's keypad, and what the naming screens share."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hardware.events import Color
from kiosk.config.texts import Message
from kiosk.event.names.directory import Directory
from kiosk.event.names.search import EXTRAS, GROUPS, next_accent
from kiosk.event.names.spelling import LONGEST, capital, tidy
from kiosk.framework.context import Context
from kiosk.framework.scene import BACK, Key, Keys, Scene, back_key
from kiosk.ui import icons, keybar, widgets
from kiosk.ui.art import Stroke, art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, shake
from kiosk.ui.keybar import key_centre
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD, CARD_DIM, CARD_LIT, GOLD, MUTED, NIGHT, TEXT
from kiosk.ui.typeset import reads_from_right

ONWARD = 6
"""The button beside the five with letters."""


def directory_for(scene: Scene) -> Directory:
    """Makes a directory, and has the scene's worker prepare the search."""
    ctx = scene.ctx
    directory = Directory(ctx.records, ctx.name_policy, ctx.t.language, ctx.rng)
    scene.work(lambda _: directory.warm_up())
    return directory


class Keypad(Scene):
    """Five buttons with letters, one that goes on, and one that deletes or else goes back."""

    escapable = True

    def letter_keys(
        self, press: Callable[[int], None], onward: Key, delete: Callable[[], None] | None
    ) -> Keys:
        keys = {
            button: Key(letters, " ".join(letters.upper()), partial(press, button))
            for button, letters in GROUPS.items()
        }
        last = (
            Key("delete", self.ctx.t("names.delete"), delete, icons.DELETE) if delete else back_key(self.ctx)
        )
        return keys | {ONWARD: onward, BACK: last}

    def draw_keys(self, canvas: Canvas) -> None:
        """Draws the letters larger than a label would be."""
        held = self.ctx.presses.held
        blank = {b: replace(key, label="") if b in GROUPS else key for b, key in self.keys().items()}
        keybar.draw_keys(canvas, blank, held, self.now)
        for button in GROUPS:
            key, color = keybar.key_box(canvas, button, held), canvas.palette.button(button)
            for row, letters in enumerate(group_rows(button)):
                box = key.strip(key.h / 2 - 29 + 39 * row, 39, 5)
                canvas.text(" ".join(letters), box, 33, TEXT if button == held else color)


def group_rows(button: int) -> list[str]:
    letters = GROUPS[button].upper()
    half = len(letters) // 2
    return [letters[:half], letters[half:]]


def draw_tag(canvas: Canvas, text: str, box: Box, color: Color) -> None:
    canvas.panel(box, color, box.h / 2)
    canvas.text(text, box.inset(10, 0), box.h * 0.62, NIGHT)


_IDLE_SECONDS = 30  # What is spelled here is on show before any filter has seen it.
_SPACE = {color: art(Stroke(((18, 58), (18, 76), (82, 76), (82, 58)), 10, color)) for color in (TEXT, NIGHT)}


class Draft:
    """A name while it is being written, on a keyboard or with the buttons."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.text = ""
        self.refusal: Message | None = None
        self._refused_at = float("-inf")

    @property
    def name(self) -> str:
        return tidy(self.text)

    @property
    def shake(self) -> float:
        """The sideways offset with which a refused name is drawn."""
        return shake(self._scene.now - self._refused_at)

    def write(self, text: str) -> None:
        """Replaces the text."""
        self.text = "".join(filter(str.isprintable, text)).lstrip()[:LONGEST]
        self.refusal = None

    def refuse(self, refusal: Message) -> None:
        self.refusal, self._refused_at = refusal, self._scene.now
        self._scene.ctx.sound("refused")

    def passes(self, refusal: Message | None) -> bool:
        """Whether there is no refusal. A refused name is wiped, so that a rude one does not stay on show."""
        if refusal:
            self.write("")
            self.refuse(refusal)
        return refusal is None


class Spell(Keypad):
    """Spells a name. It stays open until `on_done` closes it. `note` gives a remark on an accepted name."""

    name = "spell"
    idle_limit = _IDLE_SECONDS

    def __init__(
        self,
        ctx: Context,
        wording: str,
        objection: Callable[[str], Message | None],
        note: Callable[[str], str],
        on_done: Callable[[str], None],
    ) -> None:
        super().__init__(ctx)
        self._wording = wording
        self._objection = objection
        self._note = note
        self._on_done = on_done
        self._draft = Draft(self)
        self._cycling: int | None = None
        """The button whose next press changes the last letter instead of adding one."""
        self._taps = 0

    @property
    def text(self) -> str:
        return self._draft.text

    def keys(self) -> Keys:
        ok = Key("ok", self.ctx.t("names.ok"), self._confirm, icons.tick(self.ctx.palette.good))
        return self.letter_keys(self._tap, ok, self._delete if self.text else None)

    def typed(self, text: str) -> None:
        self._change(self.text + text)

    def keyboard(self, name: str) -> None:
        if name == "return":
            self._finish(self._draft.name)
        else:
            super().keyboard(name)

    def draw(self, canvas: Canvas) -> None:
        t = self.ctx.t
        widgets.heading(canvas, t(f"{self._wording}.spell.title"))
        marked = len(self.text) - 1 if self._cycling else len(self.text)
        slots = max(8, marked + 1)
        _draw_letters(canvas, self.text, marked, slots, 178, self._draft.shake)
        line = Box(48, 252, 1184, 96)
        if self._draft.refusal:
            canvas.text(t.say(self._draft.refusal), line, 34, canvas.palette.bad, lines=2)
        else:
            hint = "cycling" if self._cycling else "more" if self.text else "first"
            canvas.text(
                t(f"{self._wording}.spell.{hint}", button=ONWARD), line, 31, MUTED, heavy=False, lines=2
            )
        for button in GROUPS:
            self._draw_choices(canvas, button)

    def draw_leds(self, leds: Leds) -> None:
        if self._cycling:
            leds.write(capital(self.text[-1]), self.now, leds.palette.button(self._cycling))
        else:
            super().draw_leds(leds)

    def _draw_choices(self, canvas: Canvas, button: int) -> None:
        active = button == self._cycling
        card = Box.around(key_centre(button), 466, 167, 216)
        canvas.panel(card, CARD_LIT if active else CARD_DIM)
        canvas.target(card, button)
        for place, letter in enumerate(_choices(button)):
            row, column = divmod(place, 3)
            cell = Box(card.x + 7 + 51 * column, card.y + 6 + 51 * row, 51, 51)
            chosen = active and place == self._taps
            if chosen:
                canvas.panel(cell, canvas.palette.button(button), 14)
            _draw_letter(canvas, letter if letter == "ı" else capital(letter), cell, chosen=chosen)

    def _tap(self, button: int) -> None:
        again = button == self._cycling
        before = self.text[:-1] if again else self.text
        if len(before) >= LONGEST:
            self._draft.refuse(Message("names.refused.too_long"))
            return
        self._taps = (self._taps + 1) % len(_choices(button)) if again else 0
        letter = _choices(button)[self._taps]
        self._change("")
        # The text is set directly, because `write` would drop a leading space that the button cycles past.
        self._draft.text = before + (capital(letter) if before[-1:] in ("", " ", "-") else letter)
        self._cycling = button

    def _delete(self) -> None:
        self._change(self.text[:-1])

    def _change(self, text: str) -> None:
        self._draft.write(text)
        self._cycling = None

    def _confirm(self) -> None:
        if self._cycling:
            self._cycling = None
        elif self._accepts(name := self._draft.name):
            self.ctx.push(_Check(self.ctx, name, self._note(name), self._finish))

    def _finish(self, name: str) -> None:
        self.ctx.return_to(self)
        if self._accepts(name):
            self._on_done(name)

    def _accepts(self, name: str) -> bool:
        self._cycling = None
        return self._draft.passes(self._objection(name))


class _Check(Scene):
    """A last look, with every accent and capital that the letter buttons do not have."""

    name = "spell_check"
    idle_limit = _IDLE_SECONDS

    def __init__(self, ctx: Context, text: str, note: str, on_done: Callable[[str], None]) -> None:
        super().__init__(ctx)
        self.text = text
        self._note = note
        self._on_done = on_done
        self._marked = 0

    def keys(self) -> Keys:
        t = self.ctx.t
        done = icons.tick(self.ctx.palette.good)
        return {
            1: Key("left", t("names.check.letter"), partial(self._move, -1), icons.BACK),
            2: Key("right", t("names.check.letter"), partial(self._move, 1), icons.NEXT),
            3: Key("accent", t("names.check.accent"), partial(self._alter, next_accent)),
            4: Key("case", t("names.check.case"), partial(self._alter, _other_case)),
            ONWARD: Key("done", t("names.check.done"), lambda: self._on_done(self.text), done, main=True),
            BACK: back_key(self.ctx),
        }

    def draw(self, canvas: Canvas) -> None:
        widgets.heading(canvas, self.ctx.t("names.check.title"))
        _draw_letters(canvas, self.text, self._marked, len(self.text), 236)
        canvas.text(self.ctx.t("names.check.hint"), Box(48, 322, 1184, 48), 28, MUTED, heavy=False)
        if self._note:
            card = Box(140, 408, 1000, 132)
            canvas.panel(card, radius=28)
            canvas.sprite(icons.SPEECH, Box.around(card.x + 76, card.cy, 76))
            canvas.text(
                self._note, Box(card.x + 140, card.y, 830, card.h), 31, align="left", heavy=False, lines=3
            )

    def _move(self, step: int) -> None:
        self._marked = (self._marked + step) % len(self.text)

    def _alter(self, change: Callable[[str], str]) -> None:
        text, at = self.text, self._marked
        self.text = text[:at] + change(text[at]) + text[at + 1 :]


def _choices(button: int) -> str:
    return GROUPS[button] + EXTRAS[button]


def _other_case(letter: str) -> str:
    return letter.lower()[0] if letter.isupper() else capital(letter)


def _draw_letters(canvas: Canvas, text: str, marked: int, slots: int, cy: float, offset: float = 0) -> None:
    pitch = min(108, 1184 // slots)
    step = -pitch if reads_from_right(text) else pitch  # A keyboard can type Arabic or Hebrew.
    for place in range(slots):
        tile = Box.around(640 + offset + step * (place - (slots - 1) / 2), cy, pitch * 0.9, pitch * 1.15)
        written = place < len(text)
        canvas.panel(tile, CARD_DIM if not written else GOLD if place == marked else CARD, pitch / 6)
        if written:
            _draw_letter(canvas, text[place], tile, chosen=place == marked)
        elif place == marked:
            canvas.panel(tile, GOLD, pitch / 6, border=4)


def _draw_letter(canvas: Canvas, letter: str, box: Box, *, chosen: bool) -> None:
    color = NIGHT if chosen else TEXT
    if letter == " ":
        canvas.sprite(_SPACE[color], Box.around(box.cx, box.cy, box.w * 0.7))
    else:
        canvas.text(letter, box, box.w * 0.72, color)
