"""The end of the day: the final, freezing the ranking, and the prize-giving."""

from collections.abc import Callable
from functools import partial

from kiosk.event.results import freeze
from kiosk.event.tournament import running
from kiosk.event.tournament.state import GAME, Final, latest_final
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, Menu, choice
from kiosk.framework.scene import running_match
from kiosk.scenes.tournament.ceremony import Ceremony
from kiosk.scenes.tournament.lineup import Lineup
from kiosk.scenes.tournament.match_picker import is_overtaken
from kiosk.scenes.tournament.podium import FINAL, places_on, podium_title
from kiosk.scenes.tournament.tree import name
from kiosk.scenes.visitor.pause import Confirm
from kiosk.ui import icons


def open_final_menu(ctx: Context) -> None:
    ctx.push(Menu(ctx, "helper_final", "final.menu.final.label", partial(_choices, ctx)))


def _choices(ctx: Context) -> list[Choice]:
    final, frozen = latest_final(ctx.records), ctx.records.frozen
    toggle = partial(freeze, ctx.records, frozen=not frozen)
    return [
        *(_for_running(ctx, final) if final and not final.closed else _for_starting(ctx, final)),
        choice(ctx, "final.menu.thaw" if frozen else "final.menu.freeze", toggle, urgent=frozen),
        choice(ctx, "final.menu.podium", partial(_open_podiums, ctx)),
    ]


def _for_starting(ctx: Context, last: Final | None) -> list[Choice]:
    def line_up(count: int) -> None:
        ctx.push(Lineup(ctx, running.best_players(ctx.records, ctx.game(GAME).boards[0], count)))

    sizes = {"top_four": 4, "top_eight": 8, "chosen": 0}
    lines = [choice(ctx, f"final.menu.{key}", partial(line_up, count)) for key, count in sizes.items()]
    if last and last.bracket.playable:
        lines.append(
            choice(ctx, "final.menu.reopen", partial(running.close, ctx.records, last.id, closed=False))
        )
    return lines


def _for_running(ctx: Context, final: Final) -> list[Choice]:
    t, close = ctx.t, partial(_change, ctx, partial(running.close, ctx.records, final.id))
    walk_over = choice(ctx, "final.menu.walk_over", partial(_open_walk_overs, ctx, final))
    if not final.bracket.playable:
        return [choice(ctx, "final.menu.put_away", close), *([walk_over] if final.may_return else [])]
    question = (t("final.menu.end.label") + "?", t("final.menu.end.detail"), t("helper.yes"))
    return [
        walk_over,
        choice(ctx, "final.menu.end", lambda: ctx.push(Confirm(ctx, icons.QUESTION, *question, close))),
    ]


def _open_walk_overs(ctx: Context, final: Final) -> None:
    def mark(player: str, absent: bool) -> None:
        ctx.pop()
        _change(ctx, partial(running.mark_absent, ctx.records, final.id, player, absent=absent))

    def line(player: str, key: str, *, absent: bool) -> Choice:
        return Choice(
            key, name(ctx, player), ctx.t(f"final.menu.{key}"), partial(mark, player, absent), not absent
        )

    lines = [
        *(line(player, "is_back", absent=False) for player in final.may_return),
        *(line(player, "has_left", absent=True) for player in final.contenders),
    ]
    ctx.push(Menu(ctx, "helper_walk_over", "final.menu.walk_over.question", lambda: lines))


def _change(ctx: Context, operation: Callable[[], None]) -> None:
    """A game that waits behind the menu is given up, if the final no longer needs it."""
    operation()
    match = running_match(ctx)
    if match and match.result is None and is_overtaken(match):
        match.abandon()
        ctx.home()


def _open_podiums(ctx: Context) -> None:
    def line(podium: str) -> Choice:
        unsettled = podium != FINAL and not ctx.records.frozen
        detail = ctx.t("final.menu.podium.unsettled" if unsettled else "final.menu.podium.about")
        return Choice(
            podium, podium_title(ctx, podium), detail, lambda: ctx.push(Ceremony(ctx, podium)), unsettled
        )

    lines = [line(podium) for podium in (FINAL, *(game.id for game in ctx.games)) if places_on(ctx, podium)]
    ctx.push(Menu(ctx, "helper_podiums", "final.menu.podium.label", lambda: lines))
