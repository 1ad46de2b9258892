"""The two pages that lead to a game's start page: the choice of a mode, and the rules."""

from collections.abc import Sequence
from functools import partial
from random import Random

from kiosk.framework.context import Context
from kiosk.framework.game import DEMO_SECONDS, MOST_STARS, Game, Mode, easiest_of
from kiosk.framework.menus import game_keys, opener
from kiosk.framework.scene import BACK, GAME_BUTTONS, GO, Key, Keys, Scene, back_key
from kiosk.scenes.visitor.start import Start, start_easiest
from kiosk.ui import icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, wave
from kiosk.ui.keybar import key_centre
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD, CARD_DIM, CARD_LIT, MUTED, TEXT

_ON_A_PAGE, _MOST_WIDE_CARDS = 6, 3


def choose_mode(ctx: Context, game: Game) -> None:
    if len(game.modes) == 1 or game.starts:
        start_easiest(ctx, game)
    else:
        ctx.push(Modes(ctx, game))


def _by_button(modes: Sequence[Mode]) -> dict[int, Mode]:
    """Puts the modes in the order of their stars, after those that have none.

    The easiest is on green if the harder ones fit beside it.
    """
    ordered = sorted(modes, key=lambda mode: mode.stars)
    easiest = next((place for place, mode in enumerate(ordered) if mode.stars), 0)
    if len(ordered) <= _MOST_WIDE_CARDS:
        return dict(zip((2, GO, 6) if easiest or len(ordered) > 2 else (GO, 6), ordered, strict=False))
    return dict(enumerate(ordered, start=max(1, min(GO - easiest, BACK - len(ordered)))))


class Modes(Scene):
    name = "modes"
    escapable = True

    def __init__(self, ctx: Context, game: Game) -> None:
        super().__init__(ctx)
        self._game = game
        modes = game.modes_at(ctx.records)
        self._pages = [_by_button(modes[n : n + _ON_A_PAGE]) for n in range(0, len(modes), _ON_A_PAGE)]

    def keys(self) -> Keys:
        """The last button turns the page, and leads back from the last one."""
        keys = {}
        for button, mode in self._pages[self.turns].items():
            start = opener(Start, self.ctx, self._game, mode)
            keys[button] = Key(mode.id, self._text(mode, "name"), start, main=mode is self._easiest)
        more = Key("more", self.ctx.t("app.more"), self.turn, icons.NEXT)
        return keys | {BACK: more if self.turns + 1 < len(self._pages) else back_key(self.ctx)}

    def draw(self, canvas: Canvas) -> None:
        canvas.page = self.turns
        position = f"{self.turns + 1} / {len(self._pages)}" if len(self._pages) > 1 else ""
        widgets.heading(canvas, self.ctx.t(f"{self._game.id}.choose"), position)
        modes = self._pages[self.turns]
        width = 336 if len(modes) <= _MOST_WIDE_CARDS else 167
        for button, mode in modes.items():
            card = Box.around(key_centre(button), 370 if canvas.tall else 340, width, 440)
            self._draw_card(canvas, button, mode, card)

    @property
    def _easiest(self) -> Mode:
        return easiest_of(self._pages[self.turns].values())

    def _draw_card(self, canvas: Canvas, button: int, mode: Mode, card: Box) -> None:
        color, wide = canvas.palette.button(button), card.w > 200
        held = button == self.ctx.presses.held
        canvas.panel(card, CARD_LIT if held else CARD, 26)
        if mode is self._easiest:
            canvas.panel(card, color, 26, border=5)
        canvas.panel(Box.around(card.cx, card.bottom - 16, card.w - 56, 8), color, 4)
        canvas.target(card, button)
        size = 190 if wide else 146
        bob = 22 if held else round(8 * wave(self.now + 0.35 * button, 2.4))
        picture = mode.happy if held and mode.happy else mode.art
        canvas.sprite(picture, Box.around(card.cx, card.y + 28 + size / 2 - bob, size))
        canvas.text(
            self._text(mode, "name"), card.strip(size + 28, 56, 10), 36, TEXT if held else color, lines=2
        )
        top = size + 84
        if mode.stars:
            widgets.stars(canvas, card.cx, card.y + top + 16, 40 if wide else 30, mode.stars, MOST_STARS)
            top += 40
        about = card.strip(top, 56 if mode.daily_remark else 412 - top, 16 if wide else 10)
        canvas.text(self._text(mode, "about"), about, 27 if wide else 23, heavy=False, lines=5)
        if mode.daily_remark:
            daily_remark = self.ctx.t.say(mode.daily_remark(self.ctx.records))
            canvas.text(daily_remark, card.strip(326, 88, 10), 19, MUTED, heavy=False, lines=4)

    def _text(self, mode: Mode, part: str) -> str:
        return mode.text(self.ctx.t, self._game.id, part)


class HowTo(Scene):
    name = "how_to"

    def __init__(self, ctx: Context, game: Game) -> None:
        super().__init__(ctx)
        self._game = game
        self._introduction = game.introduction(ctx.records)
        self._demo = self._introduction.demo(Random(ctx.rng.random()))

    def keys(self) -> Keys:
        ctx, games = self.ctx, self.ctx.offered if len(self.ctx.offered) > 1 else ()
        keys = game_keys(ctx, games, GAME_BUTTONS, lambda game: ctx.go(HowTo(ctx, game)))
        play = Key("play", ctx.t("app.play"), partial(choose_mode, ctx, self._game), icons.PLAY, main=True)
        return keys | {GO: play, BACK: back_key(ctx)}

    def draw(self, canvas: Canvas) -> None:
        t, game = self.ctx.t, self._game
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
            step(canvas, card.inset(17, 28), self.now)
            if n:
                canvas.sprite(icons.PLAY, Box.around(card.x - 15, card.cy, 26))

    def _draw_sentences(self, canvas: Canvas) -> None:
        self._demo.draw(canvas, Box(48, 120, 540, 436), self.now % DEMO_SECONDS)
        for n, step in enumerate(self.ctx.t.lines(f"{self._introduction.texts}.how_to")):
            card = Box(620, 120 + 150 * n, 612, 136)
            canvas.panel(card, radius=24)
            canvas.text(f"{n + 1}.", Box(card.x + 14, card.y, 70, card.h), 50, MUTED)
            words = Box(card.x + 94, card.y + 10, card.w - 112, card.h - 20)
            canvas.text(step, words, 30, align="left", heavy=False, lines=4)

    def draw_leds(self, leds: Leds) -> None:
        self._demo.draw_leds(leds, self.now % DEMO_SECONDS)
