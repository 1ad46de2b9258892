"""docs/class-lists.md, through `kiosk players import`."""

from pathlib import Path

import openpyxl
import pytest

LIST = "Vorname;Nachname;Klasse\nLena;Amsel;5a\nJörg;Birke;6b\n"
PUPILS = [("Lena", "5a"), ("Jörg", "6b")]


@pytest.fixture
def read(run):
    def read(text=None, file="list.csv", encoding="utf-8"):
        if text is not None:
            Path(file).write_text(text, encoding)
        return [tuple(line.split("\t")) for line in run("players", "import", file, "--dry-run").splitlines()]

    return read


@pytest.mark.parametrize(
    ("file", "encoding"),
    [("list.csv", "utf-8"), ("list.csv", "utf-8-sig"), ("list.csv", "cp1252"), ("list.txt", "utf-16")],
)
def test_the_usual_encodings(read, file, encoding):
    assert read(LIST, file, encoding) == PUPILS


@pytest.mark.parametrize(
    "text",
    [
        "Class,Surname,First name\n5a,Amsel,Lena\n6b,Birke,Jörg\n",
        "Vorname;Rufname;Nachname;Klasse\nMagdalena;Lena;Amsel;5a\nHans Jörg;Jörg;Birke;6b\n",
        'Name;Klasse\n"Amsel, Lena";5a\n"Birke, Jörg";6b\n',
        LIST + "Lena;Amsel;5a\n",
        LIST + "Ay?e;Linde;6b\n",
    ],
    ids=["english", "preferred name", "one column", "repeated row", "lost letter"],
)
def test_layouts_and_rows_that_are_left_out(read, text):
    assert read(text) == PUPILS


def test_the_class_comes_from_a_title_or_the_name_of_a_sheet(read):
    assert read("Klasse 5a\nVorname;Nachname\nLena;Amsel\n") == PUPILS[:1]
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, school_class in PUPILS:
        sheet = book.create_sheet(school_class)
        sheet.append(["Vorname", "Nachname"])
        sheet.append([name, "Amsel"])
    book.save("class.xlsx")
    assert read(file="class.xlsx") == PUPILS


def test_namesakes_get_the_first_letters_of_their_surnames(read):
    text = "Vorname;Nachname;Klasse\nLeon;Sander;5a\nLeon;Schulz;5a\n"
    assert read(text) == [("Leon Sa.", "5a"), ("Leon Sc.", "5a")]


def test_a_dry_run_stores_nothing(read, events):
    read(LIST)
    assert [event["names"] for event in events().values()] == [0]


def test_nobody_is_added_twice_and_no_surname_is_kept(run, events):
    Path("list.csv").write_text(LIST, "utf-8")
    for folder in ("data", "data", "other"):
        run("players", "import", "list.csv", "--data-dir", folder)
    run("backup", "other.db", "--data-dir", "other")
    run("merge", "other.db")
    assert [event["names"] for event in events().values()] == [2]
    stored = b"".join(file.read_bytes() for file in Path("data").rglob("*") if file.is_file())
    assert b"Lena" in stored and b"Amsel" not in stored


def test_a_file_that_is_no_list_is_refused(run):
    Path("list.xlsx").write_bytes(b"PK\x03\x04 cut off")
    assert run("players", "import", "list.xlsx", status=2) == ""
