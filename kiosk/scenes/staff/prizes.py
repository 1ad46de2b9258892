"""What makes the prizes fair: staged-looking results, play-offs, the board that counts, year groups."""

from functools import lru_cache, partial
from typing import cast

from kiosk.actions.events import choose
from kiosk.actions.prizes import play_off
from kiosk.config.texts import Message
from kiosk.event.prizes.places import board_choices, prize_board
from kiosk.event.prizes.podiums import Podium, podiums, tie_in_words
from kiosk.event.prizes.staged import suspicions
from kiosk.framework.context import Context
from kiosk.framework.game import Game
from kiosk.framework.menus import Choice, Menu, Page, choice
from kiosk.records.boards import Board
from kiosk.scenes.staff.actions import act, line, stay
from kiosk.scenes.staff.lineup import to_the_bracket
from kiosk.scenes.staff.player import disqualification, open_player


def open_prizes(ctx: Context) -> None:
    def lines() -> list[Choice]:
        t, years = ctx.t, ctx.settings.options.prizes_by_year
        state = t("prizes.menu.by_year.about", value=t("helper.on" if years else "helper.off"))
        toggle = partial(act, ctx, choose, {"prizes_by_year": not years}, then=stay)
        options = [
            choice(ctx, "prizes.menu.board", partial(_open_boards, ctx)),
            choice(ctx, "prizes.menu.by_year", toggle, state),
        ]
        return [
            choice(ctx, "prizes.menu.staged", partial(_open_staged, ctx)),
            choice(ctx, "prizes.menu.disqualified", partial(_open_disqualified, ctx)),
            *line(ctx, play_off, opens=partial(_open_ties, ctx)),
            *(options if choose.allowed(ctx) else []),
        ]

    ctx.push(Menu(ctx, "helper_prizes", "prizes.menu.prizes.label", lines))


def _open_staged(ctx: Context) -> None:
    @lru_cache(maxsize=1)
    def listed(revision: int) -> list[Choice]:
        return [
            Choice(
                "player", ctx.records.name_of(player), ctx.t.say(reason), partial(open_player, ctx, player)
            )
            for player, reason, _ in suspicions(ctx.records, ctx.games)
        ]

    ctx.push(Menu(ctx, "helper_staged", "prizes.menu.staged.label", lambda: listed(ctx.records.revision)))


def _open_disqualified(ctx: Context) -> None:
    def lines() -> list[Choice]:
        return [one for player in ctx.records.disqualified() for one in disqualification(ctx, player)]

    ctx.push(Menu(ctx, "helper_disqualified", "prizes.menu.disqualified.label", lines))


def ties_of(ctx: Context, podium: Podium) -> list[Choice]:
    """A line for each tie, which starts its play-off."""

    def start(rank: int) -> None:
        menu = cast(Page, ctx.stack[-1])
        act(ctx, play_off, {"podium": podium.id, "rank": rank}, then=partial(to_the_bracket, menu))

    title = ctx.t("final.of_board", game=Message(f"{play_off.texts}.label"), board=podium.title)
    return [
        Choice("tie", title, ctx.t.say(tie_in_words(tied)), partial(start, tied[0].rank))
        for tied in podium.ties
    ]


def _open_ties(ctx: Context) -> None:
    lines = [tie for podium in podiums(ctx.records, ctx.games) for tie in ties_of(ctx, podium)]
    ctx.push(Menu(ctx, "helper_ties", f"{play_off.texts}.label", lambda: lines))


def _open_boards(ctx: Context) -> None:
    def entry(game: Game, board: Board) -> Choice:
        t, texts = ctx.t, f"{game.id}.boards.{board.id}"
        chosen = board is prize_board(ctx.records, game)
        label = t("final.of_board", game=t(f"{game.id}.title"), board=t(f"{texts}.title"))
        detail = t("prizes.menu.board.chosen") if chosen else t(f"{texts}.rule")
        do = partial(act, ctx, choose, {f"{game.id}.prizes": board.id}, then=stay)
        return Choice(board.id, label, detail, do, chosen)

    def lines() -> list[Choice]:
        games = (game for game in ctx.games if len(board_choices(game)) > 1)
        return [entry(game, board) for game in games for board in board_choices(game)]

    ctx.push(Menu(ctx, "helper_boards", "prizes.menu.board.label", lines))
