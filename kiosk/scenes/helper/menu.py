"""What the pages of the helper menu are made with."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, wraps
from typing import Concatenate, ParamSpec, TypeVar

from kiosk.framework.context import Context
from kiosk.framework.menus import BusyPage, Choice, Menu, Report
from kiosk.framework.scene import Scene

P = ParamSpec("P")
T = TypeVar("T")
Number = TypeVar("Number", int, float)
Lines = Callable[Concatenate[Context, P], Iterable[Choice]]
Opener = Callable[Concatenate[Context, P], None]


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


def opener(
    scene: Callable[Concatenate[Context, P], Scene], ctx: Context, *values: P.args, **named: P.kwargs
) -> Callable[[], None]:
    """Returns the action of a line that opens this scene."""
    return lambda: ctx.push(scene(ctx, *values, **named))


def close_menu(ctx: Context) -> None:
    ctx.stack[-1].deserted()


def close_pages(ctx: Context, count: int) -> None:
    for _ in range(count):
        ctx.pop()


def wait_for(ctx: Context, work: Callable[[], T], then: Callable[[T], object]) -> None:
    ctx.push(BusyPage(ctx, ctx.t("events.menu.busy"), work, then))


def report(ctx: Context, name: str, title: str, *lines: str) -> None:
    ctx.push(Report(ctx, name, title, lambda: lines))


def report_done(ctx: Context, *lines: str) -> None:
    ctx.sound("good")
    report(ctx, "helper_done", "helper.done", *lines)


def step_up(value: Number, steps: Sequence[Number]) -> Number:
    """Returns the next higher step, and after the highest the first."""
    return next((step for step in steps if step > value), steps[0])


def _news(ctx: Context) -> object:
    return ctx.records.revision, ctx.records.station.revision, *map(ctx.t.say, ctx.troubles())
