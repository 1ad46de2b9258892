"""Prints canvases on A4 pages, so that paper is drawn like a screen and looks like one."""

from functools import cache, partial

from fpdf import FPDF

from kiosk.config.paths import APP_NAME
from kiosk.config.texts import Texts
from kiosk.documents import _ink, _vectors
from kiosk.ui.art import Picture
from kiosk.ui.canvas import Canvas, Panel, Sprite, Text
from kiosk.ui.geometry import Box
from kiosk.ui.theme import TEXT
from kiosk.ui.typeset import CAP_HEIGHT, FONT_FILES, LINE_HEIGHT, Setting, typeset

PAGE = Box(0, 0, 1050, 1485)
"""Five units are a millimetre."""

_POINTS_PER_UNIT = 72 / 25.4 / 5
_STYLES = {True: "B", False: ""}
_INDENTS = {"left": 0, "centre": 0.5, "right": 1}


class _Pdf(FPDF):
    def __init__(self) -> None:
        super().__init__(unit=_POINTS_PER_UNIT, format=(PAGE.w, PAGE.h))
        for heavy, file in FONT_FILES.items():
            self.add_font("kiosk", _STYLES[heavy], file)

    def use_font(self, heavy: bool, size: float) -> None:
        self.set_font("kiosk", _STYLES[heavy], size * _POINTS_PER_UNIT)

    def draw(self, operators: str) -> None:
        """With the canvas's coordinates, which grow downwards."""
        self._out(f"q {self.k:.5f} 0 0 {-self.k:.5f} 0 {self.h_pt:.2f} cm {operators} Q")


class Paper:
    def __init__(self, t: Texts, title: str) -> None:
        self.t = t
        self.title = title
        self.pages: list[Canvas] = []
        self._ruler = _Pdf()
        self._width_at_size_one = cache(self._measure)

    def new_page(self) -> Canvas:
        self.pages.append(Canvas(self.t))
        return self.pages[-1]

    def fit(self, item: Text) -> Setting:
        return typeset(item, partial(self._width, item.heavy))

    def lines_for(self, text: str, width: float, size: float) -> int:
        """How many lines a paragraph takes if it is not shrunk."""
        endless = Box(0, 0, width, 1000 * size)
        return len(self.fit(Text(endless, text, size, TEXT, "left", heavy=False, lines=1000)).lines)

    def to_pdf(self) -> bytes:
        pdf = _Pdf()
        pdf.set_title(self.title)
        pdf.set_creator(APP_NAME)
        pdf.set_lang(self.t.language)
        for page in self.pages:
            pdf.add_page()
            for item in page.items:
                if isinstance(item, Panel):
                    pdf.draw(_vectors.panel(item))
                elif isinstance(item, Sprite) and isinstance(item.art, Picture):
                    pdf.image(item.art.png, *item.box)
                elif isinstance(item, Sprite):
                    pdf.draw(_vectors.sprite(item))
                else:
                    self._write(pdf, item)
        return bytes(pdf.output())

    def _write(self, pdf: _Pdf, item: Text) -> None:
        lines, size, _ = self.fit(item)
        pdf.use_font(item.heavy, size)
        pdf.set_text_color(_ink.for_text(item.color))
        baseline = item.box.cy + size * (CAP_HEIGHT - (len(lines) - 1) * LINE_HEIGHT) / 2
        for number, line in enumerate(lines):
            x = item.box.x + (item.box.w - self._width(item.heavy, line, size)) * _INDENTS[item.align]
            pdf.text(x, baseline + number * size * LINE_HEIGHT, line)

    def _width(self, heavy: bool, line: str, size: float) -> float:
        return self._width_at_size_one(heavy, line) * size

    def _measure(self, heavy: bool, line: str) -> float:
        self._ruler.use_font(heavy, 1)
        return self._ruler.get_string_width(line)
