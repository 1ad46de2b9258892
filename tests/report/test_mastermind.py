"""The documented steps for Mastermind. They run in either language, so they compare little wording."""

import re
from random import Random

import pytest

from kiosk.games.mastermind.rules import MastermindDigits, answer_for
from tests.games.mastermind.critical import BAD_GUESSES, CRITICAL_CASES
from tests.games.mastermind.test_scenes import answer_truly, choose, enter, secret_of


def numbers(line):
    return tuple(map(int, re.findall(r"\d+", line)))


def answers(witness, step):
    return witness.value(step, "answers", list(map(tuple, witness.machine.game["answers"])))


def self_play(witness, step, options):
    lines = witness.command(step, f"mastermind stats {options}")
    games, _, mean, most = (float(line.split()[-1].replace(",", ".")) for line in lines[1:5])
    return games, mean, most


def hide(machine, code):
    machine.begin("mastermind", "friend", ("Mia", "Ben"))
    machine.play(code, pause=0.5)


@pytest.mark.requirement("M1")
def test_three_guesses_at_the_computers_code(machine, witness):
    machine.begin("mastermind", "crack", ["Mia"])
    secret = secret_of(machine)
    enter(machine, 1122)
    enter(machine, 3456)
    witness.shot(1)
    assert answers(witness, 1) == [answer_for(secret, 1122), answer_for(secret, 3456)]
    enter(machine, secret)
    witness.shot(2)
    assert answers(witness, 2)[-1] == (4, 0)
    assert int(witness.value(2, "code", machine.game["code"])) == secret


@pytest.mark.requirement("M2")
def test_the_example_on_the_console_and_on_the_kiosk(machine, witness):
    assert witness.command(1, "mastermind play --secret 1434 --lang de", ["3654", "4444"])[:2] == [
        "1 an der richtigen Stelle; sonst 1 richtig",
        "2 an der richtigen Stelle; sonst 0 richtig",
    ]
    hide(machine, "1434")
    choose(machine, "confirm")
    for guess in (3654, 4444):
        enter(machine, guess)
        witness.shot(2)
    assert answers(witness, 2) == [(1, 1), (2, 0)]


@pytest.mark.requirement("M3")
def test_a_hidden_code_is_cracked_at_once_and_earns_no_rank(machine, witness):
    hide(machine, "1434")
    witness.shot(1)
    choose(machine, "confirm")
    enter(machine, 1434)
    assert answers(witness, 2) == [(4, 0)]
    machine.wait(4)
    witness.shot(2)
    assert machine.scene == "result"
    assert witness.leaderboard(2, "mastermind") == []


@pytest.mark.requirement("M4")
def test_the_table_of_critical_cases_and_the_bad_input(witness):
    rows = []
    for code, guess, *expected in CRITICAL_CASES:
        in_code, in_guess = (len(set(str(digits))) < 4 for digits in (code, guess))
        repeats = ("nothing", "in_code", "in_guess", "in_both")[in_code + 2 * in_guess]
        digits = MastermindDigits(code)
        actual = digits.location_right(guess), digits.location_wrong(guess)
        rows.append([code, guess, repeats, tuple(expected), actual])
    witness.table(1, [["code", "guess", "repeats", "expected", "actual"], *rows])
    assert rows and all(expected == actual for *_, expected, actual in rows)
    lines = witness.command(2, "mastermind play --secret 1434", [*BAD_GUESSES, "1434"], messages=True)
    _welcome, *refusals, answer, _cracked = lines
    assert all(bad in refusal for bad, refusal in zip(BAD_GUESSES, refusals, strict=True))
    assert numbers(answer) == (4, 0)


@pytest.mark.requirement("M5")
def test_the_class_at_pythons_prompt(witness):
    witness.python(1, "code = MastermindDigits(1434)", MastermindDigits=MastermindDigits, Random=Random)
    assert witness.python(1, "code.location_right(3654), code.location_wrong(3654)") == (1, 1)
    witness.python(1, "copy = MastermindDigits(code).make_digits_to_guess(Random(1))")
    original, drawn = witness.python(1, "int(code), int(copy)")
    assert original == 1434 != drawn
    assert len(witness.python(1, "[name for name in dir(code) if name[0] != '_']")) == 3


@pytest.mark.requirement("M6")
def test_the_game_and_the_test_mode_on_the_console(witness):
    _welcome, answer, farewell = witness.command(1, "mastermind play --seed 1", ["1122"], messages=True)
    assert numbers(answer) == answer_for(*numbers(farewell), 1122)
    lines = witness.command(2, "mastermind play --secret", ["2565", "5562", "2565"])
    assert list(map(numbers, lines[:2])) == [(2, 2), (4, 0)]


@pytest.mark.requirement("M7")
def test_the_computer_finds_1434_on_the_console_and_on_the_kiosk(machine, witness):
    machine.begin("mastermind", "computer", ["Mia"])
    choose(machine, "ready")
    witness.shot(2)
    answer_truly(machine, 1434)
    machine.wait(2)
    witness.shot(2)
    guesses = witness.value(2, "guesses", list(map(int, machine.game["guesses"])))
    typed = ["{} {}".format(*answer_for(1434, guess)) for guess in guesses]
    lines = witness.command(1, "mastermind solve", typed)
    assert [numbers(line)[-1] for line in lines[: len(guesses)]] == guesses
    assert guesses[-1] == 1434


@pytest.mark.requirement("M8")
def test_ten_thousand_games_are_summed_up(witness):
    games, mean, most = self_play(witness, 1, "--games 10000 --seed 1")
    assert (games, most) == (10000, 5)
    assert 4.3 < mean < 4.4


@pytest.mark.requirement("M9")
def test_every_code_is_found_in_five_where_the_naive_way_needs_nine(witness):
    for step, (options, expected) in enumerate({"--all": 5, "--all --strategy naive": 9}.items(), start=1):
        games, _, most = self_play(witness, step, options)
        assert (games, most) == (1296, expected)
