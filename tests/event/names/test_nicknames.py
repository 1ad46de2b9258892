from random import Random

import pytest

from kiosk.config.languages import LANGUAGES, available
from kiosk.event.names.nicknames import animal, nickname
from kiosk.event.names.rude import is_rude
from kiosk.event.names.spelling import fold
from tests.environment import exhaustive


class Everything:
    """Has every name taken that is not numbered, and notes what it was asked."""

    def __init__(self):
        self.asked = set()

    def __contains__(self, name):
        if name[-1].isdigit():
            return False
        self.asked.add(name)
        return True


def all_nicknames(language):
    taken = Everything()
    nickname(language, Random(1), taken)
    return taken.asked


@pytest.mark.parametrize("language", available())
def test_there_are_thousands_all_short_distinct_and_polite(language):
    names = all_nicknames(language)
    assert len({fold(name) for name in names}) == len(names) > (3000 if language in LANGUAGES else 1000)
    assert max(map(len, names)) <= 20
    assert [name for name in names if is_rude(name)] == []


def test_german_adjectives_agree_with_the_animal():
    names = all_nicknames("de")
    assert {
        "Flinker Fuchs",
        "Kluge Eule",
        "Mutiges Zebra",
        "Weise Eule",
        "Edler Löwe",
        "Fitter Igel",
    } <= names
    assert not {"Flinke Fuchs", "Kluger Eule", "Weisee Eule"} & names


def test_the_last_free_one_is_found_and_then_they_are_numbered():
    names = all_nicknames("de")
    assert nickname("de", Random(1), names - {"Kluge Eule"}) == "Kluge Eule"
    assert nickname("de", Random(1), names).removesuffix(" 2") in names


@exhaustive
def test_animals_never_run_out_and_get_no_rude_number():
    taken, rng = set(), Random(1)
    for _ in range(900):
        taken.add(animal("en", rng, taken))
    assert len(taken) == 900
    assert {"Fox 17", "Fox 19"} <= taken
    assert "Fox 18" not in taken
