"""Starting the next event, the events that are put away, the hall of fame, and erasing everything."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from kiosk.actions.erasing import erase_all
from kiosk.actions.events import choose, join, new, resume, title
from kiosk.config.texts import Texts
from kiosk.event.events import EventInfo, id_for, past_events, title_of
from kiosk.event.hall_of_fame import Best, hall_of_fame
from kiosk.framework.context import Context
from kiosk.framework.menus import BusyPage, Choice, Menu, Report, choice
from kiosk.records.folder import event_ids
from kiosk.scenes.staff.actions import act, line, stay
from kiosk.scenes.staff.stick import saving_line

T = TypeVar("T")

_OCCASIONS = ("project_day", "open_day", "school_fair", "trial")
_LONGEST_LABEL = 28
_YEARS_OFFERED = 4  # A Pi that has lain in a cupboard believes that no time has passed.


def open_events(ctx: Context) -> None:
    def choices() -> list[Choice]:
        others = ctx.cabinet.link.other_events if ctx.cabinet.link else []
        now = ctx.t("events.menu.now", name=title(ctx))
        earlier = choice(ctx, "events.menu.earlier", partial(_open_earlier, ctx))
        return [
            *line(ctx, new, detail=now, opens=partial(_pick_occasion, ctx)),
            *([earlier] if resume.allowed(ctx) else []),
            choice(ctx, "events.menu.fame", partial(_open_hall_of_fame, ctx)),
            *_names_line(ctx, ctx.settings.options.hall_of_fame_names, stay),
            *(
                [choice(ctx, "events.menu.erase", partial(_open_erasing, ctx))]
                if erase_all.allowed(ctx)
                else []
            ),
            *(line(ctx, join, urgent=True, opens=partial(_open_joining, ctx, others)) if others else []),
        ]

    ctx.push(Menu(ctx, "helper_events", "events.menu.events.label", choices))


def _pick_occasion(ctx: Context) -> None:
    """Without a keyboard, the name is built from an occasion and a year."""
    # A visitor's language would change the id.
    t = Texts(ctx.settings.language, ctx.t.fallback).for_staff()
    names = {occasion: t(f"events.menu.occasions.{occasion}") for occasion in _OCCASIONS}
    lines = [Choice(occasion, name, "", partial(_pick_year, ctx, name)) for occasion, name in names.items()]
    _open(ctx, "occasion", lines)


def _pick_year(ctx: Context, occasion: str) -> None:
    def entry(name: str) -> Choice:
        detail = ctx.t("events.menu.name_used") if id_for(name) in event_ids(ctx.records.folder) else ""
        return Choice("year", name, detail, partial(act, ctx, new, {"name": name}))

    this_year = ctx.clock.wall().year
    _open(ctx, "year", [entry(f"{occasion} {this_year + ahead}") for ahead in range(_YEARS_OFFERED)])


def _open_joining(ctx: Context, events: Sequence[str]) -> None:
    lines = [
        _event_choice(ctx.t.say(title_of(e, "")), "", partial(act, ctx, join, {"id": e})) for e in events
    ]
    _open(ctx, "joining", lines)


def _open_earlier(ctx: Context) -> None:
    def entry(event: EventInfo) -> Choice:
        holds = ctx.t("events.holds", results=event.results, names=event.names)
        return _event_choice(ctx.t.say(event.title), holds, partial(_open_put_away, ctx, event))

    def offer(events: Sequence[EventInfo]) -> None:
        _open(ctx, "put_away", [entry(event) for event in events])

    _wait_for(ctx, partial(past_events, ctx.records.folder), offer)


def _open_put_away(ctx: Context, event: EventInfo) -> None:
    def close() -> None:
        ctx.pop()  # This page and the list below it are out of date.
        ctx.pop()

    lines = [
        *saving_line(ctx, "helper.stick.write", event.id, ctx.t.say(event.title)),
        *line(ctx, resume, {"id": event.id}),
        *line(ctx, erase_all, opens=partial(act, ctx, erase_all, event=event.id, then=close)),
        *_names_line(ctx, event.hall_of_fame_names, close, event.id),
    ]
    ctx.push(Menu(ctx, "helper_event", "events.menu.titles.event", lambda: lines))


def _open_hall_of_fame(ctx: Context) -> None:
    def entry(event: EventInfo, bests: Sequence[Best]) -> Choice:
        name = ctx.t.say(title(ctx) if event.current else event.title)
        lines = [name, *(best.line(ctx.t) for best in bests)]
        report = partial(Report, ctx, "helper_bests", "events.menu.fame.label", lambda: lines)
        return _event_choice(name, lines[1], lambda: ctx.push(report()))

    def offer(hall: Sequence[tuple[EventInfo, list[Best]]]) -> None:
        _open(ctx, "hall_of_fame", [entry(*one) for one in hall])

    _wait_for(ctx, partial(hall_of_fame, ctx.records.folder, ctx.games), offer)


def _open_erasing(ctx: Context) -> None:
    # Button 1 says yes on the next page, so it must not be the one that leads there.
    lines = [*saving_line(ctx, "events.menu.save_first"), *line(ctx, erase_all)]
    if len(event_ids(ctx.records.folder)) > 1:
        lines.append(
            choice(ctx, "events.menu.erase_every", partial(act, ctx, erase_all, {"every_event": True}))
        )
    _open(ctx, "erasing", lines)


def _event_choice(title: str, detail: str, action: Callable[[], object]) -> Choice:
    """A key has little room, so a long name keeps its beginning and its year there."""
    short = title if len(title) <= _LONGEST_LABEL else f"{title[: _LONGEST_LABEL - 10].strip()}… {title[-4:]}"
    return Choice("event", short, detail, action)


def _names_line(
    ctx: Context, named: bool, then: Callable[[], object], event: str | None = None
) -> list[Choice]:
    toggle = partial(act, ctx, choose, {"hall_of_fame_names": not named}, then=then, event=event)
    state = ctx.t(f"events.menu.names.{'on' if named else 'off'}")
    return [choice(ctx, "events.menu.names", toggle, state)] if choose.allowed(ctx) else []


def _open(ctx: Context, page: str, lines: Sequence[Choice]) -> None:
    ctx.push(Menu(ctx, f"helper_{page}", f"events.menu.titles.{page}", lambda: lines))


def _wait_for(ctx: Context, work: Callable[[], T], then: Callable[[T], object]) -> None:
    ctx.push(BusyPage(ctx, ctx.t("events.menu.busy"), work, then))
