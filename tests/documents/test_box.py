"""The build kit. Its lengths are measured in the PDF itself, as a printer would read them."""

from io import BytesIO

import pytest
from gpiozero.pins.pi import PiBoardInfo
from pypdf import PdfReader

from kiosk.config.settings import Settings
from kiosk.config.texts import Texts
from kiosk.documents.box import box_kit
from kiosk.ui.canvas import Text
from tests.environment import PROJECT

MM = 25.4 / 72


def outlines(page):
    """The width and height of every closed path, in millimetres."""
    sizes, points = set(), []

    def visit(operator, operands, matrix, _):
        if operator in (b"m", b"l", b"c"):
            points.append((operands[-2] * matrix[0] * MM, operands[-1] * matrix[3] * MM))
        elif operator in (b"h", b"S") and points:
            sizes.add(tuple(round(max(axis) - min(axis), 1) for axis in zip(*points, strict=True)))
            points.clear()

    page.extract_text(visitor_operand_before=visit)
    return sizes


def test_the_template_is_at_full_size_on_seven_a4_sheets(kiosk, tmp_path):
    assert kiosk("print", "box", tmp_path / "box.pdf").returncode == 0
    sheets = PdfReader(tmp_path / "box.pdf").pages[3:]
    assert len(sheets) == 7
    for sheet in sheets:
        assert [round(side * MM) for side in sheet.mediabox.upper_right] == [210, 297]
        assert {(100, 2), (2, 100), (170, 250), (60, 60)} <= outlines(sheet)


def test_the_wiring_leads_each_button_to_its_default_pin():
    pi, page = PiBoardInfo.from_revision(0xB03114), box_kit(Texts("en")).pages[1]
    texts = [item for item in page.items if isinstance(item, Text) and item.text.isdigit()]
    pins, buttons = [one for one in texts if one.size == 17], [one for one in texts[7:] if one.size != 17]
    wired = {
        int(button.text): int(min(pins, key=lambda pin: _distance(pin.box, button.box)).text)
        for button in buttons
    }
    names = [pi.headers["J8"].pins[wired[button]].name for button in range(1, 8)]
    assert names == [f"GPIO{gpio}" for gpio in Settings().buttons.pins]


def _distance(one, other):
    return abs(one.cx - other.cx) + abs(one.cy - other.cy)


@pytest.mark.parametrize(("language", "file"), [("en", "box.pdf"), ("de", "box.de.pdf")])
def test_the_docs_have_the_same_kit(language, file):
    made, kept = (
        [(page.extract_text(), outlines(page)) for page in PdfReader(pdf).pages]
        for pdf in (BytesIO(box_kit(Texts(language)).to_pdf()), PROJECT / "docs" / file)
    )
    assert made == kept, f"run: ./run print box docs/{file} --lang {language}"
