"""What the sheets have in common."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from hardware.events import BUTTONS
from kiosk.config.settings import Settings
from kiosk.config.texts import Texts
from kiosk.documents.paper import PAGE, Paper
from kiosk.ui.canvas import Align, Canvas, Text
from kiosk.ui.geometry import Box
from kiosk.ui.theme import BOARD, MUTED, TEXT
from kiosk.ui.typeset import LINE_HEIGHT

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
