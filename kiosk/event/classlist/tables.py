"""Turns a text file or a workbook into rows of text."""

import csv
import io
import json
import re
import subprocess
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kiosk.config.files import decode
from kiosk.config.texts import Problem
from kiosk.event.classlist import workbook_reader
from kiosk.event.classlist.cells import is_class, is_title, tidy_class
from kiosk.event.names.spelling import visible

_MAX_FILE_MB = 10
_MAX_ROWS = 20_000
_MAX_COLUMNS = 500
_MAX_CELLS = 600_000
_OVERLONG_LINE = re.compile(r"^.{200000}", re.MULTILINE)
_PATIENCE_SECONDS = 60  # The slowest Pi needs a fraction of this for the largest workbook.
_FAILURES = {1: "no_reader", 2: "no_reader", workbook_reader.DAMAGED: "format"}
"""By exit status. The first two are Python's own, and without memory the library aborts the process."""
_MB = 1024 * 1024
_ZIP = b"PK"
_XLS = b"\xd0\xcf\x11\xe0"
_LONGEST_CELL = 200
_DRESSED = re.compile(r'="(.+)"|(-?\d+)\.0')  # Programs write the text 05 as ="05", and the number 5 as 5.0.
_WEB_PAGE = re.compile(r"\s*(<[!?a-z]|MIME-Version:)", re.IGNORECASE)

_Line = tuple[str, int, list[str]]
"""The title of a sheet, the number of a row, and its cells."""


class RawRow(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def only(self) -> str:
        """The text of a row that has just one cell filled, as a title does. Otherwise it is empty."""
        return max(self.cells) if len(self.cells) - self.cells.count("") == 1 else ""


def read_tables(path: Path) -> list[tuple[str, list[RawRow]]]:
    """Returns the name of each sheet, with its rows that are not empty. A text file has no such name."""
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_MB * _MB + 1)
    except OSError as error:
        key = "missing" if isinstance(error, FileNotFoundError) else "unreadable"
        raise Problem(f"classlist.error.{key}", file=path) from error
    if len(data) > _MAX_FILE_MB * _MB:
        raise Problem("classlist.error.too_big", limit=_MAX_FILE_MB)
    is_workbook = data.startswith((_ZIP, _XLS)) and b"\0" in data
    lines = _workbook(data) if is_workbook else _csv(_text(data))
    return [(_tidy(title), _one_pupil_a_row(rows)) for title, rows in _by_sheet(lines).items()]


def _one_pupil_a_row(rows: list[RawRow]) -> list[RawRow]:
    """Takes classes that stand side by side, each above its pupils, one after the other."""
    top = next((row for row in rows if not row.only), None)
    if top is None or not all(is_class(tidy_class(cell)) for cell in top.cells if cell):
        return rows
    return [
        RawRow(row.number, [name, tidy_class(school_class)])
        for column, school_class in enumerate(top.cells)
        if school_class
        for row in rows
        if row.number > top.number and (name := row.cell(column)) and not is_title(name)
    ]


def _by_sheet(lines: Iterable[_Line]) -> dict[str, list[RawRow]]:
    """The limits hold for all sheets together."""
    sheets, row_count, cell_count = defaultdict(list), 0, 0
    for title, number, values in lines:
        cells = [value and _tidy(value[:_LONGEST_CELL]) for value in values[:_MAX_COLUMNS]]
        row_count, cell_count = row_count + any(cells), cell_count + len(cells)
        if row_count > _MAX_ROWS + 1:  # The headings do not count.
            raise Problem("classlist.error.too_many_rows", limit=_MAX_ROWS)
        if cell_count > _MAX_CELLS:
            raise Problem("classlist.error.too_many_cells")
        if any(cells):
            sheets[title].append(RawRow(number, cells))
    return sheets


def _tidy(text: str) -> str:
    if not text.isascii():
        with suppress(UnicodeError):
            text = text.encode("cp1252").decode()  # "JÃ¶rg": UTF-8 that was once opened as cp1252
        text = unicodedata.normalize("NFKC", text)
    text = " ".join(text.split())
    if not text.isprintable():
        text = visible(text).strip()
    return dressed[1] or dressed[2] if (dressed := _DRESSED.fullmatch(text)) else text


def _text(data: bytes) -> str:
    try:
        text = decode(data).rstrip("\0\x1a")
    except OSError as error:
        raise Problem("classlist.error.format") from error
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")) or data.startswith(_XLS):
        raise Problem("classlist.error.format")
    if _WEB_PAGE.match(text):  # Some school software calls such a file .xls.
        raise Problem("classlist.error.web_page")
    return text


def _csv(text: str) -> Iterator[_Line]:
    declared = re.match(r'"?sep=(.)"?.*\n', text, re.IGNORECASE)
    delimiter = declared[1] if declared else _delimiter(text)
    if overlong := _OVERLONG_LINE.search(text):
        raise Problem("classlist.error.quotes", line=text.count("\n", 0, overlong.start()) + 1)
    lines = io.StringIO(text)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for cells in filter(any, reader):  # A spreadsheet can save a million empty rows.
            del cells[_MAX_COLUMNS:]
            number = reader.line_num - sum(cell.count("\n") for cell in cells)
            # Spreadsheets write a line break in a cell, but one with separators is a lost quotation mark.
            swallowed = any(cell.count("\n") > 2 and cell.count(delimiter) > 2 for cell in cells)
            if swallowed or (cells[-1].endswith("\n") and lines.tell() == len(text)):
                raise Problem("classlist.error.quotes", line=number + cells[-1].endswith("\n"))
            if number > 1 or not declared:
                yield "", number, cells
    except csv.Error as error:
        raise Problem("classlist.error.quotes", line=number + 1) from error


def _delimiter(text: str) -> str:
    """csv.Sniffer is led astray by title rows and by "Surname, First name"."""
    lines = re.sub(r'"[^"]*"', '""', text[:50_000]).splitlines()
    counts = {mark: sum(mark in line for line in lines) for mark in ";\t|,"}
    best = max(";\t|", key=counts.__getitem__)
    if counts[best] * 2 >= counts[","]:
        return best
    whole_names = all(re.fullmatch(r"[^,]*(, [^\d,]+)?", line) for line in lines)
    return ";" if whole_names else ","


def _workbook(data: bytes) -> Iterator[_Line]:
    # With -P, the modules beside the program cannot be taken for Python's own.
    command = [sys.executable, "-P", workbook_reader.__file__]
    try:
        answer = subprocess.run(command, input=data, capture_output=True, timeout=_PATIENCE_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Problem("classlist.error.no_reader") from error
    if answer.returncode:
        raise Problem(f"classlist.error.{_FAILURES.get(answer.returncode, 'far_cell')}")
    return map(json.loads, io.BytesIO(answer.stdout))
