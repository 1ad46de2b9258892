import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.ui.led_font import columns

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
    assert columns("Иван", height) == columns("Ivan", height)
    assert columns("31 − 6", height) == columns("31 - 6", height)
    assert columns("Zoe\N{COMBINING DIAERESIS}", height) == columns("Zoë", height)


def test_sixteen_rows_are_used():
    assert drawn("!", 16).split() == ["##"] * 10 + [".."] * 2 + ["##"] * 2 + [".."] * 2


@given(st.text(st.characters(exclude_categories=()), max_size=12), st.integers(0, 40))
def test_any_text_fits_any_height(text, height):
    assert all(0 <= column < 1 << height for column in columns(text, height))
