"""Time and memory for the worst class lists that are within the limits. Needs Linux."""

import io
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import openpyxl

from kiosk.event.names.search import first_names


def workbook(rows):
    """One pupil, and then these rows of XML."""
    book, saved, changed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active["A1"], book.active["A2"] = "Vorname", "Mia"
    book.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            extra = "".join(rows).encode() if "worksheets/" in name else b""
            new.writestr(name, old.read(name).replace(b"</sheetData>", extra + b"</sheetData>"))
    return changed.getvalue()


def pupils(further_columns):
    names = first_names()
    rows = (f"Probe{n};{names[n]};{n % 9 + 5}a" + f";Feld {n}" * further_columns for n in range(20_000))
    return "\n".join(["Nachname;Vorname;Klasse" + ";Feld" * further_columns, *rows]).encode()


FILES = {
    "a million formatted empty rows": lambda: workbook(
        f'<row r="{n}" s="0" ht="9"/>' for n in range(3, 10**6)
    ),
    "100,000 styled cells in XFD": lambda: workbook(
        f'<row r="{n}"><c r="XFD{n}" s="0"/></row>' for n in range(3, 10**5)
    ),
    "one filled far-off cell": lambda: workbook(['<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>']),
    "one filled cell in row 1,048,576": lambda: workbook(
        ['<row r="1048576"><c r="A1048576"><v>1</v></c></row>']
    ),
    "three million cells": lambda: workbook(["<row>" + "<c><v>1</v></c>" * 150 + "</row>"] * 20_000),
    "20,000 pupils in 3 columns": lambda: pupils(0),
    "20,000 pupils in 29 columns": lambda: pupils(26),
    "ten million empty lines": lambda: b"Vorname\nJ\xf6rg" + b"\n" * 10**7,
    "five million lines of spaces": lambda: b"Vorname\nMia" + b"\n " * 5 * 10**6,
    "ten million separators": lambda: b"Vorname;Klasse\nMia" + b";" * 10**7,
}


def measure(file):
    """The memory is that of the larger of the two processes."""
    command = [sys.executable, "-m", "kiosk", "players", "import", "--dry-run", file]
    start = time.monotonic()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    verdict = {0: "read", 2: "refused"}[os.waitstatus_to_exitcode(status)]
    cpu, seconds = usage.ru_utime + usage.ru_stime, time.monotonic() - start
    print(f"{file.name}: {verdict} in {seconds:.1f} s ({cpu:.1f} s of CPU), {usage.ru_maxrss // 1024} MB")


def main():
    with tempfile.TemporaryDirectory() as folder:
        for name, make in FILES.items():
            if os.fork() == 0:  # A child of a large process would start with that one's peak memory.
                (Path(folder) / name).write_bytes(make())
                os._exit(0)
            os.wait()
            measure(Path(folder) / name)


if __name__ == "__main__":
    main()
