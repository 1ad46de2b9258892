"""The end of the day: the final, freezing the ranking, the prize-giving, and what makes it fair."""

from collections.abc import Iterator
from functools import partial

from kiosk.actions.action import DeclaredAction
from kiosk.actions.events import choose
from kiosk.actions.prizes import end, freeze, has_left, is_back, play_off, release, reopen, thaw
from kiosk.config.direction import isolated
from kiosk.config.texts import Message
from kiosk.event.prizes.places import board_choices, prize_board
from kiosk.event.prizes.podiums import Podium, missing_podiums, podiums, tie_in_words
from kiosk.event.prizes.staged import doubted, suspicions
from kiosk.event.tournament.state import Final, open_final, to_continue
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, choice
from kiosk.scenes.staff.actions import act, line, stay
from kiosk.scenes.staff.lineup import Lineup, to_the_bracket
from kiosk.scenes.staff.menu import menu, opener
from kiosk.scenes.staff.names import disqualification, open_player
from kiosk.scenes.tournament.podium import Ceremony
from kiosk.scenes.tournament.tree import name

_SIZES = {"top_four": 4, "top_eight": 8, "chosen": 0}


@menu("helper_final", "final.menu.final.label")
def open_final_menu(ctx: Context) -> Iterator[Choice]:
    final, frozen = open_final(ctx.records), ctx.records.frozen
    if final:
        yield from _lines_of_final(ctx, final)
    elif game := ctx.tournament_game:
        for key, count in _SIZES.items():
            yield choice(ctx, f"final.menu.{key}", opener(Lineup, ctx, game, count))
    if not (final and final.bracket.playable):
        for left in to_continue(ctx.records):
            yield from line(ctx, reopen, {"final": left.id}, detail=ctx.t.say(left.title), then=stay)
    yield from line(ctx, thaw if frozen else freeze, urgent=frozen, then=stay)
    yield choice(ctx, "final.menu.podium", partial(_open_podiums, ctx))
    yield choice(ctx, "prizes.menu.prizes", partial(_open_fairness, ctx))


def _lines_of_final(ctx: Context, final: Final) -> Iterator[Choice]:
    running = final.bracket.playable
    if not running:
        yield choice(ctx, "final.menu.put_away", partial(act, ctx, end, {"final": final.id}, then=stay))
    if running or final.may_return:
        yield choice(ctx, "final.menu.walk_over", partial(_open_walk_overs, ctx, final))
    if running and final.under_way:
        yield from line(ctx, release, opens=partial(_open_pairs, ctx, final))
    if running:
        yield from line(ctx, end, {"final": final.id}, then=stay)


def _about_player(ctx: Context, action: DeclaredAction, final: Final, player: str) -> None:
    ctx.pop()
    act(ctx, action, {"player": player, "final": final.id}, then=stay)


@menu("helper_walk_over", "final.menu.walk_over.question")
def _open_walk_overs(ctx: Context, final: Final) -> Iterator[Choice]:
    for action, players in ((is_back, final.may_return), (has_left, final.contenders)):
        for player in players:
            mark = partial(_about_player, ctx, action, final, player)
            yield Choice(
                action.name, name(ctx, player), ctx.t(f"{action.texts}.about"), mark, action is is_back
            )


@menu("helper_pairs", "actions.release.label")
def _open_pairs(ctx: Context, final: Final) -> Iterator[Choice]:
    for pair in final.under_way:
        names = " · ".join(isolated(name(ctx, player)) for player in pair)
        yield Choice(
            "pair", names, ctx.t("final.menu.pair"), partial(_about_player, ctx, release, final, pair[0])
        )


@menu("helper_podiums", "final.menu.podium.label")
def _open_podiums(ctx: Context) -> Iterator[Choice]:
    """Under each podium stands what is still to be decided about it."""
    t, records = ctx.t, ctx.records
    for podium in podiums(records, ctx.games):
        unsettled = podium.board is not None and not records.frozen
        note = "tie" if podium.board and podium.ties else "unsettled" if unsettled else "about"
        title, detail = t.say(podium.title), t(f"final.menu.podium.{note}")
        yield Choice(podium.id, title, detail, opener(Ceremony, ctx, podium.id), note != "about")
        for player, reason, _ in doubted(records, ctx.games, podium.game, podium.players):
            label = t("prizes.doubted", name=records.name_of(player))
            yield Choice("player", label, t.say(reason), partial(open_player, ctx, player), True)
        yield from _lines_of_ties(ctx, podium)
    for missing, why in missing_podiums(records, ctx.offered):
        yield Choice("empty", t.say(missing), t.say(why), partial(ctx.sound, "tap"))


def _lines_of_ties(ctx: Context, podium: Podium) -> Iterator[Choice]:
    title = ctx.t("final.of_board", game=Message(f"{play_off.texts}.label"), board=podium.title)
    for tied in podium.ties:
        given = {"podium": podium.id, "rank": tied[0].rank}
        start = partial(act, ctx, play_off, given, then=partial(to_the_bracket, ctx))
        yield Choice("tie", title, ctx.t.say(tie_in_words(tied)), start)


@menu("helper_prizes", "prizes.menu.prizes.label")
def _open_fairness(ctx: Context) -> Iterator[Choice]:
    yield choice(ctx, "prizes.menu.staged", partial(_open_staged, ctx))
    yield choice(ctx, "prizes.menu.disqualified", partial(_open_disqualified, ctx))
    yield from line(ctx, play_off, opens=partial(_open_ties, ctx))
    if choose.allowed(ctx):
        by_year = ctx.settings.options.prizes_by_year
        state = ctx.t("prizes.menu.by_year.about", value=ctx.t("helper.on" if by_year else "helper.off"))
        toggle = partial(act, ctx, choose, {"prizes_by_year": not by_year}, then=stay)
        yield choice(ctx, "prizes.menu.board", partial(_open_boards, ctx))
        yield choice(ctx, "prizes.menu.by_year", toggle, state)


@menu("helper_staged", "prizes.menu.staged.label")
def _open_staged(ctx: Context) -> Iterator[Choice]:
    for player, reason, _ in suspicions(ctx.records, ctx.games):
        yield Choice(
            "player", ctx.records.name_of(player), ctx.t.say(reason), partial(open_player, ctx, player)
        )


@menu("helper_disqualified", "prizes.menu.disqualified.label")
def _open_disqualified(ctx: Context) -> Iterator[Choice]:
    return (one for player in ctx.records.disqualified() for one in disqualification(ctx, player))


@menu("helper_ties", "actions.play_off.label")
def _open_ties(ctx: Context) -> Iterator[Choice]:
    return (tie for podium in podiums(ctx.records, ctx.games) for tie in _lines_of_ties(ctx, podium))


@menu("helper_boards", "prizes.menu.board.label")
def _open_boards(ctx: Context) -> Iterator[Choice]:
    t = ctx.t
    for game in (game for game in ctx.games if len(board_choices(game)) > 1):
        for board in board_choices(game):
            texts, chosen = f"{game.id}.boards.{board.id}", board is prize_board(ctx.records, game)
            label = t("final.of_board", game=t(f"{game.id}.title"), board=t(f"{texts}.title"))
            detail = t("prizes.menu.board.chosen") if chosen else t(f"{texts}.rule")
            do = partial(act, ctx, choose, {f"{game.id}.prizes": board.id}, then=stay)
            yield Choice(board.id, label, detail, do, chosen)
