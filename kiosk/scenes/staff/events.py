"""Starting the next event, the events that are put away, the hall of fame, and erasing everything."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from kiosk.actions.erasing import erase_all
from kiosk.actions.events import choose, join, new, resume, title
from kiosk.config.texts import Texts
from kiosk.event.events import EventInfo, id_for, past_events, title_of
from kiosk.event.hall_of_fame import Best, hall_of_fame
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, choice
from kiosk.records.folder import event_ids
from kiosk.scenes.staff.actions import Then, act, line, stay
from kiosk.scenes.staff.menu import close_pages, menu, report, wait_for
from kiosk.scenes.staff.stick import saving_line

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
    close = partial(close_pages, ctx, 2)  # This page and the list below it are then out of date.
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
