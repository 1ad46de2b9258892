"""A child who reads nothing and hammers on all the buttons."""

from random import Random

import pytest

from kiosk.scenes.setup.buttons import LearnButtons

pytestmark = pytest.mark.requirement("K5")


def hammer(machine, seed, presses):
    """Three presses a second, until a game runs."""
    rng = Random(seed)
    for _ in range(presses):
        if machine.app.scene.match is None:
            machine.play(str(rng.randint(1, 7)), pause=0.13)


@pytest.mark.parametrize("seed", range(8))
def test_she_is_playing_within_seconds(machine, seed):
    hammer(machine, seed, 45)
    assert machine.app.scene.match


def test_what_her_hammering_has_chosen_gives_way_to_the_easiest_game(machine):
    machine.wait(1)
    machine.play("2121737217", pause=0.13)
    assert machine.app.scene.match.mode.id == "level1"


def test_she_gets_out_of_the_letters_into_the_game_that_was_chosen(machine):
    for key in ("connect4", "level2", "name1"):
        machine.choose(key)
    machine.wait(2)
    machine.play("127347527", pause=0.13)
    assert machine.app.scene.match.mode.id == "level2"
    assert [player.origin for player in machine.records.players()] == ["nickname"]


def test_a_fast_typist_is_left_to_type(machine):
    for key in ("play", "name1"):
        machine.choose(key)
    machine.play("123451234512345", pause=0.13)
    assert machine.app.scene.match is None


def test_the_helpers_pages_lead_into_no_game(machine):
    machine.ctx.push(LearnButtons(machine.ctx))
    machine.play("17" * 8, pause=0.13)
    assert machine.scene == "learn_buttons"
