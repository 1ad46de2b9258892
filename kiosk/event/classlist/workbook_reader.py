"""A program that prints the cells of a workbook (.xlsx, .xls or .ods) that it gets on standard input.

The library sets memory aside for the whole rectangle that a sheet's cells span, and a single far-off cell
makes that gigabytes. So it runs in a process of its own, which may fail without harm. Each line is JSON: the
title of a sheet, the number of a row, and its cells.
"""

import io
import json
import os
import sys
from collections.abc import Iterator

DAMAGED, TOO_LARGE = 3, 4
"""The exit statuses for a file that is no workbook, and for one that holds too much."""

_MOST_MEMORY, _MOST_OUTPUT = 90 * 2**20, 15 * 2**20
_LONGEST_CELL = 200


def main() -> None:
    printed = 0
    try:
        for line in _lines():
            print(line)
            if (printed := printed + len(line)) > _MOST_OUTPUT:
                raise MemoryError
    except ImportError:
        raise
    except BaseException as error:  # A panic of the library is no `Exception`.
        too_large = isinstance(error, MemoryError) or "limit exceeded" in str(error)
        sys.exit(TOO_LARGE if too_large else DAMAGED)


def _lines() -> Iterator[str]:
    os.environ["RUST_BACKTRACE"] = "0"  # Printing one without memory would hang.
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name)
        if sheet.start is not None:
            margin = [""] * sheet.start[1]  # The rows begin at the top, but the columns at the first cell.
            for number, values in enumerate(sheet.iter_rows(), start=1):
                if any(values):
                    cells = [*margin, *(str(value)[:_LONGEST_CELL] for value in values)]
                    yield json.dumps([about.name, number, cells])


if __name__ == "__main__":
    main()
