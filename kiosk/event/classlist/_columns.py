"""Finds out which column of a table holds what."""

from dataclasses import dataclass, replace

from kiosk.config.texts import Problem
from kiosk.event.classlist._contents import (
    SAMPLE,
    NameOrder,
    filled_cells,
    has_first_name,
    holds_classes,
    holds_labels,
    holds_letters,
    holds_surnames_too,
    holds_whole_names,
    holds_words,
    holds_years,
    likely_order,
    share_of_first_names,
)
from kiosk.event.classlist._headings import Role, heading, is_about_others
from kiosk.event.classlist._tables import RawRow
from kiosk.event.classlist._words import names_a_class
from kiosk.event.names.spelling import fold

NO_COLUMN = "0"

_TITLE_ROWS = 50
# The columns that can give the first name, the best first, and how their words are ordered.
_NAME_COLUMNS: dict[Role, NameOrder | None] = {
    "first": "first-only",
    "called": "first-only",
    "last_first": "last-first",
    "first_last": "first-last",
    "name": None,
}


@dataclass(frozen=True)
class Choices:
    """What the organiser has settled with options. A column is a heading, a number from 1, or 0 for none."""

    first_name_column: str | None = None
    surname_column: str | None = None
    class_column: str | None = None
    school_class: str | None = None
    """For pupils whose class the file does not give."""
    name_order: NameOrder | None = None


@dataclass(frozen=True)
class Columns:
    name: int
    surname: int | None = None
    school_class: int | None = None
    called: int | None = None
    """The name that a pupil goes by, which wins wherever it is filled in."""
    order: NameOrder | None = None
    """How the words in the `name` column are to be taken, if that is known."""
    headings: RawRow | None = None
    guessed_order: bool = False
    chosen_order: bool = False
    class_parts: tuple[int, int] | None = None
    """The columns of the year and the letter, where the two stand apart."""


def find_headings(rows: list[RawRow], choices: Choices) -> RawRow | None:
    """The row that names the most columns. A title such as "Schüler" names fewer."""
    chosen = {fold(c) for c in (choices.first_name_column, choices.surname_column) if c}

    def merit(row: RawRow) -> int:
        roles = {found.role for cell in row.cells if (found := heading(cell))}
        named = sum(not cell.isdigit() and fold(cell) in chosen for cell in row.cells) if chosen else 0
        return named + len(roles) if named or roles & {*_NAME_COLUMNS, "surname"} else 0

    best = max(rows[:_TITLE_ROWS], key=merit)
    return best if merit(best) else _unknown_headings(rows)


def _unknown_headings(rows: list[RawRow]) -> RawRow | None:
    """A row of words without any first name, above a column of classes."""
    top = next((row for row in rows[:_TITLE_ROWS] if sum(map(bool, row.cells)) > 1), None)
    if top is None or any(has_first_name(cell) or names_a_class(cell) for cell in top.cells):
        return None
    below = [row for row in rows[:SAMPLE] if row.number > top.number]
    return top if any(cell and holds_classes(below, n) for n, cell in enumerate(top.cells)) else None


def find_columns(rows: list[RawRow], headings: RawRow | None, choices: Choices) -> Columns:
    """`rows` are those below the headings."""
    rows = rows[:SAMPLE]
    first = _chosen(choices.first_name_column, rows, headings)
    surname = _chosen(choices.surname_column, rows, headings)
    school_class = _chosen(choices.class_column, rows, headings)
    finder = _Finder(rows, headings, {first, surname, school_class})
    if school_class is None and choices.class_column != NO_COLUMN:
        school_class = finder.classes()
    columns = finder.names() if first is None else Columns(first)
    if surname is None and choices.surname_column != NO_COLUMN:
        surname = finder.surnames(columns)
    parts = finder.class_parts(school_class)
    columns = replace(
        columns, surname=surname, school_class=school_class, class_parts=parts, headings=headings
    )
    if columns.order == "first-only" and surname is None and holds_surnames_too(rows, columns.name):
        columns = replace(columns, order=None)  # The heading is wrong.
    cells = filled_cells(rows, columns.name)
    if first is None and columns.order in (None, "first-only") and not choices.name_order:
        _check_for_surnames(rows, columns)
    if order := choices.name_order or columns.order or ("first-only" if surname is not None else None):
        return replace(columns, order=order, chosen_order=bool(choices.name_order))
    with_comma = sum("," in cell for cell in cells) * 2 > len(cells)
    if with_comma and all("," in cell or " " not in cell for cell in cells):
        return replace(columns, order="last-first")
    return replace(columns, order=likely_order(cells), guessed_order=True)


def _chosen(choice: str | None, rows: list[RawRow], headings: RawRow | None) -> int | None:
    if choice is None or choice == NO_COLUMN:
        return None
    for column, cell in enumerate(headings.cells if headings else []):
        if cell and fold(cell) == fold(choice):
            return column
    for column in range(max((len(row.cells) for row in rows), default=0)):
        if choice == str(column + 1):
            return column
    raise Problem("classlist.error.no_such_column", column=choice)


class _Finder:
    """Goes by the headings where they are known, and otherwise by the cells. No column is given out twice."""

    def __init__(self, rows: list[RawRow], headings: RawRow | None, taken: set[int | None]) -> None:
        self._rows = rows
        self._headings = headings or RawRow(0, [])
        self._taken = taken
        titles = self._headings.cells
        self._known = {n: found for n, cell in enumerate(titles) if (found := heading(cell))}
        width = max(len(row.cells) for row in rows)
        self._unknown = [
            n for n in range(width) if n not in self._known and not is_about_others(self._headings.cell(n))
        ]
        self._leave_out_the_parents()

    def classes(self) -> int | None:
        if (found := self._headed("class", "--class-column")) is None:
            groups = [n for n, known in self._known.items() if known.role == "group"]
            free = (n for n in (*groups, *self._unknown) if n not in self._taken)
            found = next((n for n in free if holds_classes(self._rows, n)), None)
        if found is None and (group := self._headed("group", "--class-column")) is not None:
            found = group if holds_labels(self._rows, group) else None
        self._taken.add(found)
        return found

    def class_parts(self, classes: int | None) -> tuple[int, int] | None:
        """Taken alone, either part would make one class of many."""
        if classes is None:
            return None
        for n, known in self._known.items():
            if known.role == "group" and holds_years(self._rows, n) and holds_letters(self._rows, classes):
                return n, classes
            if known.role == "stream" and holds_letters(self._rows, n) and holds_years(self._rows, classes):
                return classes, n
        return None

    def names(self) -> Columns:
        called = self._headed("called", "--first-name")
        for role, order in _NAME_COLUMNS.items():
            column = self._headed(role, "--first-name")
            if column is not None and (
                role != "name" or self._holds_first_names(column) or not self._words()
            ):
                self._taken.add(column)
                return Columns(column, called=called, order=order)
        self._taken.add(column := self._first_names_by_content())
        return Columns(column)

    def surnames(self, columns: Columns) -> int | None:
        found = self._headed("surname", "--surname")
        if found is None and columns.order in (None, "first-only"):
            found = self._headed("name", "--surname")
        if (
            found is None
            and columns.name not in self._known
            and not holds_whole_names(self._rows, columns.name)
        ):
            found = next((n for n in self._words() if abs(n - columns.name) == 1), None)
        return found

    def _leave_out_the_parents(self) -> None:
        """Beside "Name des Kindes", a plain "Vorname" is that of whoever filled in the form."""
        names = {n: known for n, known in self._known.items() if known.role in (*_NAME_COLUMNS, "surname")}
        own = [n for n, known in names.items() if known.of_the_pupil and known.role != "surname"]
        if any(names[n].role != "name" or self._holds_first_names(n) for n in own):
            self._taken.update(
                n for n, known in names.items() if not known.of_the_pupil and known.role != "called"
            )

    def _headed(self, role: Role, option: str) -> int | None:
        found = sorted((h.rank, n) for n, h in self._known.items() if h.role == role and n not in self._taken)
        if len(found) > 1 and found[0][0] == found[1][0]:
            a, b = found[0][1], found[1][1]
            raise Problem(
                "classlist.error.twice", heading=self._headings.cell(a), a=a + 1, b=b + 1, option=option
            )
        return found[0][1] if found else None

    def _words(self) -> list[int]:
        return [n for n in self._unknown if n not in self._taken and holds_words(self._rows, n)]

    def _holds_first_names(self, column: int) -> bool:
        return share_of_first_names(self._rows, column) > 0.5

    def _first_names_by_content(self) -> int:
        shares = sorted(((share_of_first_names(self._rows, n), n) for n in self._words()), reverse=True)
        if len(shares) == 1 and not self._known:
            return shares[0][1]
        if shares and shares[0][0] > 0.5 and (len(shares) == 1 or shares[0][0] - shares[1][0] > 0.25):
            return shares[0][1]
        if self._known:
            raise Problem("classlist.error.no_first_names", line=self._headings.number)
        if not shares:
            raise Problem("classlist.error.empty")
        a, b = sorted(n + 1 for _, n in shares[:2])
        raise Problem("classlist.error.no_headings", a=a, b=b)


def _check_for_surnames(rows: list[RawRow], columns: Columns) -> None:
    """Surnames are not kept, so a column that seems to hold them is taken only when the organiser says so."""
    share = share_of_first_names(rows, columns.name)
    if columns.order is None and columns.surname is None:
        if share <= 0.5 and filled_cells(rows, columns.name) and not holds_whole_names(rows, columns.name):
            raise Problem("classlist.error.surnames", column=columns.name + 1)
    elif (
        columns.surname is not None
        and share_of_first_names(rows, columns.surname) - share > 0.5
        and len(rows) > 2
    ):
        raise Problem("classlist.error.swapped", first=columns.surname + 1, surname=columns.name + 1)
