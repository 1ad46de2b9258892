import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.event.names.search import first_names, is_listed, listed_offers, next_accent, presses
from kiosk.event.names.spelling import fold, tidy, without_initial
from kiosk.ui.typeset import printable
from tests.environment import FULL_CHECKS
from tests.tools.benchmarks.names import berlin


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Lena", " lena "),
        ("Ayşe", "AYSE"),
        ("Işıl", "isil"),
        ("Anna-Lena", "anna lena"),
        ("Zoë", "Zoe\u0308"),
    ],
)
def test_case_accents_and_spaces_make_no_other_name(one, other):
    assert fold(one) == fold(other)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  lena ", "Lena"),
        ("ANNA-LENA", "Anna-Lena"),
        ("jan \t ole", "Jan Ole"),
        ("McKenzie", "McKenzie"),
        ("Jo\u0308rg\u200b\x00", "Jörg"),
        ("ALİ", "Ali"),
        ("İLKE", "İlke"),
        ("Mia-", "Mia"),
    ],
)
def test_tidy(typed, name):
    assert tidy(typed) == name


@given(st.text())
def test_a_tidied_name_can_be_stored(text):
    assert tidy(text).isprintable()


def test_initials_of_a_class_list_are_dropped():
    assert [without_initial(name) for name in ("Lena B.", "Lena B. 2", "Jan Ole")] == [
        "Lena",
        "Lena",
        "Jan Ole",
    ]


def test_one_press_per_letter():
    assert [presses(name) for name in ("Lena", "Łukasz", "Jan-Ole 2")] == ["3241", "353155", "314432"]


def test_accents_go_round_with_the_commonest_first():
    forms = ["o"]
    while (letter := next_accent(forms[-1])) != "o":
        forms.append(letter)
    assert forms[1] == "ö"
    assert {"ó", "ø", "ő", "ộ"} <= set(forms)
    assert next_accent("-") == "-"


def test_the_list_is_long_clean_and_drawable():
    names = first_names()
    assert len(set(names)) == len(names) >= 2000
    assert [name for name in names if not name == tidy(name) == printable(name)] == []


def test_every_listed_name_is_offered_when_typed_to_its_end():
    names = first_names()[:: 1 if FULL_CHECKS else 10]
    offered = {
        buttons: {offer.name for offer in listed_offers(buttons)} for buttons in set(map(presses, names))
    }
    assert [name for name in names if name not in offered[presses(name)]] == []


def test_a_listed_name_with_an_addition_is_not_listed():
    assert is_listed("ayse")
    assert not is_listed("Lena!")
    assert not is_listed("Lena Xq")


def test_a_double_name_of_two_listed_names_is_listed_and_offered():
    for name in ("Jonas-Luca", "Emma Luise", "Ben-Luca"):
        assert is_listed(name) and name in [offer.name for offer in listed_offers(presses(name))]
    assert not is_listed("Lena Marie Sophie")


def test_the_list_knows_nine_in_ten_of_the_names_that_it_was_not_made_from():
    counts = berlin()
    assert sum(count for name, count in counts.items() if is_listed(name)) / sum(counts.values()) > 0.92
