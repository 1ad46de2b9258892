"""A program that prints the cells of a workbook (.xlsx, .xls or .ods) that it gets on standard input.

The library sets memory aside for the whole rectangle that a sheet's cells span, and a single far-off cell
makes that gigabytes. So it runs in a process of its own, which may fail without harm. After `STARTED`, each
line is JSON: the title of a sheet, or the number of a row with its cells.
"""

import io
import json
import os
import sys
from collections.abc import Iterator

STARTED = "started"
DAMAGED = 3
"""The exit status for a file that is no workbook. Any other failure after the start means too much data."""

_MOST_MEMORY, _MOST_OUTPUT = 90 * 2**20, 15 * 2**20
_LONGEST_CELL = 200


def main() -> None:
    printed = 0
    try:
        for line in _lines():
            print(line)
            if (printed := printed + len(line)) > _MOST_OUTPUT:
                raise MemoryError
    except Exception as error:
        too_large = isinstance(error, MemoryError) or "limit exceeded" in str(error)
        sys.exit(1 if too_large else DAMAGED)


def _lines() -> Iterator[str]:
    os.environ["RUST_BACKTRACE"] = "0"  # Printing one without memory would hang.
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    print(STARTED, flush=True)
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name)
        if sheet.start is not None:
            yield json.dumps(about.name)
            margin = [""] * sheet.start[1]  # The rows begin at the top, but the columns at the first cell.
            for number, values in enumerate(sheet.iter_rows(), start=1):
                if any(values):
                    yield json.dumps([number, [*margin, *map(_text, values)]])


def _text(value: object) -> str:
    whole = isinstance(value, float) and value.is_integer()
    return (f"{value:.0f}" if whole else str(value))[:_LONGEST_CELL]


if __name__ == "__main__":
    main()
