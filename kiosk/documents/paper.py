"""Prints canvases on A4 pages, so that paper is drawn like a screen, and has what the sheets share."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, partial

from fpdf import FPDF
from fpdf.enums import TextDirection
from fpdf.fonts import TTFFont

from hardware.events import BUTTONS
from kiosk.config.files import APP_NAME
from kiosk.config.fonts import FONT_FILES
from kiosk.config.languages import note_of
from kiosk.config.settings import Settings
from kiosk.config.texts import Texts
from kiosk.documents import ink
from kiosk.ui.art import Picture
from kiosk.ui.canvas import Align, Canvas, Panel, Sprite, Text
from kiosk.ui.geometry import Box
from kiosk.ui.theme import BOARD, MUTED, TEXT
from kiosk.ui.typeset import LINE_HEIGHT, Run, Setting, baselines, indents, is_simple, plain, runs_of, typeset

PAGE = Box(0, 0, 1050, 1485)
"""Five units are a millimetre."""

_POINTS_PER_UNIT = 72 / 25.4 / 5
_STYLES = {True: "B", False: ""}

# It writes a hundred lines for each PDF, which would push everything else out of the kiosk's log.
logging.getLogger("fontTools").setLevel(logging.WARNING)


class _Pdf(FPDF):
    def __init__(self) -> None:
        super().__init__(unit=_POINTS_PER_UNIT, format=(PAGE.w, PAGE.h))
        for heavy, file in FONT_FILES.items():
            self.add_font("kiosk", _STYLES[heavy], file)

    def use_font(self, heavy: bool, size: float) -> None:
        self.set_font("kiosk", _STYLES[heavy], size * _POINTS_PER_UNIT)

    def write_line(self, x: float, baseline: float, line: str, heavy: bool, size: float) -> None:
        if is_simple(line):
            self.use_font(heavy, size)
            self.text(x, baseline, line)
            return
        for run in runs_of(line, heavy):
            self._write_run(x, baseline, run, size)
            x += size * _shaped_width(run)

    def _write_run(self, x: float, baseline: float, run: Run, size: float) -> None:
        """Places each glyph, because fpdf2 misplaces vowel marks, and the signs between two fonts."""
        family = run.font.stem.lower()
        if family not in self.fonts:
            self.add_font(family, "", run.font)
        self.set_font(family, "", size * _POINTS_PER_UNIT)
        self.text(x, baseline, "")  # This brings the font onto the page.
        font, color = self.current_font, self.text_color
        assert isinstance(font, TTFFont) and color
        unit = size * font.scale / 1000
        direction = TextDirection.RTL if run.from_right else TextDirection.LTR
        shaping = {"features": {}, "fragment_direction": direction, "script": run.script}
        placed = []
        for glyph in font.shape_text(run.text, self.font_size_pt, shaping):
            left, up = x + glyph["x_offset"] * unit, self.h - baseline + glyph["y_offset"] * unit
            code = font.escape_text(chr(glyph["mapped_char"]))
            placed.append(f"1 0 0 1 {left * self.k:.2f} {up * self.k:.2f} Tm ({code}) Tj")
            x += glyph["x_advance"] * unit
        self._out(f"q {color.serialize().lower()} BT {' '.join(placed)} ET Q")

    def draw(self, operators: str) -> None:
        """With the canvas's coordinates, which grow downwards."""
        self._out(f"q {self.k:.5f} 0 0 {-self.k:.5f} 0 {self.h_pt:.2f} cm {operators} Q")


def _shaped_width(run: Run) -> float:
    """At size one. This is how fpdf2 will shape it, but spares loading a large font just to measure."""
    import uharfbuzz

    font = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(run.font)))
    letters = uharfbuzz.Buffer()
    letters.add_str(run.text)
    letters.direction, letters.script = "rtl" if run.from_right else "ltr", run.script
    uharfbuzz.shape(font, letters)
    return float(sum(glyph.x_advance for glyph in letters.glyph_positions) / font.face.upem)


def _width(heavy: bool, line: str, size: float) -> float:
    return size * _width_at_size_one(line, heavy)


@lru_cache(maxsize=1024)
def _width_at_size_one(line: str, heavy: bool) -> float:
    if is_simple(line):
        return _ruler(heavy).get_string_width(line)
    return sum(map(_shaped_width, runs_of(line, heavy)))


@cache
def _ruler(heavy: bool) -> _Pdf:
    """Only measures. Loading fonts is slow, so all papers share it, and it never changes its font."""
    (pdf := _Pdf()).use_font(heavy, 1)
    return pdf


class Paper:
    def __init__(self, t: Texts, title: str) -> None:
        self.t = t.for_drawing()
        self.title = title
        self.pages: list[Canvas] = []

    def new_page(self) -> Canvas:
        canvas = Canvas(self.t)
        canvas.text(note_of(self.t.language), PAGE.strip(1438, 20), 14, MUTED, heavy=False)
        self.pages.append(canvas)
        return canvas

    def fit(self, item: Text) -> Setting:
        return typeset(item, partial(_width, item.heavy))

    def lines_for(self, text: str, width: float, size: float) -> int:
        """How many lines a paragraph takes if it is not shrunk."""
        endless = Box(0, 0, width, 1000 * size)
        return len(self.fit(Text(endless, text, size, TEXT, "left", heavy=False, lines=1000)).lines)

    def to_pdf(self) -> bytes:
        pdf = _Pdf()
        pdf.set_title(plain(self.title))
        pdf.set_creator(APP_NAME)
        pdf.set_lang(self.t.language)
        for page in self.pages:
            pdf.add_page()
            for item in page.items:
                if isinstance(item, Panel):
                    pdf.draw(ink.panel(item))
                elif isinstance(item, Sprite) and isinstance(item.art, Picture):
                    pdf.image(item.art.png, *item.box)
                elif isinstance(item, Sprite):
                    pdf.draw(ink.sprite(item))
                else:
                    self._write(pdf, item)
        return bytes(pdf.output())

    def _write(self, pdf: _Pdf, item: Text) -> None:
        lines, size, _ = self.fit(item)
        pdf.set_text_color(ink.for_text(item.color))
        widths = [_width(item.heavy, line, size) for line in lines]
        starts = indents(item, lines, widths, item.box.w), baselines(lines, size, item.box.h)
        for line, x, y in zip(lines, *starts, strict=True):
            pdf.write_line(item.box.x + x, item.box.y + y, line, item.heavy, size)


BODY = PAGE.inset(75, 65)
"""Inside the margin that printers leave blank."""

_BULLET = 20
_OPPOSITE: dict[Align, Align] = {"left": "right", "centre": "centre", "right": "left"}


def event_name(settings: Settings, t: Texts) -> str:
    return " ".join(settings.event.split()) or t("app.event")


def headed_page(paper: Paper, settings: Settings) -> Canvas:
    """Its content begins 140 units below the top of the `BODY`."""
    canvas = paper.new_page()
    canvas.text(event_name(settings, paper.t), BODY.strip(0, 34), 26, MUTED, "left")
    canvas.text(paper.title, BODY.strip(36, 70), 58, align="left")
    rainbow(canvas, BODY.strip(114, 7))
    return canvas


@contextmanager
def mirrored(canvas: Canvas, box: Box, t: Texts | None = None) -> Iterator[None]:
    """In a language that is read from the right, what the block draws changes sides within the box."""
    first = len(canvas.items)
    yield
    if (t or canvas.t).right_to_left:
        for number, item in enumerate(canvas.items[first:], start=first):
            item = item._replace(box=item.box._replace(x=box.x + box.right - item.box.right))
            canvas.items[number] = (
                item._replace(align=_OPPOSITE[item.align]) if isinstance(item, Text) else item
            )


def rainbow(canvas: Canvas, box: Box) -> None:
    """A rule in the colours of the seven buttons."""
    pitch = (box.w + box.h) / len(BUTTONS)
    for n, color in enumerate(canvas.palette.buttons):
        canvas.panel(Box(box.x + n * pitch, box.y, pitch - box.h, box.h), color, box.h / 2)


def line_to_fill(canvas: Canvas, label: str, x: float, y: float, width: float, answer: str = "") -> None:
    """Without an `answer`, there is room to write one by hand."""
    canvas.text(answer, Box(x, y - 43, width, 41), 30, align="left", heavy=False, lines=2)
    canvas.panel(Box(x, y, width, 1.6), TEXT, 0)
    for n, line in enumerate(label.splitlines()):
        canvas.text(line, Box(x, y + 4 + 20 * n, width, 20), 17, MUTED, "left", heavy=False)


def section(paper: Paper, top: Box, title: str, points: Iterable[str], size: float) -> Box:
    """Writes a heading and its list at the top of a box on the last page. Returns the room that is left.

    What a point has before a line break is its catchword.
    """
    canvas = paper.pages[-1]
    canvas.text(title, top.strip(0, size * 1.7), size * 1.35, BOARD, "left")
    line = Box(top.x + _BULLET, top.y + size * 2, top.w - _BULLET, size * LINE_HEIGHT)
    for point in points:
        canvas.dot(top.x + 5, line.cy, 4, MUTED)
        catchword, _, words = point.rpartition("\n")
        if catchword:
            canvas.text(catchword, line, size, align="left")
            line = line.moved(0, line.h)
        lines = paper.lines_for(words, line.w, size)
        box = line._replace(h=lines * line.h + 0.1)
        canvas.text(words, box, size, MUTED if catchword else TEXT, "left", heavy=False, lines=lines)
        line = line.moved(0, box.h + size * 0.42)
    y = line.y + size * 0.6
    return Box(top.x, y, top.w, top.bottom - y)
