"""Perfect play.

A score is for the side to move: 0 is a draw, a win with the side's n-th disc is 22 - n, and a loss is the
winner's score negated. A finished game raises `GameOver`, a cancelled search `Cancelled`. Nothing is loaded
before the first question.
"""

from collections.abc import Sequence
from functools import cache

from kiosk.api import Cancel, Message
from kiosk.games.connect4.rules import Position
from kiosk.games.connect4.solver import books, engine


@cache
def _engine() -> engine.Engine:
    return engine.Engine(engine.FASTEST, books.opening().records, books.book().records)


def solve(position: Position, cancel: Cancel | None = None) -> int:
    return _engine().solve(position, cancel)


def outcome(position: Position) -> int:
    """The sign of the score, which is quicker to find."""
    return _engine().solve(position, low=-1, high=1)


def analyse(position: Position, cancel: Cancel | None = None) -> dict[int, int]:
    """The score that each legal column leaves to the side that plays it."""
    return _engine().analyse(position, cancel)


def first_best(position: Position, columns: Sequence[int], cancel: Cancel | None = None) -> int:
    """The first of these columns that keeps the position's score. One of them must."""
    return next(_engine().best_columns(position, columns, cancel))


def ponder(position: Position, cancel: Cancel) -> None:
    """Works out the answers to all moves from here, so that the one that is needed comes at once."""
    _engine().ponder(position, cancel)


def faults() -> list[Message]:
    """What is wrong with the books. The answers are right even so."""
    return [book.fault for book in (books.opening(), books.book()) if book.fault]


def report() -> list[Message]:
    """Which engine is in use, and the state of the books."""
    in_use = Message(f"connect4_engine.report.{'compiled' if engine.COMPILED else 'python'}")
    return [in_use, *(faults() or [Message("connect4_engine.report.book_sound")])]
