from itertools import product
from random import Random

import pytest

from kiosk.config.texts import Texts
from kiosk.framework.game import DEMO_SECONDS
from kiosk.games.mastermind import shows
from kiosk.games.mastermind.game import GAME
from kiosk.games.mastermind.junior.rules import PEGS, JuniorHunt, marks_for
from kiosk.games.mastermind.rules import answer_for
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas, Sprite
from tests.games.mastermind.test_pictures import BOX, MATRICES, lit

CODES = ["".join(pegs) for pegs in product(PEGS, repeat=3)]
JUNIORS = 3


@pytest.fixture
def junior(machine):
    machine.begin("mastermind", "junior", ["Ida"])
    return machine


def secret_of(machine):
    return machine.app.scene.match.play.moves[:3]


def wrong_for(code):
    return "111" if code != "111" else "222"


def test_each_peg_gets_its_own_mark():
    assert marks_for("132", "124") == ("right", "elsewhere", "wrong")
    assert marks_for("123", "111") == ("right", "wrong", "wrong")
    assert marks_for("123", "331") == ("elsewhere", "wrong", "elsewhere")


def test_the_marks_add_up_to_the_classic_answer():
    for code, guess in product(CODES, CODES):
        marks = marks_for(code, guess)
        assert (marks.count("right"), marks.count("elsewhere")) == answer_for(
            int(f"{code}5"), int(f"{guess}6")
        )


@pytest.mark.parametrize(
    "moves", ["", "12", "125", "1234", "123 12 1", "123 123 1", "123 5", "123" + " 111" * 9]
)
def test_an_impossible_game_is_refused(moves):
    with pytest.raises(ValueError, match=r"no junior game|no possible move"):
        JuniorHunt.from_moves(moves)


def test_it_is_where_green_leads(machine):
    assert GAME.easiest(machine.records).id == "junior"


def test_a_cracked_code_goes_on_a_board_of_its_own(junior):
    code = secret_of(junior)
    junior.play(wrong_for(code) + "27" + code, pause=0)
    junior.wait(3)
    assert (junior.scene, junior.game["guesses"]) == ("result", [wrong_for(code), code])
    assert junior.standings("mastermind", JUNIORS) == [(1, "Ida", 2)]
    assert junior.standings("mastermind") == junior.standings("mastermind", 1) == []


def test_a_lost_game_shows_the_code_and_takes_no_place(junior):
    code = secret_of(junior)
    junior.play(wrong_for(code) * 7, pause=0)
    assert junior.game["code"] is None
    junior.play(wrong_for(code), pause=1)
    junior.wait(2)
    assert (junior.scene, junior.game["code"]) == ("result", code)
    assert junior.standings("mastermind", JUNIORS) == []


def test_a_child_who_does_not_crack_it_is_praised_for_the_pegs_that_she_found(junior):
    code = secret_of(junior)
    junior.play((code[:2] + ("1" if code[2] != "1" else "2")) * 8, pause=0)
    junior.wait(3)
    assert junior.shows("2 of 3 pegs found") and "lose" not in junior.state()["sounds"]


def test_a_lost_game_never_claims_all_pegs(junior):
    code = secret_of(junior)
    wrong = "".join("1" if digit != "1" else "2" for digit in code)
    junior.play((code[:2] + wrong[2] + wrong[:2] + code[2]) * 4, pause=0)
    junior.wait(3)
    assert junior.scene == "result" and not junior.shows("3 of 3")


def test_nothing_that_can_be_seen_depends_on_the_secret(make_machine):
    seen = []
    for seed in (1, 2):
        machine = make_machine(seed=seed)
        machine.begin("mastermind", "junior", ["Ida"])
        machine.play("14")
        items = [item for item in machine.app.draw().items if item.box.x > 370 or item.box.y > 200]
        seen.append((secret_of(machine), machine.state(), items))
    assert seen[0][0] != seen[1][0]
    assert seen[0][1:] == seen[1][1:]


def test_a_power_cut_keeps_the_secret_the_guesses_and_the_half_row(junior):
    code = secret_of(junior)
    junior.play(wrong_for(code) + code[:2])
    junior.restart()
    junior.choose("resume")
    junior.play(code[2])
    assert [result.scores for result in junior.records.results()] == [(2,)]


@pytest.mark.parametrize("size", MATRICES)
def test_one_colour_tells_all_rows_and_all_answers_apart(size):
    answers = {marks_for(code, guess) for code, guess in product(CODES, CODES)}
    assert len({lit(size, shows.light_pegs, code) for code in CODES}) == len(CODES)
    assert len({lit(size, shows.light_marks, marks) for marks in answers}) == len(answers)


@pytest.mark.parametrize("seed", range(3))
def test_the_demo_uncovers_the_code_peg_by_peg(seed):
    demo, hidden = GAME.demo(Random(seed)), []
    for second in range(DEMO_SECONDS):
        canvas = Canvas(Texts("en"))
        demo.draw(canvas, BOX, second)
        hidden.append(sum(isinstance(item, Sprite) and item.art is icons.QUESTION for item in canvas.items))
    assert list(dict.fromkeys(hidden)) == [3, 2, 1, 0]
