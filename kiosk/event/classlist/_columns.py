"""Finds out which column of a table holds what."""

from dataclasses import dataclass, replace
from typing import Literal

from kiosk.config.texts import Problem
from kiosk.event.classlist._tables import GridRow
from kiosk.event.classlist._words import Role, heading, is_class, is_first_name, is_title
from kiosk.event.names.spelling import fold

NameOrder = Literal["first-last", "last-first", "first-only"]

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
    """What the organiser has settled with options. A column is a heading, or a number from 1."""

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
    headings: GridRow | None = None


def find_headings(rows: list[GridRow], choices: Choices) -> GridRow | None:
    """The row that names the most columns. A title such as "Schüler" names fewer."""
    chosen = {fold(c) for c in (choices.first_name_column, choices.surname_column) if c}

    def merit(row: GridRow) -> int:
        roles = {found[0] for cell in row.cells if (found := heading(cell))}
        named = sum(not cell.isdigit() and fold(cell) in chosen for cell in row.cells)
        return named + len(roles) if named or roles - {"class"} else 0

    best = max(rows[:_TITLE_ROWS], key=merit, default=None)
    return best if best and merit(best) else None


def find_columns(rows: list[GridRow], headings: GridRow | None, choices: Choices) -> Columns:
    """`rows` are those below the headings."""
    first = _chosen(choices.first_name_column, rows, headings)
    surname = _chosen(choices.surname_column, rows, headings)
    school_class = _chosen(choices.class_column, rows, headings)
    if headings is None:
        columns = _from_contents(rows, first, surname, school_class)
    else:
        columns = _from_headings(headings, first, surname, school_class)
        if columns.school_class is None:  # Its heading may be one that is not known here.
            others = (c for c in range(len(headings.cells)) if _holds_classes(rows, c) and c != columns.name)
            columns = replace(columns, school_class=next(others, None))
    if columns.surname is not None and columns.order is None:
        columns = replace(columns, order="first-only")
    if choices.name_order:
        return replace(columns, order=choices.name_order)
    cells = [row.cell(columns.name) for row in rows]
    with_comma = sum("," in cell for cell in cells) * 2 > len(cells)
    if columns.order is None and with_comma and all("," in c or " " not in c or is_title(c) for c in cells):
        return replace(columns, order="last-first")
    if first is None and columns.order is None:
        _check_for_surnames(cells, columns.name)
    return columns


def _chosen(choice: str | None, rows: list[GridRow], headings: GridRow | None) -> int | None:
    if choice is None:
        return None
    for column, cell in enumerate(headings.cells if headings else []):
        if cell and fold(cell) == fold(choice):
            return column
    for column in range(max((len(row.cells) for row in rows), default=0)):
        if choice == str(column + 1):
            return column
    raise Problem("classlist.error.no_such_column", column=choice)


def _from_headings(headings: GridRow, first: int | None, surname: int | None, group: int | None) -> Columns:
    taken = {first, surname, group}

    def find(role: Role, option: str) -> int | None:
        found = sorted(
            (known[1], column)
            for column, cell in enumerate(headings.cells)
            if (known := heading(cell)) and known[0] == role and column not in taken
        )
        if len(found) > 1 and found[0][0] == found[1][0]:
            a, b = found[0][1], found[1][1]
            raise Problem("classlist.error.twice", heading=headings.cells[a], a=a + 1, b=b + 1, option=option)
        return found[0][1] if found else None

    called, order = None, None
    if first is None:
        called = find("called", "--first-name")
        for role in _NAME_COLUMNS:
            if (first := find(role, "--first-name")) is not None:
                order = _NAME_COLUMNS[role]
                break
        else:
            raise Problem("classlist.error.no_first_names", line=headings.number)
    taken.add(first)
    surname = find("surname", "--surname") if surname is None else surname
    surname = find("name", "--surname") if surname is None and order in (None, "first-only") else surname
    group = find("class", "--class-column") if group is None else group
    return Columns(first, surname, group, called, order, headings)


def _from_contents(rows: list[GridRow], first: int | None, surname: int | None, group: int | None) -> Columns:
    """Without headings, only a single column of words can be taken for the names."""
    words, classes = [], []
    for column in range(max(len(row.cells) for row in rows)):
        cells = [cell for row in rows if (cell := row.cell(column)) and not is_title(cell)]
        if _holds_classes(rows, column):
            classes.append(column)
        elif sum(sum(map(str.isalpha, cell)) > 1 for cell in cells) * 2 > len(cells) and column != group:
            words.append(column)
    if first is None:
        if not words:
            raise Problem("classlist.error.empty")
        if len(words) > 1:
            raise Problem("classlist.error.no_headings", a=words[0] + 1, b=words[1] + 1)
        first = words[0]
    return Columns(first, surname, classes[0] if group is None and classes else group)


def _holds_classes(rows: list[GridRow], column: int) -> bool:
    cells = [cell for row in rows if (cell := row.cell(column)) and not is_title(cell)]
    return sum(map(is_class, cells)) * 2 > len(cells)


def _check_for_surnames(cells: list[str], column: int) -> None:
    """A column that is only called "Name", or nothing at all, may hold surnames, and those are not kept."""
    single = [cell for cell in cells if cell and " " not in cell and "," not in cell and not is_title(cell)]
    if sum(map(is_first_name, single)) * 3 < len(single) and len(single) * 2 > len(cells):
        raise Problem("classlist.error.surnames", column=column + 1)
