import pytest

from kiosk.ui.canvas import Text
from kiosk.ui.geometry import Box
from kiosk.ui.typeset import printable, typeset


@pytest.mark.parametrize(
    ("name", "shown"), [("Mia❤️", "Mia"), ("🦊Tom👍🏽", "Tom"), ("❤️ 🦊", "?"), (":mia:", ":mia:"), (" ", " ")]
)
def test_emoji_are_left_out_but_a_name_is_never_empty(name, shown):
    assert printable(name) == shown


def test_no_word_is_left_alone_on_the_last_line():
    item = Text(Box(0, 0, 200, 100), "one two six ten red hat", 20, (0, 0, 0), "left", True, 2)
    assert typeset(item, lambda line, size: len(line) * size / 2).lines == ("one two six", "ten red hat")
