from random import Random
from statistics import mean

import pytest

from kiosk.games.bowling.screen.demo import recorded_series
from kiosk.games.bowling.screen.physics import simulate
from kiosk.games.bowling.screen.throw import ALL_PINS, HALF_WIDTH, SETTLED, SPOTS, SWING_REACH, Shot
from tests.environment import FULL_CHECKS
from tests.games.bowling.bowlers import POCKET, at_random, good_shot, off_by, ten_frames

GAMES = 100 if FULL_CHECKS else 10


def counts(shot, throws=30):
    return [len(simulate(shot, ALL_PINS, Random(seed)).fallen) for seed in range(throws)]


@pytest.mark.parametrize(
    ("player", "least", "most"), [(at_random, 60, 110), (off_by(0.04), 170, 230)], ids=["random", "40 ms"]
)
def test_skill_decides(player, least, most):
    assert least <= mean(ten_frames(player, Random(seed)).score() for seed in range(GAMES)) <= most


def test_the_pocket_strikes_often_but_not_always_and_the_middle_and_the_edge_do_not():
    assert 12 <= counts(Shot(7, POCKET)).count(10) <= 27
    assert counts(Shot(7, 0)).count(10) <= 6
    assert max(counts(Shot(7, 0.47), 10)) <= 4


@pytest.mark.parametrize("bumpers", [False, True])
@pytest.mark.parametrize("pin", ALL_PINS)
def test_every_single_pin_can_be_hit_even_when_the_press_is_40_ms_off(pin, bumpers):
    leave = frozenset({pin})
    shot = good_shot(leave)._replace(bumpers=bumpers)
    for miss in (-0.03, 0, 0.03):
        assert abs(shot.target + miss) < SWING_REACH
        assert not simulate(shot._replace(target=shot.target + miss), leave, Random(pin)).left


@pytest.mark.parametrize("button", range(1, 8))
@pytest.mark.parametrize("target", [-SWING_REACH, SWING_REACH])
def test_the_widest_shots_end_in_the_gutter_unless_there_are_bumpers(button, target):
    lost, kept = (simulate(Shot(button, target, bumpers), ALL_PINS, Random(1)) for bumpers in (False, True))
    assert not lost.fallen and kept.fallen
    assert all(abs(kept.ball_at(step / 20).real) < HALF_WIDTH for step in range(60))


def test_pins_knock_each_other_over_and_those_that_stay_are_shown_on_their_spots():
    throw = simulate(Shot(4, 0.3), ALL_PINS, Random(1))
    assert {4, 7} & set(throw.fallen), "the ball passes far to the right of the 5 and the 8"
    assert throw.upright(0) == ALL_PINS and throw.upright(throw.decided_at) == throw.left
    assert {0, 6} <= throw.left and throw.pin_at(0, SETTLED) == SPOTS[0]


def test_a_seed_repeats_a_throw():
    assert simulate(Shot(5, 0.1), ALL_PINS, Random(7)) == simulate(Shot(5, 0.1), ALL_PINS, Random(7))


def test_the_recorded_demo_fits_the_lane_as_it_is_now():
    for throw in (throw for series in recorded_series() for throw in series):
        assert len(throw.ball) == len(simulate(throw.shot, throw.standing, Random(1)).ball)
        assert all(abs(throw.pin_at(pin, 0) - SPOTS[pin]) < 0.02 for pin in throw.fallen)
