"""The boards that decide podiums, seeding, classes and certificates."""

from kiosk.records.model import Board, Rules
from kiosk.records.standings.view import View


def board_choices(game: Rules) -> list[Board]:
    """The boards between which the organiser chooses. The first holds without a choice."""
    shown = [board for board in game.boards if board.shown]
    return [shown[0], *(board for board in shown[1:] if not board.own_prizes)]


def prize_board(records: View, game: Rules) -> Board:
    boards, chosen = board_choices(game), records.options().get(f"{game.id}.prizes")
    return next((board for board in boards if board.id == chosen), boards[0])


def prize_boards(records: View, game: Rules) -> list[Board]:
    """The chosen board, and then those that have prizes of their own."""
    chosen = prize_board(records, game)
    return [chosen, *(board for board in game.boards if board.own_prizes and board is not chosen)]
