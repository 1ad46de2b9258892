import random

DEPTH = 4  # How many moves it looks ahead, those of both sides together.


def value(board, me, depth):
    """How good the board is for me, if both sides play as well as they can see."""
    if board.winner == me:
        return 1 + depth  # The sooner a win comes, the better it is.
    if board.winner:
        return -1 - depth
    if depth == 0 or not board.legal:
        return 0
    values = [value(board.play(column), me, depth - 1) for column in board.legal]
    if board.turn == me:
        return max(values)  # I take what is best for me.
    return min(values)  # The other side takes what is worst for me.


def move(board):
    best_column = None
    best_value = -100
    for column in board.legal:
        worth = value(board.play(column), board.turn, DEPTH - 1)
        worth += random.random() / 10 - abs(column - 4) / 20  # Among equals, the middle is better.
        if worth > best_value:
            best_column = column
            best_value = worth
    return best_column
