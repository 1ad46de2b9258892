"""The rules of Connect Four. Columns are numbered 1 to 7, like the buttons; rows 0 to 5 from the bottom."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from kiosk.api import Problem

COLUMNS = (1, 2, 3, 4, 5, 6, 7)
ROWS = 6
CELLS = len(COLUMNS) * ROWS
WIN_BASE = 31
DRAW_POINTS = 1


class Cell(NamedTuple):
    column: int
    row: int


class Outcome(NamedTuple):
    winner: int | None
    """0 for the side that began, 1 for the other, None for a draw."""
    discs: int
    """The winner's own discs."""
    line: frozenset[Cell]
    """Every cell of every winning line."""

    @property
    def points(self) -> int:
        return DRAW_POINTS if self.winner is None else points_for(self.discs)


def points_for(discs: int) -> int:
    return WIN_BASE - discs


class IllegalMove(Problem):
    pass


class NoSuchColumn(IllegalMove):
    pass


class ColumnFull(IllegalMove):
    pass


class GameOver(IllegalMove):
    pass


@dataclass(frozen=True)
class Position:
    """The discs in the order played. A move yields a new position."""

    discs: tuple[Cell, ...] = ()

    @classmethod
    def from_moves(cls, moves: str) -> "Position":
        if discs := _discs_if_legal(moves):
            return cls(discs)
        position = cls()
        for number, mark in enumerate(moves, start=1):
            if mark not in "1234567":
                raise NoSuchColumn("connect4_engine.rules.no_such_column", move=number, column=mark)
            position = position.play(int(mark))
        return position

    @cached_property
    def moves(self) -> str:
        return "".join(str(disc.column) for disc in self.discs)

    @property
    def side(self) -> int:
        """Who moves next: 0 for the side that began."""
        return len(self.discs) % 2

    def height(self, column: int) -> int:
        return [disc.column for disc in self.discs].count(column)

    @property
    def legal(self) -> tuple[int, ...]:
        return () if self.outcome else tuple(column for column in COLUMNS if self.height(column) < ROWS)

    def require_ongoing(self) -> None:
        if self.outcome:
            raise GameOver("connect4_engine.rules.game_over", move=len(self.discs))

    def play(self, column: int) -> "Position":
        move = len(self.discs) + 1
        if column not in COLUMNS:
            raise NoSuchColumn("connect4_engine.rules.no_such_column", move=move, column=column)
        self.require_ongoing()
        if (row := self.height(column)) == ROWS:
            raise ColumnFull("connect4_engine.rules.column_full", move=move, column=column)
        return Position((*self.discs, Cell(column, row)))

    @cached_property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on. Only the last disc can have ended it."""
        own = self.discs[::-2]
        if own and (fours := list(filter(frozenset(own).issuperset, _fours_through(own[0])))):
            return Outcome(1 - self.side, len(own), frozenset().union(*fours))
        return Outcome(None, 0, frozenset()) if len(self.discs) == CELLS else None


def _discs_if_legal(moves: str) -> tuple[Cell, ...]:
    """Returns the discs, or none for illegal moves.

    This is much faster than move by move, for a station that checks thousands of games. It names no mistake.
    """
    if len(moves) > CELLS or moves.strip("1234567"):
        return ()
    discs = tuple([Cell(int(mark), moves.count(mark, 0, number)) for number, mark in enumerate(moves)])
    for side in (0, 1):
        # A bit for each cell, and an empty one above each column, so that no line runs on in the next.
        own = sum([1 << column * (ROWS + 1) + row for column, row in discs[side:-1:2]])
        for step in (1, ROWS, ROWS + 1, ROWS + 2):
            if own & own >> step & own >> 2 * step & own >> 3 * step:
                return ()
    return discs if all(disc.row < ROWS for disc in discs) else ()


@cache
def _fours_through(cell: Cell) -> list[frozenset[Cell]]:
    fours = []
    for across, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
        places = ((cell.column + step * across, cell.row + step * up) for step in range(-3, 4))
        line = [Cell(column, row) for column, row in places if column in COLUMNS and 0 <= row < ROWS]
        fours += [frozenset(line[start : start + 4]) for start in range(len(line) - 3)]
    return fours
