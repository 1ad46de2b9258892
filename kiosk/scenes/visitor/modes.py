"""Against whom, or in which way: a card over each key."""

from functools import partial

from kiosk.framework.context import Context
from kiosk.framework.game import Game, Mode
from kiosk.framework.keys import BACK, back_key
from kiosk.framework.scene import Key, Keys, Scene
from kiosk.scenes.visitor.start import Start
from kiosk.ui import widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, ease_out, progress, wave
from kiosk.ui.keybar import key_centre
from kiosk.ui.theme import CARD, CARD_LIT, MUTED, TEXT


def choose_mode(ctx: Context, game: Game) -> None:
    if len(game.modes) == 1 or game.starts:
        start_easiest(ctx, game)
    else:
        ctx.push(Modes(ctx, game))


def start_easiest(ctx: Context, game: Game) -> None:
    ctx.push(Start(ctx, game, game.easiest(ctx.records)))


class Modes(Scene):
    name = "modes"

    def __init__(self, ctx: Context, game: Game) -> None:
        super().__init__(ctx)
        self._game = game
        self._wide = len(game.modes) <= 3
        self._modes = dict(zip((2, 4, 6) if self._wide else range(1, 7), game.modes, strict=False))

    def keys(self) -> Keys:
        keys = {
            button: Key(mode.id, self._text(mode, "name"), partial(self._choose, mode))
            for button, mode in self._modes.items()
        }
        return keys | {BACK: back_key(self.ctx)}

    def draw(self, canvas: Canvas) -> None:
        widgets.heading(canvas, self.ctx.t(f"{self._game.id}.choose"))
        for button, mode in self._modes.items():
            rise = round(24 * (1 - ease_out(progress(self.now, 0.03 * button, 0.3))))
            self._draw_card(
                canvas,
                button,
                mode,
                Box.around(
                    key_centre(button), (370 if canvas.tall else 340) - rise, 336 if self._wide else 167, 440
                ),
            )

    def _draw_card(self, canvas: Canvas, button: int, mode: Mode, card: Box) -> None:
        color = canvas.palette.button(button)
        held = button == self.ctx.presses.held
        canvas.panel(card, CARD_LIT if held else CARD, 26)
        canvas.panel(Box.around(card.cx, card.bottom - 14, card.w - 56, 8), color, 4)
        canvas.target(card, button)
        size = 190 if self._wide else 140
        bob = 22 if held else round(8 * wave(self.now + 0.35 * button, 2.4))
        canvas.sprite(mode.art, Box.around(card.cx, card.y + 32 + size / 2 - bob, size))
        canvas.text(self._text(mode, "name"), card.strip(size + 40, 48, 10), 36, TEXT if held else color)
        about = card.strip(size + 90, 108 if self._wide else 84, 16 if self._wide else 9)
        canvas.text(self._text(mode, "about"), about, 27 if self._wide else 23, heavy=False, lines=3)
        if mode.daily_remark:
            daily_remark = self.ctx.t.say(mode.daily_remark(self.ctx.records))
            canvas.text(daily_remark, card.strip(320, 94, 9), 20, MUTED, heavy=False, lines=4)

    def _text(self, mode: Mode, part: str) -> str:
        return self.ctx.t(f"{self._game.id}.modes.{mode.id}.{part}")

    def _choose(self, mode: Mode) -> None:
        self.ctx.push(Start(self.ctx, self._game, mode))
