"""Every nickname has a picture."""

import pytest

from kiosk.config.languages import available, words_of
from kiosk.ui.animals import ANIMALS, animal_of


@pytest.mark.parametrize("language", available())
def test_every_animal_of_the_nicknames_is_drawn(language):
    assert [name for name in words_of(language).pictures if animal_of(name) is None] == []


def test_no_two_animals_look_the_same():
    assert len({tuple(shapes) for shapes in ANIMALS.values()}) == len(ANIMALS)


def test_the_animal_is_found_in_a_numbered_nickname_and_in_a_tag():
    assert animal_of("Kluge Eule 2") is animal_of("Kluge Eule") is not animal_of("Kluge Katze")
    assert animal_of("Lena Owl") is animal_of("Lena Eule") is not None
    assert animal_of("Lena") is animal_of("") is None
