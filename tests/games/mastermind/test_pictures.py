from itertools import pairwise
from random import Random

import pytest

from hardware.events import OFF
from kiosk.config.texts import Texts
from kiosk.framework.game import DEMO_SECONDS
from kiosk.games.mastermind import pictures
from kiosk.games.mastermind.game import GAME
from kiosk.games.mastermind.pictures import draw_field
from kiosk.games.mastermind.rules import Answer, answers_to
from kiosk.records.model import Play
from kiosk.ui.canvas import Canvas, Sprite, Text
from kiosk.ui.geometry import Box
from kiosk.ui.leds import Leds

MATRICES = [(7, 6), (8, 8), (16, 8), (16, 16), (32, 8), (8, 32), (64, 16)]
BOX = Box(40, 60, 520, 420)


def lit(size, draw, *arguments):
    leds = Leds(*size, colour=False)
    draw(leds, *arguments)
    return tuple(pixel != OFF for row in leds.frame().rows() for pixel in row)


@pytest.mark.parametrize("size", MATRICES)
def test_one_colour_tells_all_answers_and_digits_apart(size):
    answers = {lit(size, pictures.show_answer, answer) for answer in answers_to(1234)}
    codes = {f"{'111'[:place]}{digit}{'111'[place:]}" for place in range(4) for digit in "123456"}
    assert len(answers) == 14
    assert len({lit(size, pictures.show_code, code) for code in codes}) == len(codes)


@pytest.mark.parametrize("size", [(1, 1), (4, 4), *MATRICES[:5]])
def test_no_led_of_the_demo_flashes_more_than_three_times_a_second(size):
    demo = GAME.demo(Random(1))
    frames = [lit(size, demo.draw_leds, tick / 20) for tick in range(DEMO_SECONDS * 20)]
    assert len(set(frames)) > 1
    for led in zip(*frames, strict=True):
        flashes = [tick for tick, (before, after) in enumerate(pairwise(led)) if after and not before]
        assert all(fourth - first >= 20 for first, fourth in zip(flashes, flashes[3:], strict=False))


@pytest.mark.parametrize("count", [0, 1, 36, 37, 256, 625, 1295, 1296])
def test_the_field_has_a_light_for_each_possible_code(count):
    canvas = Canvas(Texts("en"))
    draw_field(canvas, BOX, count)
    assert (
        sum(shape.color == canvas.palette.good for item in canvas.items for shape in item.art.shapes) == count
    )


def digits_of(canvas):
    return "".join(item.text for item in canvas.items if isinstance(item, Text))


@pytest.mark.parametrize("answered", range(1, 11))
def test_marks_stand_in_a_cluster(answered):
    canvas, box = Canvas(Texts("en")), pictures.row_boxes(answered)[0]
    pictures.draw_marks(canvas, Answer(1, 2), box)
    marks = [item.box for item in canvas.items if isinstance(item, Sprite)]
    assert (len(marks), len({box.x for box in marks}), len({box.y for box in marks})) == (4, 2, 2)


@pytest.mark.parametrize(
    ("mode", "moves", "digits"),
    [
        ("crack", "1434 3654 1434", "1434" + "3654" + "1434"),
        ("crack", "1434" + " 2222" * 10, "1434" + "2222" * 10),
        ("crack", "1434 3654", "3654"),
        ("computer", "1123=40", "1123" + "1123"),
    ],
)
def test_the_picture_stays_in_its_box_and_keeps_an_open_secret(mode, moves, digits):
    canvas = Canvas(Texts("en"))
    GAME.picture(canvas, BOX, Play(game="mastermind", mode=mode, players=("a",), moves=moves), 0)
    assert digits_of(canvas) == digits
    for box in (item.box for item in canvas.items):
        assert BOX.x <= box.x <= box.right <= BOX.right
        assert BOX.y <= box.y <= box.bottom <= BOX.bottom
