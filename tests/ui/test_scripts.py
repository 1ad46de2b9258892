"""Names in any script, on the screen and on paper."""

import io
import re
import subprocess
from functools import cache

import numpy
import pygame
import pytest
import uharfbuzz
from fontTools.ttLib import TTFont
from fpdf.bidi import BidiParagraph
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfReader

from kiosk.config import fonts
from kiosk.config.direction import END_ISOLATE, ISOLATE, isolated, unmarked
from kiosk.config.texts import Texts
from kiosk.display.lettering import fit, render_text
from kiosk.documents.paper import Paper
from kiosk.ui.canvas import Text
from kiosk.ui.geometry import Box
from kiosk.ui.theme import TEXT
from kiosk.ui.typeset import directed, printable, runs_of
from tests.environment import tool

MARYAM = "مريم"
BUNDLED_SCRIPTS = [MARYAM, "علی\u200cرضا", "پریچهر", "שרה", "Νίκος", "Ayşe Łukasz Nguyễn Даша ı", "Ọlábọ̀dé"]
GERMAN = Texts("de", drawn=True)


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "system_fonts", list)
    fonts.font_for.cache_clear()
    yield
    fonts.font_for.cache_clear()


def item(text, width=900, lines=1, align="left"):
    return Text(Box(0, 0, width, 100 * lines), text, 60, TEXT, align, True, lines)


def from_the_left(line):
    return "".join(text[::-1] if from_right else text for text, from_right in directed(line))


@pytest.mark.parametrize("name", BUNDLED_SCRIPTS)
def test_the_bundled_fonts_show_a_name_as_it_is_written(name, no_system_fonts):
    assert fonts.can_show(name) and printable(name) == name


def test_a_name_without_a_font_is_spelled_in_latin(no_system_fonts):
    assert not fonts.can_show("李明") and printable("李明") == "LiMing"
    assert fonts.can_show("Mia 🦊❤️")


def test_the_systems_fonts_show_the_rest():
    if not any("CJK" in file.name for file in fonts.system_fonts()):
        pytest.skip("fonts-noto-cjk is not installed")
    assert fonts.can_show("李明") and printable("李明") == "李明"
    assert "CJK" in runs_of("李明 gewinnt", True)[0].font.name


def test_a_broken_font_of_the_system_is_passed_over(tmp_path, monkeypatch, no_system_fonts):
    (tmp_path / "broken.ttf").write_bytes(b"not a font")
    monkeypatch.setattr(fonts, "system_fonts", lambda: [tmp_path / "broken.ttf", tmp_path / "gone.ttf"])
    assert not fonts.can_show("李")


@pytest.mark.parametrize("heavy", [True, False])
def test_no_letter_shows_as_a_box(heavy, no_system_fonts):
    in_font = cache(lambda file: {*TTFont(file).getBestCmap(), *map(ord, "\n\u00ad" + fonts.JOINERS)})
    everything = "".join(chr(code) for code in (*range(0x3100), *range(0x1F600, 0x1F650)))
    runs = runs_of(printable(everything), heavy)
    assert {letter for run in runs for letter in run.text if ord(letter) not in in_font(run.font)} == set()


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        (GERMAN("app.own_rank", name=MARYAM, rank=27), f"{MARYAM[::-1]}: Platz 27"),
        (f"{isolated(MARYAM)}, {isolated('علي')} 27", f"{MARYAM[::-1]}, {'علي'[::-1]} 27"),
        (f"{MARYAM} 27", f"27 {MARYAM[::-1]}"),
        (f"{MARYAM} {ISOLATE}Lena B.{END_ISOLATE}!", f"!Lena B. {MARYAM[::-1]}"),
    ],
)
def test_digits_and_signs_stay_on_their_side_of_a_name(line, seen):
    assert from_the_left(line) == seen


WORDS = st.lists(st.sampled_from([MARYAM, "שרה", "Lena", "27", "4,5", " ", ", ", "!", ": ", "-"]), min_size=1)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.tuples(WORDS.map("".join), st.booleans()), min_size=1, max_size=4))
def test_the_order_is_that_of_another_implementation(parts):
    parts = [(words.strip() or "x", isolate) for words, isolate in parts]
    line = "".join(f"{ISOLATE}{words}{END_ISOLATE}" if isolate else words for words, isolate in parts)
    assert from_the_left(line) == unmarked(BidiParagraph(line).get_reordered_string())


def test_a_name_that_is_wrapped_keeps_its_direction_and_so_does_the_text():
    lines = fit(item(GERMAN("app.own_rank", name="عبد الرحمن محمد م.", rank=27), 430, 2), 1).lines
    assert from_the_left(lines[1]) == ".م: Platz 27"


def test_arabic_letters_are_joined():
    def blots(text):
        return sum(
            len(pygame.mask.from_surface(line.surface).connected_components())
            for line in render_text(item(text), 1)
        )

    assert (blots("محمد"), blots("م ح م د")) == (1, 4)


@pytest.mark.parametrize("heavy", [True, False])
def test_lam_and_alef_become_one_sign(heavy):
    font = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(fonts.font_for("لا", heavy))))
    letters = uharfbuzz.Buffer()
    letters.add_str("سلام")
    letters.guess_segment_properties()
    uharfbuzz.shape(font, letters)
    assert len(letters.glyph_infos) == 3


def test_wrapped_arabic_is_flush_right():
    first, second = render_text(item("مريم مريم مريم\nمريم", lines=2), 1)
    assert first.x < 10 and abs(first.x + first.surface.width - second.x - second.surface.width) <= 1


def on_paper(text):
    paper = Paper(GERMAN, "title")
    paper.new_page().items.append(item(text))
    return paper.to_pdf()


@pytest.mark.parametrize("name", [MARYAM, "علي", "שרה", "Νίκος"])
def test_a_name_on_paper_is_text_that_can_be_found(name):
    assert name in PdfReader(io.BytesIO(on_paper(name))).pages[0].extract_text()


@pytest.mark.parametrize("name", [MARYAM, "שרה (Eule)", "نمر شجاع 27", "تُراجَع: أفقيًا"])
def test_paper_and_screen_show_the_same_picture(name):
    """Two different renderers place each run, so they check each other."""
    text = GERMAN("app.own_rank", name=name, rank=27)
    command = [tool("pdftoppm"), "-gray", "-r", "127", "-W", "900", "-H", "100"]  # A pixel for each unit.
    page = subprocess.run(command, input=on_paper(text), capture_output=True, check=True).stdout
    printed = numpy.array(Image.open(io.BytesIO(page))).T < 128
    screen = pygame.Surface((3600, 400))
    screen.blits([(line.surface, (line.x, line.y)) for line in render_text(item(text), 4)])
    shown = pygame.surfarray.array_red(pygame.transform.smoothscale(screen, (900, 100))) > 128
    assert (printed & shown).sum() / (printed | shown).sum() > 0.75


def test_an_arabic_pattern_without_letters_is_still_read_from_the_right():
    line = Texts("ar", drawn=True)("documents.certificate.score", unit=MARYAM, score="44")
    assert from_the_left(line) == f"44 :{MARYAM[::-1]}"


def test_only_drawn_texts_have_marks():
    assert re.search("[\u2066-\u2069]", GERMAN("connect4.wins", name=MARYAM))
    assert Texts("de")("connect4.wins", name=MARYAM) == GERMAN.for_staff()("connect4.wins", name=MARYAM)
    assert Texts("de")("connect4.wins", name=MARYAM) == f"{MARYAM} gewinnt!"
    assert GERMAN("connect4.wins", name="Lena") == "Lena gewinnt!"
