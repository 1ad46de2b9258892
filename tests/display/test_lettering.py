import pygame
import pytest
from fontTools.ttLib import TTFont

from kiosk.config.files import ASSETS
from kiosk.config.fonts import FONT_FILES
from kiosk.display.lettering import fit
from kiosk.ui.canvas import Text
from kiosk.ui.geometry import Box
from kiosk.ui.typeset import typeset

WORDS = (
    "Maximiliane-Charlotte Mariella",
    "W" * 12,
    "il" * 14,
    "Đặng Nguyễn Phương Thảo",
    "1 111 111",
    "A V A T. Y, A W",
)


@pytest.mark.parametrize("scale", [0.625, 0.8, 1, 1.5])
def test_the_ruler_sets_a_text_just_as_measuring_at_every_size_would(scale):
    pygame.font.init()
    fonts = {pixels: pygame.font.Font(FONT_FILES[True], pixels) for pixels in range(8, 70)}

    def exactly(line, size):
        return fonts[round(size * scale)].size(line)[0] / scale

    for words in WORDS:
        for width in range(90, 700, 7):
            item = Text(Box(0, 0, width, 100), words, 40, (0, 0, 0), "left", True, 1 + width % 2)
            assert fit(item, scale) == typeset(item, exactly)


@pytest.mark.parametrize("file", sorted((ASSETS / "fonts").glob("*.ttf")), ids=lambda file: file.stem)
def test_the_fonts_keep_freetypes_slow_automatic_hinting_off(file):
    """FreeType takes a font whose `prep` program has at most seven bytes for one that wants it."""
    assert len(TTFont(file)["prep"].program.getBytecode()) > 7
