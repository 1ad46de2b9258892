"""Voiding a result, the day's counts, and clearing the rehearsal."""

from collections.abc import Callable
from functools import lru_cache, partial

from kiosk.event.results import clear_rehearsal, void
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, Menu, Report, choice
from kiosk.records.model import Result
from kiosk.scenes.staff.events import open_events
from kiosk.scenes.visitor.pause import Confirm
from kiosk.scenes.visitor.standings import describe_seats
from kiosk.ui import icons

_MOST_LISTED = 500


def open_results(ctx: Context) -> None:
    lines = [
        choice(ctx, "helper.results.void", partial(_open_voiding, ctx)),
        choice(ctx, "helper.results.counts", partial(_open_counts, ctx)),
        choice(ctx, "helper.results.clear", partial(_ask_to_clear, ctx)),
        choice(ctx, "prizes.menu.reinstate", partial(_open_voided, ctx)),
        choice(ctx, "events.menu.events", partial(open_events, ctx)),
    ]
    ctx.push(Menu(ctx, "helper_results", "helper.results.label", lambda: lines))


def _open_voiding(ctx: Context) -> None:
    def ask(result: Result) -> None:
        question = (ctx.t("helper.results.void.question"), describe_seats(ctx, result), ctx.t("helper.yes"))
        ctx.push(Confirm(ctx, icons.QUESTION, *question, partial(void, ctx.records, result.id)))

    @lru_cache(maxsize=1)
    def listed(revision: int) -> list[Choice]:
        return [_line(ctx, r, partial(ask, r)) for r in ctx.records.results(_MOST_LISTED)]

    ctx.push(Menu(ctx, "helper_void", "helper.results.void.label", lambda: listed(ctx.records.revision)))


def _open_voided(ctx: Context) -> None:
    @lru_cache(maxsize=1)
    def listed(revision: int) -> list[Choice]:
        return [_line(ctx, r, partial(void, ctx.records, r.id, False)) for r in ctx.records.voided()]

    ctx.push(Menu(ctx, "helper_voided", "prizes.menu.reinstate.label", lambda: listed(ctx.records.revision)))


def _line(ctx: Context, result: Result, action: Callable[[], None]) -> Choice:
    label = f"{result.at[11:16]} {ctx.t(f'{result.play.game}.title')}"
    return Choice("result", label, describe_seats(ctx, result), action)


def _open_counts(ctx: Context) -> None:
    t, counts = ctx.t, ctx.records.counts()
    players = sum(1 for player in ctx.records.players() if ctx.records.games_of(player.id))
    lines = [
        t("helper.results.games", count=sum(counts.values())),
        *(f"{t(f'{game.id}.title')}: {counts.get(game.id, 0)}" for game in ctx.games),
        t("helper.results.players", count=players),
    ]
    ctx.push(Report(ctx, "helper_counts", "helper.results.counts.label", lambda: lines))


def _ask_to_clear(ctx: Context) -> None:
    t = ctx.t
    detail = t("helper.results.clear.detail", count=sum(ctx.records.counts().values()))

    def clear() -> None:
        clear_rehearsal(ctx.records)
        ctx.home()

    ctx.push(Confirm(ctx, icons.QUESTION, t("helper.results.clear.question"), detail, t("helper.yes"), clear))
