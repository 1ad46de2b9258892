"""The helper menu's first page."""

from functools import lru_cache, partial

from kiosk.context import Context
from kiosk.scenes.helper.final import open_final_menu
from kiosk.scenes.helper.machine import open_machine
from kiosk.scenes.helper.menu import Choice, Menu, choice
from kiosk.scenes.helper.names import open_names, waiting
from kiosk.scenes.helper.options import open_options
from kiosk.scenes.helper.results import open_results
from kiosk.scenes.helper.stick import open_stick


def open_helper_menu(ctx: Context) -> None:
    @lru_cache(maxsize=1)
    def unchecked(revision: int) -> int:
        return len(waiting(ctx))

    def choices() -> list[Choice]:
        count, troubles = unchecked(ctx.records.revision), ctx.troubles()
        names = ctx.t("helper.names.to_check", count=count) if count else ""
        trouble = ctx.t.say(troubles[0]) if troubles else ""
        return [
            choice(ctx, "helper.names", partial(open_names, ctx), names, urgent=bool(names)),
            choice(ctx, "helper.results", partial(open_results, ctx)),
            choice(ctx, "helper.options", partial(open_options, ctx)),
            choice(ctx, "helper.stick", partial(open_stick, ctx)),
            choice(ctx, "helper.machine", partial(open_machine, ctx), trouble, urgent=bool(trouble)),
            choice(ctx, "final.menu.final", partial(open_final_menu, ctx)),
        ]

    ctx.push(Menu(ctx, "helper", "helper.title", choices))
