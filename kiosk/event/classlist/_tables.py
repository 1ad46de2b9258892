"""Turns a text file or a workbook into rows of text."""

import codecs
import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from kiosk.config.texts import Problem
from kiosk.event.classlist._words import is_first_name

_MAX_FILE_MB = 10
_MAX_UNPACKED_MB = 50
_MAX_ROWS = 20_000
_MAX_COLUMNS = 500
_MB = 1024 * 1024
_ZIP = b"PK"
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"<")  # .xls and .doc, PDF, RTF, HTML and XML


class GridRow(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Grid(NamedTuple):
    title: str
    """The name of a workbook's sheet."""
    rows: list[GridRow]
    """Without the empty ones."""


def read_tables(path: Path) -> list[Grid]:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_MB * _MB + 1)
    except OSError as error:
        key = "missing" if isinstance(error, FileNotFoundError) else "unreadable"
        raise Problem(f"classlist.error.{key}", file=path) from error
    if len(data) > _MAX_FILE_MB * _MB:
        raise Problem("classlist.error.too_big", limit=_MAX_FILE_MB)
    if data.removeprefix(codecs.BOM_UTF8).startswith(_OTHER_FORMATS):
        raise Problem("classlist.error.format")
    if data.startswith(_ZIP) and b"\0" in data:
        return _workbook(data)
    return [Grid("", _rows(_csv(_decode(data)), _MAX_ROWS))]


def _rows(lines: Iterable[tuple[int, Iterable[object]]], allowed: int) -> list[GridRow]:
    rows: list[GridRow] = []
    for number, values in lines:
        cells = [_tidy(value) for value in values]
        if any(cells):
            rows.append(GridRow(number, cells))
            _check_row_count(len(rows), allowed)
    return rows


def _check_row_count(count: int, allowed: int) -> None:
    if count > allowed + 1:  # The headings do not count.
        raise Problem("classlist.error.too_many_rows", limit=_MAX_ROWS)


def _tidy(value: object) -> str:
    text = "" if value is None else str(value)
    if not text.isascii():
        with suppress(UnicodeError):
            text = text.encode("cp1252").decode()  # "JÃ¶rg": UTF-8 that was once opened as cp1252
        text = unicodedata.normalize("NFC", text)
    text = " ".join(text.split())
    if not text.isprintable():
        text = "".join(filter(str.isprintable, text)).strip()
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    elif b"\0" in data[:2]:
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    else:
        text = _decode_bytewise(data.removeprefix(codecs.BOM_UTF8))
    text = text.rstrip("\0\x1a")
    if "\0" in text:
        raise Problem("classlist.error.format")
    return text


def _decode_bytewise(data: bytes) -> str:
    def known_names(encoding: str) -> int:
        words = set(re.findall(r"\w+", data[:50_000].decode(encoding, errors="replace")))
        return sum(is_first_name(word) for word in words if not word.isascii())

    def decode(line: bytes) -> str:
        try:
            return line.decode()
        except UnicodeDecodeError:
            return line.decode(legacy, errors="replace")

    with suppress(UnicodeDecodeError):
        return data.decode()
    # Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)" differ only in what they make of the names.
    legacy = max(("cp1252", "mac_roman", "cp850"), key=known_names)
    return "".join(map(decode, data.splitlines(keepends=True)))  # Files that were joined hold both.


def _csv(text: str) -> Iterator[tuple[int, list[str]]]:
    declared = re.match(r'"?sep=(.)"?.*[\r\n]', text, re.IGNORECASE)
    delimiter = declared[1] if declared else _delimiter(text)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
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


def _workbook(data: bytes) -> list[Grid]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(archive)
        tables: list[Grid] = []
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and extensions, which are not read.
            with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
                for sheet in book.worksheets:
                    if sheet.sheet_state == "visible":
                        sheet.reset_dimensions()  # Some programs save a wrong size.
                        lines = (cells[:_MAX_COLUMNS] for cells in sheet.iter_rows(values_only=True))
                        allowed = _MAX_ROWS - sum(len(table.rows) for table in tables)
                        tables.append(Grid(sheet.title, _rows(enumerate(lines, start=1), allowed)))
    except Problem:
        raise
    except Exception as error:  # A damaged workbook fails in the zip, zlib, XML or openpyxl layer.
        raise Problem("classlist.error.format") from error
    return tables


def _check_size(archive: zipfile.ZipFile) -> None:
    """Refuses in a moment what would take openpyxl many seconds to load."""
    if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED_MB * _MB:
        raise Problem("classlist.error.too_big_unpacked", limit=_MAX_UNPACKED_MB)
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            sheet = archive.read(name)
            _check_row_count(sheet.count(b"</v></c></row>") + sheet.count(b"</is></c></row>"), _MAX_ROWS)
