"""The sizes of a real lane, the organiser's choices, and sheets that are put aside."""

import pytest

from kiosk.event.prizes.staged import suspicions
from kiosk.games.bowling import pictures
from kiosk.games.bowling.game import GAME
from kiosk.games.bowling.lane import KINDS, PARTY
from kiosk.ui.canvas import Sprite
from kiosk.ui.keybar import key_box
from tests.acting import do
from tests.games.bowling.at_the_kiosk import enter, sit_down


def choose(machine, *key_ids):
    for key_id in key_ids:
        machine.choose(key_id)


@pytest.mark.parametrize(
    ("pins", "frames", "board"), [(9, 3, "lane-9x3"), (6, 5, "lane-6x5"), (10, 10, "best")]
)
def test_the_organisers_size_is_played_and_ranked_apart(machine, pins, frames, board):
    do(machine.records, "choose", **{"bowling.pins": pins, "bowling.frames": frames})
    choose(machine, "bowling", "go", "go")
    enter(machine, pins)
    assert machine.scene == "bowling" and machine.shows("Strike!")
    enter(machine, *[pins] * (frames + 1))
    machine.choose("done")
    ranked = {board.id: [row.score for row in machine.records.standings(board)] for board in GAME.boards}
    assert {key: scores for key, scores in ranked.items() if scores} == {board: [3 * pins * frames]}
    assert machine.shows("A perfect game")


@pytest.mark.parametrize("language", ["de", "en"])
def test_every_kind_has_its_texts_and_its_board_names_the_true_maximum(make_machine, language):
    t = make_machine(lang=language).ctx.t
    assert len({t(f"bowling.modes.{kind.mode_id}.name") for kind in KINDS}) == len(KINDS)
    assert len({t(f"bowling.boards.{board.id}.title") for board in GAME.boards}) == len(GAME.boards)
    for kind in set(KINDS) - {PARTY}:
        assert f" {3 * kind.size.pins * kind.size.frames}" in t(f"bowling.boards.{kind.board_id}.rule")


def test_the_helper_switches_either_kind_off_and_sets_the_size(machine):
    def change(*key_ids):
        machine.key("f2")
        choose(machine, "options")
        while "bowling" not in machine.key_ids:
            machine.choose("more")
        choose(machine, "bowling", *key_ids, "back", "back", "back", "bowling")
        keys = machine.app.scene.keys()
        machine.choose("back")
        return keys[4].id, {"screen", "go"} & {key.id for key in keys.values()}

    assert change() == ("screen", {"screen", "go"})
    assert change("kinds") == ("screen", {"screen"})
    assert change("kinds", "pins", "pins", "frames") == ("go", {"go"})
    choose(machine, "bowling", "go", "go")
    assert machine.app.scene.match.mode.id == "lane-9x3"


def test_each_key_shows_as_many_pins_as_it_counts(machine):
    sit_down(machine, "Lena")
    for _ in range(2):
        canvas = machine.app.draw()
        pins = [item.box for item in canvas.items if isinstance(item, Sprite) and item.art is pictures.pin(0)]
        for button, key in machine.app.scene.keys().items():
            box = key_box(canvas, button)
            shown = sum(box.x < pin.cx < box.right and box.y < pin.cy < box.bottom for pin in pins)
            assert shown == (int(key.id[4:]) if key.id.startswith("pins") else 0)
        machine.press(7)


def test_after_two_minutes_a_newcomer_puts_the_sheet_aside_and_its_players_resume_it_later(machine):
    sit_down(machine, "Lena", "Jörg", moves="X34", mode="lane-10x5")
    machine.wait(115)
    assert "aside" not in machine.key_ids
    machine.wait(10)
    machine.press(4)
    assert machine.scene == "attract" and "resume" not in machine.key_ids
    sit_down(machine, "Mia", moves="5")
    machine.hold(1)
    machine.choose("aside")
    machine.restart()
    choose(machine, "bowling", "resume")
    assert machine.shows("Mia") and machine.shows("Jörg")
    machine.choose("game2")
    assert machine.game["rolls"] == [[10], [3, 4]] and machine.app.scene.match.mode.id == "lane-10x5"
    machine.ctx.home()
    choose(machine, "bowling", "resume")
    assert machine.shows("Mia") and not machine.shows("Jörg")


def test_slow_bowlers_just_go_on(machine):
    sit_down(machine, "Lena", moves="X")
    machine.wait(14 * 60)
    choose(machine, "continue", "pins3")
    assert machine.game["rolls"] == [[10, 3]] and "pins1" in machine.key_ids


@pytest.mark.parametrize(("moves", "kept"), [("X", True), ("", False)])
def test_a_sheet_that_nobody_comes_to_is_put_aside_if_it_has_a_ball(machine, moves, kept):
    sit_down(machine, "Lena", moves=moves)
    machine.wait(16 * 60)
    machine.choose("bowling")
    assert ("resume" in machine.key_ids) == kept and not machine.records.results()


def test_the_sheet_of_an_erased_player_is_not_offered(machine):
    sit_down(machine, "Lena", moves="X")
    machine.wait(16 * 60)
    do(machine.records, "erase", player=[machine.records.players()[0].id])
    machine.choose("bowling")
    assert "resume" not in machine.key_ids


@pytest.mark.parametrize(("pause", "listed"), [(0, 1), (5, 0)])
def test_a_game_that_was_typed_in_faster_than_anybody_bowls_is_listed(machine, pause, listed):
    sit_down(machine, "Lena", mode="lane-6x3")
    for _ in range(5):
        machine.wait(pause)
        enter(machine, 6)
    machine.choose("done")
    assert len(suspicions(machine.records, [GAME])) == listed
