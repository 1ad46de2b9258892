import datetime
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.config.texts import LANGUAGES, Problem, Texts
from kiosk.event.classlist.reader import Choices, read_class_list
from tests.cases import shared_case
from tests.event.classlist.lists import CLEAN, PUPILS, ROWS, save, save_workbook, text


def pupils(file, **choices):
    return [(pupil.name, pupil.school_class) for pupil in read_class_list(file, Choices(**choices)).pupils]


def kinds(messages):
    assert all(Texts(language).say(message) for language in LANGUAGES for message in messages)
    return [message.key.rsplit(".", 1)[1] for message in messages]


def refusal(file, **choices):
    with pytest.raises(Problem) as raised:
        pupils(file, **choices)
    return kinds([raised.value])[0], str(raised.value)


FORMS = {
    "clean": CLEAN,
    "commas": CLEAN.replace(";", ","),
    "commas and spaces": CLEAN.replace(";", ", "),
    "tabs in UTF-16": CLEAN.replace(";", "\t").replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-be"),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "separator line": "sep=;\n" + CLEAN,
    "decomposed letters": CLEAN.replace("ü", "u\u0308"),
    "opened as cp1252 once": CLEAN.replace("ü", "Ã¼"),
    "capitals": CLEAN.upper(),
    "small letters": CLEAN.lower(),
    "titles and footer": "Schüler;;\nStand: 1.9., Sekretariat\n;;\n" + CLEAN + ";;\nAnzahl: 6;;\n",
    "headings again": CLEAN.replace("Örnek", "Nachname;Vorname;Klasse\nÖrnek"),
    "English": text("Class,First Name,Last Name", '"{c}"," {f}\u00a0","{s}"'),
    "Name is the surname": text("Nr.;KLASSE;Name;Vorname;Geburtsdatum", "1;0{c};{s};{f};01.01.2015"),
    "Name is the first name": text("Name;Surname;Class", "{f};{s};{c}"),
    "Rufname wins": text("Familienname;Vornamen;Rufname;Klasse", "{s};Kim {f};{f};{c}"),
    "Rufname empty": text("Familienname;Vornamen;Rufname;Klasse", "{s};{f};;{c}"),
    "WebUntis": text("name\tlongName\tforeName\tklasse.name", "login\t{s}\t{f}\t{c}"),
    "DaNiS": text("SchuelerNachname;SchuelerRufname;GruppeBezeichnung", "{s};{f};{c}"),
    "IServ": text("Nachname;Vorname;Klasse/Information", "{s};{f};{c}"),
    "classes under an unknown heading": text("Nachname;Vorname;Einheit", "{s};{f};{c}"),
    "footnotes": text("Nachname;Vorname;Klasse", "{s};{f}*;{c}"),
    "a bare class above each pupil": text("Nachname;Vorname", "{c};\n{s};{f}"),
    "one column": text("Name;Klasse", "{s}, {f};{c}"),
    "one quoted column": text('"Surname, First name",Class', '"{s}, {f}",{c}'),
    "one column, no headings": text("", "{s}, {f};{c}"),
    "order in the heading": text("Vor- und Nachname;Klasse", "{f} {s};{c}"),
    "a title per class": text("Nachname;Vorname", "Klasse {c};\n{s};{f}"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_pupils(tmp_path, form):
    assert pupils(save(tmp_path, FORMS[form])) == PUPILS


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
def test_old_encodings_keep_their_umlauts_and_lost_letters_are_reported(tmp_path, encoding):
    found, warnings = read_class_list(save(tmp_path, CLEAN.encode(encoding, errors="replace")))
    assert [pupil.name for pupil in found] == [name for name, _ in PUPILS if name != "Çağla"]
    assert kinds(warnings) == ["lost_letters"]
    assert "Line 4" in str(warnings[0]) and "CSV UTF-8" in str(warnings[0])


def test_a_workbook_with_titles_and_a_sheet_of_notes(tmp_path):
    rows = [["Projekttag"], [], [None, "Name", "Vorname", "Klasse"], *([None, *row] for row in ROWS)]
    file = save_workbook(tmp_path, {"Hinweise": [["bitte", "ausfüllen"]], "Liste": rows})
    assert pupils(file) == PUPILS
    assert kinds(read_class_list(file).warnings) == ["sheet"]


@pytest.mark.parametrize(
    "content",
    [
        "Klasse;Vorname\n5a;Mia\n;Ben\n;Ida\n5b;Tom\n",
        "5a\nMia\nBen\nIda\n\n5b\nTom\n",
        "5a;5b\nMia;Tom\nBen;\nIda;\n",
        "Projekttag;\nKlasse 5a;Klasse 5b\nBeispiel, Mia;Muster, Tom\nProbe, Ben\nMuster, Ida\n",
    ],
)
def test_a_class_that_is_written_once_holds_for_the_pupils_below_it(tmp_path, content):
    assert pupils(save(tmp_path, content)) == [("Mia", "5a"), ("Ben", "5a"), ("Ida", "5a"), ("Tom", "5b")]


def test_a_single_gap_in_the_classes_is_not_filled_from_above(tmp_path):
    found, warnings = read_class_list(save(tmp_path, "Klasse;Vorname\n5a;Mia\n5a;Ben\n;Ida\n5b;Tom\n"))
    assert [pupil.school_class for pupil in found] == ["5a", "5a", "", "5b"]
    assert kinds(warnings) == ["no_class"]


@pytest.mark.parametrize("heading", ["Nachname Vorname", "Surname First name"])
def test_the_heading_that_the_message_on_word_order_suggests_settles_it(tmp_path, heading):
    assert pupils(save(tmp_path, f"{heading}\nKurz Ben\n")) == [("Ben", "")]


def test_a_workbook_with_a_sheet_per_class(tmp_path):
    sheets = {"7B": [["Vorname"], ["Mia"]], "Klasse 8a": [["Vorname", "Klasse"], ["Ben"], ["Ida", 9.0]]}
    assert pupils(save_workbook(tmp_path, sheets)) == [("Mia", "7b"), ("Ben", "8a"), ("Ida", "9")]


@pytest.mark.parametrize(
    "content",
    [
        "Mia\nAnna Maria\nBen",
        "Vorname\nMia\nAnna Maria\nBen\n",
        "Name\nmia\n\nANNA MARIA\nBen\n",
        "Teilnehmerliste\n1. Mia\n2. Anna Maria\n3. Ben\n",
        "Beispiel, Mia\nMuster, Anna Maria\nProbe, Ben\n",
        "Name\nBeispiel, Mia\nMuster, Anna Maria\nProbe, Ben\n",
        "Name, Vorname\nBeispiel, Mia\nMuster, Anna Maria\nProbe, Ben\n",
        "Vorname, Nachname\nMia, Beispiel\nAnna Maria, Muster\nBen, Probe\n",
    ],
)
def test_a_plain_list(tmp_path, content):
    assert pupils(save(tmp_path, content)) == [("Mia", ""), ("Anna Maria", ""), ("Ben", "")]
    assert {group for _, group in pupils(save(tmp_path, content), school_class="7B")} == {"7b"}


@pytest.mark.parametrize(
    ("content", "kind", "option", "choices"),
    [
        (text("Name;Klasse", "{f} {s};{c}"), "name_order", "--name-order", {"name_order": "first-last"}),
        (text("Name;Klasse", "{s} {f};{c}"), "name_order", "--name-order", {"name_order": "last-first"}),
        (
            text("", "{s};{f};{c}"),
            "no_headings",
            "--first-name 2 --surname 1",
            {"first_name_column": "2", "surname_column": "1"},
        ),
        (
            text("Nom;Prénom;Classe", "{s};{f};{c}"),
            "no_headings",
            "--first-name",
            {"first_name_column": "prenom", "surname_column": "Nom", "class_column": "3"},
        ),
        (
            text("Nachname;VN;Klasse", "{s};{f};{c}"),
            "no_first_names",
            "--first-name",
            {"first_name_column": "VN"},
        ),
        (
            text("Nachname;Vorname;Klasse;Vorname", "{s};{f};{c};Ute"),
            "twice",
            "--first-name 2",
            {"first_name_column": "2"},
        ),
    ],
)
def test_what_is_ambiguous_names_the_option_that_settles_it(tmp_path, content, kind, option, choices):
    found, message = refusal(save(tmp_path, content))
    assert found == kind and option in message
    assert pupils(save(tmp_path, content), **choices) == PUPILS


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("", "empty"),
        ("Vorname;Klasse\n;\n", "empty"),
        ("1;2\n3;4\n", "empty"),
        (text("Name;Klasse", "{s};{c}"), "surnames"),
        (text("", "{s}"), "surnames"),
        ("Mia\nBen\nIda Beispiel\n", "name_order"),
        (text("Name,Klasse", "{s}, {f},{c}"), "shifted"),
        (text("Vorname;Klasse", "{f};01.01.2015"), "not_a_class"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "format"),
        (b"%PDF-1.7", "format"),
        (b"PK\x03\x04\0\0cut off", "format"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "format"),
    ],
)
def test_what_is_no_class_list_is_refused(tmp_path, content, kind):
    assert refusal(save(tmp_path, content))[0] == kind


@pytest.mark.parametrize(("name", "line"), [("Muster", 3), ("Platzhalter", 7)])
def test_a_lost_quotation_mark_is_reported_in_its_own_line(tmp_path, name, line):
    assert refusal(save(tmp_path, CLEAN.replace(name, '"' + name)))[1].startswith(f"Line {line}: a quot")


def test_a_missing_file_a_folder_and_a_missing_column(tmp_path):
    assert refusal(tmp_path / "absent.csv")[0] == "missing"
    assert refusal(tmp_path)[0] == "unreadable"
    assert refusal(save(tmp_path, CLEAN), class_column="4")[0] == "no_such_column"


def test_a_class_that_the_spreadsheet_made_a_time_of(tmp_path):
    file = save_workbook(tmp_path, {"Liste": [["Vorname", "Klasse"], ["Mia", datetime.time(5)]]})
    assert refusal(file)[1].startswith('Sheet "Liste", row 2: the class looks like a date')


def test_the_limits(tmp_path):
    assert refusal(save(tmp_path, b" " * (10 * 2**20 + 1)))[0] == "too_big"
    assert refusal(save(tmp_path, "Vorname\n" + "Mia\n" * 20_001))[0] == "too_many_rows"
    assert len(pupils(save(tmp_path, "Vorname\n" + "Mia\n\n" * 20_000))) == 20_000
    for content, kind in [
        (b" " * (50 * 2**20 + 1), "too_big_unpacked"),
        (b"<row><c><v>1</v></c></row>" * 20_002, "too_many_rows"),
    ]:
        with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("xl/worksheets/sheet1.xml", content)
        assert refusal(tmp_path / "big.xlsx")[0] == kind


def test_the_same_initial_twice_gives_a_number_whatever_the_order(tmp_path):
    rows = [("Bild", "Mia", "7b"), ("Beispiel", "Mia", "7b"), ("Beispiel", "Ben", "7b")]
    file = save(tmp_path, text("Name;Vorname;Klasse", "{s};{f};{c}", rows + rows[:1]))
    assert [name for name, _ in pupils(file)] == ["Mia B. 2", "Mia B.", "Ben"]
    assert kinds(read_class_list(file).warnings) == ["repeated", "numbered"]


def test_a_surname_is_never_kept_whole(tmp_path):
    file = save(tmp_path, "Name\n王, Mia\nProbe, Mia\nBeispiel\n")
    assert pupils(file) == [("Mia", ""), ("Mia P.", "")]


@pytest.mark.parametrize(
    "cell", ["<b>Mia</b>", "7b", "", "#N/A", "n/a", "-", "01.01.2015", "mia@example.org", "Mia" * 20]
)
def test_a_row_without_a_first_name_is_left_out_with_a_warning(tmp_path, cell):
    found, warnings = read_class_list(save(tmp_path, CLEAN + f"Lücke;{cell};7b\n"))
    assert (len(found), kinds(warnings)) == (len(PUPILS), ["no_name"])


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.integers(0, len(CLEAN)),
    st.integers(0, 9),
    st.binary(max_size=4) | st.sampled_from([b'"', b",", b"\n"]),
)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(tmp_path_factory, start, length, noise):
    data = CLEAN.encode()
    file = save(tmp_path_factory.getbasetemp(), data[:start] + noise + data[start + length :])
    try:
        assert all(name and name.isprintable() for name, _ in pupils(file))
    except Problem as problem:
        assert kinds([problem])


@pytest.mark.parametrize(
    "name",
    ["clean.csv", "excel-unicode-text.txt", "excel-utf8-bom.csv", "title-rows.csv", "excel-cp1252.csv"],
)
def test_the_outside_samples(name):
    found, warnings = read_class_list(shared_case(f"class-lists/{name}"))
    lost = ["Ayşe 6b", "Łukasz 6b"] if "cp1252" in name else []
    everyone = ["Lena B. 5a", "Jörg 5a", "Ayşe 6b", "Łukasz 6b", "Lena P. 5a", "Anna-Sophie 10c"]
    assert [f"{p.name} {p.school_class}" for p in found] == [p for p in everyone if p not in lost]
    assert kinds(warnings) == ["lost_letters"] * len(lost)
