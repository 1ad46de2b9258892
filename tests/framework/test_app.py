"""What the app promises whatever the games, the disk and the workers do."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from kiosk.framework.game import load_games
from kiosk.scenes.visitor.attract import Attract
from tests.acting import do


def test_a_result_is_shown_only_once_it_is_on_the_disk(machine):
    machine.begin("connect4", "duel", ("Mia", "Ben"))
    machine.play("121212")
    with machine.saves_held_back():
        machine.play("1", pause=10)
        assert machine.scene == "connect4"
    machine.wait(0.1)
    assert machine.scene == "result"
    machine.restart()
    assert machine.standings()[0] == (1, "Mia", 27)


def test_a_pulled_plug_loses_the_move_that_the_disk_had_not_taken(machine):
    machine.begin("connect4", "duel")
    machine.play("12")
    with machine.saves_held_back():
        machine.play("3")
        machine.restart()
    machine.choose("resume")
    assert machine.game["moves"] == "12"


def test_the_helper_is_told_done_only_when_the_job_is(machine, tmp_path, monkeypatch):
    monkeypatch.setenv("KIOSK_STICK", str(tmp_path))
    machine.key("f2")
    machine.choose("stick")
    with machine.jobs_held_back("waiting"):
        machine.choose("write")
        machine.wait(30)
        assert machine.scene == "helper_busy"
    machine.wait(0.1)
    assert machine.scene == "helper_done"


def test_the_computer_moves_while_a_stick_hangs(machine, tmp_path, monkeypatch):
    monkeypatch.setenv("KIOSK_STICK", str(tmp_path))
    with machine.jobs_held_back("waiting") as hanging:
        machine.key("f2")
        machine.choose("stick")
        machine.choose("write")
        machine.wait(610)
        machine.begin("connect4", "level3")
        machine.play("4", pause=2)
        # The stick's job hangs, and the look for the organiser's page behind it.
        assert (len(hanging), len(machine.game["moves"])) == (2, 2)


@pytest.mark.parametrize(("error", "resumable"), [(IndexError, True), (ZeroDivisionError, False)])
def test_a_game_that_cannot_score_its_saved_game_does_not_stop_the_start(make_machine, error, resumable):
    def scores(play):
        raise error

    machine = make_machine(games=(replace(load_games()[0], scores=scores),))
    machine.begin("connect4", "duel")
    machine.play("4")
    machine.restart()
    assert (machine.scene, "resume" in machine.key_ids) == ("attract", resumable)


def test_a_home_scene_that_cannot_be_made_is_tried_again(make_machine, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(Attract, "__init__", lambda *_: 1 / 0)
        machine = make_machine(failsafe=True)
        machine.wait(12)
        assert machine.shows("One moment")
    machine.wait(6)
    assert machine.scene == "attract"


def test_hiding_a_short_name_changes_the_name_and_no_other_word(make_machine):
    machine = make_machine(lang="de")
    machine.duel("Gu", "Ben")
    winner = machine.records.results()[0].play.players[0]
    do(machine.records, "hide", player=winner)
    assert machine.shows(f"{machine.records.name_of(winner)} gewinnt!") and not machine.shows("Gu ")
    machine.choose("quit")
    machine.begin("connect4", "level5", ("Gu",))
    while machine.scene == "connect4":
        machine.play(str(next(c for c in range(1, 8) if machine.game["moves"].count(str(c)) < 6)), pause=3)
    do(machine.records, "hide", player=machine.records.results()[0].play.players[0])
    machine.wait(0.1)
    assert machine.shows("Gut gekämpft!")


def test_an_unreadable_home_folder_is_explained_and_is_no_obstacle_to_a_named_file(tmp_path):
    (home := tmp_path / "home").mkdir(mode=0)
    (config := tmp_path / "kiosk.toml").touch()
    without_privileges = ["setpriv", "--bounding-set=-all"] if os.geteuid() == 0 else []

    def status(*options):
        command = [*without_privileges, sys.executable, "-m", "kiosk", "connect4", "status", "4", *options]
        environment = os.environ | {"HOME": str(home), "XDG_CONFIG_HOME": str(home / ".config")}
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    assert status("--config", config).stdout == "4 ongoing\n"
    refused = status()
    assert refused.returncode == 2 and str(home) in refused.stderr and "Traceback" not in refused.stderr
