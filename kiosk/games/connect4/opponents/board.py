"""The board that a pupil's function is given. Everything has an English and a German name.

The lesson's kit has a copy of this file, so it needs only the standard library of Python 3.10.
"""

from dataclasses import dataclass

from kiosk.games.connect4 import bitboard

COLUMNS, ROWS = range(1, 8), 6
EMPTY = "."
_SIGNS = "XO"


@dataclass(frozen=True, repr=False)
class LessonBoard:
    """X begins. Columns are 1 to 7 from the left, and rows 1 to 6 from the bottom."""

    moves: str = ""
    """The columns played so far, such as "4453"."""
    winner: str | None = None
    _own: int = 0
    _taken: int = 0

    @classmethod
    def after(cls, moves: str) -> "LessonBoard":
        board = cls()
        for column in moves:
            board = board.play(int(column))
        return board

    @property
    def turn(self) -> str:
        """Whose move it is: "X" or "O"."""
        return _SIGNS[len(self.moves) % 2]

    @property
    def legal(self) -> list[int]:
        """The open columns. There are none once the game is over."""
        return [] if self.winner else [c for c in COLUMNS if not self._taken & _bit(c, ROWS)]

    @property
    def bitboards(self) -> tuple[int, int]:
        return self._own, self._taken

    def cell(self, column: int, row: int) -> str:
        """Gives "X", "O", or "." for an empty place."""
        if column not in COLUMNS or row not in range(1, ROWS + 1) or isinstance(column + row, float):
            raise ValueError(f"column / Spalte {column!r} (1-7), row / Reihe {row!r} (1-6)")
        if not self._taken & _bit(column, row):
            return EMPTY
        return _SIGNS[(len(self.moves) + (not self._own & _bit(column, row))) % 2]

    def play(self, column: int) -> "LessonBoard":
        """A new board with one more disc. This one stays as it is."""
        is_column = column in COLUMNS and not isinstance(column, float)
        if self.winner or not is_column or self._taken & _bit(column, ROWS):
            raise ValueError(f"column / Spalte {column!r}, open / frei: {self.legal}")
        disc = bitboard.playable(self._taken) & bitboard.column_cells(column)
        winner = self.turn if disc & bitboard.threats(self._own, self._taken) else None
        return LessonBoard(f"{self.moves}{column:d}", winner, self._own ^ self._taken, self._taken | disc)

    def __repr__(self) -> str:
        rows = (" ".join(self.cell(column, row) for column in COLUMNS) for row in range(ROWS, 0, -1))
        return "\n".join([*rows, " ".join(map(str, COLUMNS))])

    @property
    def zuege(self) -> str:
        return self.moves

    @property
    def sieger(self) -> str | None:
        return self.winner

    züge, am_zug, frei, feld, spiele = zuege, turn, legal, cell, play


def _bit(column: int, row: int) -> int:
    return 1 << 8 * (column - 1) + row - 1
