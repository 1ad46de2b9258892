import codecs
import csv
import io
import subprocess
from datetime import datetime

import openpyxl
import pytest

from kiosk.config.texts import Texts
from kiosk.documents.tables import games_per_hour, tables_of, to_csv
from kiosk.documents.workbook import write_xlsx
from kiosk.records.model import Erase, Hide, Play, Result, Void
from tests.acting import do
from tests.documents.day import (
    CONNECT4,
    GAMES,
    MORNING,
    QUICK_WIN,
    bowled,
    cracked,
    duel,
    hold_final,
    player,
    result,
)
from tests.environment import FULL_CHECKS, tool

GERMAN = Texts("de")
CONVERTIBLE = [
    *("=1+1", "+49", "-Max-", "@Max", " =1+1", "＝1+1", "#NV", "WAHR", "true"),
    *("007", "1e5", "1,5", "10.1", "5/2", "12:30", "5 a", "50%", "(3)", "5 €", "Jan 2", "3. März", "Sept 5"),
    "2027-06-18T09:00",
]
HARMLESS = [
    "Jörg",
    "Jan",
    "Mai",
    "5a",
    "5e",
    "Jan 5a",
    "Jan B. 2",
    "R2D2",
    'A;"B",C',
    "O'Neil",
    "_x0041_",
    "李",
]


def csv_file(records):
    return to_csv(tables_of(records, GAMES, GERMAN), GERMAN)


def csv_rows(records):
    text = csv_file(records).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text), delimiter=";"))


def xlsx(records):
    tables, hours = tables_of(records, GAMES, GERMAN), games_per_hour(records.results())
    write_xlsx(stream := io.BytesIO(), tables, hours, GERMAN)
    return stream.getvalue()


def workbook(records):
    return openpyxl.load_workbook(io.BytesIO(xlsx(records)))


def bowl(records, names):
    for n, name in enumerate(names):
        records.add(bowled(player(records, name), 90 - n))


def test_the_csv_file_byte_for_byte(records):
    records.add(cracked(player(records, "Jörg", school_class="5a"), 2))
    assert (
        csv_file(records)
        == codecs.BOM_UTF8
        + (
            "Tabelle;Spiel;Liste;Platz;Name;Klasse;Ergebnis;Einheit;Spiele;"
            "Nr.;Zeit;Spielart;Gegen;Angefangen;Wertungsspiel;Züge\r\n"
            "Ranglisten;Mastermind;Schnitt aus drei Spielen;1;Jörg;5a;8,0;Versuche;1;;;;;;;\r\n"
            "Ranglisten;Mastermind;Codeknacker;1;Jörg;5a;9;Punkte;1;;;;;;;\r\n"
            "Ranglisten;Mastermind;Wenigste Versuche;1;Jörg;5a;2;Versuche;1;;;;;;;\r\n"
            "Ranglisten;Mastermind;Schnitt der besten drei aller Spiele;1;Jörg;5a;8,0;Versuche;1;;;;;;;\r\n"
            "Alle Spiele;Mastermind;;;Jörg;5a;2;;;"
            f"1;2027-06-18 09:00:00;{GERMAN('mastermind.modes.crack.name')};;ja;ja;'1434 3654 1434\r\n"
        ).encode()
    )


def test_csv_marks_as_text_just_what_a_spreadsheet_would_convert(records):
    bowl(records, CONVERTIBLE + HARMLESS)
    names = [row["Name"] for row in csv_rows(records) if row["Platz"]]
    assert names == [f"'{name}" for name in CONVERTIBLE] + HARMLESS


def test_rivals_and_classes_stay_text_too(records):
    records.add(duel(player(records, "Ada", school_class="10.1"), player(records, "=1+1")))
    row = next(row for row in csv_rows(records) if row["Nr."])
    assert (row["Klasse"], row["Gegen"], row["Züge"]) == ("'10.1", "'=1+1", f"'{QUICK_WIN}")


def test_the_workbook_keeps_every_name_as_text(records):
    names = [*CONVERTIBLE, "#N/A", "Jörg"]
    bowl(records, names)
    book = workbook(records)
    assert [cell.value for cell in book["Ranglisten"]["D"][1:]] == names
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n", "d"}


def test_a_name_that_xml_cannot_hold_leaves_the_workbook_readable(records):
    bowl(records, ["A\uffff"])
    assert workbook(records)["Ranglisten"]["D2"].value == "A_xFFFF_"


def test_the_workbook_has_numbers_times_and_a_chart(records):
    ada, ben = player(records, "Ada"), player(records, "Ben")
    records.add(duel(ada, ben), result(CONNECT4, "level1", (ben, None), QUICK_WIN, at="", ranked=False))
    rankings, games, hours = workbook(records)
    assert list(rankings.values)[1] == ("Vier gewinnt", "Bestenliste", 1, "Ada", None, 27, "Punkte", 1)
    assert list(games.values)[1:] == [
        (1, MORNING, "Vier gewinnt", "Zu zweit", "Ada", None, 27, "Ben", "ja", "ja", QUICK_WIN),
        (1, MORNING, "Vier gewinnt", "Zu zweit", "Ben", None, 0, "Ada", "nein", "ja", QUICK_WIN),
        (2, None, "Vier gewinnt", "Pip", "Ben", None, 27, "Computer", "ja", "nein", QUICK_WIN),
    ]
    assert list(hours.values)[1:] == [("18.06.2027 09:00", 1)]
    assert len(hours._charts) == 1


def test_the_final_and_the_classes_are_among_the_rankings(records):
    ids = [player(records, name, school_class=name[-2:]) for name in ("Ada 5a", "Ben 5a", "Cem 6b", "Dua 6b")]
    hold_final(records, *ids)
    records.add(bowled(ids[2], 50))
    rows = [(row["Liste"], row["Platz"], row["Name"], row["Klasse"]) for row in csv_rows(records)]
    assert ("Finale", "2", "Ben 5a", "5a") in rows
    assert ("Klasse gegen Klasse", "1", "", "6b") in rows


def test_voided_games_and_names_that_may_not_be_shown_stay_out(records):
    hidden = player(records, "Hidden", alias="Kluge Eule", school_class="5a")
    waiting = player(records, "Waiting", alias="Flinker Fuchs", approved=False)
    erased = player(records, "Erased")
    voided = bowled(hidden, 77)
    records.add(duel(hidden, waiting), duel(erased, hidden), voided)
    records.add(Hide(player=hidden), Erase(player=erased), Void(result=voided.id))
    cells = {cell for row in csv_rows(records) for cell in row.values()}
    assert {"Kluge Eule", "Flinker Fuchs", "(gelöscht)"} <= cells
    assert not {"Hidden", "Waiting", "Erased", "5a", "77", "Bowling"} & cells


def test_the_result_of_a_game_that_is_no_longer_installed_is_kept(records):
    records.add(Result(play=Play(game="darts", mode="501", players=(player(records, "Ada"),)), scores=(9,)))
    assert [(row["Spiel"], row["Ergebnis"]) for row in csv_rows(records)] == [("darts", "9")]


@pytest.mark.skipif(not FULL_CHECKS, reason="runs with KIOSK_FULL_CHECKS=1")
def test_libreoffice_reads_both_files_as_they_are_meant(records, tmp_path):
    bowl(records, CONVERTIBLE + HARMLESS)
    records.add(cracked(player(records, "Zoë"), 4))
    (tmp_path / "table.csv").write_bytes(csv_file(records))
    (tmp_path / "book.xlsx").write_bytes(xlsx(records))

    def as_read(file, *options):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = [
            tool("soffice"),
            profile,
            "--headless",
            *options,
            "--convert-to",
            "xlsx",
            "--outdir",
            "read",
            file,
        ]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
        return openpyxl.load_workbook((tmp_path / "read" / file).with_suffix(".xlsx"), data_only=True)

    # Semicolons, quotes, UTF-8, German, and with dates and other special numbers recognised.
    rows = list(as_read("table.csv", "--infilter=CSV:59,34,76,1,,1031,false,true").active.values)
    assert rows[1][4:7] == ("Zoë", None, 8.7)
    bowlers = [row[4] for row in rows if row[1] == "Bowling" and row[3]]
    assert bowlers == [f"'{name}" for name in CONVERTIBLE] + HARMLESS
    assert rows[-1][10] == datetime(2027, 6, 18, 9)
    rows = list(as_read("book.xlsx")["Ranglisten"].values)
    assert [row[3] for row in rows if row[0] == "Bowling"] == CONVERTIBLE + HARMLESS


def test_every_sheet_prints_one_page_wide(records):
    for sheet in openpyxl.load_workbook(io.BytesIO(xlsx(records))):
        setup = sheet.page_setup
        assert sheet.sheet_properties.pageSetUpPr.fitToPage
        assert (setup.fitToWidth or 1, setup.fitToHeight) == (1, 0)


def test_every_class_is_exported_and_a_podium_that_its_board_does_not_show(records):
    for n in range(24):
        records.add(
            bowled(last := player(records, f"Kind {n}", school_class=f"{5 + n // 4}{'abcd'[n % 4]}"), 10 + n)
        )
    assert not [row for row in csv_rows(records) if row["Liste"].startswith("Preise")]
    assert sum(row["Liste"] == "Klasse gegen Klasse" for row in csv_rows(records)) == 24
    do(records, "correct", player=last, group="teacher")
    lines = [(row["Liste"], row["Platz"], row["Name"]) for row in csv_rows(records)]
    assert {("Preise: Bowling", "1", "Kind 22"), ("Schüler gegen Lehrkräfte", "1", "Lehrkräfte")} <= set(
        lines
    )
