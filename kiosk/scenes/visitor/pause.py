"""Screens that interrupt another with a question."""

import math
from collections.abc import Callable
from typing import Any

from hardware.events import BUTTONS
from kiosk.framework.context import Context
from kiosk.framework.match import Match
from kiosk.framework.scene import BACK, GO, Key, Keys, Scene, back_key
from kiosk.scenes.visitor.cards import ask_with_faces
from kiosk.scenes.visitor.start import start_afresh
from kiosk.ui import icons, widgets
from kiosk.ui.art import Art, Block, art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.keybar import draw_keys
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD, GOLD, WHITE

_GRACE_SECONDS = 15
_SURPRISE_SECONDS = 1.0
_BEGUN_SECONDS = 20  # After so long, a game counts as begun even without a move.
_SLOW_PRESS = 0.7  # A press in the pause menu that lasts this part of a hold shows slow hands.
_SLOW_MARGIN, _LONGEST_HOLD = 1.5, 7.0
_PAUSE_SIGN = art(*(Block(x, 12, 26, 76, 8, GOLD) for x in (16, 58)))


class Confirm(Scene):
    """Asks before something that cannot be undone. Yes is on button 1, far from the key that leads here.

    Green says no.
    """

    name = "confirm"

    def __init__(
        self,
        ctx: Context,
        picture: Art,
        title: str,
        detail: str,
        yes: str,
        action: Callable[[], object],
        no: Key | None = None,
    ) -> None:
        super().__init__(ctx)
        self._question = (picture, title, detail)
        self._keys = {
            1: Key("yes", yes, ctx.closing(action), icons.tick(ctx.palette.good)),
            GO: no or Key("no", ctx.t("app.rather_not"), ctx.pop, icons.cross(ctx.palette.bad)),
            BACK: back_key(ctx),
        }

    def keys(self) -> Keys:
        return self._keys

    def draw(self, canvas: Canvas) -> None:
        widgets.question(canvas, *self._question)


class _Interruption(Scene):
    """Every button that has no other job goes on, so whoever came by mistake gets out by pressing on."""

    def __init__(self, covered: Scene) -> None:
        super().__init__(covered.ctx)
        self._covered = covered

    def game_state(self) -> dict[str, Any] | None:
        return self._covered.game_state()

    def keys(self) -> Keys:
        shown = self._shown_keys()
        return {button: shown.get(button, shown[GO]) for button in BUTTONS}

    def draw_keys(self, canvas: Canvas) -> None:
        draw_keys(canvas, self._shown_keys(), self.ctx.presses.held, self.now)

    def lamps(self) -> frozenset[int]:
        return frozenset(self._shown_keys())

    def _shown_keys(self) -> Keys:
        raise NotImplementedError


class Pause(_Interruption):
    name = "pause"
    escapable = True

    def __init__(self, covered: Scene, match: Match) -> None:
        super().__init__(covered)
        self._paused = match
        self._forfeits = not match.is_complete()
        self.idle_limit = covered.idle_limit

    def update(self) -> None:
        presses = self.ctx.presses
        if presses.holding and presses.hold_progress >= _SLOW_PRESS:
            patient = min(_LONGEST_HOLD, presses.holding[1] + _SLOW_MARGIN)
            self._covered.least_hold = max(self._covered.least_hold, patient)

    def deserted(self) -> None:
        self.ctx.pop()
        self._covered.deserted()

    def draw(self, canvas: Canvas) -> None:
        self._covered.draw_paused(canvas)
        canvas.targets.clear()
        canvas.dim()
        sign = Box.around(640, 66, 340, 76)
        canvas.panel(sign, CARD, 38)
        canvas.panel(sign, GOLD, 38, border=4)
        canvas.sprite(_PAUSE_SIGN, Box.around(sign.x + 56, sign.cy, 52))
        canvas.text(self.ctx.t("app.pause"), Box(sign.x + 92, sign.y + 4, sign.w - 120, sign.h - 8), 52)

    def draw_leds(self, leds: Leds) -> None:
        leds.icon(["##.##"] * 5, WHITE)

    def _shown_keys(self) -> Keys:
        t = self.ctx.t
        return {
            **self._covered.pause_keys(),
            GO: Key("continue", t("app.resume"), self.ctx.pop, icons.PLAY, main=True),
            BACK: Key("quit", t("app.leave"), self._ask_to_leave, icons.HOME),
        }

    def _ask_to_leave(self) -> None:
        t = self.ctx.t
        if self._forfeits and (self._paused.play.moves or self._covered.now >= _BEGUN_SECONDS):
            question = (t("app.really_leave"), t("app.pause_detail"), t("app.leave"))
            play_on = Key("continue", t("app.resume"), self.ctx.closing(self.ctx.pop), icons.PLAY, main=True)
            self.ctx.push(Confirm(self.ctx, icons.HOME, *question, self._leave, play_on))
        else:
            self._leave()

    def _leave(self) -> None:
        self._paused.abandon()
        self.ctx.home()


class StillThere(_Interruption):
    """Asks with faces. White makes room for the next child, and every other button carries on."""

    name = "still_there"
    idle_limit = float("inf")

    def keyboard(self, name: str) -> None:
        self.ctx.pop()

    def typed(self, text: str) -> None:
        self.ctx.pop()

    def update(self) -> None:
        if self.now >= _GRACE_SECONDS:
            self.ctx.pop()
            self._covered.deserted()

    def draw(self, canvas: Canvas) -> None:
        canvas.text(self.ctx.t("app.still_there"), Box(50, 44, 1180, 88), 76)
        widgets.countdown(canvas, 240, 358, 220, _GRACE_SECONDS - self.now, _GRACE_SECONDS)
        ask_with_faces(canvas, self.ctx.match, self._shown_keys(), self.now)

    def draw_leds(self, leds: Leds) -> None:
        left = math.ceil(_GRACE_SECONDS - self.now)
        leds.write(str(left) if left < 10 else "?", self.now)

    def _shown_keys(self) -> Keys:
        t, match = self.ctx.t, self.ctx.match
        stay = Key(
            "continue", t("app.still_here"), self.ctx.pop, icons.tick(self.ctx.palette.good), main=True
        )
        if match and match.occasion:  # No passer-by ends a game of the final.
            return {GO: stay}
        return {GO: stay, BACK: Key("new_players", t("app.new_players"), self._make_room, icons.PEOPLE)}

    def _make_room(self) -> None:
        ctx, match = self.ctx, self.ctx.match
        if self.pressed_at < _SURPRISE_SECONDS:  # That hand was on its way to the seventh column.
            ctx.presses.refuse(BACK)
            return
        ctx.pop()
        self._covered.deserted()
        ctx.speak()
        if match and not ctx.stack:
            start_afresh(ctx, match.game, match.mode)
