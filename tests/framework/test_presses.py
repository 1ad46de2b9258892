"""What hands do to buttons."""

import pytest


@pytest.fixture
def duel(machine):
    machine.begin("connect4", "duel")
    return machine


def test_going_down_shows_at_once_and_only_the_release_acts(duel):
    before = duel.app.draw().items, duel.rig.seen()
    duel.down(4)
    assert duel.app.draw().items != before[0]
    assert duel.rig.seen() != before[1]
    duel.wait(0.5)
    assert duel.game["moves"] == ""
    duel.up(4)
    assert duel.game["moves"] == "4"


@pytest.mark.parametrize("buttons", [(3, 4), (2, 3, 4, 5), range(1, 8)])
@pytest.mark.parametrize("seconds", [0.1, 2.5])
def test_a_palm_does_nothing(duel, buttons, seconds):
    duel.hold(*buttons, seconds=seconds)
    assert (duel.scene, duel.game["moves"]) == ("connect4", "")


def test_a_quick_roll_is_two_presses(machine):
    machine.begin("mastermind", "crack")
    machine.state()
    for edge, button in ((machine.down, 1), (machine.down, 2), (machine.up, 1), (machine.up, 2)):
        edge(button)
        machine.wait(0.07)
    assert machine.state()["sounds"] == ["peg", "peg"]


def test_contact_bounce_is_one_press(duel):
    for edge in [duel.down, duel.up] * 3 + [duel.down]:
        edge(4)
        duel.wait(0.002)
    duel.wait(0.1)
    for edge in [duel.up, duel.down] * 3 + [duel.up]:
        edge(4)
        duel.wait(0.002)
    duel.wait(2)
    assert duel.game["moves"] == "4"


def test_mashing_never_plays_the_opponents_move(duel):
    for _ in range(25):
        duel.press(4)
    duel.wait(0.6)
    assert duel.game["moves"] == "4"
    duel.press(5)
    assert duel.game["moves"] == "45"


def test_a_press_that_begins_during_the_fall_is_dropped(duel):
    duel.press(4)
    duel.down(5)
    duel.wait(1)
    duel.up(5)
    assert duel.game["moves"] == "4"


def test_mashing_never_skips_the_result(duel):
    duel.play("121212")
    for _ in range(40):
        duel.press(1)
    assert duel.scene == "result"


@pytest.mark.parametrize("pause", [0.25, 0.4, 0.7])
def test_slow_mashing_does_not_skip_the_result_either(duel, pause):
    duel.play("121212")
    duel.play("1" * int(6 / (pause + 0.2)), pause)
    assert duel.scene == "result"


def test_a_game_that_has_gone_on_for_a_while_is_left_only_after_a_question(duel):
    duel.play("4453", pause=6)
    duel.hold(7)
    duel.play("77", pause=0.3)
    assert (duel.scene, duel.game["moves"]) == ("pause", "4453")
    duel.choose("quit")
    duel.choose("yes")
    assert duel.scene == "attract"


def test_a_button_that_has_worked_may_rest_for_several_games(machine):
    machine.begin("connect4", "duel")
    machine.play("33")
    for _ in range(10):
        machine.play("2457" + "1616161", pause=0.6)
        machine.wait(2.5)
        machine.choose("again")
    assert machine.ctx.presses.defects == {}


def test_a_button_held_over_from_the_last_screen_does_nothing(machine):
    for key in ("connect4", "duel", "go"):
        machine.choose(key)
    machine.wait(14.5)
    machine.hold(2, seconds=1)
    assert (machine.scene, machine.game["moves"]) == ("connect4", "")


def test_holding_pauses_and_the_game_can_go_on_or_be_left(duel):
    duel.play("4")
    duel.hold(7)
    assert duel.scene == "pause"
    duel.choose("continue")
    assert (duel.scene, duel.game["moves"]) == ("connect4", "4")
    duel.hold(4)
    duel.choose("quit")
    assert (duel.scene, duel.records.results()) == ("attract", [])
    assert "resume" not in duel.key_ids


@pytest.mark.parametrize("stuck", range(1, 8))
def test_with_a_stuck_button_every_column_stays_reachable(machine, stuck):
    machine.down(stuck)
    machine.wait(11)
    assert any(f"Button {stuck} is stuck" in str(trouble) for trouble in machine.ctx.troubles())
    neighbour = machine.ctx.presses.stand_ins()[stuck]
    assert abs(neighbour - stuck) == 1
    for button in (1, 1, 4, 4, *range(1, 8)):
        machine.hold(*([neighbour] if button == stuck else [button]), seconds=1 if button == stuck else 0.1)
        machine.wait(0.3)
    assert machine.game["moves"] == "1234567"
    assert machine.shows(f"Hold button {neighbour}")
    machine.hold(neighbour, seconds=3.2)
    assert machine.scene == "pause"
    machine.up(stuck)
    assert machine.ctx.troubles() == []


def test_a_dead_button_is_noticed_and_forgiven_when_it_works(machine):
    machine.begin("connect4", "duel")
    for _ in range(7):
        machine.play("2457" + "1616161", pause=0.6)
        machine.wait(2.5)
        machine.choose("again")
    machine.play("2457" + "16161", pause=0.6)
    assert machine.ctx.presses.defects == {3: "dead"}
    machine.hold(2, seconds=1)
    assert machine.game["moves"].endswith("3")
    machine.press(3)
    assert machine.ctx.presses.defects == {}


def test_lamps_light_the_buttons_that_do_something(make_machine):
    machine = make_machine(settings="[lamps]\nenabled = true")
    machine.state()
    assert set(machine.rig.lit()) == {1, 2, 3, 5, 6, 7}
