"""Which kinds of bowling are on offer, and the size of the real lane. Each press steps to the next value."""

from functools import partial
from typing import get_args, get_type_hints

from kiosk.event.options import Options, change_options
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, Menu, choice


def bowling_choice(ctx: Context) -> Choice:
    def open_menu() -> None:
        ctx.push(Menu(ctx, "helper_bowling", "bowling.menu.bowling.label", partial(_choices, ctx)))

    return choice(ctx, "bowling.menu.bowling", open_menu)


def _choices(ctx: Context) -> list[Choice]:
    t, options = ctx.t, ctx.options
    return [
        _line(ctx, "kinds", t(f"bowling.menu.kinds.{options.bowling_kinds}")),
        _line(ctx, "pins", str(options.bowling_pins)),
        _line(ctx, "frames", str(options.bowling_frames)),
    ]


def _line(ctx: Context, name: str, shown: str) -> Choice:
    key = f"bowling.menu.{name}"
    return choice(ctx, key, partial(_step, ctx, f"bowling_{name}"), ctx.t(f"{key}.about", value=shown))


def _step(ctx: Context, option: str) -> None:
    values = get_args(get_type_hints(Options)[option])
    following = values[(values.index(getattr(ctx.options, option)) + 1) % len(values)]
    change_options(ctx.records, **{option: following})
