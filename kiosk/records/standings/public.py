"""Which rows of a board may be shown in public."""

from collections.abc import Sequence
from itertools import takewhile

from kiosk.records.model import Row

_PODIUM = 3


def public_rows(rows: Sequence[Row], most: int) -> list[Row]:
    """The top of a board. Nobody is shown as the last, unless that is a place on the podium."""

    def shown(row: Row) -> bool:
        return row.score > 0 and (row.rank <= _PODIUM or row.rank < rows[-1].rank)

    return list(takewhile(shown, rows[:most]))
