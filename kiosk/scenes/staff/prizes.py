"""What makes the prizes fair: staged-looking results, play-offs, the board that counts, year groups."""

from functools import lru_cache, partial

from kiosk.config.direction import isolated
from kiosk.config.texts import Problem
from kiosk.event.prizes.choice import board_choices, by_year, choose_board, prize_board, set_by_year
from kiosk.event.prizes.podiums import Podium, play_off, podiums
from kiosk.event.prizes.staged import suspicions
from kiosk.framework.context import Context
from kiosk.framework.game import Game
from kiosk.framework.menus import Choice, Menu, Report, choice
from kiosk.records.model import Board, Row
from kiosk.scenes.staff.player import disqualification, open_player


def open_prizes(ctx: Context) -> None:
    def lines() -> list[Choice]:
        t, years = ctx.t, by_year(ctx.records)
        state = t("prizes.menu.by_year.about", value=t("helper.on" if years else "helper.off"))
        return [
            choice(ctx, "prizes.menu.staged", partial(_open_staged, ctx)),
            choice(ctx, "prizes.menu.disqualified", partial(_open_disqualified, ctx)),
            choice(ctx, "prizes.menu.play_off", partial(_open_ties, ctx)),
            choice(ctx, "prizes.menu.board", partial(_open_boards, ctx)),
            choice(ctx, "prizes.menu.by_year", partial(set_by_year, ctx.records, not years), state),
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
        return [disqualification(ctx, player) for player in ctx.records.disqualified()]

    ctx.push(Menu(ctx, "helper_disqualified", "prizes.menu.disqualified.label", lines))


def _open_ties(ctx: Context) -> None:
    def start(podium: Podium, rank: int) -> None:
        try:
            play_off(ctx.records, ctx.games, podium.id, rank)
        except Problem as problem:
            words = ctx.t.say(problem)
            ctx.push(Report(ctx, "helper_failed", "helper.failed", lambda: [words]))
        else:
            ctx.sound("great")
            menu.deserted()  # Closes the whole menu.

    def line(podium: Podium, tied: tuple[Row, ...]) -> Choice:
        rank = tied[0].rank
        who = ctx.t(
            "prizes.menu.play_off.tie", rank=rank, names=", ".join(isolated(row.name) for row in tied)
        )
        return Choice("tie", ctx.t.say(podium.title), who, partial(start, podium, rank))

    lines = [line(podium, tied) for podium in podiums(ctx.records, ctx.games) for tied in podium.ties]
    menu = Menu(ctx, "helper_ties", "prizes.menu.play_off.label", lambda: lines)
    ctx.push(menu)


def _open_boards(ctx: Context) -> None:
    def line(game: Game, board: Board) -> Choice:
        t, texts = ctx.t, f"{game.id}.boards.{board.id}"
        chosen = board is prize_board(ctx.records, game)
        label = t("final.of_board", game=t(f"{game.id}.title"), board=t(f"{texts}.title"))
        detail = t("prizes.menu.board.chosen") if chosen else t(f"{texts}.rule")
        return Choice(board.id, label, detail, partial(choose_board, ctx.records, game, board.id), chosen)

    def lines() -> list[Choice]:
        """A ladder comes first, since it is the one to recommend."""
        games = (game for game in ctx.games if len(board_choices(game)) > 1)
        return [line(g, board) for g in games for board in sorted(board_choices(g), key=lambda b: not b.feat)]

    ctx.push(Menu(ctx, "helper_boards", "prizes.menu.board.label", lines))
