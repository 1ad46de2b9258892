"""A game's rules in three pictures, or for a game that has none, in three sentences beside its demo."""

from functools import partial
from random import Random

from kiosk.framework.context import Context
from kiosk.framework.game import DEMO_SECONDS, Game
from kiosk.framework.keys import BACK, GAME_BUTTONS, GO, back_key
from kiosk.framework.menus import game_keys
from kiosk.framework.scene import Key, Keys, Scene
from kiosk.scenes.visitor.modes import choose_mode
from kiosk.ui import icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD_DIM, CARD_LIT, MUTED


class HowTo(Scene):
    name = "how_to"

    def __init__(self, ctx: Context, game: Game) -> None:
        super().__init__(ctx)
        self._open(game)

    def keys(self) -> Keys:
        ctx = self.ctx
        keys = game_keys(ctx, ctx.offered, GAME_BUTTONS, self._open) if len(ctx.offered) > 1 else {}
        play = Key("play", ctx.t("app.play"), partial(choose_mode, ctx, self._game), icons.PLAY, main=True)
        return keys | {GO: play, BACK: back_key(ctx)}

    def draw(self, canvas: Canvas) -> None:
        t, game = self.ctx.t, self._game
        canvas.page = game
        widgets.heading(canvas, t("app.how_to_play", game=t(f"{game.id}.title")))
        if self._introduction.steps:
            self._draw_pictures(canvas)
        else:
            self._draw_sentences(canvas)

    def _draw_pictures(self, canvas: Canvas) -> None:
        for n, step in enumerate(self._introduction.steps):
            card = Box(36 + 412 * n, 124, 384, 436)
            canvas.panel(card, CARD_DIM, 28)
            canvas.panel(card, CARD_LIT, 28, border=3)
            step(canvas, card.inset(17, 28), self.now - self._opened_at)
            if n:
                canvas.sprite(icons.PLAY, Box.around(card.x - 15, card.cy, 26))

    def _draw_sentences(self, canvas: Canvas) -> None:
        self._demo.draw(canvas, Box(48, 120, 540, 436), self._demo_time)
        for n, step in enumerate(self.ctx.t.lines(f"{self._introduction.texts}.how_to")):
            card = Box(620, 120 + 150 * n, 612, 136)
            canvas.panel(card, radius=24)
            canvas.text(f"{n + 1}.", Box(card.x + 14, card.y, 70, card.h), 50, MUTED)
            canvas.text(
                step,
                Box(card.x + 94, card.y + 10, card.w - 112, card.h - 20),
                30,
                align="left",
                heavy=False,
                lines=4,
            )

    def draw_leds(self, leds: Leds) -> None:
        self._demo.draw_leds(leds, self._demo_time)

    @property
    def _demo_time(self) -> float:
        return (self.now - self._opened_at) % DEMO_SECONDS

    def _open(self, game: Game) -> None:
        self._game = game
        self._introduction = game.introduction(self.ctx.records)
        self._demo = self._introduction.demo(Random(self.ctx.rng.random()))
        self._opened_at = self.now
