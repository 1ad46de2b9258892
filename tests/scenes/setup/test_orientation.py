import itertools

import pygame
import pytest

from hardware.config import MatrixConfig
from hardware.events import OFF
from hardware.layout import chain, colour_order
from kiosk.display.painter import Painter
from kiosk.scenes.setup import orientation
from kiosk.scenes.setup.drawing import proof
from kiosk.scenes.setup.orientation import FindOrientation
from kiosk.ui.canvas import Panel
from kiosk.ui.theme import NIGHT
from tests.hardware.fakes import Bench

pytestmark = pytest.mark.requirement("K2")


def glance(pixels, colour):
    """What an eye tells apart: which LEDs are on, and in colour which of their channels."""
    return [tuple(value > 0 for value in pixel) if colour else pixel != OFF for pixel in pixels]


@pytest.mark.parametrize(
    ("kind", "count", "most_questions"),
    [
        (MatrixConfig(), 8, 2),
        (MatrixConfig(size="32x8"), 16, 3),
        (MatrixConfig(size="16x16"), 96, 5),
        (MatrixConfig("ws2812", "7x6"), 96, 5),
        (MatrixConfig("apa102", "7x6", skip=2, gap=1), 96, 5),
        (MatrixConfig("unicornhathd"), 8, 2),
    ],
)
def test_every_way_to_build_a_matrix_is_found_from_what_it_shows(kind, count, most_questions):
    ways = orientation.wirings(kind)
    assert len(ways) == count
    rig = Bench(matrix=kind).rig

    def follow(remaining, asked):
        question = orientation.next_question(remaining)
        if question is None:
            assert len(remaining) == 1 and asked <= most_questions
            return
        assert len(question.answers) <= 4
        for answer, explained in question.answers.items():
            for built in explained:
                rig.module.replace(built)
                rig.rewire(remaining[0])
                rig.show(question.sent, 0)
                assert glance(rig.seen().pixels, kind.colour) == glance(answer.pixels, kind.colour)
            follow(explained, asked + 1)

    follow(ways, 0)


@pytest.mark.parametrize("size", [(7, 6), (8, 8), (32, 8), (16, 16)])
def test_the_proof_looks_different_when_turned_or_mirrored(size):
    rows = proof(*size, False).rows()
    assert len({tuple(row[::x] for row in rows[::y]) for x, y in itertools.product((1, -1), repeat=2)}) == 4


def matching_picture(machine):
    """Compares the dots on the screen's cards with the matrix, as the helper would."""
    items, screen = machine.app.draw().items, pygame.Surface((1280, 720))
    Painter(screen).paint(items)
    seen, colour, (width, height) = machine.rig.seen().pixels, machine.rig.colour, machine.rig.size

    def dots(board):
        pitch = board.w / (width + 1)
        for y, x in itertools.product(range(1, height + 1), range(1, width + 1)):
            dot = screen.get_at((round(board.x + x * pitch), round(board.y + y * pitch)))
            yield tuple(value if value > 128 else 0 for value in dot[:3])

    boards = [item.box for item in items if isinstance(item, Panel) and item.color == NIGHT]
    cards = [glance(dots(board), colour) for board in boards]
    return cards.index(glance(seen, colour)) + 1 if glance(seen, colour) in cards else None


def open_with(machine, built):
    machine.ctx.push(FindOrientation(machine.ctx))
    machine.choose(built.type)
    if machine.scene == "matrix_size":
        machine.choose(built.size)
    machine.rig.module.replace(built)
    machine.wait(3)


@pytest.mark.parametrize(
    "built",
    [
        MatrixConfig(size="8x8", rotate=90, mirror=True),
        MatrixConfig(size="32x8", block_orientation=-90, reverse_blocks=True),
        MatrixConfig(size="16x16", block_orientation=90, snake=True),
        MatrixConfig("ws2812", "7x6", rotate=90, snake=True, skip=2, colour_order="RGB"),
        MatrixConfig("unicornhathd", rotate=180),
    ],
    ids=lambda built: f"{built.type} {built.size}",
)
def test_a_helper_sets_up_any_matrix_without_a_file(machine, built):
    open_with(machine, built)
    for _ in range(8):
        if "keep" not in machine.key_ids:
            picture = matching_picture(machine)
            machine.choose(f"picture{picture}" if picture else "skip")
    assert matching_picture(machine) == 1
    machine.choose("keep")
    assert machine.scene == "attract"
    machine.restart()
    kept = machine.rig.matrix
    assert (kept.type, chain(kept), colour_order(kept)) == (built.type, chain(built), colour_order(built))


def test_leaving_half_way_changes_nothing(machine):
    open_with(machine, MatrixConfig("ws2812", "16x16"))
    machine.choose("picture2")
    machine.choose("back")
    machine.choose("back")
    assert (machine.scene, machine.rig.matrix) == ("attract", MatrixConfig())
    assert len(machine.state()["matrix"]) == 8


def test_the_matrix_can_be_switched_off_and_a_size_from_the_file_comes_back(make_machine):
    machine = make_machine(settings='[matrix]\ntype = "ws2812"\nsize = "10x9"\nmax_brightness = 9')
    machine.ctx.push(FindOrientation(machine.ctx))
    machine.choose("none")
    assert machine.state()["matrix"] == []
    open_with(machine, machine.ctx.file.matrix)
    assert (machine.rig.size, machine.rig.matrix.max_brightness) == ((10, 9), 9)


def test_no_matrix_is_offered_whose_pins_the_buttons_have(make_machine):
    machine = make_machine(settings='[matrix]\ntype = "none"\n[buttons]\npins = [5, 6, 7, 8, 9, 10, 11]')
    machine.ctx.push(FindOrientation(machine.ctx))
    assert machine.key_ids == ["none", "back"]
