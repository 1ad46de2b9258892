"""A program that prints the cells of a workbook (.xlsx, .xls or .ods) that it gets on standard input.

The library sets memory aside for the whole rectangle that a sheet's cells span, and a single far-off cell
makes that gigabytes. So it runs in a process of its own, which may fail without harm. Each line printed is
JSON: the title of a sheet, or the number of a row with its cells.
"""

import io
import json
import os
import sys

_MOST_MEMORY = 90 * 2**20
_LONGEST_CELL = 200
DAMAGED = 3
"""The exit status for a file that is no workbook. Any other failure means that it took too much."""


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.environ["RUST_BACKTRACE"] = "0"  # Printing one without memory would hang.
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                print(json.dumps(about.name))
                sheet = book.get_sheet_by_name(about.name)
                if sheet.start is None:
                    continue
                margin = [""] * sheet.start[
                    1
                ]  # The rows begin at the top, but the columns at the first cell.
                for number, values in enumerate(sheet.iter_rows(), start=1):
                    if any(values):
                        print(json.dumps([number, [*margin, *map(_text, values)]]))
    except Exception as error:
        too_large = isinstance(error, MemoryError) or "limit exceeded" in str(error)
        sys.exit(1 if too_large else DAMAGED)


def _text(value: object) -> str:
    whole = isinstance(value, float) and value.is_integer()
    return (f"{value:.0f}" if whole else str(value))[:_LONGEST_CELL]


if __name__ == "__main__":
    main()
