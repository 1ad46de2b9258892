"""Finds a missed win or block that a child can see. The exact review mostly blames the first move."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from kiosk.games.connect4.bitboard import (
    BOARD,
    bitboards,
    column_cells,
    columns_of,
    each_move,
    playable,
    safe_moves,
    winning_moves,
)
from kiosk.games.connect4.rules import Position

_WINS, _TRAPS, _OPEN, _TRAPPED, _LOSES = 2, 1, 0, -1, -2
"""What a move is worth, as far as three moves of the two sides together show."""


class Puzzle(NamedTuple):
    position: Position
    played: int
    answers: frozenset[int]
    goal: Literal["win", "trap", "block", "prevent"]
    """To win at once, or with the next disc but one; or to keep the other side from doing either."""


def latest_puzzle(game: Position, sides: Collection[int]) -> Puzzle | None:
    """Among the moves of these sides, where 0 is the one that began."""
    for index in reversed(range(len(game.discs))):
        if index % 2 in sides and (found := _puzzle(Position(game.discs[:index]), game.discs[index].column)):
            return found
    return None


def consequence(position: Position) -> list[int]:
    """The moves by which either side now wins by force, if that takes at most three."""
    if position.outcome:
        return []
    own, taken = bitboards(position)
    if wins := columns_of(winning_moves(own, taken)):
        return wins[:1]
    if _is_trapped(own, taken):
        defence = (columns_of(winning_moves(own ^ taken, taken)) or position.legal)[0]
        return [defence, *consequence(position.play(defence))]
    traps = [column for column in position.legal if _worth(own, taken, column) == _TRAPS]
    return [traps[0], *consequence(position.play(traps[0]))] if traps else []


def _puzzle(position: Position, played: int) -> Puzzle | None:
    own, taken = bitboards(position)
    worths = {column: _worth(own, taken, column) for column in position.legal}
    worth, best = worths[played], max(worths.values())
    answers = frozenset(column for column in worths if worths[column] == best)
    if best == worth:
        return None
    if best > _OPEN:
        return Puzzle(position, played, answers, "win" if best == _WINS else "trap")
    if 2 * len(answers) > len(worths):  # Where most columns will do, there is nothing to find.
        return None
    return Puzzle(position, played, answers, "block" if worth == _LOSES else "prevent")


def _worth(own: int, taken: int, column: int) -> int:
    """For the side that plays there. On bitboards, because a whole game is searched within one frame."""
    move = playable(taken) & column_cells(column)
    if move & winning_moves(own, taken):
        return _WINS
    own, taken = own ^ taken, taken | move
    if winning_moves(own, taken):
        return _LOSES
    if _is_trapped(own, taken):
        return _TRAPS
    replies = each_move(playable(taken))
    return _TRAPPED if any(_is_trapped(own ^ taken, taken | reply) for reply in replies) else _OPEN


def _is_trapped(own: int, taken: int) -> bool:
    """Whether the side to move loses to the next disc, whatever it does."""
    return taken != BOARD and not safe_moves(own, taken) and not winning_moves(own, taken)
