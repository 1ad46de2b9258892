"""Volume, brightness, language, queue mode, colours and buttons. Each press steps to the next value."""

from functools import partial

from kiosk.config.languages import name_of
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, Menu, choice
from kiosk.scenes.staff.bowling import bowling_choice
from kiosk.scenes.staff.buttons import buttons_choice
from kiosk.scenes.staff.languages import languages_choice, next_own_language

_VOLUMES = (0, 30, 50, 70, 85, 100)
_BRIGHTNESSES = (10, 25, 50, 75, 100)


def open_options(ctx: Context) -> None:
    ctx.push(Menu(ctx, "helper_options", "helper.options.label", partial(_choices, ctx)))


def _choices(ctx: Context) -> list[Choice]:
    t, now = ctx.t, ctx.preferences

    def line(name: str, value: object, following: object) -> Choice:
        def change() -> None:
            ctx.prefer(**{name: following})
            if name == "volume":
                ctx.sound("good")

        shown = t("helper.on" if value else "helper.off") if isinstance(value, bool) else value
        detail = t(f"helper.options.{name}.about", value=shown, seconds=ctx.settings.play.move_seconds)
        return choice(ctx, f"helper.options.{name}", change, detail, urgent=value is True)

    return [
        line("volume", now.volume, _after(now.volume, _VOLUMES)),
        line("brightness", now.brightness, _after(now.brightness, _BRIGHTNESSES)),
        line("language", name_of(now.language), next_own_language(ctx)),
        line("queue", now.queue, not now.queue),
        line("colour_blind", now.colour_blind, not now.colour_blind),
        buttons_choice(ctx),
        languages_choice(ctx),
        bowling_choice(ctx),
    ]


def _after(value: int, steps: tuple[int, ...]) -> int:
    return next((step for step in steps if step > value), steps[0])
