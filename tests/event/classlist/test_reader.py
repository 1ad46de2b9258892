import datetime
import json
import subprocess
import sys

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.config.texts import LANGUAGES, Problem, Texts
from kiosk.event.classlist import workbook_reader
from kiosk.event.classlist.columns import Choices
from kiosk.event.classlist.preview import preview_class_list
from tests.cases import shared_case
from tests.environment import FULL_CHECKS, tool
from tests.event.classlist.lists import CLEAN, PUPILS, ROWS, save, save_workbook, text


def read(file, **choices):
    """The pupils and all remarks."""
    preview = preview_class_list(file, Choices(**choices))
    if preview.problem:
        raise preview.problem
    return preview.pupils, [*(row for rows in preview.left_out.values() for row in rows), *preview.warnings]


def pupils(file, **choices):
    return [(pupil.name, pupil.school_class) for pupil in read(file, **choices)[0]]


def kinds(messages):
    assert all(Texts(language).say(message) for language in LANGUAGES for message in messages)
    assert not any("--" in str(message) for message in messages)  # The page and the kiosk show them too.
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
    "whole names": text("Name;Klasse", "{f} {s};{c}"),
    "whole names, surname first": text("Name;Klasse", "{s} {f};{c}"),
    "no headings": text("", "{f};{s};{c}"),
    "no headings, surname first": text("", "1;{s};{f};{c}"),
    "codes": text("KL_Klassenlehrer;S_NachName;S_VorName;KL_Klasse", "Ute;{s};{f};{c}"),
    "a mother beside the child": text("ERZ1_Vorname;Nachname;Vorname (1);Klasse", "Ute;{s};{f};{c}"),
    "a parents' form": text("Name;Vorname;Vorname Kind;Nachname Kind;Klasse", "Fort;Ute;{f};{s};{c}"),
    "a whole preferred name": text("Surname;Forename;Preferred Name;Form", "{s};{f};{f} Anders;{c}"),
    "the surname as preferred name": text("Surname;Forename;Preferred Name;Form", "{s};{f};{s};{c}"),
    "the surname among the first names": text("Nachname;Vorname;Klasse", "{s};{f} {s};{c}"),
    "the class among groups": text("Nachname;Vorname;Jahrgang;Gruppen", "{s};{f};7;Chor, Klasse {c}"),
    "stray marks": text("Nachname;Vorname;Klasse", "{s};{f}. (neu);{c}")
    .replace(". (neu)", ".", 3)
    .replace(". (", " ("),
    "questions": text(
        "Zeit;Wie heißt du mit Vornamen?;What is your last name?;In welche Klasse gehst du?",
        "1.2.2027 10:00;{f};{s};{c}",
    ),
    "a teacher beside the class": text("S_Name;S_Vorname;K_Name;L_KL1_Name", "{s};{f};{c};Fort"),
    "a form beats a year": text("Year Group;Forename;Surname;Registration Form", "7;{f};{s};{c}"),
    "full-width letters": CLEAN.replace("Mia", "Ｍia"),
    "a title per class": text("Nachname;Vorname", "Klasse {c};\n{s};{f}"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_pupils(tmp_path, form):
    assert pupils(save(tmp_path, FORMS[form])) == PUPILS


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850", "utf-16-be"])
@pytest.mark.parametrize("name", ["Jürgen", "Jörg", "Zoé"])
def test_a_rare_encoding_is_refused_and_never_misread(tmp_path, encoding, name):
    assert "CSV UTF-8" in refusal(save(tmp_path, f"Vorname\nMia\n{name}\n".encode(encoding)))[1]


def test_excels_encoding_keeps_its_umlauts_and_lost_letters_are_reported(tmp_path):
    found, warnings = read(save(tmp_path, CLEAN.encode("cp1252", errors="replace")))
    assert [pupil.name for pupil in found] == [name for name, _ in PUPILS if name != "Çağla"]
    assert kinds(warnings) == ["lost_letters"]
    assert "Line 4" in str(warnings[0]) and "CSV UTF-8" in str(warnings[0])


def test_a_workbook_with_titles_and_a_sheet_of_notes(tmp_path):
    rows = [["Projekttag"], [], [None, "Name", "Vorname", "Klasse"], *([None, *row] for row in ROWS)]
    file = save_workbook(tmp_path, {"Hinweise": [["bitte", "ausfüllen"]], "Liste": rows})
    assert pupils(file) == PUPILS
    assert kinds(read(file)[1]) == ["sheet"]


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
    found, warnings = read(save(tmp_path, "Klasse;Vorname\n5a;Mia\n5a;Ben\n;Ida\n5b;Tom\n"))
    assert [pupil.school_class for pupil in found] == ["5a", "5a", "", "5b"]
    assert kinds(warnings) == ["no_class"]


@pytest.mark.parametrize("heading", ["Nachname Vorname", "Surname First name"])
def test_a_heading_can_give_the_order_of_the_words(tmp_path, heading):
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


RARE = [("Beispiel", "Zyrka", "7b"), ("Muster", "Qwen-Ho", "7b"), ("Probe", "Xolvi", "8a")]


@pytest.mark.parametrize(
    ("headings", "pattern", "kind", "choices"),
    [
        ("Name;Klasse", "{f} {s};{c}", "name_order", {"name_order": "first-last"}),
        ("Name;Klasse", "{s} {f};{c}", "name_order", {"name_order": "last-first"}),
        ("", "{s};{f};{c}", "first_names", {"first_name": "2", "surname": "1"}),
        ("Nachname;VN;Klasse", "{s};{f};{c}", "first_names", {"first_name": "VN"}),
        ("Apellido;Nombre;Curso", "{s};{f};{c}", "first_names", {"first_name": "2"}),
        ("Wann?;Wer bist du?;Woher?", "1.2.2027;{f};{c}", "first_names", {"first_name": "2"}),
        ("Nachname;Vorname;Klasse;Vorname", "{s};{f};{c};Ute", "twice", {"first_name": "2"}),
        ("Vorname;Vorjahr;Jetzt", "{f};6a;{c}", "classes", {"class_column": "3"}),
        ("Vorname;Klasse;Haus", "{f};1.2.2027;{c}", "not_a_class", {"class_column": "3"}),
    ],
)
def test_what_is_not_sure_is_asked_and_a_choice_settles_it(tmp_path, headings, pattern, kind, choices):
    file = save(tmp_path, text(headings, pattern, RARE))
    assert refusal(file)[0] == kind
    assert any(
        "Qwen-Ho" in "".join(column.examples) for column in preview_class_list(file, Choices()).columns
    )
    assert pupils(file, **choices) == [(first, group) for _, first, group in RARE]


def test_chosen_columns_win_over_swapped_or_shifted_headings(tmp_path):
    for headings, kind in (("Vorname;Nachname;Klasse", "doubtful"), ("Vorname;Klasse", "shifted")):
        file = save(tmp_path, text(headings, "{s};{f};{c}"))
        assert refusal(file)[0] == kind
        assert pupils(file, first_name="2", surname="1", class_column="3") == PUPILS


def test_first_names_under_an_unknown_heading_are_not_taken_unasked(tmp_path):
    file = save(tmp_path, text("Nachname;Vorname der Mutter;Klasse", "{s};Ute;{c}"))
    assert refusal(file)[0] == "first_names"


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("Mia\nBen\nLena Werner\n", "Lena Werner"),
        ("Mia\nBen\nBeispiel\n", "Beispiel"),
        ("Vorname\nMia\nBen\nTim Quirinus-Balduin\n", "Tim Quirinus-Balduin"),
        ("Vorname;Nachname\nMia;Probe\nBen;Muster\nExempel;Tim\n", "Exempel"),
        ("Vorname Nachname\nMia Probe\nBen Muster\nExempel Tim\n", "Exempel"),
        ("Spielende;Sippe\nMia;Probe\nBen;Muster\n", "Spielende"),
    ],
)
def test_a_row_that_may_hold_a_surname_is_left_out_until_it_is_confirmed(tmp_path, content, name):
    preview = preview_class_list(file := save(tmp_path, content), Choices())
    assert ([pupil.name for pupil in preview.pupils], preview.doubtful) == (["Mia", "Ben"], [name])
    assert {found for found, _ in pupils(file, confirm=[name])} == {"Mia", "Ben", name}


@pytest.mark.parametrize("content", ["Lena Martin\n", "Lena Martin\nPeter Mia\nWerner Paul\nEmma Otto\n"])
def test_a_surname_that_is_a_first_name_too_is_asked_about(tmp_path, content):
    assert refusal(save(tmp_path, "Name\n" + content))[0] == "name_order"


def test_a_command_shows_the_columns_and_names_its_options(tmp_path, kiosk):
    told = kiosk("players", "import", save(tmp_path, text("", "{s};{f};{c}", RARE))).stderr
    assert "Zyrka, Qwen-Ho, Xolvi" in told and "--first-name" in told


def test_a_workbook_reader_that_does_not_start_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    file = save_workbook(tmp_path, {"Liste": [["Vorname"], ["Mia"]]})
    monkeypatch.setattr(workbook_reader, "__file__", str(tmp_path / "absent.py"))
    assert refusal(file)[0] == "no_reader"


@pytest.mark.parametrize(
    ("headings", "pupil", "other", "kind"),
    [
        ("Status", "aktiv", "Deaktiviert", "gone"),
        ("Rolle", "Schülerin", "Lehrkraft", "adult"),
        ("Art", "Student", "Parent", "adult"),
        ("Gruppen", "Chor", "Chor, Eltern 7b", "adult"),
        ("Aktiv", "ja", "nein", "gone"),
        ("Austrittsdatum", "31.07.2999", "31.07.2020", "gone"),
    ],
)
def test_adults_and_leavers_are_left_out(tmp_path, headings, pupil, other, kind):
    content = text(f"Nachname;Vorname;Klasse;{headings};Abholung", f"{{s}};{{f}};{{c}};{pupil};Eltern")
    found, warnings = read(save(tmp_path, content + f"Fort;Ute;7b;{other}\n"))
    assert ([(p.name, p.school_class) for p in found], kinds(warnings)) == (PUPILS, [kind])


def test_classes_that_cannot_be_told_do_not_vanish_without_a_word(tmp_path):
    file = save(tmp_path, "Vorname;Haus\nMia;Eiche\nBen;Ulme\n")
    assert kinds(read(file)[1]) == ["no_classes"]
    assert pupils(file, class_column="Haus") == [("Mia", "Eiche"), ("Ben", "Ulme")]
    assert refusal(file, school_class="5" * 200)[0] == refusal(file, school_class="5\na")[0] == "long_class"


@pytest.mark.skipif(not FULL_CHECKS, reason="runs with KIOSK_FULL_CHECKS=1")
def test_the_other_formats_of_spreadsheets(tmp_path):
    workbook = save_workbook(tmp_path, {"Liste": [("Name", "Vorname", "Klasse"), *ROWS]})
    for suffix in ("xls", "ods"):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = [tool("soffice"), profile, "--headless", "--convert-to", suffix, workbook]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        assert pupils(workbook.with_suffix(f".{suffix}")) == PUPILS


def test_a_far_off_cell_is_passed_over_if_empty_and_refused_if_not(tmp_path):
    book = openpyxl.load_workbook(file := save_workbook(tmp_path, {"Liste": [["Vorname"], ["Mia"]]}))
    book.active["XFD1048576"].number_format = "0.00"
    book.save(file)
    assert pupils(file) == [("Mia", "")]
    if sys.platform == "linux":  # Elsewhere nothing limits the memory that this asks for.
        book.active["XFD1048576"] = "x"
        book.save(file)
        assert refusal(file)[0] == "far_cell"


@pytest.mark.parametrize("folder", ["class-lists/school-software", "files"])
def test_the_outside_layouts_of_school_software(folder):
    expected = shared_case(f"{folder}/expected.json")
    for name, case in json.loads(expected.read_text("utf-8")).items():
        if case.get("kind") == "web-page-as-xls":
            assert refusal(expected.with_name(name))[0] == "web_page"
        elif "pupils" in case:
            assert pupils(expected.with_name(name)) == list(map(tuple, case["pupils"])), name


def test_the_column_that_is_named_is_the_one_whose_names_are_taken(tmp_path):
    file = save(tmp_path, text("Familienname;Vornamen;Rufname", "{s};Kim {f};{f}"))
    assert [c.heading for c in preview_class_list(file, Choices()).columns if c.role == "first_name"] == [
        "Rufname"
    ]


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("", "empty"),
        ("Vorname;Klasse\n;\n", "empty"),
        ("1;2\n3;4\n", "empty"),
        (text("Name;Klasse", "{s};{c}"), "first_names"),
        (text("", "{s}"), "first_names"),
        ("\n\n<html><table><tr><td>Mia".encode("utf-16"), "web_page"),
        (text("Vorname,Klasse", "{s}, {f},{c}"), "shifted"),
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
    assert refusal(save(tmp_path, "Vorname\n" + ("Mia" + ";" * 99 + "\n") * 7000))[0] == "too_many_cells"


@pytest.mark.parametrize(
    ("surnames", "suffixes"),
    [
        ("Schmidt Sauer Berg", "Sc., Sa., B."),
        ("Schneider SCHULZ", "Schn., Schu."),
        ("Schmitt Schmidt Sauer", "Sc. 2, Sc., Sa."),
        ("Lu Li", "L. 2, L."),
        ("Otto Ott", "O. 2, O."),
        ("Kern-Abel Kerl", "K. 2, K."),
    ],
)
def test_namesakes_get_the_letters_that_it_takes_but_never_a_whole_surname(tmp_path, surnames, suffixes):
    rows = [(surname, "Leon", "7b") for surname in surnames.split()]
    found, warnings = read(save(tmp_path, text("Name;Vorname;Klasse", "{s};{f};{c}", rows)))
    assert [pupil.suffix for pupil in found] == suffixes.split(", ")
    assert ("numbered" in kinds(warnings)) == ("2" in suffixes)


def test_a_repeated_row_is_taken_once(tmp_path):
    found, warnings = read(save(tmp_path, CLEAN + "Muster;Jürgen;7b\n"))
    assert (len(found), kinds(warnings)) == (len(PUPILS), ["repeated"])


def test_a_surname_is_never_kept_whole(tmp_path):
    file = save(tmp_path, "Name\n王, Mia\nProbe, Mia\nBeispiel\n")
    assert pupils(file) == [("Mia", ""), ("Mia P.", "")]


@pytest.mark.parametrize(
    "cell", ["<b>Mia</b>", "7b", "", "#N/A", "n/a", "-", "01.01.2015", "mia@example.org", "Mia" * 20]
)
def test_a_row_without_a_first_name_is_left_out_with_a_warning(tmp_path, cell):
    found, warnings = read(save(tmp_path, CLEAN + f"Lücke;{cell};7b\n"))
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
    found, warnings = read(shared_case(f"class-lists/{name}"))
    lost = ["Ayşe 6b", "Łukasz 6b"] if "cp1252" in name else []
    everyone = ["Lena B. 5a", "Jörg 5a", "Ayşe 6b", "Łukasz 6b", "Lena P. 5a", "Anna-Sophie 10c"]
    assert [f"{p.name} {p.school_class}" for p in found] == [p for p in everyone if p not in lost]
    assert kinds(warnings) == ["lost_letters"] * len(lost)


def test_a_persian_name_keeps_its_invisible_gap_and_a_latin_one_does_not(tmp_path):
    persian = "علی\u200cرضا"
    assert pupils(save(tmp_path, f"Vorname\n{persian}\nMi\u200ca\n")) == [(persian, ""), ("Mia", "")]
