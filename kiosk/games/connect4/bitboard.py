"""A position as two integers, for the searches.

Each column is one byte, with the bottom row in its lowest bit. The two spare bits keep lines from wrapping
round. `own` holds the discs of the side to move, `taken` all discs.
The lesson's kit has a copy of this file, so it needs only the standard library of Python 3.10.
"""

from random import Random
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kiosk.games.connect4.rules import Position

BOTTOM = 0x01_01_01_01_01_01_01
BOARD = BOTTOM * 0b111111
CENTRE_FIRST = (4, 3, 5, 2, 6, 1, 7)


def bitboards(position: "Position") -> tuple[int, int]:
    """Returns the position as `own` and `taken`."""
    cells = [1 << 8 * (disc.column - 1) + disc.row for disc in position.discs]
    return sum(cells[position.side :: 2]), sum(cells)


def column_cells(column: int) -> int:
    return 0b111111 << 8 * (column - 1)


def columns_of(cells: int) -> list[int]:
    return [column for column in CENTRE_FIRST if cells & column_cells(column)]


def each_move(moves: int) -> list[int]:
    """The single cells of a set of moves, from the centre outwards."""
    return [move for cells in _COLUMN_CELLS if (move := moves & cells)]


_COLUMN_CELLS = tuple(map(column_cells, CENTRE_FIRST))


def playable(taken: int) -> int:
    return (taken + BOTTOM) & BOARD


def threats(discs: int, taken: int) -> int:
    """The empty cells that would complete a four of these discs."""
    found = discs << 1 & discs << 2 & discs << 3
    for step in (7, 8, 9):
        before, after = discs << step, discs >> step
        found |= before & discs << 2 * step & (discs << 3 * step | after)
        found |= after & discs >> 2 * step & (discs >> 3 * step | before)
    return found & (BOARD ^ taken)


def winning_moves(own: int, taken: int) -> int:
    return threats(own, taken) & playable(taken)


def safe_moves(own: int, taken: int) -> int:
    """The moves after which the opponent cannot win at once."""
    moves, danger = playable(taken), threats(own ^ taken, taken)
    if forced := moves & danger:
        moves = forced if forced.bit_count() == 1 else 0
    return moves & ~(danger >> 1)


def at_a_glance(level: int, own: int, taken: int, rng: Random) -> list[int]:
    """The columns that a level considers, in random order. Levels 1 to 3 play the first without a search."""
    if level == 1:
        return [rng.choice(sorted(columns_of(playable(taken))))]
    if level >= 3 and (wins := winning_moves(own, taken)):
        return [rng.choice(columns_of(wins))]
    # Even when all is lost, blocking one of two threats is right: the human may miss the other.
    columns = columns_of(safe_moves(own, taken) or winning_moves(own ^ taken, taken) or playable(taken))
    rng.shuffle(columns)
    return columns


def mirrored(cells: int) -> int:
    return int.from_bytes(cells.to_bytes(7, "little"), "big")
