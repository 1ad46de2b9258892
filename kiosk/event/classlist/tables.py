"""Turns a text file or a workbook into rows of text."""

import csv
import io
import json
import re
import subprocess
import sys
import unicodedata
import zipfile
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
_MAX_UNPACKED_MB = 50
_MAX_ROWS = 20_000
_MAX_COLUMNS = 500
_MAX_CELLS = 600_000
_OVERLONG_LINE = re.compile(r"^.{200000}", re.MULTILINE)
_PATIENCE_SECONDS = 60  # The slowest Pi needs a fraction of this for the largest workbook.
_MB = 1024 * 1024
_ZIP = b"PK"
_XLS = b"\xd0\xcf\x11\xe0"
_LONGEST_CELL = 200
_WEB_PAGE = re.compile(r"\s*(<[!?a-z]|MIME-Version:)", re.IGNORECASE)


class RawRow(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def only(self) -> str:
        """The text of a row that has just one cell filled, as a title does. Otherwise it is empty."""
        return max(self.cells) if len(self.cells) - self.cells.count("") == 1 else ""


class RawTable(NamedTuple):
    title: str
    """The name of a workbook's sheet."""
    rows: list[RawRow]
    """Without the empty ones."""


def read_tables(path: Path) -> list[RawTable]:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_MB * _MB + 1)
    except OSError as error:
        key = "missing" if isinstance(error, FileNotFoundError) else "unreadable"
        raise Problem(f"classlist.error.{key}", file=path) from error
    if len(data) > _MAX_FILE_MB * _MB:
        raise Problem("classlist.error.too_big", limit=_MAX_FILE_MB)
    is_workbook = data.startswith((_ZIP, _XLS)) and b"\0" in data
    tables = _sheets(data) if is_workbook else [RawTable("", list(_Allowance().rows(_csv(_text(data)))))]
    return [RawTable(title, _one_pupil_a_row(rows)) for title, rows in tables]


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


class _Allowance:
    """Counts what all sheets of a file hold together, and stops at the limits."""

    def __init__(self) -> None:
        self._rows = self._cells = self._letters = 0

    def rows(self, lines: Iterable[tuple[int, list[str]]]) -> Iterator[RawRow]:
        for number, values in lines:
            cells = [value and _tidy(value[:_LONGEST_CELL]) for value in values[:_MAX_COLUMNS]]
            self._rows += any(cells)
            self._cells += len(cells)
            self._letters += sum(map(len, cells))
            if self._rows > _MAX_ROWS + 1:  # The headings do not count.
                raise Problem("classlist.error.too_many_rows", limit=_MAX_ROWS)
            if self._cells > _MAX_CELLS or self._letters > _MAX_FILE_MB * _MB:
                raise Problem("classlist.error.too_many_cells")
            if any(cells):
                yield RawRow(number, cells)


def _tidy(text: str) -> str:
    if not text.isascii():
        with suppress(UnicodeError):
            text = text.encode("cp1252").decode()  # "JÃ¶rg": UTF-8 that was once opened as cp1252
        text = unicodedata.normalize("NFKC", text)
    text = " ".join(text.split())
    if not text.isprintable():
        text = visible(text).strip()
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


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


def _csv(text: str) -> Iterator[tuple[int, list[str]]]:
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
                yield number, cells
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


def _sheets(data: bytes) -> list[RawTable]:
    if data.startswith(_ZIP):
        _check_unpacked_size(data)
    # With -P, the modules beside the program cannot be taken for Python's own.
    command = [sys.executable, "-P", workbook_reader.__file__]
    try:
        answer = subprocess.run(command, input=data, capture_output=True, timeout=_PATIENCE_SECONDS)
    except OSError as error:
        raise Problem("classlist.error.no_reader") from error
    except subprocess.TimeoutExpired as error:
        raise Problem("classlist.error.slow_reader") from error
    lines = io.BytesIO(answer.stdout)
    if lines.readline().strip() != workbook_reader.STARTED.encode():
        raise Problem("classlist.error.no_reader")
    if answer.returncode:
        damaged = answer.returncode == workbook_reader.DAMAGED
        raise Problem("classlist.error.format" if damaged else "classlist.error.far_cell")
    tables: list[RawTable] = []
    allowance = _Allowance()
    for line in map(json.loads, lines):
        if isinstance(line, str):
            tables.append(RawTable(_tidy(line), []))
        else:
            tables[-1].rows.extend(allowance.rows([line]))
    return tables


def _check_unpacked_size(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(part.file_size for part in archive.infolist())
    except Exception as error:  # A damaged archive fails in many ways.
        raise Problem("classlist.error.format") from error
    if size > _MAX_UNPACKED_MB * _MB:
        raise Problem("classlist.error.too_big_unpacked", limit=_MAX_UNPACKED_MB)
