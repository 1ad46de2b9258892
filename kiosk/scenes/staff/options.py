"""The station's preferences, the languages and the games' options. Each press steps to the next value."""

from functools import partial

from kiosk.actions.events import choose
from kiosk.config import languages
from kiosk.config.direction import isolated
from kiosk.config.languages import LANGUAGES, Language, name_of
from kiosk.event.options import GameOption
from kiosk.event.settings import VOLUMES
from kiosk.framework.context import Context
from kiosk.framework.game import Game
from kiosk.framework.menus import Choice, Menu, choice
from kiosk.scenes.staff.actions import act, stay
from kiosk.scenes.staff.buttons import buttons_choice

_BRIGHTNESSES = (10, 25, 50, 75, 100)


def open_options(ctx: Context) -> None:
    ctx.push(Menu(ctx, "helper_options", "helper.options.label", partial(_choices, ctx)))


def _choices(ctx: Context) -> list[Choice]:
    t, now = ctx.t, ctx.settings

    def line(name: str, value: object, following: object) -> Choice:
        def change() -> None:
            ctx.prefer(**{name: following})
            if name == "volume":
                ctx.sound("good")

        shown = t("helper.on" if value else "helper.off") if isinstance(value, bool) else value
        detail = t(f"helper.options.{name}.about", value=shown, seconds=ctx.settings.play.move_seconds)
        return choice(ctx, f"helper.options.{name}", change, detail, urgent=value is True)

    return [
        line("volume", now.sound.volume, _after(now.sound.volume, VOLUMES)),
        line("brightness", now.brightness, _after(now.brightness, _BRIGHTNESSES)),
        line("language", name_of(now.language), _next_own_language(ctx)),
        line("queue", now.queue, not now.queue),
        line("colour_blind", now.colour_blind, not now.colour_blind),
        buttons_choice(ctx),
        *(_for_the_event(ctx) if choose.allowed(ctx) else []),
    ]


def _for_the_event(ctx: Context) -> list[Choice]:
    return [_languages_choice(ctx), *(_game_choice(ctx, game) for game in ctx.games if game.options)]


def _game_choice(ctx: Context, game: Game) -> Choice:
    def entry(option: GameOption) -> Choice:
        value = option.value(ctx.records)
        following = option.values[(option.values.index(value) + 1) % len(option.values)]
        step = partial(act, ctx, choose, {option.name: following}, then=stay)
        return choice(ctx, option.texts, step, ctx.t(f"{option.texts}.about", value=option.in_words(value)))

    texts = f"{game.id}.menu.{game.id}"
    menu = partial(Menu, ctx, f"helper_{game.id}", f"{texts}.label", lambda: list(map(entry, game.options)))
    return choice(ctx, texts, lambda: ctx.push(menu()))


def _next_own_language(ctx: Context) -> Language:
    """German and English take turns with whichever others are on offer."""
    steps = [code for code in languages.available() if code in (*LANGUAGES, *ctx.languages)]
    own = ctx.settings.language
    return steps[(steps.index(own) + 1) % len(steps)] if own in steps else steps[0]


def _languages_choice(ctx: Context) -> Choice:
    names = ", ".join(isolated(languages.name_of(code)) for code in ctx.languages)

    def open_menu() -> None:
        ctx.push(Menu(ctx, "helper_languages", "translation.menu.label", partial(_language_choices, ctx)))

    return Choice("languages", ctx.t("translation.menu.label"), names, open_menu)


def _language_choices(ctx: Context) -> list[Choice]:
    def line(code: Language) -> Choice:
        offered = code in ctx.languages
        state = "own" if code == ctx.settings.language else "on" if offered else "off"
        detail = ctx.t(f"translation.menu.{state}")
        if languages.note_of(code):
            detail = ctx.t("translation.menu.unchecked", state=detail)
        return Choice(
            code,
            f"{isolated(languages.name_of(code))} ({code})",
            detail,
            partial(_toggle_language, ctx, code),
            offered,
        )

    return [line(code) for code in languages.available()]


def _toggle_language(ctx: Context, code: Language) -> None:
    own, chosen = ctx.settings.language, ctx.settings.options.languages
    if code == own:
        ctx.sound("refused")
    elif code in chosen:
        act(ctx, choose, {"languages": [other for other in chosen if other != code] or [own]}, then=stay)
    else:
        act(ctx, choose, {"languages": [*chosen, code]}, then=stay)


def _after(value: int, steps: tuple[int, ...]) -> int:
    return next((step for step in steps if step > value), steps[0])
