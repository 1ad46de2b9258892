"""The helper menu's first page, and its pages of results, events and the machine."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from kiosk.actions.action import DeclaredAction, game_and_mode
from kiosk.actions.erasing import erase_all
from kiosk.actions.events import choose, join, new, resume, title
from kiosk.actions.prizes import clear, reinstate, void
from kiosk.config.direction import isolated
from kiosk.config.texts import Texts
from kiosk.event.events import Best, EventInfo, hall_of_fame, id_for, past_events, title_of
from kiosk.event.search import awaiting_approval
from kiosk.framework.context import Context
from kiosk.framework.menus import BusyPage, Choice, Report, choice, menu, opener, report, wait_for
from kiosk.records.folder import event_ids
from kiosk.records.model import Result
from kiosk.scenes.helper.actions import Then, act, line, open_history, stay
from kiosk.scenes.helper.names import open_names
from kiosk.scenes.helper.options import open_options
from kiosk.scenes.helper.pin import open_pins
from kiosk.scenes.helper.prizes import open_final_menu
from kiosk.scenes.helper.stick import diagnosis_line, open_stick, saving_line
from kiosk.scenes.setup.buttons import LearnButtons
from kiosk.scenes.setup.live import TestPage
from kiosk.scenes.setup.orientation import FindOrientation
from kiosk.scenes.setup.system import SystemMenu
from kiosk.scenes.visitor.pause import Confirm
from kiosk.system.services import power_off
from kiosk.ui import icons

_OCCASIONS = ("project_day", "open_day", "school_fair", "trial")
_LONGEST_LABEL = 28
_YEARS_OFFERED = 4  # A Pi that has lain in a cupboard believes that no time has passed.


@menu("helper_events", "events.menu.events.label")
def open_events(ctx: Context) -> Iterator[Choice]:
    folder, now = ctx.records.folder, ctx.t("events.menu.now", name=title(ctx))
    yield from line(ctx, new, detail=now, opens=partial(_open_occasions, ctx))
    if resume.allowed(ctx):
        earlier = partial(wait_for, ctx, partial(past_events, folder), partial(_open_earlier, ctx))
        yield choice(ctx, "events.menu.earlier", earlier)
    fame = partial(wait_for, ctx, partial(hall_of_fame, folder, ctx.games), partial(_open_hall_of_fame, ctx))
    yield choice(ctx, "events.menu.fame", fame)
    yield from _names_line(ctx, ctx.settings.options.hall_of_fame_names, stay)
    if erase_all.allowed(ctx):
        yield choice(ctx, "events.menu.erase", partial(_open_erasing, ctx))
    if ctx.cabinet.link and (others := ctx.cabinet.link.other_events):
        yield from line(ctx, join, urgent=True, opens=partial(_open_joining, ctx, others))


@menu("helper_occasion", "events.menu.titles.occasion")
def _open_occasions(ctx: Context) -> Iterator[Choice]:
    """Without a keyboard, the name is built from an occasion and a year."""
    t = Texts(ctx.settings.language, ctx.t.fallback).for_staff()  # A visitor's language would change the id.
    for occasion in _OCCASIONS:
        name = t(f"events.menu.occasions.{occasion}")
        yield Choice(occasion, name, "", partial(_open_years, ctx, name))


@menu("helper_year", "events.menu.titles.year")
def _open_years(ctx: Context, occasion: str) -> Iterator[Choice]:
    for ahead in range(_YEARS_OFFERED):
        name = f"{occasion} {ctx.clock.wall().year + ahead}"
        detail = ctx.t("events.menu.name_used") if id_for(name) in event_ids(ctx.records.folder) else ""
        yield Choice("year", name, detail, partial(act, ctx, new, {"name": name}))


@menu("helper_joining", "events.menu.titles.joining")
def _open_joining(ctx: Context, events: Sequence[str]) -> Iterator[Choice]:
    for event in events:
        yield _event_line(ctx.t.say(title_of(event, "")), "", partial(act, ctx, join, {"id": event}))


@menu("helper_put_away", "events.menu.titles.put_away")
def _open_earlier(ctx: Context, events: Sequence[EventInfo]) -> Iterator[Choice]:
    for event in events:
        holds = ctx.t("events.holds", results=event.results, names=event.names)
        yield _event_line(ctx.t.say(event.title), holds, partial(_open_put_away, ctx, event))


@menu("helper_event", "events.menu.titles.event")
def _open_put_away(ctx: Context, event: EventInfo) -> Iterator[Choice]:
    close = ctx.closing(ctx.pop)  # This page and the list below it are then out of date.
    yield from saving_line(ctx, "helper.stick.write", event.id, ctx.t.say(event.title))
    yield from line(ctx, resume, {"id": event.id})
    yield from line(ctx, erase_all, opens=partial(act, ctx, erase_all, event=event.id, then=close))
    yield from _names_line(ctx, event.hall_of_fame_names, close, event.id)


@menu("helper_hall_of_fame", "events.menu.titles.hall_of_fame")
def _open_hall_of_fame(ctx: Context, hall: Sequence[tuple[EventInfo, list[Best]]]) -> Iterator[Choice]:
    for event, bests in hall:
        name, lines = ctx.t.say(title(ctx) if event.current else event.title), [b.line(ctx.t) for b in bests]
        show = partial(report, ctx, "helper_bests", "events.menu.fame.label", name, *lines)
        yield _event_line(name, lines[0], show)


@menu("helper_erasing", "events.menu.titles.erasing")
def _open_erasing(ctx: Context) -> Iterator[Choice]:
    """Button 1 says yes on the next page, so it must not be the one that leads there."""
    yield from saving_line(ctx, "events.menu.save_first")
    yield from line(ctx, erase_all)
    if len(event_ids(ctx.records.folder)) > 1:
        yield choice(ctx, "events.menu.erase_every", partial(act, ctx, erase_all, {"every_event": True}))


def _event_line(name: str, detail: str, action: Callable[[], object]) -> Choice:
    """A key has little room, so a long name keeps only its beginning and its year there."""
    if len(name) <= _LONGEST_LABEL:
        return Choice("event", name, detail, action)
    short = f"{name[: _LONGEST_LABEL - 10].strip()}… {name[-4:]}"
    return Choice("event", short, name, action)


def _names_line(ctx: Context, named: bool, then: Then, event: str | None = None) -> list[Choice]:
    toggle = partial(act, ctx, choose, {"hall_of_fame_names": not named}, then=then, event=event)
    state = ctx.t(f"events.menu.names.{'on' if named else 'off'}")
    return [choice(ctx, "events.menu.names", toggle, state)] if choose.allowed(ctx) else []


_MOST_RESULTS = 500


@menu("helper", "helper.title")
def open_helper_menu(ctx: Context) -> Iterator[Choice]:
    count, troubles = len(awaiting_approval(ctx.records)), ctx.troubles()
    names = ctx.t("helper.names.to_check", count=count) if count else ""
    trouble = ctx.t.say(troubles[0]) if troubles else ""
    yield choice(ctx, "helper.names", partial(open_names, ctx), names, urgent=bool(names))
    yield choice(ctx, "helper.results", partial(_open_results, ctx))
    yield choice(ctx, "helper.options", partial(open_options, ctx))
    yield choice(ctx, "helper.stick", partial(open_stick, ctx))
    yield choice(ctx, "helper.machine", partial(_open_machine, ctx), trouble, urgent=bool(trouble))
    yield choice(ctx, "final.menu.final", partial(open_final_menu, ctx))


@menu("helper_results", "helper.results.label")
def _open_results(ctx: Context) -> Iterator[Choice]:
    yield from line(ctx, void, opens=partial(_open_latest, ctx))
    yield choice(ctx, "helper.results.counts", partial(_show_counts, ctx))
    yield from line(ctx, clear)
    yield from line(ctx, reinstate, opens=partial(_open_voided, ctx))
    yield choice(ctx, "events.menu.events", partial(open_events, ctx))
    yield choice(ctx, "actions.history", partial(open_history, ctx))


@menu("helper_void", "actions.void.label")
def _open_latest(ctx: Context) -> Iterator[Choice]:
    return (_result_line(ctx, void, result) for result in ctx.records.results(_MOST_RESULTS))


@menu("helper_reinstate", "actions.reinstate.label")
def _open_voided(ctx: Context) -> Iterator[Choice]:
    return (_result_line(ctx, reinstate, result) for result in ctx.records.voided())


def _result_line(ctx: Context, action: DeclaredAction, result: Result) -> Choice:
    label = f"{result.at[11:16]} {ctx.t(f'{result.play.game}.title')}"
    names = (isolated(ctx.seat_name(result.play, player)) for player in result.play.players)
    seats = " · ".join(f"{name} {score}" for name, score in zip(names, result.scores, strict=True))
    detail = f"{game_and_mode(ctx, result.play)}: {seats}"
    return Choice("result", label, detail, partial(act, ctx, action, {"results": result.id}, then=stay))


def _show_counts(ctx: Context) -> None:
    t, counts = ctx.t, ctx.records.counts()
    players = sum(1 for player in ctx.records.players() if ctx.records.games_of(player.id))
    lines = [
        t("helper.results.games", count=sum(counts.values())),
        *(f"{t(f'{game.id}.title')}: {counts.get(game.id, 0)}" for game in ctx.games),
        t("helper.results.players", count=players),
    ]
    report(ctx, "helper_counts", "helper.results.counts.label", *lines)


@menu("setup", "helper.machine.setup")
def open_setup(ctx: Context) -> list[Choice]:
    return [*_setup_lines(ctx), *diagnosis_line(ctx)]


@menu("helper_machine", "helper.machine.label")
def _open_machine(ctx: Context) -> Iterator[Choice]:
    def reading(name: str, lines: partial[list[str]]) -> Choice:
        key = f"helper.machine.{name}"
        return choice(ctx, key, opener(Report, ctx, f"helper_{name}", f"{key}.label", lines))

    yield from _setup_lines(ctx)
    yield reading("troubles", partial(_troubles, ctx))
    if ctx.on_pi:  # A laptop would really switch off.
        yield choice(ctx, "helper.machine.off", partial(_ask_to_switch_off, ctx))
        yield choice(ctx, "setup.system", opener(SystemMenu, ctx))
    if ctx.role == "organiser":
        yield choice(ctx, "pins.menu.pins", partial(open_pins, ctx))
    if ctx.cabinet.link:
        yield reading("stations", partial(_stations, ctx))


def _setup_lines(ctx: Context) -> Iterator[Choice]:
    t = ctx.t
    yield Choice("test", t("setup.menu.test"), t("helper.machine.test"), opener(TestPage, ctx))
    yield Choice("learn", t("setup.menu.buttons"), t("helper.machine.learn"), opener(LearnButtons, ctx))
    yield Choice("matrix", t("setup.menu.matrix"), t("helper.machine.matrix"), opener(FindOrientation, ctx))


def _troubles(ctx: Context) -> list[str]:
    return [ctx.t.say(trouble) for trouble in ctx.troubles()] or [ctx.t("helper.machine.all_well")]


def _stations(ctx: Context) -> list[str]:
    assert ctx.cabinet.link
    t, status = ctx.t, ctx.cabinet.link.status()
    hub = t("helper.machine.connected" if status.connected else "helper.machine.not_connected")
    return [
        t("helper.machine.traffic", hub=hub, unsent=status.unsent, set_aside=status.set_aside),
        *(
            t("helper.machine.online" if online else "helper.machine.offline", name=name)
            for name, online in status.stations
        ),
    ]


def _ask_to_switch_off(ctx: Context) -> None:
    title, detail = "helper.machine.off.label", ctx.t("helper.machine.off.detail")
    switch_off = opener(BusyPage, ctx, detail, power_off, lambda _: report(ctx, "helper_off", title, detail))
    unsent = ctx.cabinet.link.status().unsent if ctx.cabinet.link else 0
    note = ctx.t("helper.machine.off.unsent", count=unsent) if unsent else detail
    ctx.push(Confirm(ctx, icons.QUESTION, f"{ctx.t(title)}?", note, ctx.t("helper.yes"), switch_off))
