"""Voiding a result, the day's counts, clearing the rehearsal, and the way to the history."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from kiosk.actions.action import DeclaredAction
from kiosk.actions.arguments import game_and_mode
from kiosk.actions.prizes import clear, reinstate, void
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, Menu, Report, choice
from kiosk.records.model import Result
from kiosk.scenes.staff.actions import act, line, open_history, stay
from kiosk.scenes.staff.events import open_events
from kiosk.scenes.visitor.standings import describe_seats

_MOST_LISTED = 500


def open_results(ctx: Context) -> None:
    lines = [
        *line(ctx, void, opens=partial(_open_list, ctx, void, lambda: ctx.records.results(_MOST_LISTED))),
        choice(ctx, "helper.results.counts", partial(_open_counts, ctx)),
        *line(ctx, clear),
        *line(ctx, reinstate, opens=partial(_open_list, ctx, reinstate, ctx.records.voided)),
        choice(ctx, "events.menu.events", partial(open_events, ctx)),
        choice(ctx, "actions.history", partial(open_history, ctx)),
    ]
    ctx.push(Menu(ctx, "helper_results", "helper.results.label", lambda: lines))


def _open_list(ctx: Context, action: DeclaredAction, results: Callable[[], Sequence[Result]]) -> None:
    def entry(result: Result) -> Choice:
        label = f"{result.at[11:16]} {ctx.t(f'{result.play.game}.title')}"
        do = partial(act, ctx, action, {"results": result.id}, then=stay)
        return Choice(
            "result", label, f"{game_and_mode(ctx, result.play)}: {describe_seats(ctx, result)}", do
        )

    @lru_cache(maxsize=1)
    def listed(revision: int) -> list[Choice]:
        return [entry(result) for result in results()]

    ctx.push(
        Menu(ctx, f"helper_{action.name}", f"{action.texts}.label", lambda: listed(ctx.records.revision))
    )


def _open_counts(ctx: Context) -> None:
    t, counts = ctx.t, ctx.records.counts()
    players = sum(1 for player in ctx.records.players() if ctx.records.games_of(player.id))
    lines = [
        t("helper.results.games", count=sum(counts.values())),
        *(f"{t(f'{game.id}.title')}: {counts.get(game.id, 0)}" for game in ctx.games),
        t("helper.results.players", count=players),
    ]
    ctx.push(Report(ctx, "helper_counts", "helper.results.counts.label", lambda: lines))
