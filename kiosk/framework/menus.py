"""The kinds of page that menus are made of."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial, wraps
from typing import Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from kiosk.config.texts import Problem
from kiosk.config.translation import is_for_visitors
from kiosk.framework.context import Context
from kiosk.framework.game import Game
from kiosk.framework.scene import BACK, GO, Key, Keys, Scene, back_key
from kiosk.ui import icons, widgets
from kiosk.ui.art import Art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, wave
from kiosk.ui.keybar import draw_button
from kiosk.ui.theme import CARD, CARD_LIT, GOLD, MUTED, TEXT

P = ParamSpec("P")
T = TypeVar("T")

_ROWS, _LINES_A_PAGE = 6, 5


class Choice(NamedTuple):
    id: str
    label: str
    detail: str
    action: Callable[[], object]
    urgent: bool = False
    animals: Sequence[Art | None] = ()
    """Of the players whom it names. They stand at the end of the line, and the first also on the key."""


Lines = Callable[Concatenate[Context, P], Iterable[Choice]]
Opener = Callable[Concatenate[Context, P], None]


def page_of(items: Sequence[T], size: int, turns: int) -> tuple[Sequence[T], str]:
    """Returns the page that is open after so many turns, and a position such as "2 / 3" if there are more."""
    pages = max(1, -(-len(items) // size))
    page = turns % pages
    return items[page * size : (page + 1) * size], f"{page + 1} / {pages}" if pages > 1 else ""


class Page(Scene):
    """A page of a menu. When it is left alone, the whole menu closes, and whatever it covered goes on."""

    for_staff = True
    idle_limit = 45.0
    asks_when_idle = False
    acted_at = float("-inf")
    """When one of its lines last changed the records, in the page's own time."""

    def deserted(self) -> None:
        close_menu(self.ctx)


def close_menu(ctx: Context) -> None:
    while any(isinstance(scene, Page) for scene in ctx.stack):
        ctx.pop()


class Menu(Page):
    """A line per button. `choices` is asked in every frame, so the lines always tell the present state."""

    def __init__(self, ctx: Context, name: str, title: str, choices: Callable[[], Sequence[Choice]]) -> None:
        """`title` is a text key, so that it follows a change of language."""
        super().__init__(ctx)
        self.name = name
        self.for_staff = not is_for_visitors(title)
        self._title = title
        self._choices = choices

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
        shown, position = page_of(choices, _ROWS - 1, self.turns)
        return [Choice("more", self.ctx.t("helper.more"), "", self.turn), *shown], position


def menu(name: str, title: str) -> Callable[[Lines[P]], Opener[P]]:
    """Turns a function that yields lines into one that opens a menu of them. `title` is a text key.

    A long list takes more than a frame, so the lines are made anew only when there is news.
    """

    def declare(lines: Lines[P]) -> Opener[P]:
        @wraps(lines)
        def open_menu(ctx: Context, /, *values: P.args, **named: P.kwargs) -> None:
            listed = lru_cache(maxsize=1)(lambda _: list(lines(ctx, *values, **named)))
            ctx.push(Menu(ctx, name, title, lambda: listed(_news(ctx))))

        return open_menu

    return declare


def _news(ctx: Context) -> object:
    return ctx.records.revision, ctx.records.station.revision, *map(ctx.t.say, ctx.troubles())


def pick(ctx: Context, name: str, title: str, lines: Iterable[Choice]) -> None:
    """Opens a menu that closes as soon as a line is chosen."""
    closing = [line._replace(action=ctx.closing(line.action)) for line in lines]
    ctx.push(Menu(ctx, name, title, lambda: closing))


def opener(
    scene: Callable[Concatenate[Context, P], Scene], ctx: Context, *values: P.args, **named: P.kwargs
) -> Callable[[], None]:
    """Returns the action of a key or a line that opens this scene."""
    return lambda: ctx.push(scene(ctx, *values, **named))


def choice(
    ctx: Context, key: str, action: Callable[[], object], detail: str = "", *, urgent: bool = False
) -> Choice:
    """The line whose texts are `<key>.label` and, unless a detail is given, `<key>.about`."""
    return Choice(
        key.rpartition(".")[2], ctx.t(f"{key}.label"), detail or ctx.t(f"{key}.about"), action, urgent
    )


def more_key(ctx: Context, keys: Sequence[Key]) -> Key:
    """Returns a key that opens a menu of those for which no button is left."""
    lines = [Choice(key.id, key.label, "", key.action, animals=[key.art]) for key in keys]
    return Key("more", ctx.t("app.more"), partial(pick, ctx, "more", "app.more", lines), icons.NEXT)


def game_key(ctx: Context, game: Game, action: Callable[[Game], object]) -> Key:
    return Key(game.id, ctx.t(f"{game.id}.title"), partial(action, game), game.art)


def game_keys(
    ctx: Context, games: Sequence[Game], buttons: Sequence[int], action: Callable[[Game], object]
) -> dict[int, Key]:
    """Makes a key for each game. If the buttons do not suffice, the last one opens a menu of the rest."""
    keys, last = [game_key(ctx, game, action) for game in games], len(buttons) - 1
    if len(keys) > len(buttons):
        keys[last] = more_key(ctx, keys[last:])
    return dict(zip(buttons, keys, strict=False))


class Report(Page):
    """Something to read, a few lines at a time."""

    def __init__(self, ctx: Context, name: str, title: str, lines: Callable[[], Sequence[str]]) -> None:
        super().__init__(ctx)
        self.name = name
        self._title = title
        self._lines = lines

    def keys(self) -> dict[int, Key]:
        keys = {BACK: back_key(self.ctx)}
        if position := page_of(self._lines(), _LINES_A_PAGE, self.turns)[1]:
            keys[GO] = Key("more", position, self.turn, icons.NEXT, main=True)
        return keys

    def draw(self, canvas: Canvas) -> None:
        widgets.heading(canvas, self.ctx.t(self._title))
        lines = page_of(self._lines(), _LINES_A_PAGE, self.turns)[0]
        canvas.panel(card := Box(48, 110, 1184, min(456, 32 + 150 * max(1, len(lines)))), radius=28)
        for n, line in enumerate(lines):
            height = (card.h - 32) / len(lines)
            canvas.text(line, card.strip(16 + n * height, height, 32), 34, TEXT, "left", heavy=False, lines=4)


def report(ctx: Context, name: str, title: str, *lines: str) -> None:
    ctx.push(Report(ctx, name, title, lambda: lines))


def report_problem(ctx: Context, problem: Problem) -> None:
    report(ctx, "helper_failed", "helper.failed", ctx.t.say(problem))


def report_done(ctx: Context, *lines: str) -> None:
    ctx.sound("good")
    report(ctx, "helper_done", "helper.done", *lines)


class QuestionPage(Page):
    """A few words under a picture. Each of its keys closes it."""

    def __init__(
        self, ctx: Context, name: str, picture: Art, title: str, detail: str, keys: Keys, seconds: float
    ) -> None:
        super().__init__(ctx)
        self.name, self.idle_limit = name, seconds
        self._question = picture, title, detail
        self._keys = {button: replace(key, action=ctx.closing(key.action)) for button, key in keys.items()}

    def keys(self) -> Keys:
        return self._keys

    def draw(self, canvas: Canvas) -> None:
        widgets.question(canvas, *self._question)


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
        self.ctx.pop()
        try:
            self._then(self._job.result())
        except Problem as problem:
            report_problem(self.ctx, problem)

    def draw(self, canvas: Canvas) -> None:
        canvas.text(self._words, Box(140, 340, 1000, 140), 44, lines=2)
        if part := self._gauge.part:
            widgets.bar(canvas, Box(340, 490, 600, 22), part, GOLD)
            canvas.text(f"{int(100 * part)} %", Box(340, 520, 600, 44), 32, MUTED)
        for n in range(7):
            hop = round(50 * wave(self.now - n / 10, 1.4))
            canvas.sprite(icons.ball(canvas.palette.buttons[n]), Box.around(400 + 80 * n, 270 - hop, 56))


def wait_for(ctx: Context, work: Callable[[], T], then: Callable[[T], object]) -> None:
    ctx.push(BusyPage(ctx, ctx.t("events.menu.busy"), work, then))
