import subprocess
import sys
from random import Random

import pygame
import pytest

from hardware.events import OFF
from kiosk.config.texts import Texts
from kiosk.display.painter import Painter
from kiosk.framework.game import DEMO_SECONDS
from kiosk.games.bowling.game import GAME
from kiosk.games.bowling.screen.throw import SWING_REACH, LaneState
from kiosk.records.model import Play
from kiosk.ui.canvas import Canvas, Text
from kiosk.ui.geometry import Box
from kiosk.ui.leds import Leds
from tests.games.bowling.at_the_kiosk import aim, sit_down, strike, throw

GUTTER = {"button": 7, "target": SWING_REACH - 0.01}


def board(machine, board_id):
    found = next(board for board in GAME.boards if board.id == board_id)
    return [(row.name, row.score) for row in machine.records.standings(found)]


def test_green_alone_plays_a_whole_game_and_every_brisk_press_counts(machine):
    machine.choose("bowling")
    machine.play("44", pause=0.1)
    assert machine.scene == "lane" and machine.key_ids == [f"aim{button}" for button in range(1, 8)]
    presses = 0
    while machine.scene == "lane":
        machine.play("4", pause=0.1)
        presses += 1
    (result,) = machine.records.results()
    assert presses == 3 * len(result.play.moves) and set(result.play.moves) <= set("0123456789X")
    assert [score for _, score in board(machine, "screen-5")] == list(result.scores)
    assert board(machine, "best") == []


@pytest.mark.parametrize(
    ("buttons", "pause"), [("44" * 10, 0), ("35" * 10, 0), ("4" * 15, 0.1), ("3" * 12, 0.25)]
)
def test_drumming_does_not_throw_the_next_players_ball(machine, buttons, pause):
    sit_down(machine, "Mia", "Emre", mode="screen-5")
    machine.play(buttons, pause=pause)
    assert machine.game["seat"] == 1 and "aim1" in machine.key_ids and not machine.game["rolls"][1]
    assert "refused" in machine.state()["sounds"]


def test_every_brisk_press_counts_once_the_next_player_has_taken_over(machine):
    sit_down(machine, "Mia", "Emre", mode="screen-5")
    for seat in (0, 1, 0, 1):
        assert machine.game["seat"] == seat
        machine.play("111" * 2, pause=0.1)
        machine.wait(0.6)
    assert "refused" not in machine.state()["sounds"]


def test_a_miss_does_not_look_like_a_minus_sign(machine):
    sit_down(machine, "Mia", mode="screen-5", moves="06")
    assert "0+6" in machine.texts()


def test_frames_and_bumpers_are_chosen_before_the_game(machine):
    for key_id in ("bowling", "screen", "frames", "bumpers", "go"):
        machine.choose(key_id)
    for _ in range(20):
        if machine.game["seat"] is not None:
            throw(machine, **GUTTER)
            machine.choose("skip")
    (result,) = machine.records.results()
    assert result.play.mode == "screen-10-bumpers" and result.scores[0] > 30
    assert board(machine, "screen-10") and not board(machine, "screen-5")


def test_the_throw_is_timed_from_when_the_button_goes_down(machine):
    sit_down(machine, "Mia", mode="screen-5")
    aim(machine, **GUTTER)
    machine.hold(3, seconds=0.75)  # By the release, the line would point at the head pin.
    assert machine.game["rolls"] == [[0]]


def test_a_palm_throws_no_ball(machine):
    sit_down(machine, "Mia", mode="screen-5")
    machine.play("4")
    machine.hold(3, 4, 5, seconds=0.1)
    assert machine.game["rolls"] == [[]] and "refused" in machine.state()["sounds"]


def test_a_ball_takes_a_few_seconds_and_the_cards_do_not_give_it_away(machine):
    sit_down(machine, "Mia", "Emre", mode="screen-5")
    throw(machine, 4, 0.3)
    count = str(machine.game["rolls"][0][0])
    before = machine.texts().count(count)
    machine.wait(2.6)
    assert machine.texts().count(count) == before + 2 and machine.shows(f"{count} pins")
    machine.wait(1.2)
    assert "aim1" in machine.key_ids and machine.state()["sounds"][-2:] == ["roll", "pins"]


def test_the_pins_that_stand_are_the_next_to_hit_also_after_a_power_cut(machine):
    sit_down(machine, "Mia", "Emre", mode="screen-5")
    throw(machine, 7, 0.5)
    before = machine.game
    assert 10 not in before["standing"] and len(before["standing"]) == 10 - before["rolls"][0][0]
    machine.restart()
    machine.choose("resume")
    assert machine.game == before
    lit = sum(pixel != "#000000" for row in machine.state()["matrix"] for pixel in row)
    assert lit == len(before["standing"]) + 1  # And the ball.
    throw(machine, 7, 0.5)
    assert machine.game["rolls"][0][1] == 0 and machine.game["seat"] == 1


def test_a_strike_stands_beside_who_threw_it_also_after_a_skip(machine):
    strike(machine, "Mia", "Emre")
    assert machine.shows("Mia") and machine.shows("Strike!")
    machine.choose("skip")
    texts = {item.text: item.box for item in machine.app.draw().items if isinstance(item, Text)}
    assert texts["Strike!"].right < 640 and "aim4" in machine.key_ids
    machine.wait(2)
    assert not machine.shows("Strike!")


def test_the_close_ups_flying_pins_are_never_painted_in_parts(machine):
    strike(machine, "Mia", wait=1.2)
    painter = Painter(pygame.Surface((1280, 720), 0, 32))
    for _ in range(25):
        painter.paint(machine.app.draw().items)
        machine.wait(1 / 60)
        for item in (items := machine.app.draw().items):
            painter.render(item)
        painter.paint(items, share=0.25)
        assert painter.complete
        machine.wait(0.05)


def test_a_perfect_game_is_called_that(machine):
    strike(machine, "Mia", moves="X" * 6)
    assert machine.shows("Perfect!") and board(machine, "screen-5")[0] == ("Mia", 150)
    machine.choose("skip")
    assert machine.shows("A perfect game") and machine.state()["sounds"][-1] == "triumph"


@pytest.mark.parametrize(
    ("moves", "words"), [("45" * 4 + "00", "Best ball: 5 pins"), ("55" + "00" * 4, "1 spare"), ("00" * 5, "")]
)
def test_the_result_counts_nothing_that_is_zero(machine, moves, words):
    sit_down(machine, "Mia", moves=moves[:-1], mode="screen-5")
    throw(machine, **GUTTER)
    machine.wait(6)
    assert machine.scene == "result" and machine.shows(words)
    assert not any(machine.shows(f"0 {what}") for what in ("strike", "spare", "pins"))


def test_no_frame_waits_for_the_physics_and_no_press_is_lost_meanwhile(machine):
    with machine.jobs_held_back("thinking"):
        sit_down(machine, "Mia", mode="screen-5")
        machine.play("444", pause=0.1)
        machine.wait(3)
        assert machine.game["rolls"] == [[]] and machine.shows("Mia")
    machine.wait(0.1)
    assert len(machine.game["rolls"][0]) == 1 and "aim4" in machine.key_ids


def test_the_usual_idle_limit_applies(machine):
    sit_down(machine, "Mia", mode="screen-5")
    machine.press(4)
    machine.wait(machine.ctx.settings.play.idle_seconds + 1)
    assert machine.scene == "still_there"


@pytest.mark.parametrize("moves", ["7", "7:01", "X:012", "7:01x"])
def test_a_saved_game_whose_pins_do_not_fit_is_refused(moves):
    with pytest.raises(ValueError):
        LaneState.of(Play(game="bowling", mode="screen-5", players=("a",), moves=moves))


def test_the_demo_bowls_a_strike_and_a_spare_on_both_displays():
    demo, words, pictures = GAME.demo(Random(1)), set(), set()
    for second in range(DEMO_SECONDS):
        canvas, leds = Canvas(Texts("en")), Leds(8, 8, colour=False)
        demo.draw(canvas, Box(64, 154, 520, 414), second)
        demo.draw_leds(leds, second)
        words |= {item.text for item in canvas.items if isinstance(item, Text)}
        pictures.add(tuple(pixel != OFF for pixel in leds.frame().pixels))
    assert {"Spare!", "Strike!"} <= words and len(pictures) > 8


def test_only_the_lane_loads_pymunk(tmp_path):
    program = f"""
import pathlib, sys
from tests.machine import Machine
machine = Machine(pathlib.Path({str(tmp_path)!r}), settings='station.games = ["bowling"]')
machine.wait(3), machine.state(), machine.choose("bowling"), machine.choose("screen")
assert "pymunk" not in sys.modules
machine.choose("go")
assert "pymunk" in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout == b""


@pytest.mark.parametrize("box", [Box(64, 154, 520, 414), Box(0, 0, 1100, 420), Box(40, 40, 400, 520)])
def test_the_demos_lane_stays_in_its_box(box):
    canvas = Canvas(Texts("en"))
    GAME.demo(Random(1)).draw(canvas, box, 1)
    for x, y, w, h in (item.box for item in canvas.items):
        assert box.x - 2 <= x <= x + w <= box.right + 2 and box.y - 2 <= y <= y + h <= box.bottom + 2


def test_switching_the_bumpers_brings_no_curtain_and_renews_the_countdown(machine):
    for key_id in ("bowling", "screen"):
        machine.choose(key_id)
    before = machine.app.scene, machine.app.draw().page
    machine.wait(10)
    machine.choose("bumpers")
    assert (machine.app.scene, machine.app.draw().page) == before and "15" in machine.texts()
    machine.wait(15)
    assert machine.scene == "lane"


def test_in_the_queue_mode_a_waiting_ball_throws_itself(machine):
    machine.ctx.prefer(queue=True)
    sit_down(machine, "Mia", mode="screen-5")
    machine.wait(machine.ctx.move_limit - 1)
    assert machine.game["rolls"] == [[]]
    machine.wait(1)
    assert len(machine.game["rolls"][0]) == 1
