"""What a duel looks like when one person plays both seats, or a friend lets them win."""

from functools import lru_cache

from kiosk.event.prizes.staged import Doubt
from kiosk.games.connect4.bitboard import column_cells, playable, winning_moves
from kiosk.games.connect4.scoring import DUEL
from kiosk.records.model import Play


@lru_cache(maxsize=16384)
def never_defended(moves: str) -> bool:
    """Whether the loser blocked no three in a row all game, and lost to one that a single disc would stop."""
    own = taken = danger = 0
    for number, mark in enumerate(moves):
        cell = playable(taken) & column_cells(int(mark))
        if (len(moves) - number) % 2 == 0:  # The last disc is the winner's, so this one is the loser's.
            danger = winning_moves(own ^ taken, taken)
            if danger & cell:
                return False
        own, taken = own ^ taken, taken | cell
    return danger.bit_count() == 1


def _applies(play: Play, seconds: float | None) -> bool:
    return never_defended(play.moves)


# A beginner overlooks a three too. So it takes several such wins, and most of a player's.
UNDEFENDED = Doubt("prizes.staged.undefended", frozenset([DUEL]), _applies, times=4, share=0.7)
