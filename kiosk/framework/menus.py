"""The kinds of page that menus are made of."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from kiosk.config.texts import Problem
from kiosk.config.translation import is_for_visitors
from kiosk.framework.context import Context
from kiosk.framework.game import Game
from kiosk.framework.scene import BACK, Key, Keys, Scene, back_key
from kiosk.ui import icons, widgets
from kiosk.ui.art import Art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, wave
from kiosk.ui.keybar import draw_button
from kiosk.ui.theme import CARD, CARD_LIT, GOLD, MUTED, TEXT

T = TypeVar("T")

_ROWS = 6


class Choice(NamedTuple):
    id: str
    label: str
    detail: str
    action: Callable[[], object]
    urgent: bool = False
    animals: Sequence[Art | None] = ()
    """Of the players whom it names. They stand at the end of the line, and the first also on the key."""


class Page(Scene):
    """A page of a menu. When it is left alone, the whole menu closes, and whatever it covered goes on."""

    for_staff = True
    idle_limit = 45.0
    asks_when_idle = False
    acted_at = float("-inf")
    """When one of its lines last changed the records, in the page's own time."""

    def deserted(self) -> None:
        first = next(depth for depth, scene in enumerate(self.ctx.stack) if isinstance(scene, Page))
        while len(self.ctx.stack) > first:
            self.ctx.pop()


class Menu(Page):
    """A line per button. `choices` is asked in every frame, so the lines always tell the present state."""

    def __init__(self, ctx: Context, name: str, title: str, choices: Callable[[], Sequence[Choice]]) -> None:
        """`title` is a text key, so that it follows a change of language."""
        super().__init__(ctx)
        self.name = name
        self.for_staff = not is_for_visitors(title)
        self._title = title
        self._choices = choices
        self._turns = 0

    def keys(self) -> Keys:
        keys = {
            button: Key(c.id, c.label, c.action, next(iter(c.animals), None))
            for button, c in enumerate(self._page()[0], start=1)
        }
        return keys | {BACK: back_key(self.ctx)}

    def draw(self, canvas: Canvas) -> None:
        shown, position = self._page()
        widgets.heading(canvas, self.ctx.t(self._title), position)
        pitch = min(124, 462 // max(1, len(shown)))
        for button, choice in enumerate(shown, start=1):
            row = Box(48, 109 + pitch * (button - 1), 1184, pitch - 8)
            canvas.panel(row, CARD_LIT if button == self.ctx.presses.held else CARD)
            canvas.target(row, button)
            draw_button(canvas, button, row.x + 44, row.cy, 48)
            canvas.text(choice.label, Box(row.x + 88, row.y + 4, 420, row.h - 8), 34, align="left", lines=2)
            animals = [animal for animal in choice.animals if animal]
            side = min(72, row.h - 12, 252 // max(1, len(animals)))
            for n, animal in enumerate(reversed(animals)):
                canvas.sprite(animal, Box.around(row.right - 12 - side * (n + 0.5), row.cy, side - 4))
            detail = Box(row.x + 524, row.y + 4, 640 - side * len(animals), row.h - 8)
            ink = GOLD if choice.urgent else MUTED
            canvas.text(choice.detail, detail, 25, ink, "left", heavy=False, lines=4 if animals else 2)
        if not shown:
            canvas.text(self.ctx.t("helper.nothing"), Box(48, 260, 1184, 80), 40, MUTED)

    def _page(self) -> tuple[Sequence[Choice], str]:
        choices = self._choices()
        if len(choices) <= _ROWS:
            return choices, ""
        each = _ROWS - 1
        pages = -(-len(choices) // each)
        page = self._turns % pages
        more = Choice("more", self.ctx.t("helper.more"), "", self._turn)
        return [more, *choices[page * each : (page + 1) * each]], f"{page + 1} / {pages}"

    def _turn(self) -> None:
        self._turns += 1


def choice(
    ctx: Context, key: str, action: Callable[[], object], detail: str = "", *, urgent: bool = False
) -> Choice:
    """The line whose texts are `<key>.label` and, unless a detail is given, `<key>.about`."""
    return Choice(
        key.rpartition(".")[2], ctx.t(f"{key}.label"), detail or ctx.t(f"{key}.about"), action, urgent
    )


def game_keys(
    ctx: Context, games: Sequence[Game], buttons: Sequence[int], action: Callable[[Game], object]
) -> dict[int, Key]:
    """Makes a key for each game. If the buttons do not suffice, the last one opens a menu of the rest."""

    def picked(game: Game) -> None:
        ctx.pop()
        action(game)

    def lines() -> list[Choice]:
        return [
            Choice(game.id, ctx.t(f"{game.id}.title"), "", partial(picked, game), animals=[game.art])
            for game in games[len(buttons) - 1 :]
        ]

    keys = {
        button: Key(game.id, ctx.t(f"{game.id}.title"), partial(action, game), game.art)
        for button, game in zip(buttons, games, strict=False)
    }
    if len(games) > len(buttons):
        menu = partial(Menu, ctx, "more_games", "app.pick_a_game", lines)
        keys[buttons[-1]] = Key("more", ctx.t("app.more"), lambda: ctx.push(menu()), icons.NEXT)
    return keys


class Report(Page):
    """Something to read."""

    def __init__(self, ctx: Context, name: str, title: str, lines: Callable[[], Sequence[str]]) -> None:
        super().__init__(ctx)
        self.name = name
        self._title = title
        self._lines = lines

    def keys(self) -> Keys:
        return {BACK: back_key(self.ctx)}

    def draw(self, canvas: Canvas) -> None:
        widgets.heading(canvas, self.ctx.t(self._title))
        lines = self._lines()[:14]
        card = Box(48, 110, 1184, min(456, 32 + 150 * max(1, len(lines))))
        canvas.panel(card, radius=28)
        columns = 1 if len(lines) <= 7 else 2
        width, height = (card.w - 40) / columns, (card.h - 32) / -(-len(lines) // columns)
        for n, line in enumerate(lines):
            column, row = divmod(n, -(-len(lines) // columns))
            box = Box(card.x + 32 + column * width, card.y + 16 + row * height, width - 24, height)
            canvas.text(line, box, 34, TEXT, "left", heavy=False, lines=4)


class Gauge:
    """Slow work tells it how far it has got, and a `BusyPage` shows that."""

    part = 0.0

    def __call__(self, done: int, total: int) -> None:
        self.part = done / max(1, total)


class BusyPage(Page, Generic[T]):
    """Waits for slow work, and then hands its result to `then`, or shows its `Problem`."""

    name = "helper_busy"
    idle_limit = 600.0

    def __init__(
        self,
        ctx: Context,
        words: str,
        work: Callable[[], T],
        then: Callable[[T], object],
        gauge: Gauge | None = None,
    ) -> None:
        super().__init__(ctx)
        self._gauge = gauge or Gauge()
        self._part_before = 0.0
        self._words = words
        self._then = then
        self._job = self.work(lambda _: work(), waits=True)

    def deserted(self) -> None:
        """Work that still gets on is waited for, however long it takes."""
        if self._gauge.part == self._part_before:
            super().deserted()
        self._part_before = self._gauge.part

    def update(self) -> None:
        if not self._job.done:
            return
        ctx = self.ctx
        ctx.pop()
        try:
            self._then(self._job.result())
        except Problem as problem:
            words = ctx.t.say(problem)
            ctx.push(Report(ctx, "helper_failed", "helper.failed", lambda: [words]))

    def draw(self, canvas: Canvas) -> None:
        canvas.text(self._words, Box(140, 340, 1000, 140), 44, lines=2)
        if part := self._gauge.part:
            widgets.bar(canvas, Box(340, 490, 600, 22), part, GOLD)
            canvas.text(f"{int(100 * part)} %", Box(340, 520, 600, 44), 32, MUTED)
        for n in range(7):
            hop = round(50 * wave(self.now - n / 10, 1.4))
            canvas.sprite(icons.ball(canvas.palette.buttons[n]), Box.around(400 + 80 * n, 270 - hop, 56))
