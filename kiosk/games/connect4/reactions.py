"""What the computer's character makes of the last move.

It must not become a free hint. So on the visitor's turn it speaks only of what is past, or cannot be stopped.
"""

from functools import lru_cache
from typing import NamedTuple

from kiosk.games.connect4.bitboard import bitboards, winning_moves
from kiosk.games.connect4.faces import Mood
from kiosk.games.connect4.rules import Position


class Reaction(NamedTuple):
    mood: Mood
    remark: str
    """Under `connect4.remarks` in the texts."""


@lru_cache(maxsize=4)
def reaction(position: Position, *, own_move: bool) -> Reaction | None:
    if position.outcome or not position.discs:
        return None
    own, taken = bitboards(position)  # `own` is the side that has to answer the move.
    _, taken_before = bitboards(Position(position.discs[:-1]))
    blocked = winning_moves(own, taken_before) & taken
    threats = winning_moves(own ^ taken, taken).bit_count()
    if not own_move:
        if threats:
            return Reaction("worried", "threatened")
        return Reaction("surprised", "foiled") if blocked else None
    if threats > 1 and not winning_moves(own, taken):
        return Reaction("sly", "trap")
    return Reaction("happy", "saved") if blocked else None
