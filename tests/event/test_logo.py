import io

import pygame
import pypdf
import pytest
from PIL import Image

from kiosk.config.texts import Problem, Texts
from kiosk.display.sprites import render_art
from kiosk.documents.paper import Paper
from kiosk.event.logo import logo_from, logo_of
from kiosk.records.model import Logo
from kiosk.records.records import Records
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.widgets import draw_logo
from tests.acting import do
from tests.records.support import carry

RED = (200, 20, 30)


@pytest.fixture
def records(tmp_path):
    with Records(tmp_path / "data") as opened:
        yield opened


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def stored(records):
    return Image.open(io.BytesIO(logo_of(records)))


@pytest.mark.parametrize(
    ("mode", "kind", "colour", "expected"),
    [
        ("RGB", "PNG", RED, RED),
        ("RGBA", "PNG", (0, 0, 0, 0), (255, 255, 255)),
        ("I;16", "PNG", 128 * 256, (128, 128, 128)),
        ("RGB", "JPEG", RED, RED),
        ("CMYK", "JPEG", (0, 255, 255, 0), (255, 0, 0)),
    ],
)
def test_any_png_or_jpeg_comes_out_small_and_on_white(records, mode, kind, colour, expected):
    records.add(Logo(png=logo_from(saved(Image.new(mode, (1000, 500), colour), kind))))
    logo = stored(records)
    assert logo.size == (440, 240)
    assert logo.getpixel((220, 120))[:3] == pytest.approx(expected, abs=4)
    assert logo.getpixel((220, 5)) == (255, 255, 255, 255)


def test_a_phones_photo_is_turned_upright_and_loses_its_metadata(records):
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "A. Teacher"
    records.add(Logo(png=logo_from(saved(Image.new("RGB", (4000, 3000), RED), "JPEG", exif=exif))))
    assert stored(records).size == (340, 440)
    assert b"Teacher" not in logo_of(records)


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (b"", "no_picture"),
        (b"<svg onload='alert(1)'/>", "no_picture"),
        (saved(Image.new("RGB", (9, 9)), "GIF"), "no_picture"),
        (saved(Image.effect_noise((99, 99), 50))[:2000], "no_picture"),
        (saved(Image.new("1", (5000, 5000))), "too_large"),
    ],
    ids=["empty", "svg", "gif", "cut", "huge"],
)
def test_a_bad_file_is_refused_and_the_old_logo_stays(records, picture, cause):
    records.add(Logo(png=logo_from(saved(Image.new("RGB", (10, 10), RED)))))
    before = logo_of(records)
    with pytest.raises(Problem) as refusal:
        records.add(Logo(png=logo_from(picture)))
    assert refusal.value.key == f"logo.{cause}"
    assert logo_of(records) == before


def test_a_logo_reaches_another_station_and_a_broken_one_is_not_shown(records, tmp_path):
    records.add(Logo(png=logo_from(saved(Image.effect_noise((200, 200), 50)))))
    with Records(tmp_path / "other") as other:
        carry(records, other)
        assert logo_of(other) == logo_of(records) is not None
        do(other, "choose", no_logo=True)
        assert logo_of(other) is None
        other.add(Logo(png=logo_of(records)[:100]))
        assert logo_of(other) is None


def test_it_is_painted_on_the_screen_and_stored_once_in_a_pdf(records):
    records.add(Logo(png=logo_from(saved(Image.new("RGB", (100, 50), RED)))))
    canvas, paper = Canvas(Texts("en")), Paper(Texts("en"), "")
    for page in (canvas, paper.new_page(), paper.new_page()):
        draw_logo(page, logo_of(records), Box(0, 0, 220, 220))
    assert canvas.items[0].box == (0, 50, 220, 120)
    assert render_art(canvas.items[0].art, (220, 120)).get_at((110, 60)) == pygame.Color(RED)
    pages = pypdf.PdfReader(io.BytesIO(paper.to_pdf())).pages
    assert len({page.images[0].indirect_reference.idnum for page in pages}) == 1


@pytest.mark.parametrize(("drawing", "dark_card"), [("white", True), ("black", False)])
def test_a_drawing_on_transparent_ground_can_be_seen(drawing, dark_card):
    image = Image.new("RGBA", (600, 300))
    image.paste(drawing, (200, 100, 400, 200))
    card = Image.open(io.BytesIO(logo_from(saved(image)))).convert("L")
    assert (card.getpixel((220, 120)) > 200, card.getpixel((60, 60)) < 60) == (dark_card, dark_card)


@pytest.mark.parametrize(("kind", "options"), [("PNG", {}), ("JPEG", {"progressive": True})])
def test_a_large_picture_is_shrunk(kind, options):
    card = Image.open(io.BytesIO(logo_from(saved(Image.new("RGB", (4000, 3000), RED), kind, **options))))
    assert card.size == (440, 340)
    assert card.getpixel((220, 315))[:3] == pytest.approx(RED, abs=4)
