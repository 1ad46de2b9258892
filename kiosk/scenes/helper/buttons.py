"""The helper's options for the buttons: the hold time, and which of them are dead."""

from collections.abc import Callable, Iterator
from functools import partial

from hardware.events import BUTTONS
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, Page, choice
from kiosk.framework.scene import Key, Keys
from kiosk.scenes.helper.menu import menu, step_up
from kiosk.scenes.visitor.pause import draw_question
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas

_HOLD_TIMES = (1.0, 1.5, 2.0, 3.0, 5.0)


def buttons_line(ctx: Context) -> Choice:
    """The line of the options that leads here."""
    about = ctx.t("buttons.buttons.about", seconds=_hold_time(ctx))
    return choice(ctx, "buttons.buttons", partial(_open_buttons, ctx), about, urgent=bool(suspects(ctx)))


def suspects(ctx: Context) -> list[int]:
    """The buttons that the kiosk thinks dead, and that no helper has confirmed."""
    dead = (button for button, defect in ctx.presses.defects.items() if defect == "dead")
    return sorted(set(dead) - set(ctx.settings.dead_buttons))


def declare(ctx: Context, button: int, *, dead: bool) -> None:
    others = set(ctx.settings.dead_buttons) - {button}
    ctx.prefer(dead_buttons=tuple(sorted(others | {button} if dead else others)))


class IsItDead(Page):
    """Comes before the PIN, because the PIN or the way through the menu may need the very button."""

    name = "helper_dead_button"
    idle_limit = 15.0

    def __init__(self, ctx: Context, button: int, answered: Callable[[bool], object]) -> None:
        super().__init__(ctx)
        self._button = button
        self._answered = answered

    def keys(self) -> Keys:
        t = self.ctx.t
        working = next(
            button for button in BUTTONS if button not in {self._button, *self.ctx.presses.defects}
        )
        return {
            self._button: Key("works", t("buttons.ask.works"), partial(self._answer, dead=False)),
            working: Key("dead", t("buttons.ask.dead"), partial(self._answer, dead=True)),
        }

    def draw(self, canvas: Canvas) -> None:
        title, detail = (canvas.t(f"buttons.ask.{part}", button=self._button) for part in ("title", "detail"))
        draw_question(canvas, icons.QUESTION, title, detail)

    def _answer(self, *, dead: bool) -> None:
        self.ctx.pop()
        self._answered(dead)


def _hold_time(ctx: Context) -> str:
    seconds = ctx.settings.play.hold_seconds
    return ctx.t.number(seconds, 1 if seconds % 1 else 0)


@menu("helper_buttons", "buttons.buttons.label")
def _open_buttons(ctx: Context) -> Iterator[Choice]:
    lengthen = partial(ctx.prefer, hold_seconds=step_up(ctx.settings.play.hold_seconds, _HOLD_TIMES))
    about = ctx.t("buttons.hold_seconds.about", seconds=_hold_time(ctx))
    yield choice(ctx, "buttons.hold_seconds", lengthen, about)
    yield from (_line(ctx, button) for button in sorted([*suspects(ctx), *ctx.settings.dead_buttons]))
    yield choice(ctx, "buttons.other", partial(_open_every_button, ctx))


@menu("helper_dead_buttons", "buttons.other.label")
def _open_every_button(ctx: Context) -> Iterator[Choice]:
    return (_line(ctx, button) for button in BUTTONS)


def _line(ctx: Context, button: int) -> Choice:
    dead = button in ctx.settings.dead_buttons
    state = "dead" if dead else "suspect" if button in suspects(ctx) else "works"
    label, toggle = ctx.t("buttons.line.label", button=button), partial(declare, ctx, button, dead=not dead)
    return Choice(f"button{button}", label, ctx.t(f"buttons.line.{state}"), toggle, state != "works")
