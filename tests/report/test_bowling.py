"""The documented steps for bowling."""

import re

import pytest

from kiosk.games.bowling.rules import BowlingGame

NINE_EMPTY = "-- " * 9


def totals(witness, step, game):
    """The running totals on the console's score sheet."""
    lines = witness.command(step, f'bowling card "{game}"')
    return list(map(int, re.findall(r"\d+", lines[4])))


def bowl(machine, *balls):
    machine.begin("bowling", names=["Mia"])
    for pins in balls:
        if f"pins{pins}" not in machine.key_ids:
            machine.choose("more")
        machine.choose(f"pins{pins}")
        machine.wait(3)


@pytest.mark.requirement("B1")
def test_ten_open_frames_on_the_sheet(witness):
    assert totals(witness, 1, " ".join(["34"] * 10)) == list(range(7, 71, 7))


@pytest.mark.requirement("B2")
def test_a_strike_is_blank_on_the_sheet_until_its_second_ball(witness):
    assert totals(witness, 1, "6/ X 3") == [20]
    assert totals(witness, 2, "6/ X 34") == [20, 37, 44]


@pytest.mark.requirement("B3")
def test_the_example_on_the_console_and_on_the_kiosk(machine, witness):
    assert totals(witness, 1, "X 5/ 9 0") == [20, 39, 48]
    bowl(machine, 10, 5, 5, 9, 0)
    witness.shot(2)
    assert {"20", "39", "48"} <= set(witness.on_screen(2, "20", "39", "48"))


@pytest.mark.requirement("B4")
def test_a_strike_earns_two_fill_balls_a_spare_one_and_an_open_frame_none(witness):
    fill_balls = {}
    for tenth, balls in {"X": [10], "6/": [6, 4], "6 3": [6, 3]}.items():
        game, fill_balls[tenth] = BowlingGame([0] * 18 + balls), 0
        while not game.over and fill_balls[tenth] < 10:
            game.roll(10)
            fill_balls[tenth] += 1
    witness.table(1, [["tenth", *fill_balls], ["fill_balls", *fill_balls.values()]])
    assert list(fill_balls.values()) == [2, 1, 0]


@pytest.mark.requirement("B5")
def test_two_tenth_frames_and_a_perfect_game(machine, witness):
    assert witness.command(1, f'bowling score "{NINE_EMPTY}X1/"') == ["20"]
    assert witness.command(1, f'bowling score "{NINE_EMPTY}XXX"') == ["30"]
    bowl(machine, *[10] * 12)
    witness.shot(2)
    machine.choose("done")
    machine.wait(2)
    witness.shot(2)
    assert witness.leaderboard(2, "bowling") == [(1, "Mia", 300)]


@pytest.mark.requirement("B6")
def test_three_impossible_rolls_at_pythons_prompt(witness):
    witness.python(1, "game = BowlingGame()", BowlingGame=BowlingGame)
    refused = [isinstance(witness.python(1, f"game.roll({pins})"), ValueError) for pins in (7, 4, 11, -1, 3)]
    assert refused == [False, True, True, True, False]
    assert witness.python(1, "game.rolls") == (7, 3)


@pytest.mark.requirement("B7")
def test_the_score_before_and_after_the_last_ball(witness):
    witness.python(1, "game = BowlingGame([4] * 19)", BowlingGame=BowlingGame)
    assert isinstance(witness.python(1, "game.score()"), ValueError)
    assert witness.python(1, "game.sheet()[8].total") == 72
    witness.python(1, "game.roll(4)")
    assert witness.python(1, "game.score()") == 80
