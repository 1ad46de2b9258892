"""Seeded positions and games for the tests and the benchmark."""

from kiosk.games.connect4.bitboard import bitboards, columns_of, safe_moves, winning_moves
from kiosk.games.connect4.computer import choose
from kiosk.games.connect4.rules import Position

DRAWN_GAME = "242222246341543663717511153741653355766774"


def quiet_position(rng, plies):
    """Random moves that hand over no win, up to a position that is not lost at once."""
    position = Position()
    while True:
        safe = columns_of(safe_moves(*bitboards(position)))
        if not safe:
            position = Position()
        elif len(position.discs) == plies:
            return position
        else:
            position = position.play(rng.choice(safe))


def game(rng, levels, start=None):
    """The end of a game between two levels."""
    position = start or Position()
    while not position.outcome:
        position = position.play(choose(levels[position.side], position, rng))
    return position


def casual_move(position, rng):
    """Takes a win, blocks seven threats in ten, and otherwise likes the centre."""
    own, taken = bitboards(position)
    if wins := winning_moves(own, taken):
        return columns_of(wins)[0]
    if (threats := winning_moves(own ^ taken, taken)) and rng.random() < 0.7:
        return rng.choice(columns_of(threats))
    return rng.choices(position.legal, [(1, 2, 4, 6, 4, 2, 1)[column - 1] for column in position.legal])[0]


def casual_wins(level, games, rng):
    """The share of games that the casual player, who begins, wins against a level."""
    won = 0
    for _ in range(games):
        position = Position()
        while not position.outcome:
            position = position.play(
                choose(level, position, rng) if position.side else casual_move(position, rng)
            )
        won += position.outcome.winner == 0
    return won / games


def before_each_move(position):
    return [Position(position.discs[:ply]) for ply in range(len(position.discs))]
