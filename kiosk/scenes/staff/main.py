"""The helper menu's first page."""

from functools import lru_cache, partial

from kiosk.event.search import awaiting_approval
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, Menu, choice
from kiosk.scenes.staff.machine import open_machine
from kiosk.scenes.staff.names import open_names
from kiosk.scenes.staff.options import open_options
from kiosk.scenes.staff.results import open_results
from kiosk.scenes.staff.stick import open_stick
from kiosk.scenes.staff.tournament import open_final_menu


def open_helper_menu(ctx: Context) -> None:
    @lru_cache(maxsize=1)
    def unchecked(revision: int) -> int:
        return len(awaiting_approval(ctx.records))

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
