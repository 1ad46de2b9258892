from contextlib import closing
from random import Random
from statistics import mean

import pytest

from hardware.events import BUTTONS
from kiosk.documents.bundle import Bundle, write_all
from kiosk.games.bowling.game import GAME
from kiosk.games.bowling.party.rounds import AIM_SECONDS, BALL_SECONDS, JOIN_SECONDS, places
from kiosk.records.model import Play
from kiosk.ui.keybar import key_centre
from tests.acting import do
from tests.games.bowling.at_the_kiosk import bowl_together, together
from tests.games.bowling.bowlers import PARTY_PLAYERS, party_round
from tests.machine import Machine

AIMED, HAMMERED = 0.7, 0


def join(machine, *buttons):
    machine.hold(2, 3, seconds=0.3)
    together(machine, *buttons)
    machine.wait(3.1)
    assert machine.scene == "lanes" and machine.game["buttons"] == sorted(buttons)


def podium(machine):
    """Plays a round that button 2 wins."""
    join(machine, 2, 5)
    bowl_together(machine, {2: AIMED, 5: HAMMERED})
    machine.wait(4)
    assert machine.scene == "result"


def test_a_group_is_led_to_the_lanes_without_a_buzz(machine):
    together(machine, *BUTTONS)
    machine.wait(0.5)
    assert machine.scene == "join" and machine.game["buttons"] == []
    assert "refused" not in machine.state()["sounds"]


def test_the_outer_buttons_still_call_the_helper_on_the_attract_screen(machine):
    machine.hold(1, 7, seconds=3.2)
    assert any(scene.for_staff for scene in machine.ctx.stack)


def test_without_the_game_on_the_screen_there_is_no_party(machine):
    do(machine.records, "choose", **{"bowling.kinds": "real"})
    machine.wait(0.5)
    machine.hold(2, 3, 5, seconds=0.5)
    assert machine.scene == "attract"


@pytest.mark.parametrize("pause", [0, 0.7])
def test_a_second_press_leaves_the_lane_but_hammering_keeps_it(machine, pause):
    machine.hold(2, 3, seconds=0.3)
    machine.play("11" + "2222" + "3", pause=pause)
    assert machine.game["buttons"] == [2, 3]


@pytest.mark.parametrize("pause", [0, 1])
def test_one_child_alone_gets_out_however_long_she_hammers(machine, pause):
    machine.hold(2, 3, seconds=0.3)
    began = machine.ctx.now
    while machine.scene == "join" and machine.ctx.now < began + 20:
        machine.play("3", pause=pause)
    assert machine.scene == "attract" and not machine.records.players()


def test_seven_presses_within_a_tenth_of_a_second_throw_seven_balls(machine):
    join(machine, *BUTTONS)
    match = machine.app.scene.match
    assert len({match.animal(seat).shapes[1:] for seat in range(7)}) == 7
    together(machine, *BUTTONS)
    assert [len(rolls) for rolls in machine.game["rolls"]] == [1] * 7 and machine.game["ready"] == []


def test_each_press_shows_on_its_own_lane_and_lamp_in_its_own_frame(machine):
    join(machine, *BUTTONS)
    machine.wait(0.5)
    for button in BUTTONS:
        before = set(machine.app.draw().items)
        machine.down(button)
        changed = before.symmetric_difference(machine.app.draw().items)
        assert changed and all(abs(item.box.cx - key_centre(button)) < 85 for item in changed)
        assert machine.app.scene.lamps() == set(BUTTONS[button:])


def test_a_slow_worker_loses_no_ball(machine):
    join(machine, *BUTTONS)
    with machine.jobs_held_back("thinking"):
        together(machine, *BUTTONS)
        machine.wait(3)
        assert machine.state()["game"]["rolls"] == [[]] * 7
    machine.wait(2)
    assert [len(rolls) for rolls in machine.game["rolls"]] == [1] * 7 and len(machine.game["ready"]) == 7


def test_held_outer_buttons_disturb_nobody(machine):
    join(machine, 1, 4, 7)
    machine.down(1), machine.down(7)
    bowl_together(machine, {4: AIMED})
    assert machine.scene == "result" and machine.game["totals"][1] > 15


def test_a_quick_lane_waits_for_the_frame_and_a_slow_one_throws_by_itself(machine):
    join(machine, 1, 2)
    bowl_together(machine, {1: HAMMERED}, balls=2)
    machine.wait(5)
    assert [len(rolls) for rolls in machine.game["rolls"]] == [2, 1] and machine.game["ready"] == [2]


def test_a_deserted_lane_drops_out_and_a_press_brings_it_back(machine):
    join(machine, 1, 2)
    bowl_together(machine, {1: HAMMERED}, balls=3)
    assert machine.game["gone"] == [2] and 2 not in machine.game["ready"]
    machine.press(2)
    bowl_together(machine, {1: HAMMERED, 2: AIMED})
    assert machine.game["rolls"][1][2:4] == [0, 0] and machine.game["rolls"][1][4] > 0


def test_a_round_that_all_have_left_is_not_recorded(machine):
    join(machine, 1, 2)
    machine.wait(16)
    assert machine.scene == "attract" and not machine.records.results() and "resume" not in machine.key_ids


def test_the_slowest_round_is_over_within_a_minute(machine):
    assert JOIN_SECONDS + 7 * (AIM_SECONDS + BALL_SECONDS) < 60
    machine.hold(2, 3, seconds=0.3)
    began = machine.ctx.now
    together(machine, 1, 2)
    while machine.scene == "join":
        machine.play("3", pause=1)
    while machine.scene == "lanes":
        together(machine, *{1, 2}.difference(machine.game["ready"]))  # They are there, but never throw.
        machine.wait(1)
    assert machine.scene == "result" and 45 < machine.ctx.now - began < 60


def test_every_button_bowls_the_same_game(tmp_path):
    games = []
    for buttons in ((1, 2), (3, 4), (6, 7)):
        with closing(Machine(tmp_path / str(buttons[0]))) as machine:
            join(machine, *buttons)
            bowl_together(machine, dict(zip(buttons, (AIMED, 0.9), strict=True)))
            games.append(machine.game["rolls"])
    assert games[0] == games[1] == games[2]


def test_hammering_does_clearly_worse_than_timing_but_still_hits_pins():
    def average(name):
        return mean(party_round(PARTY_PLAYERS[name], Random(seed)) for seed in range(10))

    assert 6 <= average("hammers 6 times a second") < average("aims, off by 150 ms") / 2


def test_a_round_goes_on_after_a_power_cut_and_has_its_own_board(machine):
    join(machine, 3, 6)
    bowl_together(machine, {3: 0.4, 6: AIMED}, balls=1)
    before = machine.game["rolls"]
    machine.restart()
    machine.choose("resume")
    assert machine.scene == "lanes" and machine.game["rolls"] == before
    bowl_together(machine, {3: 0.4, 6: AIMED})
    scores = {board.id: [row.score for row in machine.records.standings(board)] for board in GAME.boards}
    assert scores.pop("party") == sorted(machine.game["totals"], reverse=True) and not any(scores.values())


def test_the_seventh_lane_is_resumed_and_printed_like_the_others(machine, tmp_path):
    join(machine, *BUTTONS)
    bowl_together(machine, dict.fromkeys(BUTTONS, HAMMERED), balls=1)
    machine.restart()
    assert machine.texts() and "resume" in machine.key_ids
    machine.choose("resume")
    bowl_together(machine, dict.fromkeys(BUTTONS, HAMMERED) | {7: AIMED})
    ctx = machine.ctx
    files = write_all(Bundle(ctx.records.snapshot(), ctx.games, ctx.settings, ctx.t), tmp_path / "stick")
    assert any(file.suffix == ".pdf" for file in files)


@pytest.mark.parametrize(
    ("totals", "shown"),
    [
        ([9, 5], [1, None]),
        ([5, 5], [1, 1]),
        ([3, 9, 5], [None, 1, 2]),
        ([9, 8, 7, 6, 5], [1, 2, 3, None, None]),
        ([9, 4, 4], [1, None, None]),
    ],
)
def test_nobody_is_shown_last(totals, shown):
    assert places(totals) == shown


def test_the_next_round_is_one_press_for_each(machine):
    podium(machine)
    together(machine, 2, 5, 7)
    machine.wait(3.1)
    assert machine.game["buttons"] == [2, 5, 7]
    assert machine.app.scene.match.players[:2] == machine.records.results()[0].play.players


def test_the_winner_holds_her_button_to_add_her_name(machine):
    podium(machine)
    machine.hold(2, seconds=1.1)
    machine.type("Lena")
    machine.key("return")
    board = GAME.board_of(GAME.mode("party"))
    assert machine.scene == "result" and machine.records.standings(board)[0].name == "Lena"
    assert machine.shows("Lena")


def test_no_round_begins_without_the_winner_who_adds_her_name(machine):
    podium(machine)
    machine.play("13", pause=0)
    machine.hold(2, seconds=1.1)
    machine.type("Lena")
    machine.key("return")
    machine.wait(5)
    assert machine.scene == "result" and machine.shows("Lena")


@pytest.mark.parametrize(
    "moves", ["", "1=XXXXX", "2=XXXXX 1=XXXXX", "1=XXXXX 1=XXXXX", "1=XXXXX 8=XXXXX", "1=X 2=X"]
)
def test_an_impossible_or_unfinished_round_has_no_score(moves):
    with pytest.raises(ValueError):
        GAME.scores(Play(game="bowling", mode="party", players=("a", "b"), moves=moves))
