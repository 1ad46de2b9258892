"""What hands do to buttons."""

import pytest

from kiosk.framework.scene import Key, Scene
from kiosk.games.connect4.pictures import disc
from kiosk.ui.art import Stroke, art
from kiosk.ui.canvas import VEIL
from tests.visitors import shows_cross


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


def tap(machine, button, pace, down=0.1):
    machine.down(button)
    machine.wait(down)
    machine.up(button)
    machine.wait(pace - down)


def test_presses_three_tenths_apart_all_count_while_discs_fall(duel):
    for button in "17263517263517":
        tap(duel, int(button), 0.3)
    duel.wait(1)
    assert duel.game["moves"] == "17263517263517"
    assert duel.state()["sounds"].count("drop") == 14


def test_a_double_hit_in_a_duel_is_refused_and_lengthens_no_wait(duel):
    duel.state()
    tap(duel, 4, 0.2)
    tap(duel, 4, 0.15)
    assert (duel.game["moves"], shows_cross(duel, 4)) == ("4", True)
    assert "refused" in duel.state()["sounds"]
    tap(duel, 4, 0.2)
    assert duel.game["moves"] == "44"


@pytest.mark.parametrize(
    ("pace", "down", "counted"),
    [
        (0.05, 0.03, ""),
        (0.1, 0.05, ""),
        (0.14, 0.09, ""),
        (0.08, 0.12, ""),
        (0.05, 0.12, ""),
        (0.14, 0.1, "1"),
    ],
)
@pytest.mark.parametrize(("game", "mode"), [("connect4", "duel"), ("mastermind", "crack")])
def test_a_sweep_does_nothing_unless_it_begins_with_a_whole_press(machine, game, mode, pace, down, counted):
    machine.begin(game, mode)
    before, began = machine.app.scene.match.play.moves, machine.ctx.now
    edges = [(pace * n + down * up, button, up) for n, button in enumerate((1, 2, 3, 4, 5)) for up in (0, 1)]
    for at, button, up in sorted(edges):
        machine.wait(began + at - machine.ctx.now)
        (machine.up if up else machine.down)(button)
    assert shows_cross(machine, 5)
    assert "refused" in machine.state()["sounds"]
    machine.wait(0.2)
    machine.press(6)
    assert machine.app.scene.match.play.moves.removeprefix(before).lstrip(" >") == f"{counted}6"


def test_a_brief_tap_stays_in_sight_and_counts_once_no_sweep_can_follow(duel):
    duel.down(4)
    duel.wait(0.04)
    duel.up(4)
    duel.wait(0.1)
    assert (duel.ctx.presses.held, duel.game["moves"]) == (4, "")
    duel.wait(0.01)
    assert (duel.ctx.presses.held, duel.game["moves"]) == (None, "4")


def test_a_palm_is_refused_with_one_sound_and_a_cross_on_each_button(duel):
    duel.state()
    for button in (2, 3, 4):
        duel.down(button)
    assert duel.state()["sounds"] == ["refused"]
    assert [button for button in range(1, 8) if shows_cross(duel, button)] == [2, 3, 4]


def test_presses_on_the_computers_turn_are_refused_and_do_not_delay_it(make_machine):
    calm, eager = make_machine(), make_machine()
    for machine in (calm, eager):
        machine.begin("connect4", "level1")
        machine.press(4)
        machine.state()
    for _ in range(4):
        calm.wait(0.21)
        tap(eager, 2, 0.21)
    assert eager.state()["sounds"].count("refused") == 4
    assert eager.game == calm.game
    assert len(eager.game["moves"]) == 2
    eager.press(2)
    assert eager.game["moves"][2:] == "2"


def test_a_single_early_press_does_not_delay_the_result(duel):
    duel.play("121212", pause=0.2)
    duel.press(1)
    duel.wait(2)
    assert (duel.scene, duel.app.scene.listening) == ("result", False)
    duel.choose("again")
    assert duel.scene == "result"
    duel.wait(0.1)
    duel.choose("again")
    assert duel.scene == "connect4"


def test_a_key_that_acts_at_once_knows_when_its_button_went_down(machine):
    scene, times = Scene(machine.ctx), []
    scene.keys = lambda: {3: Key("throw", "", lambda: times.append(scene.pressed_at), at_once=True)}
    machine.ctx.push(scene)
    machine.wait(1)
    machine.rig.set_button(3, True)
    machine.wait(0.2)
    assert times == [pytest.approx(1)]
    machine.up(3)
    assert len(times) == 1


def test_a_hold_shows_a_ring_that_fills(duel):
    def ring():
        strokes = (shape for shape in getattr(duel.app.draw().items[-1], "art", art()).shapes)
        return sum(len(shape.points) for shape in strokes if isinstance(shape, Stroke))

    duel.down(2)
    lengths = []
    for _ in range(4):
        duel.wait(0.29)
        lengths.append(ring())
    assert 0 == lengths[0] < lengths[1] < lengths[2] < lengths[3]


def test_the_pause_dims_the_board_and_keeps_it_in_sight(duel):
    def discs(items):
        kinds = [disc(duel.ctx.palette, seat) for seat in (0, 1)]
        return [item.art for item in items if getattr(item, "art", None) in kinds and 330 < item.box.cx < 950]

    duel.play("4453")
    playing = discs(duel.app.draw().items)
    duel.hold(7)
    items = duel.app.draw().items
    [veil] = (n for n, item in enumerate(items) if getattr(item, "art", None) is VEIL)
    assert (len(playing), discs(items[:veil])) == (4, playing)
    assert items[veil].alpha <= 0.5


def test_the_hold_time_is_a_setting_and_a_helpers_option(make_machine):
    machine = make_machine(settings="[play]\nhold_seconds = 2")
    machine.begin("connect4", "duel")
    machine.hold(3, seconds=1.9)
    machine.key("f2")
    for key in ("options", "more", "buttons", "hold_seconds"):
        machine.choose(key)
    assert machine.shows("Holding for 3 s")
    machine.restart()
    machine.choose("resume")
    machine.hold(4, seconds=2.9)
    machine.hold(5, seconds=3.1)
    assert (machine.scene, machine.game["moves"]) == ("pause", "34")


def test_slow_hands_lengthen_the_hold_for_their_game_only(duel):
    for button in (3, 3, 1, 2, 1, 2, 1, 2):
        duel.hold(button, seconds=1.7)
    assert duel.game["moves"] == "121212"
    duel.hold(7, seconds=3.3)
    assert duel.scene == "pause"
    duel.choose("continue")
    duel.play("1", pause=3)
    duel.choose("again")
    duel.hold(7)
    assert duel.scene == "pause"


def test_a_begun_game_is_left_only_after_a_question(duel):
    duel.play("4453", pause=0.2)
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
    duel.press(4)
    assert (duel.scene, duel.game["moves"]) == ("connect4", "4")
    duel.hold(4)
    duel.choose("quit")
    duel.choose("yes")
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


@pytest.fixture
def suspecting(make_machine):
    """Nobody has used button 3 for many games."""
    machine = make_machine(settings='[helper]\npin = "1235"')
    machine.begin("connect4", "duel")
    machine.restart()  # Button 3 chose the duel, and one that has worked is trusted for longer.
    machine.choose("resume")
    for _ in range(7):
        machine.play("2457" + "1616161", pause=0.2)
        machine.wait(3)
        machine.choose("again")
    machine.play("2457" + "16161", pause=0.2)
    assert machine.ctx.presses.defects == {3: "dead"}
    return machine


def column_of_a_slow_press(machine, button):
    machine.hold(button, seconds=1)
    return int(machine.game["moves"][-1])


def test_a_guess_about_a_dead_button_redirects_nothing(suspecting):
    assert column_of_a_slow_press(suspecting, 2) == 2
    assert not suspecting.shows("Hold button 2")


def test_a_helper_confirms_a_dead_button_until_it_works_again(suspecting):
    suspecting.hold(1, 7, seconds=3.1)
    suspecting.choose("dead")
    suspecting.play("12", pause=0.2)
    suspecting.hold(2, seconds=1)
    suspecting.press(5)
    assert suspecting.scene == "helper"
    suspecting.restart()
    suspecting.choose("resume")
    assert column_of_a_slow_press(suspecting, 2) == 3
    suspecting.press(3)
    assert suspecting.ctx.presses.defects == {}
    assert column_of_a_slow_press(suspecting, 2) == 2


def test_without_the_pin_nobody_confirms_a_dead_button(suspecting):
    suspecting.hold(1, 7, seconds=3.1)
    suspecting.choose("dead")
    suspecting.wait(9)
    assert column_of_a_slow_press(suspecting, 2) == 2


def test_a_helper_can_declare_any_button_dead_and_take_it_back(duel):
    for path, column in ((("other", "button5"), 5), (("button5",), 4)):
        duel.key("f2")
        for key in ("options", "more", "buttons", *path):
            duel.choose(key)
        duel.wait(46)
        assert column_of_a_slow_press(duel, 4) == column


def test_lamps_light_the_buttons_that_do_something(make_machine):
    machine = make_machine(settings="[lamps]\nenabled = true")
    machine.state()
    assert set(machine.rig.lit()) == {1, 2, 3, 4, 5, 6, 7}
    machine.begin("mastermind", "junior")
    machine.state()
    assert set(machine.rig.lit()) == {1, 2, 3, 4}
