"""Reads a class list. Surnames go no further than this module."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kiosk.config.texts import Message, Problem
from kiosk.event.classlist._columns import Choices, Columns, NameOrder, find_columns, find_headings
from kiosk.event.classlist._layouts import has_merged_classes, one_pupil_a_row
from kiosk.event.classlist._tables import Grid, GridRow, read_tables
from kiosk.event.classlist._words import (
    class_in_title,
    heading,
    is_class,
    is_date,
    is_first_name,
    is_initial,
    is_title,
    tidy_class,
)
from kiosk.event.names.spelling import capital, fold, tidy

__all__ = ["Choices", "ClassList", "NameOrder", "Pupil", "read_class_list"]

_LONGEST_NAME = 40
_LONGEST_CLASS = 20
_LOST_LETTER = re.compile("[?\ufffd]")
_PLACEHOLDER = re.compile(r"#.*|n[/.] ?a\.?|n\. ?n\.|null|none|nan|-?inf|\W*", re.IGNORECASE)
_PARTICLES = re.compile(r"^((von|vom|van|zu|zum|zur|de|den|der|da|di|ten|ter) )+", re.IGNORECASE)
_MARKS = re.compile(r"^(\d+[.)]? |[-•*–] )|(?<=[^\W\d]) ?\*+$")  # Of a list, or for a footnote.


class Pupil(NamedTuple):
    first_name: str
    school_class: str
    suffix: str = ""
    """Tells namesakes in one class apart: `B.`, and `B. 2` if the initial is the same too."""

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
    sheets = (one_pupil_a_row(table) for table in read_tables(path) if table.rows)
    tables = [(table, find_headings(table.rows, choices)) for table in sheets]
    any_headings = any(headings for _, headings in tables)
    warnings: list[Message] = []
    entries: list[_Entry] = []
    for table, headings in tables:
        if headings or not any_headings:
            entries += _entries(table, headings, choices, warnings)
        else:
            warnings.append(Message("classlist.warning.sheet", sheet=table.title))
    if not entries:
        raise Problem(warnings[0].key, **warnings[0].values) if warnings else Problem("classlist.error.empty")
    return ClassList(_pupils(entries, warnings), warnings)


def _entries(
    table: Grid, headings: GridRow | None, choices: Choices, warnings: list[Message]
) -> Iterator[_Entry]:
    start = headings.number if headings else 0
    body = [row for row in table.rows if row.number > start]
    if not body:
        return
    if headings and not table.title:
        _check_widths(body, headings)
    columns = find_columns(body, headings, choices)
    given_class = tidy_class(choices.school_class or "")
    title_class = tidy_class(table.title) if is_class(table.title) else class_in_title(table.title)
    merged = has_merged_classes([row for row in body if not _is_caption(row, columns)], columns.school_class)
    class_above = ""
    for row in table.rows:
        place = Message(f"classlist.{'row' if table.title else 'line'}", line=row.number, sheet=table.title)
        if row.number <= start or _is_caption(row, columns):
            words = " ".join(row.cells).strip()
            title_class = tidy_class(words) if is_class(words) else class_in_title(words) or title_class
            continue
        first_name, surname = _names(row, columns, place)
        class_above = _class(row, columns, place) or (class_above if merged else "")
        school_class = class_above or given_class or title_class
        if fault := _fault(first_name):
            warnings.append(Message(f"classlist.warning.{fault}", place=place, name=first_name))
        elif None not in (columns.surname, columns.school_class) and sum(map(bool, row.cells)) == 1:
            warnings.append(Message("classlist.warning.no_name", place=place))  # A footer, most likely.
        else:
            if not school_class and columns.school_class is not None:
                warnings.append(Message("classlist.warning.no_class", place=place))
            yield _Entry(tidy(first_name), surname, school_class, place)


def _check_widths(rows: list[GridRow], headings: GridRow) -> None:
    """One separator too many would move a surname into the column of the first names."""
    for row in rows:
        if any(row.cells[len(headings.cells) :]):
            raise Problem("classlist.error.shifted", line=row.number)


def _is_caption(row: GridRow, columns: Columns) -> bool:
    """A title or a footer, or the headings again on a new page."""
    filled = [cell for cell in row.cells if cell]
    if columns.headings and all(
        heading(row.cell(c)) for c in {columns.name, columns.surname} if c is not None
    ):
        return True
    if len(filled) != 1 or _PLACEHOLDER.fullmatch(filled[0]):
        return False
    return is_title(filled[0]) or (is_class(filled[0]) and columns.school_class is None)


def _names(row: GridRow, columns: Columns, place: Message) -> tuple[str, str]:
    """The first name and the surname."""
    text, surname = _MARKS.sub("", row.cell(columns.name)), row.cell(columns.surname)
    if called := row.cell(columns.called):
        return called, surname
    if "," in text and not surname:
        before, after = (part.strip() for part in text.split(",")[:2])
        return (after, before) if columns.order in (None, "last-first") else (before, after)
    words = text.split()
    if len(words) == 2 and is_initial(words[1]) and not surname:
        return words[0], words[1]
    if len(words) == 1 and columns.order in ("first-last", "last-first") and not is_first_name(text):
        return "", text
    if len(words) < 2 or columns.order == "first-only" or _fault(text):
        return text, surname
    # Which side the middle words belong to is unknown, and no part of a surname may be kept.
    if columns.order == "first-last":
        return words[0], " ".join(words[1:])
    if columns.order == "last-first":
        return words[-1], " ".join(words[:-1])
    if is_first_name(text):
        return text, surname
    raise Problem("classlist.error.name_order", place=place)


def _class(row: GridRow, columns: Columns, place: Message) -> str:
    text = row.cell(columns.school_class)
    if is_date(text) or len(text) > _LONGEST_CLASS:
        raise Problem("classlist.error.not_a_class", place=place)
    return "" if _PLACEHOLDER.fullmatch(text) else tidy_class(text)


def _fault(name: str) -> str | None:
    if _LOST_LETTER.search(name):
        return "lost_letters"  # Taken as it is, the pupil would be there twice once the file is mended.
    unfit = (
        _PLACEHOLDER.fullmatch(name) or is_date(name) or is_class(name) or re.search(r"[@:;*<>\[\]]", name)
    )
    return "no_name" if unfit or len(name) > _LONGEST_NAME or not any(map(str.isalpha, name)) else None


def _initial(surname: str) -> str:
    """That of "von der Heide" is H. A script without capitals gives none: one sign can be a whole name."""
    letter = capital(_PARTICLES.sub("", surname)[:1])
    return f"{letter}." if letter.isupper() and not _PLACEHOLDER.fullmatch(surname) else ""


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
        used: Counter[str] = Counter()
        # By surname, so that the order of the rows does not decide who is number 2.
        for index in sorted(indices, key=lambda index: fold(entries[index].surname)):
            entry = entries[index]
            initial = _initial(entry.surname) if len(indices) > 1 else ""
            used[fold(initial)] += 1
            number = used[fold(initial)]
            pupil = Pupil(entry.first_name, entry.school_class, f"{initial} {number}".lstrip())
            if number > 1:
                warnings.append(Message("classlist.warning.numbered", place=entry.place, name=pupil.name))
            pupils[index] = pupil if number > 1 else pupil._replace(suffix=initial)
    return [pupils[index] for index in sorted(pupils)]
