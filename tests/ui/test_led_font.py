import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.config.texts import Texts
from kiosk.ui.led_font import columns, legible

HEIGHTS = [6, 8, 16]


def drawn(text, height):
    return " ".join("".join(".#"[column >> y & 1] for column in columns(text, height)) for y in range(height))


def test_letters_stand_one_column_apart_with_the_top_row_in_bit_0():
    assert drawn("Hi", 8) == "#...#.# #...#.. #...#.# #####.# #...#.# #...#.# #...#.# ......."


@pytest.mark.parametrize(
    ("letter", "height", "rows"),
    [
        ("ä", 8, "#..# .... .##. ...# .### #..# .### ...."),
        ("Ú", 8, "..## .... #..# #..# #..# #..# .##. ...."),
        ("ç", 8, ".... .... .### #... #... #... .### ..#."),
        ("í", 8, ".## ... .#. .#. .#. .#. .#. ..."),
        ("ö", 6, "#..# .... .##. #..# #..# .##."),
    ],
)
def test_accents_stand_clear_of_their_letter(letter, height, rows):
    assert drawn(letter, height) == rows


@pytest.mark.parametrize("height", HEIGHTS)
def test_no_two_characters_look_alike(height):
    characters = string.ascii_uppercase + string.digits + "ÄÖÜÉÈÁÑŁØ€?!+-="
    if height >= 8:
        characters += string.ascii_lowercase + "äöüßéèêçğı"
    assert len({columns(character, height) for character in characters}) == len(characters)


@pytest.mark.parametrize("height", HEIGHTS)
def test_other_letters_are_spelled_out(height):
    assert columns("Νίκος", height) == columns("Nikos", height)
    assert columns("31 − 6", height) == columns("31 - 6", height)
    assert columns("Zoe\N{COMBINING DIAERESIS}", height) == columns("Zoë", height)


def test_sixteen_rows_are_used():
    assert drawn("!", 16).split() == ["##"] * 10 + [".."] * 2 + ["##"] * 2 + [".."] * 2


@given(st.text(st.characters(exclude_categories=()), max_size=12), st.integers(0, 40))
def test_any_text_fits_any_height(text, height):
    assert all(0 <= column < 1 << height for column in columns(text, height))


@pytest.mark.parametrize("height", [6, 8])
def test_every_ukrainian_letter_has_a_capital_of_its_own(height):
    alphabet = "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя"
    assert len({columns(letter, height) for letter in alphabet}) == len(alphabet)
    assert columns("тато", height) == columns("TATO", height) and columns("ж", height) != columns(
        "ZH", height
    )


def test_arabic_words_give_way_to_the_stations_language():
    assert [legible(Texts(code, "de")).language for code in ("tr", "uk", "ar")] == ["tr", "uk", "de"]
