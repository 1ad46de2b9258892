"""Finds a missed win or block that a child can see. The exact review mostly blames the first move."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from kiosk.games.connect4.bitboard import bitboards, columns_of, safe_moves, winning_moves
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
    if wins := _winning_columns(position):
        return wins[:1]
    if _is_trapped(position):
        own, taken = bitboards(position)
        defence = (columns_of(winning_moves(own ^ taken, taken)) or position.legal)[0]
        return [defence, *consequence(position.play(defence))]
    traps = [column for column in position.legal if _is_trapped(position.play(column))]
    return [traps[0], *consequence(position.play(traps[0]))] if traps else []


def _puzzle(position: Position, played: int) -> Puzzle | None:
    worth = _worth(position.play(played))
    if worth == _WINS:
        return None
    worths = {column: _worth(position.play(column)) for column in position.legal}
    best = max(worths.values())
    answers = frozenset(column for column in worths if worths[column] == best)
    if best == worth:
        return None
    if best > _OPEN:
        return Puzzle(position, played, answers, "win" if best == _WINS else "trap")
    if 2 * len(answers) > len(worths):  # Where most columns will do, there is nothing to find.
        return None
    return Puzzle(position, played, answers, "block" if worth == _LOSES else "prevent")


def _worth(after: Position) -> int:
    """For the side that has just moved."""
    if after.outcome:
        return _OPEN if after.outcome.winner is None else _WINS
    if _winning_columns(after):
        return _LOSES
    if _is_trapped(after):
        return _TRAPS
    return _TRAPPED if any(_is_trapped(after.play(column)) for column in after.legal) else _OPEN


def _winning_columns(position: Position) -> list[int]:
    return columns_of(winning_moves(*bitboards(position)))


def _is_trapped(position: Position) -> bool:
    """Whether the side to move loses to the next disc, whatever it does."""
    return not position.outcome and not _winning_columns(position) and not safe_moves(*bitboards(position))
