"""Layouts that could store a surname, lose the classes or enrol an adult."""

import pytest

from tests.event.classlist.lists import save, save_workbook
from tests.event.classlist.test_reader import kinds, pupils, read

ROWS = [
    ("Lena", "Beispiel", "5a"),
    ("Jonas", "Muster", "5a"),
    ("Mia", "Probe", "6b"),
    ("Emre", "Örnek", "6b"),
]
PUPILS = [(first_name, school_class) for first_name, _, school_class in ROWS]
PLAIN = "Vorname;Nachname;Klasse", "{f};{s};{c}"


def listed(folder, headings, pattern, *further):
    """In the pattern, {f} is the first name, {s} the surname and {c} the class."""
    lines = (pattern.format(f=f, s=s, c=c) for f, s, c in ROWS)
    return save(folder, "\n".join([headings, *lines, *further]))


@pytest.mark.parametrize(
    "layout",
    [
        ("Vorname;Klasse", "{f} {s};{c}"),
        ("Vorname;Klasse", "{s}, {f};{c}"),
        ("Vorname;Klasse", "{f}_{s};{c}"),
        ("Vorname;Nachname;Klasse", "{f}-{s};{s};{c}"),
        ("Vorname;Nachname;Jahrgang;Zug", "{f};{s};{c[0]};{c[1]}"),
        ("Vorname;Nachname;Jahrgang;Klasse", "{f};{s};{c[0]};{c[1]}"),
        ("Vorname;Nachname;Klasse", "{f};{s};{c} (Frau Exempel)"),
        ("Vorname;Nachname;Klasse", "{f};{s};{c} Frau Exempel"),
        ("Vorname;Name;Klasse", "{f};Frau Exempel;{c}"),
        ("Name", "{f} {s} ({c})"),
        ("Adı;Soyadı;Sınıfı", "{f};{s};{c}"),
        ("Прізвище;Ім'я;Клас", "{s};{f};{c}"),
        ("Display name,User principal name,Department", "{f} {s},{f}.{s}@example.org,{c}"),
        ("First Name [Required],Last Name [Required],Org Unit Path [Required]", "{f},{s},/Schüler/{c}"),
    ],
)
def test_only_first_names_and_whole_classes_are_read(tmp_path, layout):
    assert pupils(listed(tmp_path, *layout)) == PUPILS


@pytest.mark.parametrize(
    ("heading", "usual", "other", "reason"),
    [
        ("Rolle", "S", "L", "adult"),
        ("Rolle", "Lernende", "Schulbegleitung", "adult"),
        ("role1", "student", "editingteacher", "adult"),
        ("Title", "", "Hausmeister", "adult"),
        ("Org Unit Path", "/Schüler", "/Lehrer/Mathe", "adult"),
        ("suspended", "0", "1", "gone"),
        ("Enroll_Status", "0", "2", "gone"),
        ("Enroll_Status", "0.0", "2.0", "gone"),
        ("enabledUser", "true", "false", "gone"),
        ("Status", "", "Abgänger 2025", "gone"),
        ("Rolle", "Schüler", "Klassensprecherin", None),
        ("Typ", "", "Mutter", None),
        ("Funktion", "", "Klassenlehrkraft", "adult"),
        ("Bemerkung", "", "Klassenlehrerin", "adult"),
        ("Bemerkung", "", "stellv. Klassenleiter", "adult"),
        ("Hinweise", "", "KL", "adult"),
        ("Bemerkung", "", "Schulbegleiter", None),
        ("Bemerkung", "", "Mutter ist Lehrerin", None),
        ("Beruf der Mutter", "", "Lehrerin", None),
    ],
)
def test_a_column_tells_who_is_no_pupil(tmp_path, heading, usual, other, reason):
    file = listed(tmp_path, f"{PLAIN[0]};{heading}", f"{PLAIN[1]};{usual}", f"Petra;Exempel;6b;{other}")
    found, remarks = read(file)
    assert (len(found), kinds(remarks)) == ((4, [reason]) if reason else (5, []))


@pytest.mark.parametrize(
    ("lines", "added", "reasons"),
    [
        (["Lehrkräfte", "Petra;Exempel;5a", "Schülerinnen und Schüler", "Tim;Test;6b"], ["Tim"], ["adult"]),
        (["Petra (Lehrerin);Exempel;5a", "Familie Exempel;;5a"], [], ["adult", "adult"]),
        (["Petra;Frau Exempel;5a", "Uwe;Dr.Exempel;5a", "Frau;Exempel;5a"], [], ["adult"] * 3),
        (["Petra;Exempel (KL);5a", "Uwe;Exempel;5a (Lehrer)"], [], ["adult"] * 2),
        (["Tim;Herr;5a", "Ida;Lehrer;5a", "Ben;Familie Exempel;5a"], ["Tim", "Ida", "Ben"], []),
        (["Petra;Frau Exempel;Lehrer"], ["Petra"], []),
        (["Petra Exempel;Klassenleitung:;"], [], []),
        (["Tim Exempel;;6b", "Anna Lena;;6b"], ["Anna Lena"], ["doubtful"]),
        (["Exempel;Exempel;6b", "Ali;Ali;6b"], ["Ali"], ["no_name"]),
        (["Exempel;Tim;6b"], [], ["doubtful"]),
    ],
)
def test_rows_that_were_added_by_hand(tmp_path, lines, added, reasons):
    found, remarks = read(listed(tmp_path, *PLAIN, *lines))
    assert ([pupil.name for pupil in found[4:]], kinds(remarks)) == (added, reasons)


def test_a_teacher_is_noted_beside_the_table(tmp_path):
    rows = [("Vorname", "Nachname", "Klasse"), *ROWS, ("Petra", "Exempel", "5a", "Lehrerin")]
    found, remarks = read(save_workbook(tmp_path, {"Liste": rows}))
    assert (len(found), kinds(remarks)) == (4, ["adult"])


def test_the_organiser_can_vouch_for_a_rare_second_name(tmp_path):
    file = listed(tmp_path, "Vorname;Klasse", "{f};{c}", "Tim Quirinus-Balduin;6b")
    assert pupils(file, name_order="first-only")[-1][0] == "Tim Quirinus-Balduin"


def test_a_surname_without_its_umlaut_is_no_preferred_name(tmp_path):
    assert pupils(save(tmp_path, "Vorname;Nachname;Rufname\nTim;Örnek;Oernek")) == [("Tim", "")]


def test_a_sheet_of_teachers_is_left_out(tmp_path):
    headings = ("Vorname", "Nachname", "Klasse")
    sheets = {"Schüler": [headings, *ROWS], "Lehrer": [headings, ("Petra", "Exempel", "5a")]}
    found, remarks = read(save_workbook(tmp_path, sheets))
    assert (len(found), kinds(remarks)) == (4, ["adult"])
