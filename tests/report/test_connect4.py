"""The documented steps for Connect Four. They run in either language, so they compare no wording."""

import re
from collections import Counter
from random import Random

import pytest

from kiosk.games.connect4.computer import choose
from kiosk.games.connect4.pictures import disc
from kiosk.games.connect4.rules import Position
from kiosk.ui.canvas import Sprite
from tests.games.connect4.positions import DRAWN_GAME
from tests.games.connect4.test_play import lit, play_out
from tests.games.connect4.test_rules import WON_WITH_THE_LAST_DISC

QUICK_WIN = "1212121"
TWO_LINES = "6646651557224457213"


def picks(witness, step, level, moves, times=60):
    """Sets the position up on the kiosk, for its picture, and asks the level what it would play."""
    machine = witness.machine
    machine.begin("connect4", "duel", ("Mia", "Ben"))
    machine.play(moves)
    witness.shot(step)
    machine.hold(1)
    machine.choose("quit")
    machine.choose("yes")
    position, rng = Position.from_moves(moves), Random(1)
    return Counter(choose(level, position, rng) for _ in range(times))


def picked(witness, step, level, moves):
    return witness.value(step, "picked", set(picks(witness, step, level, moves)))


@pytest.mark.requirement("C1")
def test_the_names_from_the_start_page_stand_beside_the_board(machine, witness):
    machine.choose("connect4")
    machine.choose("duel")
    machine.type("Ayşe")
    machine.key("tab")
    machine.type("Jörg")
    machine.wait(0.7)
    witness.shot(1)
    assert {"Ayşe", "Jörg"} <= set(witness.on_screen(1, "Ayşe", "Jörg"))
    machine.choose("go")
    machine.choose("go")
    machine.wait(1)
    witness.shot(2)
    assert machine.scene == "connect4"
    assert {"Ayşe", "Jörg"} <= set(witness.on_screen(2, "Ayşe", "Jörg"))


@pytest.mark.requirement("C2")
def test_the_leaderboard_is_skipped_left_out_and_waited_for(machine, witness):
    machine.begin("connect4", "duel", ("Mia", "Ben"))
    assert witness.value(1, "scene", machine.scene) == "connect4"
    machine.play(QUICK_WIN)
    machine.wait(2)
    machine.choose("again")
    assert witness.value(2, "scene", machine.scene) == "connect4"
    machine.hold(1)
    for key in ("quit", "connect4", "duel", "go"):
        machine.choose(key)
    leaderboard = machine.app.scene
    for seconds in (0.7, 11):
        machine.wait(seconds)
        witness.shot(3)
    while machine.scene == "leaderboard" and leaderboard.now < 60:
        machine.wait(0.05)
    assert witness.value(3, "seconds", round(leaderboard.now)) == 15
    assert witness.value(3, "scene", machine.scene) == "connect4"


@pytest.mark.requirement("C3")
def test_the_seventh_disc_of_a_column_is_refused(machine, witness):
    machine.begin("connect4", "duel", ("Mia", "Ben"))
    machine.play("444444")
    machine.state()
    machine.play("4", pause=0.4)
    witness.shot(1)
    assert witness.value(1, "first", machine.game["first"]) == "yellow"
    assert witness.value(1, "sounds", machine.state()["sounds"]) == ["refused"]
    machine.play("5", pause=3)
    witness.shot(2)
    assert witness.value(2, "moves", machine.game["moves"]) == "4444445"


@pytest.mark.requirement("C4")
def test_a_four_wins_in_every_direction(machine, witness):
    games = [QUICK_WIN, "4455667", "12233434474", "76655454414", WON_WITH_THE_LAST_DISC, "1122445"]
    lines = witness.command(1, "connect4 status -", games)
    assert [line.split()[1] for line in lines] == ["first"] * 4 + ["second", "ongoing"]
    machine.duel("Mia", "Ben", games[3])
    witness.shot(2)
    assert machine.scene == "result"


@pytest.mark.requirement("C5")
def test_a_win_is_worth_31_less_the_winners_moves(machine, witness):
    machine.duel("Mia", "Ben", "12233434474")
    witness.shot(1)
    assert re.fullmatch(r"31 − 6 \w+ = 25", *witness.on_screen(1, "31 −"))
    lines = witness.command(2, "connect4 status -", [QUICK_WIN, WON_WITH_THE_LAST_DISC])
    assert [line.split()[2] for line in lines] == ["27", "10"]


@pytest.mark.requirement("C6")
def test_a_full_board_gives_a_point_each(machine, witness):
    machine.duel("Mia", "Ben", DRAWN_GAME)
    witness.shot(1)
    assert sorted(witness.leaderboard(1)) == [(1, "Ben", 1), (1, "Mia", 1)]


@pytest.mark.requirement("C7")
def test_the_players_play_again_and_then_stop(machine, witness):
    machine.duel("Mia", "Ben")
    witness.shot(1)
    labels = {key["id"]: key["label"] for key in machine.state()["keys"] if key}
    witness.value(1, "keys", list(labels.values()))
    assert {"again", "quit"} <= set(labels)
    machine.choose("again")
    machine.play(QUICK_WIN[0])
    witness.shot(2)
    assert witness.value(2, "first", machine.game["first"]) == "red"
    machine.play(QUICK_WIN[1:])
    machine.wait(2)
    machine.choose("quit")
    assert witness.value(3, "scene", machine.scene) == "attract"
    assert sorted(witness.leaderboard(3)) == [(1, "Ben", 27), (1, "Mia", 27)]


@pytest.mark.requirement("C8")
def test_the_total_outlasts_a_restart_during_the_last_move(machine, witness):
    machine.duel("Mia", "Ben")
    witness.shot(1)
    assert witness.leaderboard(1)[0] == (1, "Mia", 27)
    machine.choose("again")
    machine.play("1212123")
    machine.press(2)
    machine.restart()
    machine.choose("scores")
    machine.wait(1.5)
    witness.shot(2)
    assert witness.leaderboard(2)[0] == (1, "Mia", 54)


@pytest.mark.requirement("C9")
def test_the_computer_wins_and_is_not_on_the_leaderboard(machine, witness):
    machine.choose("connect4")
    machine.wait(1)
    witness.shot(1)
    machine.choose("back")
    machine.begin("connect4", "level4", ["Mia"])
    play_out(machine, lambda position: position.legal[0])
    machine.wait(2)
    witness.shot(2)
    assert machine.scene == "result"
    assert witness.leaderboard(2) == [(1, "Mia", 0)]


@pytest.mark.requirement("C10")
def test_level_1_spreads_600_moves_over_the_open_columns(witness):
    counts = picks(witness, 1, 1, "444444", times=600)
    witness.table(1, [["column", *range(1, 8)], ["times", *(counts[column] for column in range(1, 8))]])
    assert set(counts) == {1, 2, 3, 5, 6, 7}
    assert all(70 <= count <= 130 for count in counts.values())


@pytest.mark.requirement("C11")
def test_level_2_in_three_positions(witness):
    assert picked(witness, 1, 2, "77665") == {4}
    assert picked(witness, 2, 2, "22337474") == {2, 3, 4, 6, 7}
    assert picked(witness, 3, 2, "121317") == {1, 2, 3, 4, 5, 6, 7}


@pytest.mark.requirement("C12")
def test_level_3_in_two_positions(witness):
    assert picked(witness, 1, 3, "565656") == {5}
    assert picked(witness, 2, 3, "77665") == {4}


@pytest.mark.requirement("C13")
def test_level_4_sets_a_trap_beats_level_3_and_can_be_beaten(witness):
    def wins(step, levels, games):
        (line,) = witness.command(step, f"connect4 match {levels} --games {games} --seed 1")
        return int(line.partition(":")[2].split()[0])

    assert picked(witness, 1, 4, "3344") == {2, 5}
    assert wins(2, "4 3", 10) >= 8
    assert wins(3, "5 4", 2) >= 1


@pytest.mark.requirement("C14")
def test_a_disc_is_lower_at_each_look_and_sounds_at_the_last(machine, witness):
    machine.begin("connect4", "duel", ("Mia", "Ben"))
    machine.wait(1)
    machine.state()
    machine.press(3)
    rows, sounds = [], []
    for seconds in (0.05, 0.15, 0.6):
        machine.wait(seconds)
        witness.shot(1, matrix=True)
        sounds.append(machine.state()["sounds"])
        rows.append(max(row for _, row in lit(machine)) + 1)
    high, lower, landed = witness.value(1, "heights", rows)
    assert high > lower > landed == 1
    assert witness.value(1, "sounds", sounds) == [[], [], ["drop"]]


@pytest.mark.requirement("C15")
def test_all_discs_of_five_in_a_row_and_of_two_lines_move(machine, witness):
    def moving_discs(step, moves):
        machine.duel("Mia", "Ben", moves)
        yellow, places = disc(machine.ctx.palette, 0), []
        for look in range(16):
            machine.wait(0.1)
            items = machine.app.draw().items
            places.append({item.box for item in items if isinstance(item, Sprite) and item.art == yellow})
            if look % 8 == 0:
                witness.shot(step)
        machine.choose("quit")
        return witness.value(step, "moving", len(places[0] - set.intersection(*places)))

    assert moving_discs(1, "112244553") == 5
    assert moving_discs(2, TWO_LINES) == 7


@pytest.mark.requirement("C16")
def test_a_win_and_a_draw_end_with_their_own_sounds(machine, witness):
    machine.duel("Mia", "Ben")
    witness.shot(1)
    assert witness.value(1, "last_sound", machine.state()["sounds"][-1]) == "win"
    machine.choose("again")
    machine.play(DRAWN_GAME)
    machine.wait(2)
    witness.shot(2)
    assert witness.value(2, "last_sound", machine.state()["sounds"][-1]) == "draw"
