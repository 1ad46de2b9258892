"""Starting the next event, the events that are put away, the hall of fame, and erasing everything."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from kiosk.config.texts import Problem, Texts
from kiosk.event.erasing import erase_everyone, erase_put_away
from kiosk.event.events import EventInfo, id_for, past_events, resume_event, start_event, title_of
from kiosk.event.hall_of_fame import Best, hall_of_fame, show_names
from kiosk.event.options import change_options
from kiosk.event.prizes.choice import proposed_boards
from kiosk.framework.context import Context
from kiosk.framework.menus import BusyPage, Choice, Menu, Report, choice
from kiosk.records.folder import event_ids
from kiosk.scenes.staff.backups import save_to_stick
from kiosk.scenes.visitor.pause import Confirm
from kiosk.ui import icons

T = TypeVar("T")

_OCCASIONS = ("project_day", "open_day", "school_fair", "trial")
_LONGEST_LABEL = 28
_YEARS_OFFERED = 4  # A Pi that has lain in a cupboard believes that no time has passed.


def open_events(ctx: Context) -> None:
    def choices() -> list[Choice]:
        t, named = ctx.t, ctx.options.hall_of_fame_names
        others = ctx.cabinet.link.other_events if ctx.cabinet.link else []
        toggle = partial(change_options, ctx.records, hall_of_fame_names=not named)
        join = choice(ctx, "events.menu.join", partial(_open_joining, ctx, others), urgent=True)
        return [
            choice(
                ctx, "events.menu.new", partial(_pick_occasion, ctx), t("events.menu.now", name=_title(ctx))
            ),
            choice(ctx, "events.menu.earlier", partial(_open_earlier, ctx)),
            choice(ctx, "events.menu.fame", partial(_open_hall_of_fame, ctx)),
            _names_choice(ctx, named, toggle),
            choice(ctx, "events.menu.erase", partial(_open_erasing, ctx)),
            *([join] if others else []),
        ]

    ctx.push(Menu(ctx, "helper_events", "events.menu.events.label", choices))


def _pick_occasion(ctx: Context) -> None:
    """Seven buttons write no name, so it is made of an occasion and a year."""
    t = Texts(
        ctx.preferences.language, ctx.t.fallback
    ).for_staff()  # A visitor's language would change the id.
    names = {occasion: t(f"events.menu.occasions.{occasion}") for occasion in _OCCASIONS}
    lines = [Choice(occasion, name, "", partial(_pick_year, ctx, name)) for occasion, name in names.items()]
    _open(ctx, "occasion", lines)


def _pick_year(ctx: Context, occasion: str) -> None:
    def line(name: str) -> Choice:
        detail = ctx.t("events.menu.name_used") if id_for(name) in event_ids(ctx.records.folder) else ""
        return Choice("year", name, detail, partial(_pick_prizes, ctx, name))

    this_year = ctx.clock.wall().year
    _open(ctx, "year", [line(f"{occasion} {this_year + ahead}") for ahead in range(_YEARS_OFFERED)])


def _pick_prizes(ctx: Context, name: str) -> None:
    def ask(boards: dict[str, str]) -> None:
        def start() -> None:
            _change_event(ctx, partial(start_event, ctx.records, name, ctx.settings, prize_boards=boards))

        _ask(ctx, "events.menu.new", start, name=name, last=_title(ctx))

    ladder = choice(ctx, "events.menu.ladder", partial(ask, proposed_boards(ctx.games)), urgent=True)
    _open(ctx, "prizes", [ladder, choice(ctx, "events.menu.totals", partial(ask, {}))])


def _open_joining(ctx: Context, events: Sequence[str]) -> None:
    def ask(event: str) -> None:
        join = partial(_change_event, ctx, partial(ctx.records.move_to, event))
        _ask(ctx, "events.menu.join", join, name=title_of(event, ""))

    _open(ctx, "joining", [_event_choice(ctx.t.say(title_of(e, "")), "", partial(ask, e)) for e in events])


def _change_event(ctx: Context, change: Callable[[], object]) -> None:
    ctx.home()
    try:
        change()
    except Problem as problem:
        words = ctx.t.say(problem)
        ctx.push(Report(ctx, "helper_failed", "helper.failed", lambda: [words]))
    else:
        _done(ctx, "events.menu.changed", name=_title(ctx))


def _open_earlier(ctx: Context) -> None:
    def line(event: EventInfo) -> Choice:
        holds = ctx.t("events.holds", results=event.results, names=event.names)
        return _event_choice(ctx.t.say(event.title), holds, partial(_open_put_away, ctx, event))

    def offer(events: Sequence[EventInfo]) -> None:
        _open(ctx, "put_away", [line(event) for event in events])

    _wait_for(ctx, partial(past_events, ctx.records.folder), offer)


def _open_put_away(ctx: Context, event: EventInfo) -> None:
    def change(work: Callable[[], object], done: str) -> None:
        ctx.pop()  # This page and the list below it would be out of date.
        ctx.pop()
        _wait_for(ctx, work, lambda _: _done(ctx, f"events.menu.{done}", name=event.title))

    resume = partial(_change_event, ctx, partial(resume_event, ctx.records, event.id))
    erase = partial(change, partial(erase_put_away, ctx.records, [event.id]), "erased")
    named = not event.hall_of_fame_names
    toggle = partial(
        change, partial(show_names, ctx.records.folder, event.id, named), f"named_{named}".lower()
    )
    values = {"name": event.title, "results": event.results, "names": event.names}
    lines = [
        choice(ctx, "helper.stick.write", partial(save_to_stick, ctx, event.id), ctx.t.say(event.title)),
        choice(ctx, "events.menu.resume", partial(_ask, ctx, "events.menu.resume", resume, **values)),
        choice(
            ctx, "events.menu.erase_event", partial(_ask, ctx, "events.menu.erase_event", erase, **values)
        ),
        _names_choice(ctx, event.hall_of_fame_names, toggle),
    ]
    ctx.push(Menu(ctx, "helper_event", "events.menu.titles.event", lambda: lines))


def _open_hall_of_fame(ctx: Context) -> None:
    def line(event: EventInfo, bests: Sequence[Best]) -> Choice:
        title = ctx.t.say(_title(ctx) if event.current else event.title)
        lines = [title, *(best.line(ctx.t) for best in bests)]
        report = partial(Report, ctx, "helper_bests", "events.menu.fame.label", lambda: lines)
        return _event_choice(title, lines[1], lambda: ctx.push(report()))

    def offer(hall: Sequence[tuple[EventInfo, list[Best]]]) -> None:
        _open(ctx, "hall_of_fame", [line(*entry) for entry in hall])

    _wait_for(ctx, partial(hall_of_fame, ctx.records.folder, ctx.games), offer)


def _open_erasing(ctx: Context) -> None:
    records = ctx.records
    put_away = [event for event in event_ids(records.folder) if event != records.event_id]

    def erase(also: Sequence[str], done: str) -> None:
        ctx.home()
        erase_everyone(records)
        finish = partial(erase_put_away, records, also)
        _wait_for(ctx, finish, lambda _: _done(ctx, done, name=_title(ctx)))

    def line(key: str, also: Sequence[str], done: str) -> Choice:
        results, names = sum(records.counts().values()), len(records.names())
        values = {"name": _title(ctx), "results": results, "names": names, "count": len(also) + 1}
        return choice(ctx, key, partial(_ask, ctx, key, partial(erase, also, done), **values))

    # Button 1 says yes on the next page, so it must not be the one that leads there.
    save = choice(ctx, "events.menu.save_first", partial(save_to_stick, ctx))
    lines = [save, line("events.menu.erase_event", [], "events.menu.erased")]
    if put_away:
        lines.append(line("events.menu.erase_every", put_away, "events.menu.erased_every"))
    _open(ctx, "erasing", lines)


def _event_choice(title: str, detail: str, action: Callable[[], object]) -> Choice:
    """A key has little room, so a long name keeps its beginning and its year there."""
    short = title if len(title) <= _LONGEST_LABEL else f"{title[: _LONGEST_LABEL - 10].strip()}… {title[-4:]}"
    return Choice("event", short, detail, action)


def _names_choice(ctx: Context, named: bool, toggle: Callable[[], object]) -> Choice:
    return choice(ctx, "events.menu.names", toggle, ctx.t(f"events.menu.names.{'on' if named else 'off'}"))


def _title(ctx: Context) -> str:
    return ctx.t.say(title_of(ctx.records.event_id, ctx.settings.event))


def _open(ctx: Context, page: str, lines: Sequence[Choice]) -> None:
    ctx.push(Menu(ctx, f"helper_{page}", f"events.menu.titles.{page}", lambda: lines))


def _ask(ctx: Context, key: str, action: Callable[[], object], /, **values: object) -> None:
    question = ctx.t(f"{key}.question", **values), ctx.t(f"{key}.detail", **values)
    ctx.push(Confirm(ctx, icons.QUESTION, *question, ctx.t("helper.yes"), action))


def _wait_for(ctx: Context, work: Callable[[], T], then: Callable[[T], object]) -> None:
    ctx.push(BusyPage(ctx, ctx.t("events.menu.busy"), work, then))


def _done(ctx: Context, key: str, /, **values: object) -> None:
    lines = [ctx.t(key, **values)]
    ctx.sound("good")
    ctx.push(Report(ctx, "helper_done", "helper.done", lambda: lines))
