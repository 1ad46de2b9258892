"""Seeded positions and games for the tests and the benchmark."""

from kiosk.games.connect4.bitboard import bitboards, columns_of, safe_moves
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


def before_each_move(position):
    return [Position(position.discs[:ply]) for ply in range(len(position.discs))]
