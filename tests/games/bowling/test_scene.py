from itertools import combinations

import pygame
import pytest

from hardware.events import OFF
from kiosk.config.texts import Texts
from kiosk.display.lettering import fit
from kiosk.display.painter import Painter
from kiosk.games.bowling.alley import Alley
from kiosk.games.bowling.game import GAME
from kiosk.games.bowling.lane import Lane
from kiosk.games.bowling.pictures import Cheer
from kiosk.records.model import Play
from kiosk.ui.canvas import Canvas, Text
from kiosk.ui.geometry import Box
from kiosk.ui.leds import Leds
from tests.games.bowling.at_the_kiosk import enter, sit_down

LONG_NAMES = ("Maximiliane-Wilhelmine W", "Geheimnisvoller Pinguin", "Ayşe", "Łukasz", "Anna B. 2", "Jo")


def undo(machine, balls):
    if "undo" not in machine.key_ids:
        machine.choose("more")
    for _ in range(balls):
        machine.choose("undo")


@pytest.mark.requirement("B2", "B3")
def test_the_sheet_shows_the_worked_example(machine):
    machine.begin("bowling", names=("Lena",))
    enter(machine, 10)
    assert machine.shows("…") and machine.shows("max. 300")
    enter(machine, 5, 5, 9, 0)
    assert {"X", "/", "20", "39", "48", "max. 258", "Lena bowls"} <= set(machine.state()["texts"])


@pytest.mark.requirement("B6")
@pytest.mark.parametrize("first", [None, 0, 3, 4, 9])
def test_every_possible_count_takes_two_presses_at_most_and_no_other_is_offered(machine, first):
    sit_down(machine, "Lena", moves="" if first is None else str(first))
    offered = set(machine.key_ids)
    machine.press(7)
    counts = {key for key in offered | set(machine.key_ids) if key.startswith("pins")}
    assert counts == {f"pins{pins}" for pins in range(11 - (first or 0))}


@pytest.mark.requirement("B4", "B5", "B7")
def test_two_players_to_the_result_and_a_rematch_that_the_other_begins(machine):
    sit_down(machine, "Lena", "Jörg", moves="9045" * 9)
    enter(machine, 10)
    assert machine.shows("extra ball")
    enter(machine, 1, 9, 10, 10, 10)
    machine.choose("done")
    assert machine.scene == "result" and machine.shows("Jörg wins!")
    assert machine.standings("bowling") == [(1, "Jörg", 111), (2, "Lena", 101)]
    machine.wait(2)
    machine.choose("again")
    assert machine.shows("Jörg bowls")


def test_hammering_on_green_confirms_no_sheet_unseen(machine):
    sit_down(machine, "Lena")
    machine.play("4" * 30, pause=0.1)
    assert (machine.scene, machine.game["totals"], machine.records.results()) == ("bowling", [80], [])
    assert machine.state()["sounds"].count("refused") == 10
    machine.wait(0.8)
    machine.choose("done")
    assert machine.scene == "result"


def test_drumming_over_several_buttons_confirms_no_sheet_unseen(machine):
    sit_down(machine, "Lena", moves="45" * 9)
    machine.play("345434", pause=0.1)
    assert "done" in machine.key_ids and not machine.records.results()
    machine.play("54" * 6, pause=0.1)
    assert machine.scene == "result"


def test_the_best_game_is_ranked_and_a_better_one_is_praised(machine):
    sit_down(machine, "Lena", moves="45" * 10)
    machine.choose("done")
    for rolls, best, praised in [([10] * 12, 300, True), ([1] * 20, 300, False)]:
        machine.wait(2)
        machine.choose("again")
        machine.wait(0.5)
        enter(machine, *rolls)
        machine.choose("done")
        assert machine.shows("personal best for Lena") == praised
        assert machine.standings("bowling") == [(1, "Lena", best)]


def test_the_last_ball_of_the_game_can_be_corrected(machine):
    sit_down(machine, "Lena", moves="45" * 9 + "4")
    enter(machine, 5)
    undo(machine, 1)
    enter(machine, 6, 7)
    machine.choose("done")
    assert [result.scores for result in machine.records.results()] == [(98,)]


@pytest.mark.parametrize(
    ("answer", "rolls"), [("keep", [[8, 1, 10], [10, 6]]), ("enter_again", [[8, 1], []])]
)
def test_a_correction_goes_back_to_the_first_ball_and_may_keep_the_rest(machine, answer, rolls):
    sit_down(machine, "Lena", "Jörg", moves="34XX6")
    undo(machine, 5)
    assert machine.shows("The sheet said 3 pins") and "undo" not in machine.key_ids
    enter(machine, 8, 1)
    machine.choose(answer)
    assert machine.game["rolls"] == rolls


def test_every_ball_survives_a_power_cut_even_in_a_correction(machine):
    sit_down(machine, "Lena", "Jörg")
    enter(machine, 3, 4, 10)
    undo(machine, 2)
    machine.restart()
    machine.choose("resume")
    assert machine.game["rolls"] == [[3], []]
    enter(machine, 7)
    machine.choose("keep")
    assert machine.game == {"rolls": [[3, 7], [10]], "totals": [0, 0], "seat": 0}


def test_brisk_presses_all_count(machine):
    sit_down(machine, "Lena", "Jörg")
    machine.play("223344", pause=0.1)
    assert machine.game["rolls"] == [[2, 2, 4, 4], [3, 3]]


def test_the_high_counts_turn_back_to_the_first_keys(machine):
    sit_down(machine, "Lena", moves="X")
    machine.choose("more")
    machine.wait(31)
    assert "pins1" in machine.key_ids


@pytest.mark.parametrize(
    "leave",
    [
        lambda machine: None,
        lambda machine: undo(machine, 3),
        lambda machine: machine.hold(1),
        lambda machine: (machine.hold(1), machine.choose("quit")),
        lambda machine: machine.restart(),
    ],
    ids=["unconfirmed", "in a correction", "paused", "quit from the pause", "power cut"],
)
def test_a_complete_game_counts_once_however_it_is_left(machine, leave):
    sit_down(machine, "Lena", moves="45" * 10)
    leave(machine)
    machine.wait(1000)
    assert machine.scene == "attract"
    assert [result.scores for result in machine.records.results()] == [(90,)]


@pytest.mark.parametrize(
    ("moves", "pins", "words", "sound"),
    [
        ("", 0, "Oops!", "drop"),
        ("", 4, "4 pins", "pins"),
        ("0", 10, "Spare!", "good"),
        ("", 10, "Strike!", "great"),
        ("XX", 10, "Turkey!", "triumph"),
        ("X" * 11, 10, "Perfect!", "triumph"),
    ],
)
def test_a_ball_is_celebrated(machine, moves, pins, words, sound):
    sit_down(machine, "Lena", moves=moves)
    before = machine.state()["matrix"]
    enter(machine, pins)
    state = machine.state()
    assert words in state["texts"] and state["sounds"][-1] == sound and state["matrix"] != before


@pytest.mark.parametrize("colour", [True, False])
@pytest.mark.parametrize("size", [(7, 6), (8, 8), (16, 16), (32, 8), (8, 32), (64, 16)])
def test_every_matrix_tells_the_balls_apart_and_does_not_flash(size, colour):
    signs = set()
    for rolls in [(0,), (7,), (7, 3), (10,), (10, 10, 10)]:
        frames = []
        for step in range(45):
            leds = Leds(*size, colour)
            lane = Lane(1, 0, rolls)
            Alley(lane, Cheer.for_last_ball(lane)).draw_leds(leds, step / 10, 30)
            frames.append(tuple(pixel != OFF for pixel in leds.frame().pixels))
        assert any(frames[12]) and any(frames[-1])
        signs.add(frames[12])
        for led in set(zip(*frames, strict=True)):
            lit = [step for step in range(1, 45) if led[step] > led[step - 1]]
            assert all(late - early >= 10 for early, late in zip(lit, lit[3:], strict=False))
    assert len(signs) == 5


def check_texts(items):
    painter = Painter(pygame.Surface((800, 480), 0, 32))
    texts = [item for item in items if isinstance(item, Text)]
    assert [item.text for item in texts if fit(item, painter.scale).shortened] == []
    inks = [(item.text, painter.render(item).area) for item in texts]
    assert [(a, b) for (a, one), (b, other) in combinations(inks, 2) if one.colliderect(other)] == []


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("seats", range(1, 7))
def test_no_text_is_shortened_or_overlaps(make_machine, language, seats):
    machine = make_machine(lang=language)
    sit_down(machine, *LONG_NAMES[:seats], moves="X" * (12 * seats - 1))
    for step in [
        lambda: enter(machine, 10),
        lambda: undo(machine, 3 * seats + 1),
        lambda: enter(machine, 10),
        lambda: (machine.choose("keep"), machine.wait(1), undo(machine, 3 * seats + 2)),
        lambda: (enter(machine, 0, 10), machine.choose("keep"), machine.wait(1), machine.choose("done")),
    ]:
        step()
        check_texts(machine.app.draw().items)
    assert machine.scene == "result"


def test_the_picture_for_a_certificate_is_that_seats_sheet():
    canvas = Canvas(Texts("en"))
    play = Play(game="bowling", mode="lane", players=("a", "b"), moves="1145" * 10)
    GAME.picture(canvas, Box(0, 0, 520, 420), play, 1)
    texts = {item.text for item in canvas.items if isinstance(item, Text)}
    assert "90" in texts and "20" not in texts


def test_a_name_that_is_added_after_the_game_replaces_the_nickname_among_the_places(machine):
    for key_id in ("bowling", "add", "go", "go"):
        machine.choose(key_id)
    nickname = machine.app.scene.match.name(0)
    enter(machine, *[10] * 22, 10, 9)
    machine.choose("done")
    machine.wait(4)
    machine.choose("name")
    machine.choose("seat")
    machine.type("Mia")
    machine.key("return")
    assert machine.scene == "result" and not machine.shows(nickname)
    assert machine.texts().count("Mia") == 2  # Among the places, and on the leaderboard.
