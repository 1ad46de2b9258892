"""The way into the helper menu. The helpers' PIN opens what can be undone, and the organiser's everything.

Both are kept among the station's preferences as they are. A hash of four digits would hide nothing, and
whoever can read the data folder can read the names as well.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from random import SystemRandom

import msgspec

from hardware.events import BUTTONS
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, Page, QuestionPage, choice, menu, opener
from kiosk.framework.presses import Sharing
from kiosk.framework.scene import GO, Key, Keys
from kiosk.framework.station import Role
from kiosk.scenes.helper.phone import PageWatch
from kiosk.ui import icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import shake
from kiosk.ui.keybar import draw_keys
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD_LIT, MUTED, TEXT

_ROLES: tuple[Role, ...] = ("organiser", "helper")
_KEY = "pin-lock"
_FREE_TRIES = 2
_FIRST_LOCK, _LONGEST_LOCK = 30, 900
_FORGIVING_SECONDS = 600


def pins_of(ctx: Context) -> dict[Role, str]:
    """Returns those that exist."""
    pins = ctx.settings.organiser_pin, ctx.settings.helper.pin
    return {role: pin for role, pin in zip(_ROLES, pins, strict=True) if pin}


def _role_of(ctx: Context, digits: str) -> Role | None:
    return next((role for role, pin in pins_of(ctx).items() if pin == digits), None)


def _new_length(ctx: Context) -> int:
    """Both PINs are equally long, so the pad knows when an entry is complete."""
    return len(ctx.file.helper.pin) or 4


def _is_obvious(pin: str) -> bool:
    """Says whether a child would try it: one or two buttons over and over, or a run along the row."""
    return len(set(pin)) < 3 or pin in "1234567" or pin in "7654321"


def set_pin(ctx: Context, role: Role, pin: str) -> None:
    ctx.prefer(**{f"{role}_pin": pin})


def make_missing_pins(ctx: Context) -> None:
    """Draws them from the system's chance, because `--seed` must not give them away."""
    for role in _ROLES:
        while role not in pins_of(ctx):
            pin = "".join(SystemRandom().choices("1234567", k=_new_length(ctx)))
            if not (_is_obvious(pin) or _role_of(ctx, pin)):
                set_pin(ctx, role, pin)


class _Tries(msgspec.Struct):
    wrong: int = 0
    locked: bool = False


class PinLock:
    """A restart begins a running lock afresh: the wall clock cannot tell how long the power was off."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._since = ctx.now
        self._forgiven_at = -math.inf

    @property
    def _tries(self) -> _Tries:
        return self._ctx.records.station.get(_KEY, _Tries) or _Tries()

    @property
    def seconds_left(self) -> float:
        if not self._tries.locked:
            return 0
        length = min(_LONGEST_LOCK, _FIRST_LOCK << max(0, min(10, self._tries.wrong - _FREE_TRIES - 1)))
        return max(0, self._since + length - self._ctx.now)

    def update(self) -> None:
        if self._tries.locked and not self.seconds_left:
            self._store(_Tries(self._tries.wrong))

    def attempt(self, digits: str) -> Role | None:
        role, self._since = _role_of(self._ctx, digits), self._ctx.now
        if role is None:
            self._store(_Tries(self._tries.wrong + 1, locked=self._tries.wrong >= _FREE_TRIES))
        # If the helper's PIN forgave wrong tries every time, a pupil could guess the organiser's in between.
        elif role == "organiser" or self._since - self._forgiven_at > _FORGIVING_SECONDS:
            self._forgiven_at = self._since
            self._store(_Tries())
        return role

    def _store(self, tries: _Tries) -> None:
        self._ctx.records.station.set(_KEY, tries)


class _Pad(Page):
    """Collects digits. Nothing on the screen or the matrix shows which button was pressed."""

    sharing = Sharing.TYPING
    escapable = True

    def __init__(self, ctx: Context, length: int) -> None:
        super().__init__(ctx)
        self._length = length
        self._digits = ""
        self._refusal = ""
        self._refused_at = -math.inf

    def keys(self) -> Keys:
        return {button: Key(f"digit{button}", str(button), partial(self._add, button)) for button in BUTTONS}

    def draw_keys(self, canvas: Canvas) -> None:
        draw_keys(canvas, self.keys(), None, self.now)

    def echoes_presses(self) -> bool:
        return False

    def draw_leds(self, leds: Leds) -> None:
        leds.icon([".###.", ".#.#.", "#####", "##.##", "#####"], TEXT)

    def _draw_entry(self, canvas: Canvas, title: str, words: str) -> None:
        room = widgets.dialogue(canvas, icons.LOCK, self.ctx.t(title))
        for n in range(self._length):
            x = room.cx + 84 * (n - (self._length - 1) / 2) + shake(self.now - self._refused_at)
            canvas.dot(x, room.y + 28, 24, TEXT if n < len(self._digits) else CARD_LIT)
        if self.now - self._refused_at < 4 and not self._digits:
            words = self._refusal
        canvas.text(self.ctx.t(words), room.strip(62, room.h - 62), 30, MUTED, heavy=False, lines=3)

    def _add(self, button: int) -> None:
        self._digits += str(button)
        if self._is_complete():
            digits, self._digits = self._digits, ""
            self._take(digits)

    def _is_complete(self) -> bool:
        return len(self._digits) == self._length

    def _take(self, digits: str) -> None:
        raise NotImplementedError

    def _refuse(self, why: str) -> None:
        self._refusal, self._refused_at = why, self.now
        self.ctx.sound("refused")


class PinPad(_Pad):
    name = "helper_pin"
    idle_limit = 8.0

    def __init__(self, ctx: Context, lock: PinLock, opened: Callable[[Role], object]) -> None:
        super().__init__(ctx, max(map(len, pins_of(ctx).values()), default=0))
        self._lock = lock
        self._opened = opened

    def keys(self) -> Keys:
        if self._lock.seconds_left or not self._length:
            return dict.fromkeys(BUTTONS, Key("back", self.ctx.t("app.back"), self.ctx.pop))
        return super().keys()

    def draw(self, canvas: Canvas) -> None:
        t, on_pi, left = self.ctx.t, self.ctx.on_pi, math.ceil(self._lock.seconds_left)
        if self._length and not left:
            self._draw_entry(canvas, "helper.title", "pins.enter" if on_pi else "pins.enter_on_laptop")
            return
        words = [t("pins.locked", seconds=left) if self._length else t("pins.none")]
        words += [t("pins.lost")] if on_pi else []
        widgets.question(canvas, icons.LOCK, t("helper.title"), " ".join(words))

    def _is_complete(self) -> bool:
        """A PIN may be shorter than the other after the settings file has changed."""
        return super()._is_complete() or _role_of(self.ctx, self._digits) is not None

    def _take(self, digits: str) -> None:
        if role := self._lock.attempt(digits):
            self.ctx.pop()
            self._opened(role)
        else:
            self._refuse("pins.wrong")


class ChoosePin(_Pad):
    """Has a new PIN entered twice, stores it, closes, and calls `then`. Left alone, it changes nothing."""

    name = "choose_pin"

    def __init__(self, ctx: Context, role: Role, then: Callable[[], object]) -> None:
        super().__init__(ctx, _new_length(ctx))
        self._role = role
        self._then = then
        self._first = ""

    def draw(self, canvas: Canvas) -> None:
        words = "pins.again" if self._first else f"pins.{self._role}.choose"
        self._draw_entry(canvas, f"pins.{self._role}.label", words)

    def _take(self, digits: str) -> None:
        first, self._first = self._first, ""
        if first == digits:
            set_pin(self.ctx, self._role, digits)
            make_missing_pins(self.ctx)
            self.ctx.sound("good")
            self.ctx.pop()
            self._then()
        elif first:
            self._refuse("pins.differ")
        elif _is_obvious(digits):
            self._refuse("pins.obvious")
        elif _role_of(self.ctx, digits) not in (None, self._role):
            self._refuse("pins.taken")
        else:
            self._first, self._refused_at = digits, -math.inf


def choose_pins(ctx: Context, then: Callable[[], object]) -> None:
    """Has the organiser choose her PIN, shows her the helpers', and calls `then`. It also ends a lock."""

    def chosen() -> None:
        ctx.records.station.set(_KEY, None)
        t, pin = ctx.t, ctx.settings.helper.pin  # She is to hand out this one, and not her own.
        words = f"{t('pins.helper.label')}: {pin}", t("pins.keep", pin=pin)
        noted = Key("go", t("pins.noted"), then, icons.NEXT, main=True)
        ctx.push(QuestionPage(ctx, "helpers_pin", icons.LOCK, *words, {GO: noted}, seconds=180))

    ctx.push(ChoosePin(ctx, "organiser", chosen))


@menu("helper_pins", "pins.menu.pins.label")
def open_pins(ctx: Context) -> Iterator[Choice]:
    for role in _ROLES:
        about = ctx.t(f"pins.{role}.about", pin=ctx.settings.helper.pin or "–")
        yield choice(ctx, f"pins.{role}", opener(ChoosePin, ctx, role, lambda: None), about)


def suspects(ctx: Context) -> list[int]:
    """The buttons that the kiosk thinks dead, and that no helper has confirmed."""
    dead = (button for button, defect in ctx.presses.defects.items() if defect == "dead")
    return sorted(set(dead) - set(ctx.settings.dead_buttons))


def declare(ctx: Context, button: int, *, dead: bool) -> None:
    others = set(ctx.settings.dead_buttons) - {button}
    ctx.prefer(dead_buttons=tuple(sorted(others | {button} if dead else others)))


def _ask_if_dead(ctx: Context, button: int, then: Callable[[int | None], object]) -> None:
    """Calls `then` with the button if it is dead. This comes before the PIN, which may need that button."""
    working = next(other for other in BUTTONS if other not in {button, *ctx.presses.defects})
    keys = {
        button: Key("works", ctx.t("buttons.ask.works"), partial(then, None)),
        working: Key("dead", ctx.t("buttons.ask.dead"), partial(then, button)),
    }
    title, detail = (ctx.t(f"buttons.ask.{part}", button=button) for part in ("title", "detail"))
    ctx.push(QuestionPage(ctx, "helper_dead_button", icons.QUESTION, title, detail, keys, seconds=15))


class PinDoor:
    """Opens the helper menu, after the PIN wherever one is needed. The organiser's page comes in here too."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._lock = PinLock(ctx)
        self._page = PageWatch(ctx)
        self._on_trust: int | None = None
        """A button that was declared dead before the PIN. Without the right PIN, that is taken back."""

    def update(self) -> None:
        self._lock.update()
        self._page.update(tell=True)
        if self._on_trust and not self._open:
            declare(self._ctx, self._on_trust, dead=False)
            self._on_trust = None

    def knock(self, *, by_keyboard: bool) -> None:
        ctx = self._ctx
        if self._open:
            return
        if by_keyboard and ctx.cabinet.replayed and not (ctx.on_pi or ctx.file.helper.pin):
            self._let_in("organiser")
        elif suspects(ctx) and not by_keyboard:
            _ask_if_dead(ctx, suspects(ctx)[0], self._ask_pin)
        else:
            self._ask_pin(None)

    @property
    def _open(self) -> bool:
        return any(isinstance(scene, Page) for scene in self._ctx.stack)

    def _ask_pin(self, dead_button: int | None) -> None:
        self._on_trust = dead_button
        if dead_button:
            declare(self._ctx, dead_button, dead=True)
        self._ctx.push(PinPad(self._ctx, self._lock, self._admit))

    def _admit(self, role: Role) -> None:
        """Admits whoever knew a PIN. The only one, from the settings, entitles to choose the organiser's."""
        self._on_trust = None
        if self._ctx.settings.organiser_pin:
            self._let_in(role)
        elif self._ctx.on_pi:
            choose_pins(self._ctx, partial(self._let_in, "organiser"))
        else:  # This is a replay, since `kiosk run` makes both PINs on a laptop.
            self._let_in("organiser")

    def _let_in(self, role: Role) -> None:
        from kiosk.scenes.helper.main import open_helper_menu  # The first picture does not wait for it.

        self._ctx.role = role
        open_helper_menu(self._ctx)
