"""The helper menu's first page, and its page of results."""

from collections.abc import Iterator
from functools import partial

from kiosk.actions.action import DeclaredAction
from kiosk.actions.arguments import game_and_mode
from kiosk.actions.prizes import clear, reinstate, void
from kiosk.event.search import awaiting_approval
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, choice
from kiosk.records.model import Result
from kiosk.scenes.staff.actions import act, line, open_history, stay
from kiosk.scenes.staff.events import open_events
from kiosk.scenes.staff.machine import open_machine
from kiosk.scenes.staff.menu import menu, report
from kiosk.scenes.staff.names import open_names
from kiosk.scenes.staff.options import open_options
from kiosk.scenes.staff.prizes import open_final_menu
from kiosk.scenes.staff.stick import open_stick
from kiosk.scenes.visitor.standings import describe_seats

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
    yield choice(ctx, "helper.machine", partial(open_machine, ctx), trouble, urgent=bool(trouble))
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
    detail = f"{game_and_mode(ctx, result.play)}: {describe_seats(ctx, result)}"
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
