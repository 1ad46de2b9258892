"""A4 pages made of rows. A row knows its height before it is drawn, so pages are numbered in advance."""

import re
from collections.abc import Callable
from typing import NamedTuple

from anyascii import anyascii
from fpdf import FPDF

from kiosk.config.fonts import FONT_FILES, UNUSUAL
from kiosk.ui.theme import SKY, STANDARD, WHITE
from kiosk.ui.typeset import CAP_HEIGHT, printable

LEFT, RIGHT, TOP, BOTTOM = 20, 195, 16, 278
"""In millimetres, like all lengths here. The left margin leaves room for a hole punch."""
WIDTH = RIGHT - LEFT
POINT = 25.4 / 72

INK = SKY
GREY = (92, 97, 130)
BLUE = (36, 72, 214)
PALE = (238, 241, 252)
RULE = (196, 202, 226)
GREEN, AMBER, RED = (16, 122, 72), (156, 92, 0), (190, 28, 36)
COLOURS = {"passed": GREEN, "failed": RED, "gaps": AMBER, "skipped": AMBER, "untested": GREY, "not_run": GREY}

# Strokes in a circle of radius 1, so that a verdict survives a black-and-white printer.
_TICK = [[(-0.45, 0.02), (-0.13, 0.36), (0.46, -0.32)]]
_CROSS = [[(-0.36, -0.36), (0.36, 0.36)], [(-0.36, 0.36), (0.36, -0.36)]]
_DASH = [[(-0.42, 0), (0.42, 0)]]
_SIGNS = {"passed": _TICK, "gaps": _TICK, "failed": _CROSS}


class Row(NamedTuple):
    height: float
    draw: Callable[[float], object] = lambda y: None
    """Is given the row's top."""
    glued: bool = False
    """Whether it must be on the same page as the next row."""


def together(*draws):
    return lambda y: [draw(y) for draw in draws]


def glue(rows):
    return [row._replace(glued=True) for row in rows]


def beside(rows, draw):
    """Adds something to the first of the rows, such as a label in the margin."""
    return [row._replace(draw=together(draw, row.draw)) for row in rows[:1]] + rows[1:]


def paginate(rows):
    """Returns each page's rows with their tops. Glued rows part only if they are more than a page."""
    pages, y = [[]], TOP
    for number, row in enumerate(rows):
        needed = row.height
        if number and not rows[number - 1].glued:
            last = next((n for n in range(number, len(rows)) if not rows[n].glued), len(rows))
            needed = sum(each.height for each in rows[number : last + 1])
        if y + needed > BOTTOM and y > TOP:
            if row == Row(row.height):  # A gap begins no page.
                continue
            pages.append([])
            y = TOP
        pages[-1].append((y, row))
        y += row.height
    return pages


class Sheet(FPDF):
    def __init__(self):
        super().__init__(format="A4")
        self.core_fonts_encoding = "windows-1252"
        self.set_auto_page_break(False)
        self.add_font("text", "", FONT_FILES[False])
        self.add_font("text", "B", FONT_FILES[True])

    def words(self, text, x, middle, size, colour=INK, *, heavy=False, align=0):
        """One line. `align` is 0 if it begins at x, 0.5 if it is centred there, 1 if it ends there."""
        width = self.width_of(text, size, heavy)
        self.set_text_color(colour)
        self.text(x - width * align, middle + size * POINT * CAP_HEIGHT / 2, _printable(text))

    def width_of(self, text, size, heavy=False):
        self.set_font("text", "B" if heavy else "", size)
        return self.get_string_width(_printable(text))

    def wrap(self, text, width, size):
        lines = []
        for word in text.split():
            if lines and self.width_of(f"{lines[-1]} {word}", size) <= width:
                lines[-1] += f" {word}"
                continue
            while self.width_of(word, size) > width:
                fits = next(n for n in range(len(word)) if self.width_of(word[: n + 1], size) > width)
                lines.append(word[:fits])
                word = word[fits:]
            lines.append(word)
        return lines

    def paragraph(self, text, x, size=9, colour=INK, right=RIGHT):
        height = size * POINT * 1.4
        return [
            Row(height, lambda y, line=line: self.words(line, x, y + height / 2, size, colour))
            for line in self.wrap(text, right - x, size)
        ]

    def typewritten(self, text, x, middle, size, colour=INK):
        letters = (c if c.isprintable() and c.encode("cp1252", "ignore") else _in_ascii(c) for c in text)
        self.set_font("courier", "B", size)
        self.set_text_color(colour)
        self.text(x, middle + size * POINT * 0.28, "".join(letters))

    def box(self, x, y, width, height, colour, radius=0):
        self.set_fill_color(colour)
        self.rect(x, y, width, height, "F", round_corners=radius > 0, corner_radius=radius)

    def dot(self, x, y, radius, colour):
        self.set_fill_color(colour)
        self.circle(x, y, radius, "F")

    def rule(self, x, y, width, colour=RULE):
        self.box(x, y - 0.1, width, 0.2, colour)

    def rainbow(self, y):
        pitch = (WIDTH + 1.4) / len(STANDARD.buttons)
        for number, colour in enumerate((*STANDARD.buttons[:-1], RULE)):
            self.box(LEFT + number * pitch, y, pitch - 1.4, 1.4, colour, 0.69)

    def sign(self, kind, x, y, radius):
        """For an outcome or a verdict."""
        self.dot(x, y, radius, COLOURS[kind])
        with self.local_context(
            draw_color=WHITE, line_width=radius * 0.26, stroke_cap_style="round", stroke_join_style="round"
        ):
            for stroke in _SIGNS.get(kind, _DASH):
                self.polyline([(x + right * radius, y + down * radius) for right, down in stroke])

    def badge(self, step, x, middle):
        self.dot(x + 1.8, middle, 1.8, BLUE)
        self.words(str(step), x + 1.8, middle, 7, WHITE, heavy=True, align=0.5)


def _printable(text):
    return " ".join(re.sub(UNUSUAL, lambda found: anyascii(found[0]), printable(text)).split())


def _in_ascii(letter):
    return "#" if letter == "█" else anyascii(letter) if letter.isprintable() else " "
