"""The boards that decide podiums, seeding, classes and certificates."""

from collections.abc import Sequence

from kiosk.config.texts import Problem
from kiosk.event.options import change_options, options_of
from kiosk.records.model import Board, Rules
from kiosk.records.records import Records
from kiosk.records.standings.view import View


def board_choices(game: Rules) -> list[Board]:
    """The boards between which the organiser chooses. The first holds without a choice."""
    shown = [board for board in game.boards if board.shown]
    return [shown[0], *(board for board in shown[1:] if not board.own_prizes)]


def prize_board(records: View, game: Rules) -> Board:
    boards, chosen = board_choices(game), options_of(records).prize_boards.get(game.id)
    return next((board for board in boards if board.id == chosen), boards[0])


def prize_boards(records: View, game: Rules) -> list[Board]:
    """The chosen board, and then those that have prizes of their own."""
    chosen = prize_board(records, game)
    return [chosen, *(board for board in game.boards if board.own_prizes and board is not chosen)]


def proposed_boards(games: Sequence[Rules]) -> dict[str, str]:
    """For a new event, by game: its ladder, since playing both seats brings nothing there."""
    return {game.id: board.id for game in games for board in board_choices(game) if board.feat}


def choose_board(records: Records, game: Rules, board: str) -> None:
    known = [choice.id for choice in board_choices(game)]
    if board not in known:
        raise Problem("records.scores.no_board", board=board, game=game.id, known=", ".join(known))
    change_options(records, prize_boards=options_of(records).prize_boards | {game.id: board})


def by_year(records: View) -> bool:
    """Whether each year group has prizes of its own."""
    return options_of(records).prizes_by_year


def set_by_year(records: Records, wanted: bool) -> None:
    change_options(records, prizes_by_year=wanted)
