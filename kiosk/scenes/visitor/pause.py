"""Screens that interrupt another with a question."""

import math
from collections.abc import Callable
from typing import Any

from hardware.events import BUTTONS
from kiosk.framework.context import Context
from kiosk.framework.keys import BACK, GO, back_key
from kiosk.framework.match import Match
from kiosk.framework.scene import Key, Keys, Scene
from kiosk.scenes.visitor.standings import list_seats
from kiosk.ui import icons, widgets
from kiosk.ui.art import Art, Stroke, art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, wave
from kiosk.ui.leds import Leds
from kiosk.ui.theme import GOLD, MUTED, WHITE

_GRACE_SECONDS = 15
_WORTH_ASKING = 20  # After this many seconds of play, one stray press must not end a game.
_SNORE = art(Stroke(((20, 18), (80, 18), (20, 82), (80, 82)), 18, MUTED))


def draw_question(canvas: Canvas, picture: Art | None, title: str, detail: str) -> None:
    canvas.text(detail, widgets.dialogue(canvas, picture, title), 32, MUTED, heavy=False, lines=3)


class Confirm(Scene):
    """Asks before something that cannot be undone. Yes is on button 1, far from the key that leads here."""

    name = "confirm"

    def __init__(
        self, ctx: Context, picture: Art, title: str, detail: str, yes: str, action: Callable[[], object]
    ) -> None:
        super().__init__(ctx)
        self._question = (picture, title, detail)
        self._yes = yes
        self._action = action

    def keys(self) -> Keys:
        return {
            1: Key("yes", self._yes, self._agree, icons.tick(self.ctx.palette.good)),
            BACK: back_key(self.ctx),
        }

    def draw(self, canvas: Canvas) -> None:
        draw_question(canvas, *self._question)

    def _agree(self) -> None:
        self.ctx.pop()
        self._action()


class _Interruption(Scene):
    def __init__(self, covered: Scene) -> None:
        super().__init__(covered.ctx)
        self._covered = covered

    def game_state(self) -> dict[str, Any] | None:
        return self._covered.game_state()


class Pause(_Interruption):
    name = "pause"

    def __init__(self, covered: Scene, match: Match) -> None:
        super().__init__(covered)
        self._paused = match
        self._forfeits = not match.is_complete()
        self.idle_limit = covered.idle_limit

    def keys(self) -> Keys:
        t = self.ctx.t
        return {
            **self._covered.pause_keys(),
            GO: Key("continue", t("app.resume"), self.ctx.pop, icons.PLAY, main=True),
            BACK: Key("quit", t("app.leave"), self._ask_to_leave, icons.HOME),
        }

    def keyboard(self, name: str) -> None:
        super().keyboard("return" if name == "escape" else name)

    def deserted(self) -> None:
        self.ctx.pop()
        self._covered.deserted()

    def draw(self, canvas: Canvas) -> None:
        t, match = self.ctx.t, self._paused
        room = widgets.dialogue(canvas, match.mode.art, t("app.pause"))
        for n, size in enumerate((28, 38, 50)):  # The game is asleep.
            spot = Box.around(774 + 42 * n, 112 - 24 * n - round(8 * wave(self.now - 0.4 * n, 3)), size)
            canvas.sprite(_SNORE, spot)
        canvas.text(list_seats(match), room.strip(0, 96), 38, GOLD, lines=3)
        if self._forfeits:
            canvas.text(t("app.pause_detail"), room.strip(100, 48), 28, MUTED, heavy=False)

    def draw_leds(self, leds: Leds) -> None:
        leds.icon(["##.##"] * 5, WHITE)

    def _ask_to_leave(self) -> None:
        t = self.ctx.t
        if self._forfeits and self._covered.now >= _WORTH_ASKING:
            question = (t("app.really_leave"), t("app.pause_detail"), t("app.leave"))
            self.ctx.push(Confirm(self.ctx, icons.HOME, *question, self._leave))
        else:
            self._leave()

    def _leave(self) -> None:
        self._paused.abandon()
        self.ctx.home()


class StillThere(_Interruption):
    name = "still_there"
    idle_limit = float("inf")

    def keys(self) -> Keys:
        stay = Key("continue", self.ctx.t("app.still_here"), self.ctx.pop, icons.tick(self.ctx.palette.good))
        return dict.fromkeys(BUTTONS, stay)

    def keyboard(self, name: str) -> None:
        self.ctx.pop()

    def typed(self, text: str) -> None:
        self.ctx.pop()

    def update(self) -> None:
        if self.now >= _GRACE_SECONDS:
            self.ctx.pop()
            self._covered.deserted()

    def draw(self, canvas: Canvas) -> None:
        draw_question(canvas, None, self.ctx.t("app.still_there"), self.ctx.t("app.still_there_detail"))
        widgets.countdown(
            canvas, widgets.MEDALLION.cx, widgets.MEDALLION.cy, 180, _GRACE_SECONDS - self.now, _GRACE_SECONDS
        )

    def draw_leds(self, leds: Leds) -> None:
        left = math.ceil(_GRACE_SECONDS - self.now)
        leds.write(str(left) if left < 10 else "?", self.now)
