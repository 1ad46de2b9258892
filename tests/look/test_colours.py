"""Colours that mean something stay apart with red-green blindness."""

from dataclasses import replace
from itertools import combinations

import pytest

from kiosk.ui.theme import BOARD, COLOUR_BLIND, NIGHT, STANDARD
from tests.look.eyes import BLINDNESS, contrast, difference, luminance, seen_with

AT_A_GLANCE, SIDE_BY_SIDE = 40, 15
both_palettes = pytest.mark.parametrize("palette", [STANDARD, COLOUR_BLIND], ids=["standard", "colour_blind"])


def nearest(colors):
    """The difference between the two that are most alike, for the eyes that have it worst."""
    return min(
        difference(*seen_with(blindness, pair)) for blindness in BLINDNESS for pair in combinations(colors, 2)
    )


@both_palettes
def test_the_players_differ_from_each_other_the_board_and_its_holes(palette):
    assert nearest([*palette.players, BOARD, NIGHT]) >= AT_A_GLANCE


@both_palettes
def test_good_differs_from_bad_and_each_button_from_the_others(palette):
    assert nearest([palette.good, palette.bad]) >= SIDE_BY_SIDE
    assert nearest(palette.buttons) >= SIDE_BY_SIDE


def test_the_second_palette_does_better_than_the_first():
    assert nearest([COLOUR_BLIND.good, COLOUR_BLIND.bad]) >= AT_A_GLANCE
    assert nearest(COLOUR_BLIND.buttons) > nearest(STANDARD.buttons)
    assert nearest(COLOUR_BLIND.players) > nearest(STANDARD.players)


def test_red_against_green_would_be_caught():
    careless = replace(STANDARD, players=((220, 60, 50), (90, 150, 50)))
    assert difference(*careless.players) > 2 * AT_A_GLANCE
    assert nearest(careless.players) < SIDE_BY_SIDE


def test_the_measures_give_the_known_values_for_greys():
    black, grey, white = (0, 0, 0), (118, 118, 118), (255, 255, 255)
    assert contrast(luminance(grey), luminance(white)) == pytest.approx(4.54, abs=0.01)
    assert difference(black, white) == pytest.approx(100, abs=0.1)
    assert all(difference(grey, seen_with(blindness, grey)) < 1 for blindness in BLINDNESS)
