"""A sheet of headed lists in two languages, side by side."""

from collections.abc import Sequence

from kiosk.documents._layout import mirrored, section
from kiosk.documents.paper import Paper
from kiosk.ui.geometry import Box

Translated = tuple[str, str]
"""The same text on the left and on the right."""

_GUTTER = 36
_SIZES = (19, 18, 17, 16, 15, 14, 13)


def columns_of(box: Box) -> tuple[Box, Box]:
    width = (box.w - _GUTTER) / 2
    return box._replace(w=width), box._replace(x=box.right - width, w=width)


def side_by_side(paper: Paper, room: Box, topics: Sequence[tuple[Translated, Sequence[Translated]]]) -> None:
    """Each topic is a heading and its points. They are set as large as the room on the last page allows."""
    canvas = paper.pages[-1]
    before = len(canvas.items)
    for size in _SIZES:
        del canvas.items[before:]
        rest = room
        for heading, points in topics:
            left, right = columns_of(rest)
            left = section(paper, left, heading[0], [point[0] for point in points], size)
            with mirrored(canvas, right):
                right = section(paper, right, heading[1], [point[1] for point in points], size)
            top = max(left.y, right.y)
            rest = Box(room.x, top, room.w, room.bottom - top)
        if rest.h >= 0:
            break
