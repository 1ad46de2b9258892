from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.games.bowling.game import GAME
from kiosk.games.bowling.lane import Lane
from kiosk.games.bowling.pictures import Cheer
from kiosk.records.model import Play
from tests.games.bowling.reference import flat, games, naive_score

repeatable = settings(derandomize=True, deadline=None, database=None, max_examples=30)


def play(moves, seats=2, first=0):
    return Play(game="bowling", mode="lane", players=("id",) * seats, first=first, moves=moves)


def in_turns(sheets):
    return tuple(flat(flat(zip(*sheets, strict=True))))


def undone(lane, balls):
    return reduce(lambda lane, _: lane.undo(), range(balls), lane)


@repeatable
@given(st.lists(games(), min_size=1, max_size=6), st.integers(0, 5))
def test_players_take_turns_frame_by_frame_whoever_begins(sheets, first):
    first %= len(sheets)
    lane = Lane(len(sheets), first, in_turns(sheets[first:] + sheets[:first]))
    assert GAME.scores(play(lane.moves, len(sheets), first)) == tuple(naive_score(flat(s)) for s in sheets)


@repeatable
@given(games(), games(), games(), st.integers(0, 9))
def test_correcting_any_frame_keeps_all_the_others(one, two, other, frame):
    lane = Lane(2, 0, in_turns([one, two]))
    lane = undone(lane, len(in_turns([one[frame:], two[frame:]])))
    for pins in other[frame]:
        lane = Lane.of(play(lane.roll(pins).moves))
    one[frame] = other[frame]
    assert lane.keep_later() == Lane(2, 0, in_turns([one, two]))


def test_a_changed_first_ball_does_not_keep_the_second():
    lane = undone(Lane.of(play("3452")), 4)
    assert [ball.pins for ball in lane.roll(3).taken_back] == [4, 5, 2]
    assert [ball.pins for ball in lane.roll(9).taken_back] == [5, 2]


def test_a_complete_game_survives_a_correction_that_is_left_half_done():
    lane = Lane.of(play("45" * 10, seats=1))
    assert undone(lane, 4).roll(9).completed() == lane
    assert undone(lane, 4).roll(9).roll(0).completed().moves == "45" * 8 + "9045"
    assert Lane.of(play("45" * 9, seats=1)).undo().completed() is None


@pytest.mark.parametrize(
    "bad",
    [
        *(play(moves, seats=1) for moves in ("", "X" * 11, "X" * 13, "74" * 10, "x" * 12, "XX<<X")),
        play("X" * 12 + "<" + "X" * 12, seats=1),
        play("", seats=0),
        play("0" * 140, seats=7),
        play("X" * 12, seats=1, first=1),
    ],
)
def test_a_malformed_play_has_no_scores(bad):
    with pytest.raises(ValueError):
        GAME.scores(bad)


def test_strikes_in_a_row_are_counted_for_each_player():
    assert [
        Cheer.for_last_ball(Lane.of(play(moves))).strikes for moves in ("X", "X0X", "X45X45X", "XX45X")
    ] == [
        1,
        0,
        3,
        2,
    ]
