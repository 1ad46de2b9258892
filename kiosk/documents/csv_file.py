"""The tables as one CSV file that a German Excel opens by double click.

That takes a byte order mark, semicolons and decimal commas. A line "sep=;" would make it ignore the mark.
"""

import codecs
import csv
import io
import re
from collections.abc import Sequence
from datetime import datetime
from typing import BinaryIO

from kiosk.config.texts import Texts
from kiosk.documents.progress import Progress, counted, unwatched
from kiosk.documents.tables import Table, Value

_MONTHS = (
    "januar january jänner februar february märz mrz march april mai may juni june juli july august "
    "september oktober october november dezember december"
)
_WORDS_IN_NUMBERS = {
    *(month[:length] for month in _MONTHS.split() for length in (3, 4, None)),
    *("am", "pm", "eur"),
}
_TRUTH_VALUES = {"wahr", "falsch", "true", "false"}


def write_csv(stream: BinaryIO, tables: Sequence[Table], t: Texts, progress: Progress = unwatched) -> None:
    """One heading for all rows, so that they can be filtered. The first column tells the tables apart."""
    columns = list(dict.fromkeys(column for table in tables for column in table.columns))
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream), delimiter=";")
    writer.writerow(t(f"documents.columns.{column}") for column in ("table", *columns))
    total = sum(1 for table in tables for _ in table.rows())
    rows = ((table, row) for table in tables for row in table.rows())
    for table, row in counted(rows, total, progress):
        cells = dict(zip(table.columns, map(_cell, row), strict=True))
        writer.writerow([t(f"documents.tables.{table.id}"), *(cells.get(name) for name in columns)])


def rows_to_csv(rows: Sequence[Sequence[Value]]) -> bytes:
    """A single table that brings its own headings."""
    csv.writer(text := io.StringIO(), delimiter=";").writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: Value) -> str:
    if isinstance(value, str):
        return f"'{value}" if _would_be_converted(value) else value
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    return "" if value is None else str(value).replace(".", ",")


def _would_be_converted(text: str) -> bool:
    """Whether a spreadsheet would take it for a formula, a number or a date. Quotes do not prevent that."""
    text = text.strip().casefold()
    if text.startswith(("=", "+", "-", "@", "#", "＝", "＋", "－", "＠")) or text in _TRUTH_VALUES:
        return True
    # An exponent, the T of an ISO time, and "5 a" for five in the morning are letters within numbers.
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=\d)([et](?=[-+]?\d)| [ap]$)", "", text))
    return any(map(str.isdigit, text)) and _WORDS_IN_NUMBERS.issuperset(words)
