"""The tables as an .xlsx workbook, with a chart of the games per hour."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from kiosk.config.files import APP_NAME
from kiosk.config.texts import Texts
from kiosk.documents.tables import Stretch, Table, Value
from kiosk.jobs import Progress, unwatched

_WIDEST = 44
_UNDER_ITS_HEADING = Alignment(horizontal="left")
# What XML cannot hold, and the underscore of a text that looks like the format's own escape for it.
_TO_ESCAPE = re.compile("[\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class _Undated(ZipFile):
    """A ZIP file knows no time before 1980, and a Pi without a network may think that it is 1970."""

    def writestr(self, zinfo_or_arcname: Any, data: Any, *_: Any, **__: Any) -> None:
        super().writestr(ZipInfo(zinfo_or_arcname), data, ZIP_DEFLATED)


def write_xlsx(
    stream: BinaryIO,
    tables: Sequence[Table],
    stretches: Sequence[Stretch],
    t: Texts,
    progress: Progress = unwatched,
) -> None:
    book = Workbook(write_only=True)  # It keeps no cell, so a sheet's layout has to come before its rows.
    book.properties.creator = APP_NAME
    # As texts, since a chart would space real dates by the days, or years, between them.
    label = t("documents.summary.date") + " %H:%M"
    hours: list[tuple[Value, ...]] = [(f"{hour:{label}}", n) for part in stretches for hour, n in part]
    tables = [*tables, Table("hours", ("hour", "games"), hours)]
    done, total = 0, sum(len(table.rows) for table in tables)
    try:
        for table in tables:
            sheet = _add_sheet(book, table, t)
            for row in table.rows:
                sheet.append([_cell(sheet, value, t) for value in row])
                progress(done := done + 1, total)
        if hours:
            sheet.add_chart(_chart(sheet, len(hours) + 1), "D2")
    finally:  # Only saving removes openpyxl's temporary files, which hold names.
        with _Undated(stream, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            ExcelWriter(book, archive).save()


def _add_sheet(book: Workbook, table: Table, t: Texts) -> Worksheet:
    """With its heading."""
    sheet: Worksheet = book.create_sheet(t(f"documents.tables.{table.id}"))
    titles = [t(f"documents.columns.{column}") for column in table.columns]
    for number, values in enumerate(zip(titles, *table.rows, strict=True), start=1):
        width = max(len(str(value)) for value in values) + 5  # With room for the filter's button.
        sheet.column_dimensions[get_column_letter(number)].width = min(_WIDEST, width)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(table.columns))}{len(table.rows) + 1}"
    sheet.print_title_rows = "1:1"
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.fitToHeight = 0  # One page wide, and as many long as it takes.
    sheet.page_setup.paperSize = Worksheet.PAPERSIZE_A4
    sheet.page_setup.orientation = "landscape"
    heading = [_cell(sheet, title, t) for title in titles]
    for cell in heading:
        cell.font = Font(name="Calibri", size=11, bold=True)
        cell.fill = PatternFill("solid", fgColor="E2E8FF")
    sheet.append(heading)
    return sheet


def _cell(sheet: Worksheet, value: Value, t: Texts) -> Cell:
    if isinstance(value, str):
        value = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value) or None
    cell = Cell(sheet, row=1, column=1, value=value)  # `append` moves it to its place.
    if isinstance(value, str):
        cell.data_type = "s"  # openpyxl would store =1+1 as a formula and #N/A as an error.
        cell.number_format = "@"  # And Excel would, once the cell is edited.
        return cell
    if isinstance(value, datetime):
        cell.number_format = t("documents.time_in_excel")
    cell.alignment = _UNDER_ITS_HEADING
    return cell


def _chart(sheet: Worksheet, last_row: int) -> BarChart:
    chart = BarChart()
    chart.add_data(Reference(sheet, min_col=2, min_row=1, max_row=last_row), titles_from_data=True)
    chart.set_categories(Reference(sheet, min_col=1, min_row=2, max_row=last_row))
    chart.legend = None
    chart.varyColors = False
    chart.x_axis.delete = chart.y_axis.delete = False  # Else Excel hides the axes.
    chart.width, chart.height = 22, 11
    return chart
