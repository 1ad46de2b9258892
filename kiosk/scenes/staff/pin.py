"""The way into the helper menu."""

import math
from collections.abc import Callable
from functools import partial

import msgspec

from hardware.events import BUTTONS
from kiosk.framework.context import Context
from kiosk.framework.menus import Page
from kiosk.framework.presses import Sharing
from kiosk.framework.scene import Key, Keys
from kiosk.scenes.staff.buttons import IsItDead, declare, suspects
from kiosk.scenes.staff.page_link import PageLink
from kiosk.ui import icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import shake
from kiosk.ui.keybar import draw_keys
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD_LIT, MUTED, TEXT

_KEY = "pin-lock"
_FREE_TRIES = 2
_FIRST_LOCK, _LONGEST_LOCK = 30, 900


class _Tries(msgspec.Struct):
    wrong: int = 0
    locked: bool = False


class PinLock:
    """A restart begins a running lock afresh: the wall clock cannot tell how long the power was off."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._tries = ctx.records.station.get(_KEY, _Tries) or _Tries()
        self._since = ctx.now

    @property
    def seconds_left(self) -> float:
        if not self._tries.locked:
            return 0
        length = min(_LONGEST_LOCK, _FIRST_LOCK << max(0, min(10, self._tries.wrong - _FREE_TRIES - 1)))
        return max(0, self._since + length - self._ctx.now)

    def update(self) -> None:
        if self._tries.locked and not self.seconds_left:
            self._store(_Tries(self._tries.wrong))

    def attempt(self, digits: str) -> bool:
        import hmac  # It loads OpenSSL, which the start need not wait for.

        right = hmac.compare_digest(digits, self._ctx.settings.helper.pin)
        wrong = 0 if right else self._tries.wrong + 1
        self._since = self._ctx.now
        self._store(_Tries(wrong, locked=wrong > _FREE_TRIES))
        return right

    def _store(self, tries: _Tries) -> None:
        self._tries = tries
        self._ctx.records.station.set(_KEY, tries)


class PinPad(Page):
    """Nothing on the screen or the matrix shows which button was pressed."""

    name = "helper_pin"
    idle_limit = 8.0
    sharing = Sharing.TYPING

    def __init__(self, ctx: Context, lock: PinLock, opened: Callable[[], object]) -> None:
        super().__init__(ctx)
        self._lock = lock
        self._opened = opened
        self._length = len(ctx.settings.helper.pin)
        self._digits = ""
        self._wrong_at = -math.inf

    def keys(self) -> Keys:
        if self._lock.seconds_left or not self._length:
            return dict.fromkeys(BUTTONS, Key("back", self.ctx.t("app.back"), self.ctx.pop))
        return {
            button: Key(f"digit{button}", str(button), partial(self._enter, button)) for button in BUTTONS
        }

    def keyboard(self, name: str) -> None:
        if name == "escape":
            self.ctx.pop()

    def draw(self, canvas: Canvas) -> None:
        t = self.ctx.t
        room = widgets.dialogue(canvas, icons.LOCK, t("helper.title"))
        if not self._length:
            words = t("helper.pin.none")
        elif left := self._lock.seconds_left:
            words = t("helper.pin.locked", seconds=math.ceil(left))
        else:
            words = t(
                "helper.pin.wrong"
                if self.now - self._wrong_at < 3 and not self._digits
                else "helper.pin.enter"
            )
            for n in range(self._length):
                x = room.cx + 84 * (n - (self._length - 1) / 2) + shake(self.now - self._wrong_at)
                canvas.dot(x, room.y + 32, 24, TEXT if n < len(self._digits) else CARD_LIT)
            room = room.strip(66, room.h - 74)
        canvas.text(words, room, 30, MUTED, heavy=False, lines=4)

    def draw_keys(self, canvas: Canvas) -> None:
        draw_keys(canvas, self.keys(), None, self.now)

    def echoes_presses(self) -> bool:
        return False

    def draw_leds(self, leds: Leds) -> None:
        leds.icon([".###.", ".#.#.", "#####", "##.##", "#####"], TEXT)

    def _enter(self, button: int) -> None:
        self._digits += str(button)
        if len(self._digits) == self._length:
            digits, self._digits = self._digits, ""
            if self._lock.attempt(digits):
                self.ctx.pop()
                self._opened()
            else:
                self._wrong_at = self.now
                self.ctx.sound("refused")


class PinDoor:
    """Opens the helper menu, after the PIN wherever one is needed. The organiser's page comes in here too."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._lock = PinLock(ctx)
        self._page = PageLink(ctx)
        self._on_trust: int | None = None
        """A button that was declared dead before the PIN. Without the right PIN, that is taken back."""

    def update(self) -> None:
        self._lock.update()
        self._page.update()
        if self._on_trust and not self._open:
            declare(self._ctx, self._on_trust, dead=False)
            self._on_trust = None

    def knock(self, *, by_keyboard: bool) -> None:
        ctx = self._ctx
        if self._open:
            return
        if by_keyboard and not ctx.on_pi and not ctx.settings.helper.pin:
            self._let_in()
        elif suspects(ctx) and not by_keyboard:
            button = suspects(ctx)[0]
            ctx.push(IsItDead(ctx, button, lambda dead: self._ask_pin(button if dead else None)))
        else:
            self._ask_pin(None)

    @property
    def _open(self) -> bool:
        return any(isinstance(scene, Page) for scene in self._ctx.stack)

    def _ask_pin(self, dead_button: int | None) -> None:
        self._on_trust = dead_button
        if dead_button:
            declare(self._ctx, dead_button, dead=True)
        self._ctx.push(PinPad(self._ctx, self._lock, self._let_in))

    def _let_in(self) -> None:
        from kiosk.scenes.staff.main import open_helper_menu  # The first picture does not wait for it.

        self._on_trust = None
        open_helper_menu(self._ctx)
