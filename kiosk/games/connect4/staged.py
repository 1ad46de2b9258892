"""What a duel looks like when one person plays both seats, or a friend lets them win."""

from functools import lru_cache

from kiosk.event.prizes.staged import Doubt
from kiosk.games.connect4.bitboard import column_cells, playable, winning_moves
from kiosk.games.connect4.scoring import DUEL
from kiosk.records.model import Play


@lru_cache(maxsize=16384)
def never_defended(moves: str) -> bool:
    """Whether the loser did not once block a three in a row, not even at the end."""
    own = taken = 0
    for number, mark in enumerate(moves):
        cell = playable(taken) & column_cells(int(mark))
        by_loser = (len(moves) - number) % 2 == 0  # The last disc is the winner's.
        if by_loser and cell & winning_moves(own ^ taken, taken):
            return False
        own, taken = own ^ taken, taken | cell
    return True


def _applies(play: Play, seconds: float | None) -> bool:
    return never_defended(play.moves)


# A beginner overlooks a three too. So it takes several such wins, and most of a player's.
UNDEFENDED = Doubt("prizes.staged.undefended", frozenset([DUEL]), _applies, times=4, share=0.7)
