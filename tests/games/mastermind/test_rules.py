import copy
import doctest
import json
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.games.mastermind.rules import (
    CODES,
    Answer,
    MastermindDigits,
    Turn,
    answer_for,
    answers_to,
    code_from,
    miscounted,
    still_possible,
)
from tests.cases import shared_case
from tests.games.mastermind.critical import BAD_GUESSES, CRITICAL_CASES, MANUAL

codes = st.sampled_from(CODES)


def counted_by_hand(code, guess):
    """Crosses digits off one by one, as a person does."""
    rest = [pair for pair in zip(str(code), str(guess), strict=True) if pair[0] != pair[1]]
    unused = [digit for digit, _ in rest]
    for _, digit in rest:
        if digit in unused:
            unused.remove(digit)
    return 4 - len(rest), len(rest) - len(unused)


def history_of(turns):
    return tuple(Turn(int(guess), Answer(*answer)) for guess, answer in turns)


@pytest.mark.requirement("M1", "M2", "M4")
@pytest.mark.parametrize(("code", "guess", "right", "misplaced"), CRITICAL_CASES)
def test_critical_cases(code, guess, right, misplaced):
    secret = MastermindDigits(code)
    assert (secret.location_right(guess), secret.location_wrong(guess)) == (right, misplaced)


@pytest.mark.requirement("M4")
def test_the_documented_table_has_every_kind_of_case():
    assert {(1122, 2211, 0, 4), (1234, 1111, 1, 0), (1123, 3111, 1, 2)} <= set(CRITICAL_CASES)
    assert {"1237", "123", "0123", "abcd"} <= set(BAD_GUESSES)


@pytest.mark.requirement("M1")
@pytest.mark.parametrize("guess", [1111, 1112, 2112, 1213, 6543, 6566])
def test_every_code_answers_each_pattern_as_a_person_would(guess):
    assert [answer_for(code, guess) for code in CODES] == [counted_by_hand(code, guess) for code in CODES]


@given(codes, codes)
def test_answers_are_the_same_both_ways_round(code, guess):
    assert answer_for(code, guess) == answer_for(guess, code) == counted_by_hand(code, guess)


@pytest.mark.requirement("M5")
@given(codes, codes)
def test_counting_changes_neither_side(code, guess):
    secret, other = MastermindDigits(code), MastermindDigits(guess)
    assert (secret.location_right(other), secret.location_wrong(other)) == counted_by_hand(code, guess)
    assert (int(secret), int(other)) == (code, guess)


@pytest.mark.requirement("M5")
@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, MastermindDigits])
def test_copies_are_independent(duplicate):
    original = MastermindDigits(1434)
    second = duplicate(original)
    assert second == original
    second.make_digits_to_guess(Random(1))
    assert second != original
    assert int(original) == 1434


@pytest.mark.requirement("M5")
def test_the_public_interface_is_no_larger_than_asked():
    public = {name for name in dir(MastermindDigits) if not name.startswith("_")}
    assert public == {"make_digits_to_guess", "location_right", "location_wrong"}


@pytest.mark.requirement("M1", "M5")
def test_new_codes_use_every_digit_evenly_in_every_place():
    secret, rng = MastermindDigits(1434), Random(3)
    drawn = Counter(
        pair for _ in range(6000) for pair in enumerate(str(int(secret.make_digits_to_guess(rng))))
    )
    assert set(drawn) == {(place, digit) for place in range(4) for digit in "123456"}
    assert all(880 < count < 1120 for count in drawn.values())


@pytest.mark.requirement("M4", "M5")
@pytest.mark.parametrize("bad", [1237, 123, 12345, 0, -1234, 1034, True, 1434.0, "1434", None, [1, 4, 3, 4]])
def test_only_codes_are_taken(bad):
    secret = MastermindDigits(1434)
    for use in (MastermindDigits, secret.location_right, secret.location_wrong):
        with pytest.raises(ValueError, match=r"1434|1 to 6"):
            use(bad)


def test_the_example_in_the_manual():
    failed, attempted = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert attempted > failed == 0


def test_an_error_repeats_neither_a_flood_nor_control_characters():
    with pytest.raises(ValueError) as error:
        code_from("\x1b[2J" * 5000)
    assert str(error.value).isprintable()
    assert len(str(error.value)) < 150


def test_impossible_answers():
    assert len(answers_to(1234)) == 14
    assert Answer(3, 1) not in answers_to(1234)
    assert answers_to(1111) == {Answer(right, 0) for right in range(5)}
    assert Answer(1, 3) not in answers_to(1122)


@pytest.mark.parametrize(
    ("turns", "count"),
    [
        ([], 1296),
        ([(1111, (0, 0))], 5**4),
        ([(3344, (1, 0))], 256),
        ([(3654, (1, 1)), (4444, (2, 0)), (4413, (1, 3))], 3),
        ([(5566, (0, 2)), (5566, (1, 1))], 0),
        ([(6666, (1, 0)), (6655, (0, 0))], 0),
        ([(3456, (3, 1))], 0),
    ],
)
def test_codes_still_possible(turns, count):
    assert len(still_possible(history_of(turns))) == count


def test_the_code_shows_which_answers_were_miscounted():
    history = history_of([(3654, (1, 1)), (4444, (2, 2)), (1111, (0, 0))])
    assert miscounted(history, 1434) == {1: (2, 0), 2: (1, 0)}


def test_faults_reported_in_other_programs():
    cases = json.loads(shared_case("common-faults.json").read_text(encoding="utf-8"))["mastermind"]
    assert cases
    for case in cases:
        if case["check"] == "feedback":
            found = list(answer_for(int(case["secret"]), int(case["guess"])))
        else:
            found = len(still_possible(history_of(case["history"])))
        assert found == case["expected"], case["symptom"]
