"""Lists that are laid out for the eye, and so do not give a class beside each pupil."""

from kiosk.event.classlist._tables import RawRow, RawTable
from kiosk.event.classlist._words import is_class, is_title, tidy_class


def one_pupil_a_row(table: RawTable) -> RawTable:
    """Takes classes that stand side by side, each above its pupils, one after the other."""
    top = next((row for row in table.rows if sum(map(bool, row.cells)) > 1), None)
    if top is None or not all(is_class(tidy_class(cell)) for cell in top.cells if cell):
        return table
    below = [row for row in table.rows if row.number > top.number]
    rows = [
        RawRow(row.number, [name, tidy_class(school_class)])
        for column, school_class in enumerate(top.cells)
        for row in below
        if school_class and (name := row.cell(column)) and not is_title(name)
    ]
    return table._replace(rows=rows)


def has_merged_classes(rows: list[RawRow], column: int | None) -> bool:
    """Merged cells are saved as the class beside its first pupil, and nothing beside the others."""
    classes = [cell for row in rows if (cell := row.cell(column))]
    return bool(classes and rows[0].cell(column)) and len(set(classes)) == len(classes) <= len(rows) / 2
