"""The end of the day: the final, freezing the ranking, and the prize-giving."""

from collections.abc import Callable
from functools import partial

from kiosk.config.direction import isolated
from kiosk.event.prizes.podiums import Podium, podiums
from kiosk.event.prizes.seeding import best_pupils
from kiosk.event.results import freeze
from kiosk.event.tournament import running
from kiosk.event.tournament.bracket import Pair
from kiosk.event.tournament.state import GAME, Final, latest_final
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, Menu, choice
from kiosk.framework.scene import running_match
from kiosk.scenes.staff.prizes import open_prizes
from kiosk.scenes.tournament.ceremony import Ceremony
from kiosk.scenes.tournament.lineup import Lineup
from kiosk.scenes.tournament.match_picker import is_overtaken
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
        choice(ctx, "prizes.menu.prizes", partial(open_prizes, ctx)),
    ]


def _for_starting(ctx: Context, last: Final | None) -> list[Choice]:
    def line_up(count: int) -> None:
        ctx.push(Lineup(ctx, best_pupils(ctx.records, ctx.game(GAME), count)))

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
    release = choice(ctx, "final.menu.release", partial(_open_pairs, ctx, final))
    question = (t("final.menu.end.label") + "?", t("final.menu.end.detail"), t("helper.yes"))
    return [
        walk_over,
        *([release] if final.under_way else []),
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


def _open_pairs(ctx: Context, final: Final) -> None:
    def release(pair: Pair) -> None:
        ctx.pop()
        running.release_pair(ctx.records, final.id, pair)

    about = ctx.t("final.menu.release.pair")
    lines = [
        Choice(
            "pair", " · ".join(isolated(name(ctx, player)) for player in pair), about, partial(release, pair)
        )
        for pair in final.under_way
    ]
    ctx.push(Menu(ctx, "helper_pairs", "final.menu.release.label", lambda: lines))


def _change(ctx: Context, operation: Callable[[], None]) -> None:
    """A game that waits behind the menu is given up, if the final no longer needs it."""
    operation()
    match = running_match(ctx)
    if match and match.result is None and is_overtaken(match):
        match.abandon()
        ctx.home()


def _open_podiums(ctx: Context) -> None:
    def line(podium: Podium) -> Choice:
        unsettled = podium.board is not None and not ctx.records.frozen
        note = "unsettled" if unsettled else "tie" if podium.board and podium.ties else "about"
        title, detail = ctx.t.say(podium.title), ctx.t(f"final.menu.podium.{note}")
        return Choice(podium.id, title, detail, lambda: ctx.push(Ceremony(ctx, podium.id)), note != "about")

    lines = [line(podium) for podium in podiums(ctx.records, ctx.games)]
    ctx.push(Menu(ctx, "helper_podiums", "final.menu.podium.label", lambda: lines))
