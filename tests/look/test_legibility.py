"""Every text on every screen can be read."""

import tomllib
from functools import cache
from itertools import product

import pytest

from kiosk.config.files import ASSETS
from kiosk.config.languages import LANGUAGES
from kiosk.config.texts import Texts
from kiosk.ui import widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import BOARD, CARD, GOLD, MUTED
from tests.environment import FULL_CHECKS
from tests.look.proofreading import Proofreader
from tests.tools.tour import walk as tour

proofreader = cache(Proofreader)


# German has the longer words. Of the sizes, one is wide and one tall, and the others differ only in scale.
@pytest.mark.parametrize("lang", LANGUAGES if FULL_CHECKS else ["de"])
@pytest.mark.parametrize("route", tour.ROUTES)
def test_texts_are_whole_apart_and_in_contrast(tmp_path, route, lang):
    faults = []
    for stop, machine in tour.walk(tmp_path, [route], lang=lang):
        names = {player.name for player in machine.records.players()}
        for size in tour.SIZES if FULL_CHECKS else tour.SIZES[:2]:
            reader = proofreader(size)
            items = machine.app.draw(reader.spare).items
            found = reader.layout_faults(items, names)
            if FULL_CHECKS or size == tour.SIZES[0]:
                found += reader.contrast_faults(items)
            faults += [f"{stop} at {size}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("route", tour.SAMPLE)
def test_the_palette_for_red_green_blindness_has_contrast_too(tmp_path, route):
    reader, faults = proofreader(tour.SIZES[0]), []
    for stop, machine in tour.walk(tmp_path, [route]):
        machine.ctx.prefer(colour_blind=True)
        faults += [f"{stop}: {f}" for f in reader.contrast_faults(machine.app.draw(reader.spare).items)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("lang", ["de", "en"])
@pytest.mark.parametrize(
    ("area", "section"), [("hardware", "faults"), ("records", "warnings"), ("sync", "warnings")]
)
def test_every_warning_fits_its_banner(area, section, lang):
    warnings = tomllib.loads((ASSETS / "texts" / lang / f"{area}.toml").read_text("utf-8"))[section]
    for key, size in product(warnings, tour.SIZES):
        reader = proofreader(size)
        canvas = Canvas(Texts(lang), spare=reader.spare)
        widgets.warning(canvas, canvas.t(f"{area}.{section}.{key}", detail="GPIO 17: GPIO busy"))
        assert reader.layout_faults(canvas.items) == []


BOX = Box(100, 100, 300, 60)


@pytest.mark.parametrize(
    ("fault", "spoil"),
    [
        ("too long", lambda canvas: canvas.text("Far too many words " * 4, BOX.moved(0, 100), 40)),
        ("off the screen", lambda canvas: canvas.text("Edge", BOX.moved(1020, 0), 40)),
        ("outside its box", lambda canvas: canvas.text("Tall", Box(600, 300, 400, 20), 120)),
        ("overlap", lambda canvas: canvas.text("Other", BOX.moved(20, 10), 40, GOLD)),
        ("contrast", lambda canvas: canvas.items.insert(1, canvas.items[0]._replace(color=BOARD))),
        ("contrast 1.0", lambda canvas: canvas.dot(BOX.cx, BOX.cy, 12, GOLD)),
    ],
)
def test_each_kind_of_fault_is_found(fault, spoil):
    reader, canvas = proofreader(tour.SIZES[0]), Canvas(Texts("en"))

    def faults():
        return reader.layout_faults(canvas.items) + reader.contrast_faults(list(canvas.items))

    canvas.panel(BOX, CARD)
    canvas.text("Legible", BOX, 40, MUTED)
    assert faults() == []
    spoil(canvas)
    assert any(found.startswith(fault) for found in faults())
