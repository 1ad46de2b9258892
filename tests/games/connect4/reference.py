"""Connect Four in the plainest way, sharing nothing with the product, to compare the product with."""

from functools import cache

EMPTY = ("",) * 7
FOURS = [
    [(column + step * across, row + step * up) for step in range(4)]
    for column in range(1, 8)
    for row in range(6)
    for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
    if column + 3 * across <= 7 and 0 <= row + 3 * up <= 5
]


def discs(board):
    return sum(map(len, board))


def drop(board, column, side=None):
    """A board is seven strings of "0" and "1", from the bottom up."""
    side = discs(board) % 2 if side is None else side
    return tuple(stack + str(side) * (number == column) for number, stack in enumerate(board, start=1))


def board_of(moves):
    board = EMPTY
    for mark in moves:
        board = drop(board, int(mark))
    return board


def open_columns(board):
    return [column for column in range(1, 8) if len(board[column - 1]) < 6]


def winning_cells(board, side):
    own = {
        (column, row)
        for column, stack in enumerate(board, start=1)
        for row, mark in enumerate(stack)
        if mark == str(side)
    }
    return {cell for four in filter(own.issuperset, FOURS) for cell in four}


def winning_columns(board, side):
    return [column for column in open_columns(board) if winning_cells(drop(board, column, side), side)]


@cache
def score(board):
    """Tries every move to the end of the game."""
    if discs(board) == 42:
        return 0
    if winning_columns(board, discs(board) % 2):
        return 22 - (discs(board) // 2 + 1)
    return max(-score(drop(board, column)) for column in open_columns(board))
