"""What the cells of a column say of it."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Literal

from kiosk.event.classlist._tables import RawRow
from kiosk.event.classlist._words import is_first_name, is_initial, is_title, names_a_class
from kiosk.event.names.listed import rarity

NameOrder = Literal["first-last", "last-first", "first-only"]

SAMPLE = 200
"""The rows that are looked at."""
_FEWEST_VOTES = 3
_LONGEST_LABEL = 20


def filled_cells(rows: list[RawRow], column: int) -> list[str]:
    """Without titles and footers, which stand alone in their rows."""
    return [
        cell for row in rows if (cell := row.cell(column)) and not (row.is_single() and _is_caption(cell))
    ]


def has_first_name(cell: str) -> bool:
    return any(map(is_first_name, _words(cell)))


def share_of_first_names(rows: list[RawRow], column: int) -> float:
    return _share(rows, column, has_first_name)


def holds_classes(rows: list[RawRow], column: int) -> bool:
    return _share(rows, column, names_a_class) > 0.5


def holds_labels(rows: list[RawRow], column: int) -> bool:
    """Short texts, as classes called Oak and Elm are."""
    return all(len(cell) <= _LONGEST_LABEL for cell in filled_cells(rows, column))


def holds_words(rows: list[RawRow], column: int) -> bool:
    """As names are: no classes, addresses or logins."""

    def is_words(cell: str) -> bool:
        return (
            sum(map(str.isalpha, cell)) > 1
            and not re.search(r"@|\w[._]\w|\d$", cell)
            and not names_a_class(cell)
        )

    return _share(rows, column, is_words) > 0.5


def holds_whole_names(rows: list[RawRow], column: int) -> bool:
    return _share(rows, column, lambda cell: len(_words(cell)) > 1) > 0.5


def holds_surnames_too(rows: list[RawRow], column: int) -> bool:
    """Most cells have several words, and not all of them are first names."""
    return (
        _share(rows, column, lambda cell: len(w := _words(cell)) > 1 and not all(map(is_first_name, w))) > 0.5
    )


def holds_years(rows: list[RawRow], column: int) -> bool:
    return _share(rows, column, lambda cell: cell.isdigit() and len(cell) <= 2) > 0.5


def holds_letters(rows: list[RawRow], column: int) -> bool:
    return _share(rows, column, lambda cell: cell.isalpha() and len(cell) == 1) > 0.5


def likely_order(cells: list[str]) -> NameOrder | None:
    """Each whole name votes for the end that has the commoner first name. Only a clear result counts."""
    votes: Counter[NameOrder] = Counter()
    for words in map(_words, cells):
        ends = [rarity(word.partition("-")[0]) for word in words]
        if len(ends) > 1 and ends[0] != ends[-1]:
            votes["first-last" if ends[0] < ends[-1] else "last-first"] += 1
    for order, count in votes.most_common(1):
        if count >= max(_FEWEST_VOTES, 0.8 * votes.total(), 0.5 * len(cells)):
            return order
    return None


def _is_caption(cell: str) -> bool:
    return is_title(cell) or names_a_class(cell)


def _words(cell: str) -> list[str]:
    words = (word.strip(".*") for word in re.split(r"[\s,_]|\(.*\)", cell[:100]))
    return [word for word in words if any(map(str.isalpha, word)) and not is_initial(word)]


def _share(rows: list[RawRow], column: int, test: Callable[[str], bool]) -> float:
    cells = filled_cells(rows, column)
    return sum(map(test, cells)) / len(cells) if cells else 0
