"""An invented class list, and ways to save it."""

import openpyxl

ROWS = [
    ("Beispiel", "Mia", "7b"),
    ("Muster", "Jürgen", "7b"),
    ("Örnek", "Çağla", "8a"),
    ("von der Probe", "Mia", "7b"),
    ("Exempel", "Mia", "8a"),
    ("Platzhalter", "Jan-Luca", "10c"),
]
PUPILS = [
    ("Mia B.", "7b"),
    ("Jürgen", "7b"),
    ("Çağla", "8a"),
    ("Mia P.", "7b"),
    ("Mia", "8a"),
    ("Jan-Luca", "10c"),
]


def text(headings, pattern, rows=ROWS):
    """In the pattern, {s} is the surname, {f} the first name and {c} the class."""
    return "\n".join([headings, *(pattern.format(s=s, f=f, c=c) for s, f, c in rows)]) + "\n"


def save(folder, content):
    file = folder / "list.csv"
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    return file


def save_workbook(folder, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(folder / "list.xlsx")
    return folder / "list.xlsx"


CLEAN = text("Nachname;Vorname;Klasse", "{s};{f};{c}")
