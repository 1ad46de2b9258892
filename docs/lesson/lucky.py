import random


def move(board):
    return random.choice(board.legal)
