"""The end of the day: the final, freezing the ranking, and the prize-giving."""

from collections.abc import Iterator
from functools import lru_cache, partial

from kiosk.actions.action import DeclaredAction
from kiosk.actions.prizes import end, freeze, has_left, is_back, release, reopen, thaw
from kiosk.config.direction import isolated
from kiosk.event.prizes.podiums import Podium, missing_podiums, podiums
from kiosk.event.prizes.staged import doubted
from kiosk.event.tournament.bracket import Pair
from kiosk.event.tournament.state import Final, open_final, to_continue
from kiosk.framework.context import Context
from kiosk.framework.game import Game
from kiosk.framework.menus import Choice, Menu, choice
from kiosk.scenes.staff.actions import act, line, stay
from kiosk.scenes.staff.lineup import Lineup
from kiosk.scenes.staff.player import open_player
from kiosk.scenes.staff.prizes import open_prizes, ties_of
from kiosk.scenes.tournament.podium import Ceremony
from kiosk.scenes.tournament.tree import name


def open_final_menu(ctx: Context) -> None:
    ctx.push(Menu(ctx, "helper_final", "final.menu.final.label", partial(_choices, ctx)))


def _choices(ctx: Context) -> list[Choice]:
    final, frozen = open_final(ctx.records), ctx.records.frozen
    running = final and final.bracket.playable
    return [
        *(_for_open(ctx, final) if final else _for_starting(ctx)),
        *([] if running else _for_continuing(ctx)),
        *line(ctx, thaw if frozen else freeze, urgent=frozen, then=stay),
        choice(ctx, "final.menu.podium", partial(_open_podiums, ctx)),
        choice(ctx, "prizes.menu.prizes", partial(open_prizes, ctx)),
    ]


def _for_starting(ctx: Context) -> list[Choice]:
    def line_up(game: Game, count: int) -> None:
        ctx.push(Lineup(ctx, game, count))

    game, sizes = ctx.tournament_game, {"top_four": 4, "top_eight": 8, "chosen": 0}
    return [choice(ctx, f"final.menu.{key}", partial(line_up, game, n)) for key, n in sizes.items() if game]


def _for_continuing(ctx: Context) -> list[Choice]:
    return [
        one
        for final in to_continue(ctx.records)
        for one in line(ctx, reopen, {"final": final.id}, detail=ctx.t.say(final.title), then=stay)
    ]


def _for_open(ctx: Context, final: Final) -> list[Choice]:
    given = {"final": final.id}
    walk_over = choice(ctx, "final.menu.walk_over", partial(_open_walk_overs, ctx, final))
    if not final.bracket.playable:
        put_away = choice(ctx, "final.menu.put_away", partial(act, ctx, end, given, then=stay))
        return [put_away, *([walk_over] if final.may_return else [])]
    return [
        walk_over,
        *(line(ctx, release, opens=partial(_open_pairs, ctx, final)) if final.under_way else []),
        *line(ctx, end, given, then=stay),
    ]


def _about_player(ctx: Context, action: DeclaredAction, final: Final, player: str) -> None:
    ctx.pop()
    act(ctx, action, {"player": player, "final": final.id}, then=stay)


def _open_walk_overs(ctx: Context, final: Final) -> None:
    def entry(action: DeclaredAction, player: str) -> Choice:
        mark = partial(_about_player, ctx, action, final, player)
        return Choice(action.name, name(ctx, player), ctx.t(f"{action.texts}.about"), mark, action is is_back)

    lines = [*(entry(is_back, p) for p in final.may_return), *(entry(has_left, p) for p in final.contenders)]
    ctx.push(Menu(ctx, "helper_walk_over", "final.menu.walk_over.question", lambda: lines))


def _open_pairs(ctx: Context, final: Final) -> None:
    def entry(pair: Pair) -> Choice:
        names = " · ".join(isolated(name(ctx, player)) for player in pair)
        return Choice(
            "pair", names, ctx.t("final.menu.pair"), partial(_about_player, ctx, release, final, pair[0])
        )

    lines = [entry(pair) for pair in final.under_way]
    ctx.push(Menu(ctx, "helper_pairs", f"{release.texts}.label", lambda: lines))


def _open_podiums(ctx: Context) -> None:
    """Under each podium stands what is still to be decided about it."""
    t, records = ctx.t, ctx.records

    def entries(podium: Podium) -> Iterator[Choice]:
        unsettled = podium.board is not None and not records.frozen
        note = "tie" if podium.board and podium.ties else "unsettled" if unsettled else "about"
        title, detail = t.say(podium.title), t(f"final.menu.podium.{note}")
        yield Choice(podium.id, title, detail, lambda: ctx.push(Ceremony(ctx, podium.id)), note != "about")
        for player, reason, _ in doubted(records, ctx.games, podium.game, podium.players):
            label = t("prizes.doubted", name=records.name_of(player))
            yield Choice("player", label, t.say(reason), partial(open_player, ctx, player), True)
        yield from ties_of(ctx, podium)

    @lru_cache(maxsize=1)
    def lines(revision: int) -> list[Choice]:
        missing = missing_podiums(records, ctx.offered)
        return [
            *(one for podium in podiums(records, ctx.games) for one in entries(podium)),
            *(Choice("empty", t.say(title), t.say(why), partial(ctx.sound, "tap")) for title, why in missing),
        ]

    ctx.push(Menu(ctx, "helper_podiums", "final.menu.podium.label", lambda: lines(records.revision)))
