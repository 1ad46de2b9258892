"""Reads a class list. Surnames go no further than this package."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kiosk.config.texts import Message, Problem
from kiosk.event.classlist._columns import Choices, Columns, find_columns, find_headings
from kiosk.event.classlist._contents import NameOrder
from kiosk.event.classlist._headings import is_usual_heading
from kiosk.event.classlist._layouts import has_merged_classes, one_pupil_a_row
from kiosk.event.classlist._namesakes import suffixes
from kiosk.event.classlist._others import Others, begins_a_section, reason_in
from kiosk.event.classlist._splitting import PLACEHOLDER, doubt_about, fault_of, split_name
from kiosk.event.classlist._tables import RawRow, RawTable, read_tables
from kiosk.event.classlist._words import (
    class_in_brackets,
    class_in_cell,
    class_in_title,
    is_class,
    is_date,
    is_title,
    tidy_class,
)
from kiosk.event.names.spelling import fold, tidy

__all__ = ["Choices", "ClassList", "NameOrder", "Pupil", "pupils_in", "read_class_list", "sheets_of"]

_LONGEST_CLASS = 20


class Pupil(NamedTuple):
    first_name: str
    school_class: str
    suffix: str = ""
    """Tells namesakes in one class apart: `B.` or `Sch.`, and `B. 2` if no more letters would help."""

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.suffix}".rstrip()


class ClassList(NamedTuple):
    pupils: list[Pupil]
    """In the file's order."""
    warnings: list[Message]


class _Entry(NamedTuple):
    first_name: str
    surname: str
    school_class: str
    place: Message


def read_class_list(path: Path, choices: Choices | None = None) -> ClassList:
    """Raises a `Problem` if the file is unreadable, too large, ambiguous or without pupils."""
    choices = choices or Choices()
    return pupils_in(sheets_of(path, choices), choices)


def sheets_of(path: Path, choices: Choices) -> list[tuple[RawTable, RawRow | None]]:
    """Each with its row of headings, if it has one."""
    sheets = (one_pupil_a_row(table) for table in read_tables(path) if table.rows)
    return [(table, find_headings(table.rows, choices)) for table in sheets if table.rows]


def pupils_in(tables: list[tuple[RawTable, RawRow | None]], choices: Choices) -> ClassList:
    given_class = choices.school_class or ""
    if len(given_class) > _LONGEST_CLASS or not given_class.isprintable():
        raise Problem("classlist.error.long_class", most=_LONGEST_CLASS)
    any_headings = any(headings for _, headings in tables)
    warnings: list[Message] = []
    entries: list[_Entry] = []
    for table, headings in tables:
        if len(tables) > 1 and (reason := reason_in(table.title)):
            below = (row for row in table.rows if not headings or row.number > headings.number)
            warnings += (Message(f"classlist.warning.{reason}", place=_place(table, row)) for row in below)
        elif headings or not any_headings:
            entries += _entries(table, headings, choices, warnings)
        else:
            warnings.append(Message("classlist.warning.sheet", sheet=table.title))
    if not entries:
        raise Problem(warnings[0].key, **warnings[0].values) if warnings else Problem("classlist.error.empty")
    return ClassList(_pupils(entries, warnings), warnings)


def _entries(
    table: RawTable, headings: RawRow | None, choices: Choices, warnings: list[Message]
) -> Iterator[_Entry]:
    start = headings.number if headings else 0
    body = [row for row in table.rows if row.number > start]
    if not body:
        return
    if headings and not table.title:
        _check_widths(body, headings)
    columns = find_columns(body, headings, choices)
    given_class = tidy_class((choices.school_class or "").strip())
    title_class = tidy_class(table.title) if is_class(table.title) else class_in_title(table.title)
    merged = has_merged_classes([row for row in body if not _is_caption(row, columns)], columns.school_class)
    others = Others(body, columns)
    class_above, section = "", None
    for row in table.rows:
        place = _place(table, row)
        if row.number <= start or _is_caption(row, columns):
            words = " ".join(row.cells).strip()
            named = tidy_class(words) if is_class(words) else class_in_title(words)
            title_class = named or title_class
            if named or (row.number > start and row.is_single()):
                section = reason_in(words)
            continue
        if reason := section or others.reason(row):
            warnings.append(Message(f"classlist.warning.{reason}", place=place))
            continue
        first_name, surname = split_name(row, columns, place)
        class_above = _class(row, columns, place) or (class_above if merged else "")
        school_class = class_above or given_class or title_class
        if fault := fault_of(first_name):
            warnings.append(Message(f"classlist.warning.{fault}", place=place, name=first_name))
        elif None not in (columns.surname, columns.school_class) and row.is_single():
            warnings.append(Message("classlist.warning.no_name", place=place))  # A footer, most likely.
        else:
            if not school_class and columns.school_class is not None:
                warnings.append(Message("classlist.warning.no_class", place=place))
            if doubt := doubt_about(first_name, row, columns):
                warnings.append(Message(f"classlist.warning.{doubt}", place=place, name=first_name))
            yield _Entry(tidy(first_name), surname, school_class, place)
    filled = {n for n, cell in enumerate(body[0].cells) if cell}
    settled = given_class or title_class or class_above or choices.class_column
    if (
        columns.school_class is None
        and not settled
        and filled - {columns.name, columns.surname, columns.called}
    ):
        warnings.append(Message("classlist.warning.no_classes"))


def _place(table: RawTable, row: RawRow) -> Message:
    return Message(f"classlist.{'row' if table.title else 'line'}", line=row.number, sheet=table.title)


def _check_widths(rows: list[RawRow], headings: RawRow) -> None:
    """One separator too many would move a surname into the column of the first names."""
    for row in rows:
        if any(row.cells[len(headings.cells) :]):
            raise Problem("classlist.error.shifted", line=row.number)


def _is_caption(row: RawRow, columns: Columns) -> bool:
    """A title or a footer, or the headings again on a new page."""
    if columns.headings and all(
        is_usual_heading(row.cell(c)) or row.cell(c) == columns.headings.cell(c) != ""
        for c in {columns.name, columns.surname}
        if c is not None
    ):
        return True
    if row.cell(columns.surname).endswith(":") or row.cell(columns.name).endswith(":"):
        return True  # As in "Class teacher:", with the name in the next cell.
    if not row.is_single() or PLACEHOLDER.fullmatch(only := max(row.cells)):
        return False
    return is_title(only) or begins_a_section(only) or (is_class(only) and columns.school_class is None)


def _class(row: RawRow, columns: Columns, place: Message) -> str:
    cell = "".join(map(row.cell, columns.class_parts or [columns.school_class]))
    text = class_in_cell(cell[:200]) or class_in_brackets(row.cell(columns.name))
    if is_date(text) or len(text) > _LONGEST_CLASS:
        raise Problem("classlist.error.not_a_class", place=place)
    return "" if PLACEHOLDER.fullmatch(text) else tidy_class(text)


def _pupils(entries: list[_Entry], warnings: list[Message]) -> list[Pupil]:
    namesakes: dict[tuple[str, str], list[int]] = defaultdict(list)
    seen = set()
    for index, entry in enumerate(entries):
        key = fold(entry.first_name), fold(entry.school_class)
        if len(entry.surname) > 2 and (key, fold(entry.surname)) in seen:
            warnings.append(Message("classlist.warning.repeated", place=entry.place))
        else:
            seen.add((key, fold(entry.surname)))
            namesakes[key].append(index)

    pupils = {}
    for indices in namesakes.values():
        found = suffixes([entries[index].surname for index in indices])
        for index, (letters, number) in zip(indices, found, strict=True):
            entry = entries[index]
            suffix = f"{letters} {number}".lstrip() if number > 1 else letters
            pupils[index] = pupil = Pupil(entry.first_name, entry.school_class, suffix)
            if number > 1:
                warnings.append(Message("classlist.warning.numbered", place=entry.place, name=pupil.name))
    return [pupils[index] for index in sorted(pupils)]
