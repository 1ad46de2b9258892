import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.games.bowling.rules import BowlingGame
from tests.cases import shared_case
from tests.games.bowling.reference import flat, games, naive_score

NINE_EMPTY_FRAMES = [0] * 18
repeatable = settings(derandomize=True, deadline=None, database=None)


def totals(rolls):
    return [frame.total for frame in BowlingGame(rolls).sheet() if frame.marks]


@pytest.mark.requirement("B1")
def test_ten_open_frames_score_their_pins():
    assert BowlingGame([3, 6] * 10).score() == 90
    assert BowlingGame([0] * 20).score() == 0


@pytest.mark.requirement("B2")
def test_a_spare_waits_for_one_ball_and_a_strike_for_two():
    assert totals([6, 4]) == [None]
    assert totals([6, 4, 3]) == [13, None]
    assert totals([10, 3]) == [None, None]
    assert totals([10, 3, 4]) == [17, 24]
    assert totals([10, 10, 10]) == [30, None, None]


@pytest.mark.requirement("B3")
def test_the_worked_example_runs_to_48():
    assert totals([10, 5, 5, 9, 0]) == [20, 39, 48]


@pytest.mark.requirement("B4", "B5")
@pytest.mark.parametrize(
    ("tenth", "marks", "score"),
    [
        ([10, 1, 9], "X1/", 20),
        ([10, 10, 10], "XXX", 30),
        ([10, 0, 10], "X-/", 20),
        ([10, 10, 4], "XX4", 24),
        ([10, 4, 4], "X44", 18),
        ([9, 1, 8], "9/8", 18),
        ([9, 1, 10], "9/X", 20),
        ([0, 10, 5], "-/5", 15),
        ([7, 2], "72", 9),
    ],
)
def test_the_tenth_frame_scores_its_pins_and_fill_balls_earn_no_more(tenth, marks, score):
    assert not BowlingGame(NINE_EMPTY_FRAMES + tenth[:-1]).over
    game = BowlingGame(NINE_EMPTY_FRAMES + tenth)
    assert (game.sheet()[9].marks, game.score()) == (marks, score)
    with pytest.raises(ValueError, match="over"):
        game.roll(0)


@pytest.mark.requirement("B6")
@pytest.mark.parametrize(
    ("before", "pins"),
    [
        *[([], pins) for pins in (-1, 11, 2.0, "3", None, True)],
        ([5], 6),
        ([*NINE_EMPTY_FRAMES, 7], 4),
        ([*NINE_EMPTY_FRAMES, 10, 6], 10),
        ([*NINE_EMPTY_FRAMES, 10, 10], 12),
    ],
)
def test_an_impossible_roll_is_an_error_and_changes_nothing(before, pins):
    game, untouched = BowlingGame(before), BowlingGame(before)
    with pytest.raises(ValueError, match=f"Frame {game.frame}"):
        game.roll(pins)
    assert (game.sheet(), game.standing) == (untouched.sheet(), untouched.standing)


@pytest.mark.requirement("B7")
@pytest.mark.parametrize("rolls", [[], [0] * 19, [*NINE_EMPTY_FRAMES, 10, 4], [*NINE_EMPTY_FRAMES, 7, 3]])
def test_there_is_no_score_before_the_end_but_there_is_a_sheet(rolls):
    game = BowlingGame(rolls)
    with pytest.raises(ValueError, match="not finished"):
        game.score()
    assert flat(frame.rolls for frame in game.sheet()) == rolls


@pytest.mark.parametrize(("rolls", "best"), [([], 300), ([9], 290), ([9, 0], 279), ([10] * 11 + [3], 293)])
def test_the_best_total_still_possible(rolls, best):
    assert BowlingGame(rolls).best_possible() == best


@pytest.mark.requirement("B1", "B2", "B4", "B5")
@repeatable
@given(games())
def test_random_games_agree_with_the_naive_reference(frames):
    game = BowlingGame(flat(frames))
    assert game.score() == naive_score(flat(frames))
    assert [list(frame.rolls) for frame in game.sheet()] == frames


@pytest.mark.requirement("B6")
@repeatable
@given(games(), st.integers(0, 21))
def test_exactly_the_possible_rolls_are_accepted(frames, played):
    before = flat(frames)[:played]
    for pins in range(-1, 12):
        if naive_score([*before, pins]) == "impossible":
            with pytest.raises(ValueError, match="Frame"):
                BowlingGame(before).roll(pins)
        else:
            assert BowlingGame([*before, pins]).over == (naive_score([*before, pins]) != "unfinished")


@repeatable
@given(games(), st.integers(0, 21))
def test_a_total_once_shown_stands_and_the_best_possible_is_a_bound(frames, played):
    early, final = BowlingGame(flat(frames)[:played]), BowlingGame(flat(frames))
    assert all(a.total in (None, b.total) for a, b in zip(early.sheet(), final.sheet(), strict=True))
    assert early.running_total() <= final.score() <= early.best_possible()


@pytest.mark.requirement("B1", "B2", "B4", "B5", "B6", "B7")
def test_all_31_cases_of_exercism():
    cases = json.loads(shared_case("bowling-canonical-data.json").read_text(encoding="utf-8"))["cases"]
    assert len(cases) == 31
    for case in cases:
        game = BowlingGame(case["input"]["previousRolls"])
        if case["property"] == "roll":
            with pytest.raises(ValueError, match="Frame"):
                game.roll(case["input"]["roll"])
        elif isinstance(case["expected"], dict):
            with pytest.raises(ValueError, match="not finished"):
                game.score()
        else:
            assert game.score() == case["expected"], case["description"]


def test_faults_reported_in_other_programs():
    for case in json.loads(shared_case("common-faults.json").read_text(encoding="utf-8"))["bowling"]:
        game = BowlingGame(case["rolls"][:-1])
        if case["expected"] == "reject_last_roll":
            with pytest.raises(ValueError, match="Frame 10"):
                game.roll(case["rolls"][-1])
            continue
        game.roll(case["rolls"][-1])
        assert (game.score() if game.over else "incomplete") == case["expected"], case["symptom"]
        if "marks" in case:
            assert " ".join(frame.marks for frame in game.sheet()) == case["marks"]
