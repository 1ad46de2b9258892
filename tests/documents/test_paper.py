"""What Poppler makes of the PDFs, pixel by pixel."""

import io
import subprocess

import pytest
from PIL import Image, ImageStat
from pypdf import PdfReader

from kiosk.config.settings import Settings
from kiosk.config.texts import Texts
from kiosk.documents.awards import for_winners
from kiosk.documents.certificates import certificates
from kiosk.documents.paper import PAGE, Paper
from kiosk.ui.art import Block, Stroke, art, circle
from kiosk.ui.geometry import Box
from kiosk.ui.theme import NIGHT, WHITE
from tests.documents.day import GAMES, fill_day
from tests.environment import tool

RED, GREEN = (255, 0, 0), (0, 255, 0)


def picture(paper, page=1):
    """With one pixel to a unit."""
    command = [tool("pdftoppm"), "-r", "127", "-f", str(page), "-l", str(page), "-"]
    return Image.open(io.BytesIO(subprocess.run(command, input=paper.to_pdf(), capture_output=True).stdout))


@pytest.fixture
def paper():
    return Paper(Texts("de"), "Probe")


def test_a_page_is_a4(paper):
    paper.new_page()
    box = PdfReader(io.BytesIO(paper.to_pdf())).pages[0].mediabox
    assert (round(box.width / 72 * 25.4), round(box.height / 72 * 25.4)) == (210, 297)


def test_holes_show_what_is_behind_and_later_shapes_cover_them(paper):
    canvas = paper.new_page()
    canvas.panel(Box(100, 100, 100, 100), GREEN, 0)
    holes = (circle(40, 50, 20, None), circle(60, 50, 20, None), Stroke(((10, 10), (90, 10)), 10, None))
    canvas.sprite(
        art(Block(0, 0, 100, 100, 0, RED), *holes, circle(70, 50, 5, NIGHT)), Box(100, 100, 100, 100)
    )
    seen = picture(paper)
    spots = {(150, 190): RED, (130, 150): GREEN, (150, 150): GREEN, (150, 110): GREEN, (170, 150): NIGHT}
    assert {spot: seen.getpixel(spot) for spot in spots} == spots


def test_an_outline_is_hollow_and_the_night_is_bare_paper(paper):
    canvas = paper.new_page()
    canvas.panel(PAGE, NIGHT)
    canvas.panel(Box(100, 100, 200, 100), RED, 40, border=10)
    seen = picture(paper)
    assert [seen.getpixel(spot) for spot in ((200, 105), (200, 150), (103, 103))] == [RED, WHITE, WHITE]


@pytest.mark.parametrize(("align", "middle"), [("left", 142), ("centre", 300), ("right", 458)])
def test_light_letters_are_printed_dark_and_where_they_belong(paper, align, middle):
    paper.new_page().text("HH", Box(100, 200, 400, 100), 54, align=align)
    left, top, right, bottom = picture(paper).convert("L").point(lambda light: light < 60).getbbox()
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((middle, 250), abs=2)


def test_a_certificate_is_light_on_ink(records):
    fill_day(records, rounds=3)
    awards = [for_winners(records, [game])[0] for game in GAMES]
    paper = certificates(awards, records, Settings(), Texts("de"))
    for page in range(1, len(awards) + 1):
        darkness = 1 - ImageStat.Stat(picture(paper, page).convert("L")).mean[0] / 255
        assert 0.02 < darkness < 0.08
