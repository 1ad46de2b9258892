"""A pupil's file on the kiosk."""

import json

import pytest

from kiosk.games.connect4.opponents.guests import Guest, add_guest, guests, remove_guest
from kiosk.records.backups import write_backup
from tests.records.support import files_with

LEFTMOST = "def move(board):\n    return board.legal[0]\n"


def challenge(machine):
    machine.choose("connect4")
    machine.choose("more")
    assert machine.shows("Team Red")
    machine.press(4)
    machine.choose("go")
    machine.choose("go")
    machine.wait(0.5)


def test_a_guest_plays_unranked_and_its_result_is_valid_where_the_file_is_missing(machine, kiosk, tmp_path):
    (file := tmp_path / "mia.py").write_text(LEFTMOST)
    here = ("--data-dir", machine.data_dir)
    assert (
        kiosk("connect4", "guest", "add", file, "--name", "Team Red", "--face", "fox", *here).returncode == 0
    )
    file.unlink()
    assert kiosk("connect4", "guest", "list", *here).stdout == "Team Red\tfox\n"
    machine.restart()
    challenge(machine)
    machine.play("7676", pause=1.5)
    machine.wait(2)
    assert (machine.scene, machine.game["moves"]) == ("result", "71617161")
    assert machine.shows("Team Red wins!") and not machine.standings()

    (away := tmp_path / "away").mkdir()
    write_backup(away / "b.db", machine.records)
    there = ("--data-dir", away / "data")
    assert kiosk("merge", away / "b.db", *there).returncode == 0
    assert json.loads(kiosk("event", "list", "--json", *there).stdout)[-1]["results"] == 1
    assert files_with("board.legal", away) == files_with("Team Red", away) == []


def test_if_the_guest_fails_the_visitor_is_told_and_a_level_plays_on(machine):
    add_guest(machine.records, Guest("Team Red", 1, LEFTMOST.replace("[0]", "[len(board.moves) // 3 * 9]")))
    challenge(machine)
    machine.play("4", pause=1.5)
    assert machine.game["moves"] == "41" and not machine.shows("dropped out")
    machine.play("44", pause=1.5)
    assert len(machine.game["moves"]) == 6 and machine.shows("Our guest has dropped out")


def test_a_saved_game_goes_on_without_its_guest(machine):
    add_guest(machine.records, Guest("Team Red", 1, LEFTMOST))
    challenge(machine)
    machine.play("4", pause=1.5)
    remove_guest(machine.records, "team red")
    machine.restart()
    machine.choose("resume")
    machine.play("4", pause=1.5)
    assert len(machine.game["moves"]) == 4 and machine.shows("dropped out") and machine.shows("Guest")


def test_there_is_room_for_four_and_a_name_is_there_once(machine):
    for name in "ABCDA":
        add_guest(machine.records, Guest(name, 1, LEFTMOST))
    with pytest.raises(ValueError, match="room for 4"):
        add_guest(machine.records, Guest("E", 1, LEFTMOST))
    assert [guest.name for guest in guests(machine.records)] == [*"ABCD"]


def test_a_broken_file_is_not_added(kiosk, tmp_path):
    (file := tmp_path / "mia.py").write_text("def move(board):\n    return 0\n")
    done = kiosk("connect4", "guest", "add", file)
    assert done.returncode == 2 and "Line 2: The function returned 0" in done.stderr
    assert kiosk("connect4", "guest", "list").stdout == ""
