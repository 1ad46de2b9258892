"""Bowling is presented as the kind that is on offer, and with the board that people play on."""

from random import Random

import pytest

from kiosk.documents import sheets
from kiosk.games.bowling.game import GAME
from kiosk.records.view import View
from kiosk.scenes.visitor.attract import slides
from kiosk.ui.canvas import Canvas, Text
from kiosk.ui.geometry import Box
from tests.acting import do
from tests.documents.day import words_of
from tests.games.bowling.at_the_kiosk import enter, sit_down, throw
from tests.games.connect4.playing import pictures


@pytest.mark.parametrize("kinds", ["both", "screen", "real"])
def test_the_stall_and_the_poster_explain_the_kind_on_offer(machine, kinds):
    do(machine.records, "choose", **{"bowling.kinds": kinds})
    ctx, real = machine.ctx, kinds == "real"
    machine.wait(59)
    assert machine.shows("I keep the score") == real
    machine.choose("how_to")
    assert (GAME.mode("lane").art in pictures(machine)) == real
    (page,) = sheets.poster([GAME], ctx.settings, ctx.t, records=View(*ctx.records.snapshot())).pages
    assert ("real lane" in words_of(page), "line swings" in words_of(page)) == (real, not real)


@pytest.mark.parametrize("mode", ["lane", "lane-9x5", "lane-6x3"])
def test_the_real_lanes_demo_bowls_a_strike_and_a_spare_in_every_size(machine, mode):
    demo, words = GAME.mode(mode).introduction.demo(Random(1)), set()
    for second in range(18):
        demo.draw(canvas := Canvas(machine.ctx.t), Box(0, 0, 452, 368), second)
        words |= {item.text for item in canvas.items if isinstance(item, Text)}
    assert {"Strike!", "Spare!"} <= words


def test_the_board_that_people_play_on_comes_first(machine):
    machine.choose("scores")
    machine.choose("bowling")
    assert machine.shows("5 frames")
    sit_down(machine, "Teacher", moves="45" * 10)
    machine.choose("done")
    sit_down(machine, "Mia", "Emre", moves="4545" * 9 + "450", mode="screen-10")
    throw(machine, 7, 0.55)
    machine.ctx.home()
    boards = [page.board.id for page in slides(machine.ctx) if page.board]
    assert boards == ["screen-10", "best"]
    machine.choose("scores")
    machine.choose("bowling")
    assert machine.shows("Mia")


def test_a_group_finds_its_sheet_and_its_names_by_the_animals(machine):
    for key_id in ("bowling", "add", "go", "go", "pins3"):
        machine.choose(key_id)
    animals = {machine.app.scene.match.animal(seat) for seat in (0, 1)}
    machine.wait(125)
    for key_id in ("aside", "bowling", "resume"):
        machine.choose(key_id)
    assert animals <= set(pictures(machine))
    machine.choose("game1")
    enter(machine, *[1] * 39)
    machine.choose("done")
    machine.wait(2)
    machine.choose("name")
    assert machine.scene == "whose_name" and animals <= set(pictures(machine))
