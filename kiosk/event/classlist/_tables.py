"""Turns a text file or a workbook into rows of text."""

import codecs
import csv
import io
import json
import re
import subprocess
import sys
import threading
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE
from typing import NamedTuple

from kiosk.config.texts import Problem
from kiosk.event.classlist import _workbook
from kiosk.event.classlist._words import is_first_name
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
_OTHER_FORMATS = (b"%PDF", b"{\\rtf", b"<")  # PDF, RTF, HTML and XML


class RawRow(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def is_single(self) -> bool:
        return len(self.cells) - self.cells.count("") == 1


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
    if data.removeprefix(codecs.BOM_UTF8).startswith(_OTHER_FORMATS):
        raise Problem("classlist.error.format")
    if data.startswith((_ZIP, _XLS)) and b"\0" in data:
        return _sheets(data)
    if data.startswith(_XLS):
        raise Problem("classlist.error.format")
    return [RawTable("", list(_Allowance().rows(_csv(_decode(data)))))]


class _Allowance:
    """Counts what all sheets of a file hold together, and stops at the limits."""

    def __init__(self) -> None:
        self._rows = self._cells = self._letters = 0

    def rows(self, lines: Iterable[tuple[int, list[str]]]) -> Iterator[RawRow]:
        for number, values in lines:
            cells = [value and _tidy(value) for value in values[:_MAX_COLUMNS]]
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
        text = unicodedata.normalize("NFC", text)
    text = " ".join(text.split())
    if not text.isprintable():
        text = visible(text).strip()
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

    with suppress(UnicodeDecodeError):
        return data.decode()
    # Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)" differ only in what they make of the names.
    legacy = max(("cp1252", "mac_roman", "cp850"), key=known_names)
    # Files that were joined hold both, so only the bytes that are no UTF-8 are read the old way.
    old_letters = {0xDC00 + byte: bytes([byte]).decode(legacy, errors="replace") for byte in range(128, 256)}
    return data.decode(errors="surrogateescape").translate(old_letters)


def _csv(text: str) -> Iterator[tuple[int, list[str]]]:
    declared = re.match(r'"?sep=(.)"?.*[\r\n]', text, re.IGNORECASE)
    delimiter = declared[1] if declared else _delimiter(text)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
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
    command = [sys.executable, "-P", _workbook.__file__]
    tables: list[RawTable] = []
    allowance = _Allowance()
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=subprocess.DEVNULL) as reader:
        assert reader.stdin and reader.stdout
        patience = threading.Timer(_PATIENCE_SECONDS, reader.kill)
        patience.start()
        try:
            with suppress(BrokenPipeError), reader.stdin:
                reader.stdin.write(data)
            for line in reader.stdout:
                if line.startswith(b'"') and line.endswith(b"\n"):
                    tables.append(RawTable(_tidy(json.loads(line)), []))
                elif line.endswith(b"\n"):
                    tables[-1].rows.extend(allowance.rows([json.loads(line)]))
            status = reader.wait()
        finally:
            patience.cancel()
            reader.kill()
    if status:
        raise Problem("classlist.error.format" if status == _workbook.DAMAGED else "classlist.error.far_cell")
    return tables


def _check_unpacked_size(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(part.file_size for part in archive.infolist())
    except Exception as error:  # A damaged archive fails in many ways.
        raise Problem("classlist.error.format") from error
    if size > _MAX_UNPACKED_MB * _MB:
        raise Problem("classlist.error.too_big_unpacked", limit=_MAX_UNPACKED_MB)
