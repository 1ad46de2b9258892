import random


def winning_columns(board):
    return [column for column in board.legal if board.play(column).winner]


def move(board):
    wins = winning_columns(board)
    if wins:
        return wins[0]
    safe = [column for column in board.legal if not winning_columns(board.play(column))]
    return random.choice(safe or board.legal)
