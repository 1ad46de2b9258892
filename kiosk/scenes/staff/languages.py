"""The helper chooses the station's own language, and those that the language key offers."""

from functools import partial

from kiosk.config import languages
from kiosk.config.direction import isolated
from kiosk.config.languages import LANGUAGES, Language
from kiosk.event.options import change_options
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, Menu


def next_own_language(ctx: Context) -> Language:
    """German and English take turns with whichever others are on offer."""
    steps = [code for code in languages.available() if code in (*LANGUAGES, *ctx.languages)]
    own = ctx.preferences.language
    return steps[(steps.index(own) + 1) % len(steps)] if own in steps else steps[0]


def languages_choice(ctx: Context) -> Choice:
    names = ", ".join(isolated(languages.name_of(code)) for code in ctx.languages)

    def open_menu() -> None:
        ctx.push(Menu(ctx, "helper_languages", "translation.menu.label", partial(_choices, ctx)))

    return Choice("languages", ctx.t("translation.menu.label"), names, open_menu)


def _choices(ctx: Context) -> list[Choice]:
    def line(code: Language) -> Choice:
        offered = code in ctx.languages
        state = "own" if code == ctx.preferences.language else "on" if offered else "off"
        detail = ctx.t(f"translation.menu.{state}")
        if languages.note_of(code):
            detail = ctx.t("translation.menu.unchecked", state=detail)
        return Choice(
            code,
            f"{isolated(languages.name_of(code))} ({code})",
            detail,
            partial(_toggle, ctx, code),
            offered,
        )

    return [line(code) for code in languages.available()]


def _toggle(ctx: Context, code: Language) -> None:
    own, chosen = ctx.preferences.language, ctx.options.languages
    if code == own:
        ctx.sound("refused")
    elif code in chosen:
        change_options(ctx.records, languages=[other for other in chosen if other != code] or [own])
    else:
        change_options(ctx.records, languages=[*chosen, code])
