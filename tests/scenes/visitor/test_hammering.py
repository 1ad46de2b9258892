"""A child who reads nothing and hammers on all the buttons."""

from random import Random

import pytest

from kiosk.scenes.setup.buttons import LearnButtons

pytestmark = pytest.mark.requirement("K5")


def hit(machine, buttons):
    """Three presses a second."""
    for button in map(int, buttons):
        machine.down(button)
        machine.wait(0.1)
        machine.up(button)
        machine.wait(0.23)


def hammer(machine, seed, presses):
    """Until a game runs."""
    rng = Random(seed)
    for _ in range(presses):
        if machine.app.scene.match is None:
            hit(machine, str(rng.randint(1, 7)))


@pytest.mark.parametrize("seed", range(8))
def test_she_is_playing_within_seconds(machine, seed):
    hammer(machine, seed, 45)
    assert machine.app.scene.match


def test_what_her_hammering_has_chosen_gives_way_to_the_easiest_game(machine):
    machine.wait(1)
    hit(machine, "2121737217")
    assert machine.app.scene.match.mode.id == "level1"


def test_she_gets_out_of_the_letters_into_the_game_that_was_chosen(machine):
    for key in ("connect4", "level2", "name1"):
        machine.choose(key)
    machine.wait(2)
    hit(machine, "127347527")
    assert machine.app.scene.match.mode.id == "level2"
    assert [player.origin for player in machine.records.players()] == ["nickname"]


def test_a_fast_typist_is_left_to_type(machine):
    for key in ("play", "name1"):
        machine.choose(key)
    hit(machine, "123451234512345")
    assert machine.app.scene.match is None


def test_the_helpers_pages_lead_into_no_game(machine):
    machine.ctx.push(LearnButtons(machine.ctx))
    hit(machine, "17" * 8)
    assert machine.scene == "learn_buttons"


def test_a_scripts_quick_presses_begin_no_game(machine):
    for button in (1, 7) * 8:
        machine.press(button)
    assert machine.scene == "attract"
