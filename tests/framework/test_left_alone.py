"""Visitors who walk away, pulled plugs, crashes and wrong clocks."""

import dataclasses
import logging
from datetime import datetime

import pytest

from kiosk.framework.game import load_games
from kiosk.games.connect4.scene import Connect4
from kiosk.jobs import Cancelled


@pytest.mark.requirement("K5")
def test_a_deserted_game_asks_then_goes_home_and_awards_nothing(machine):
    machine.begin("connect4", "duel")
    machine.play("121212")
    machine.wait(62)
    assert machine.shows("Still there?")
    machine.wait(16)
    assert (machine.scene, machine.records.results()) == ("attract", [])
    assert "resume" not in machine.key_ids


def test_any_button_answers_still_there_without_making_a_move(machine):
    machine.begin("connect4", "duel")
    machine.wait(65)
    machine.press(6)
    assert (machine.scene, machine.game["moves"]) == ("connect4", "")


@pytest.mark.requirement("K5")
def test_the_attract_screen_plays_every_game_silently(machine):
    seen, pictures = set(), set()
    for _ in range(20):
        machine.wait(4)
        state = machine.state()
        assert state["sounds"] == []
        seen.update(state["texts"])
        pictures.add(str(state["matrix"]))
    assert {"Can you beat Pip?", machine.ctx.t("mastermind.pitch"), machine.ctx.t("bowling.pitch")} <= seen
    assert len(pictures) > 10


def test_a_visitors_language_lasts_until_the_kiosk_is_left(machine):
    machine.choose("language")
    machine.begin("connect4", "duel")
    assert machine.shows("Du bist dran!")
    machine.wait(200)
    assert machine.shows("How to play")


@pytest.mark.parametrize(
    ("game", "mode", "presses"),
    [("connect4", "duel", "4453"), ("mastermind", "crack", "123"), ("bowling", None, "345")],
)
def test_every_game_resumes_after_a_power_cut(machine, game, mode, presses):
    machine.begin(game, mode, ["Mia"])
    machine.play(presses, pause=2)
    before = machine.game
    machine.restart()
    assert machine.shows("Mia")
    machine.choose("resume")
    assert (machine.scene, machine.game) == (game, before)


def test_the_computer_moves_after_resuming_on_its_turn(machine):
    machine.begin("connect4", "level2")
    machine.press(4)
    machine.restart()
    machine.choose("resume")
    machine.wait(2)
    assert len(machine.game["moves"]) == 2


def test_an_offer_to_resume_lapses(machine):
    machine.begin("connect4", "duel")
    machine.play("4")
    machine.restart()
    machine.wait(1000)
    assert "resume" not in machine.key_ids


@pytest.mark.parametrize(
    "saved", ["{", '{"id": "x", "ranked": true, "play": {"game": "chess", "mode": "", "players": []}}']
)
def test_an_unreadable_saved_game_is_set_aside(machine, saved):
    machine.records.set_local("saved-game", saved)
    machine.restart()
    assert "resume" not in machine.key_ids
    assert machine.records.local.get("set-aside-game") == saved


class Crashing(Connect4):
    def draw(self, canvas):
        if self.game_state()["moves"] == "44":
            raise KeyError(self.match.name(0))
        super().draw(canvas)


def test_a_crash_is_logged_without_names_and_a_game_that_keeps_crashing_is_set_aside(make_machine, caplog):
    machine = make_machine(games=(dataclasses.replace(load_games()[0], scene=Crashing),), failsafe=True)
    machine.begin("connect4", "duel", ("Mia", "Ben"))
    machine.play("44")
    offers = 0
    with caplog.at_level(logging.ERROR):
        machine.texts()
        while "resume" in machine.key_ids and offers < 10:
            offers += 1
            machine.choose("resume")
            machine.texts()
    assert (machine.scene, offers) == ("attract", 3)
    assert "KeyError" in caplog.text and "test_left_alone.py" in caplog.text
    assert "Mia" not in caplog.text


def test_a_wall_clock_that_jumps_by_years_changes_no_time_out_and_no_order(machine):
    for year, winner in ((2040, "Mia"), (1970, "Ben")):
        machine.begin("connect4", "duel", (winner, "Tom"))
        machine.ctx.clock.wall = lambda year=year: datetime(year, 1, 1)
        machine.play("1212121")
        machine.wait(2)
        assert machine.scene == "result"
        machine.choose("quit")
    assert [machine.records.name_of(r.play.players[0]) for r in machine.records.results()] == ["Ben", "Mia"]


def test_the_picture_moves_while_the_computer_thinks_and_leaving_cancels_the_search(machine):
    machine.begin("connect4", "level4")
    with machine.jobs_held_back("thinking") as jobs:
        machine.play("4")
        before = machine.app.draw().items
        machine.wait(0.2)
        assert machine.app.draw().items != before
        machine.hold(1)
        machine.choose("quit")
        machine.choose("yes")
    with pytest.raises(Cancelled):
        jobs[0][0].result()
