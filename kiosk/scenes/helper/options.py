"""The options of the station, its buttons and its games. A press steps to the next value."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypeVar

from hardware.events import BUTTONS
from kiosk.actions.events import choose
from kiosk.config import languages
from kiosk.config.direction import isolated
from kiosk.config.languages import LANGUAGES, Language, name_of
from kiosk.event.settings import VOLUMES
from kiosk.framework.context import Context
from kiosk.framework.game import Game
from kiosk.framework.menus import Choice, choice, menu
from kiosk.scenes.helper.actions import act, stay
from kiosk.scenes.helper.pin import declare, suspects

T = TypeVar("T")
Number = TypeVar("Number", int, float)

_HOLD_TIMES = (1.0, 1.5, 2.0, 3.0, 5.0)
_BRIGHTNESSES = (10, 25, 50, 75, 100)


@menu("helper_options", "helper.options.label")
def open_options(ctx: Context) -> Iterator[Choice]:
    t, now = ctx.t, ctx.settings

    def line(name: str, value: object, following: object) -> Choice:
        def change() -> None:
            ctx.prefer(**{name: following})
            if name == "volume":
                ctx.sound("good")

        shown = t("helper.on" if value else "helper.off") if isinstance(value, bool) else value
        detail = t(f"helper.options.{name}.about", value=shown, seconds=now.play.move_seconds)
        return choice(ctx, f"helper.options.{name}", change, detail, urgent=value is True)

    # German and English take turns with whichever others are on offer.
    spoken = [code for code in languages.available() if code in (*LANGUAGES, *ctx.languages)]
    yield line("volume", now.sound.volume, _step_up(now.sound.volume, VOLUMES))
    yield line("brightness", now.brightness, _step_up(now.brightness, _BRIGHTNESSES))
    yield line("language", name_of(now.language), _after(now.language, spoken))
    yield line("queue", now.queue, not now.queue)
    yield line("colour_blind", now.colour_blind, not now.colour_blind)
    about = t("buttons.buttons.about", seconds=_hold_time(ctx))
    yield choice(ctx, "buttons.buttons", partial(_open_buttons, ctx), about, urgent=bool(suspects(ctx)))
    if choose.allowed(ctx):
        names = ", ".join(isolated(name_of(code)) for code in ctx.languages)
        yield Choice("languages", t("translation.menu.label"), names, partial(_open_languages, ctx))
        for game in (game for game in ctx.games if game.options):
            texts = f"{game.id}.menu.{game.id}"
            yield choice(
                ctx, texts, partial(menu(f"helper_{game.id}", f"{texts}.label")(_options_of), ctx, game)
            )


def _options_of(ctx: Context, game: Game) -> Iterator[Choice]:
    for option in game.options:
        value = option.value(ctx.records)
        step = partial(act, ctx, choose, {option.name: _after(value, option.values)}, then=stay)
        yield choice(ctx, option.texts, step, ctx.t(f"{option.texts}.about", value=option.in_words(value)))


@menu("helper_languages", "translation.menu.label")
def _open_languages(ctx: Context) -> Iterator[Choice]:
    for code in languages.available():
        offered = code in ctx.languages
        state = "own" if code == ctx.settings.language else "on" if offered else "off"
        detail = ctx.t(f"translation.menu.{state}")
        if languages.note_of(code):
            detail = ctx.t("translation.menu.unchecked", state=detail)
        yield Choice(
            code, f"{isolated(name_of(code))} ({code})", detail, partial(_toggle, ctx, code), offered
        )


def _toggle(ctx: Context, code: Language) -> None:
    own, chosen = ctx.settings.language, ctx.settings.options.languages
    if code == own:
        ctx.sound("refused")
    else:
        wanted = [other for other in chosen if other != code] if code in chosen else [*chosen, code]
        act(ctx, choose, {"languages": wanted or [own]}, then=stay)


def _after(value: T, values: Sequence[T]) -> T:
    return values[(values.index(value) + 1) % len(values)] if value in values else values[0]


def _hold_time(ctx: Context) -> str:
    seconds = ctx.settings.play.hold_seconds
    return ctx.t.number(seconds, 1 if seconds % 1 else 0)


@menu("helper_buttons", "buttons.buttons.label")
def _open_buttons(ctx: Context) -> Iterator[Choice]:
    lengthen = partial(ctx.prefer, hold_seconds=_step_up(ctx.settings.play.hold_seconds, _HOLD_TIMES))
    about = ctx.t("buttons.hold_seconds.about", seconds=_hold_time(ctx))
    yield choice(ctx, "buttons.hold_seconds", lengthen, about)
    yield from (_button_line(ctx, button) for button in sorted([*suspects(ctx), *ctx.settings.dead_buttons]))
    yield choice(ctx, "buttons.other", partial(_open_every_button, ctx))


@menu("helper_dead_buttons", "buttons.other.label")
def _open_every_button(ctx: Context) -> Iterator[Choice]:
    return (_button_line(ctx, button) for button in BUTTONS)


def _button_line(ctx: Context, button: int) -> Choice:
    dead = button in ctx.settings.dead_buttons
    state = "dead" if dead else "suspect" if button in suspects(ctx) else "works"
    label, toggle = ctx.t("buttons.line.label", button=button), partial(declare, ctx, button, dead=not dead)
    return Choice(f"button{button}", label, ctx.t(f"buttons.line.{state}"), toggle, state != "works")


def _step_up(value: Number, steps: Sequence[Number]) -> Number:
    """Returns the next higher step, and after the highest the first."""
    return next((step for step in steps if step > value), steps[0])
