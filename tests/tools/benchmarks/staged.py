"""How often honest players are listed as looking staged, and how often one on both seats is."""

from random import Random

from kiosk.games.connect4.bitboard import bitboards, columns_of, winning_moves
from kiosk.games.connect4.rules import Position
from kiosk.games.connect4.scoring import UNDEFENDED, never_defended

_PLAYERS, _WINS = 300, 6


def move(position, blocks, rng):
    """Takes a win, blocks this share of threats, and otherwise likes the centre."""
    own, taken = bitboards(position)
    danger = columns_of(winning_moves(own ^ taken, taken)) if rng.random() < blocks else []
    weights = [4 - abs(column - 4) for column in position.legal]
    return (columns_of(winning_moves(own, taken)) or danger or rng.choices(position.legal, weights))[0]


def win(blocks, rng):
    """A game that somebody who always blocks has won against somebody who blocks so often."""
    while True:
        position, side = Position(), rng.randrange(2)
        while not position.outcome:
            position = position.play(move(position, 1 if position.side == side else blocks, rng))
        if position.outcome.winner == side:
            return position.moves


def is_listed(games):
    return sum(map(never_defended, games)) >= max(UNDEFENDED.times, UNDEFENDED.share * len(games))


if __name__ == "__main__":
    rng = Random(1)
    for blocks in (0.9, 0.7, 0.5, 0):
        listed = sum(is_listed([win(blocks, rng) for _ in range(_WINS)]) for _ in range(_PLAYERS))
        print(f"{_WINS} wins over rivals who block {blocks:.0%}: {listed / _PLAYERS:.1%} listed")
