"""An arena's table to print."""

from kiosk.config.texts import Texts
from kiosk.documents.paper import PAGE, Paper
from kiosk.games.connect4.faces import face
from kiosk.ui.geometry import Box
from kiosk.ui.theme import CARD, MUTED, TEXT

_BODY = PAGE.inset(75, 65)
_WIDTHS = (60, 270, 80, 70, 120, 105, 125, 70)
_ROWS_A_PAGE, _ROW_HEIGHT = 32, 34


def arena_page(rows: list[list[str]], t: Texts) -> bytes:
    """A PDF. `rows` begin with the headings."""
    paper, (headings, *places) = Paper(t, t("opponents.page.title")), rows
    for start in range(0, len(places), _ROWS_A_PAGE):
        canvas = paper.new_page()
        canvas.text(paper.title, _BODY.strip(20, 80)._replace(w=760), 58, align="left")
        canvas.sprite(face(5, "happy"), Box(_BODY.right - 120, _BODY.y, 120, 120))
        canvas.text(
            t("opponents.page.legend"), _BODY.strip(_BODY.h - 60, 60), 19, MUTED, "left", heavy=False, lines=2
        )
        for number, row in enumerate([headings, *places[start : start + _ROWS_A_PAGE]]):
            line = _BODY.strip(150 + number * _ROW_HEIGHT, _ROW_HEIGHT)
            if number % 2:
                canvas.panel(line, CARD, 8)
            for column, cell in enumerate(row):
                box = line._replace(x=line.x + sum(_WIDTHS[:column]), w=_WIDTHS[column]).inset(5, 0)
                size, color = (21, TEXT) if number else (15, MUTED)
                canvas.text(cell, box, size, color, "left" if column == 1 else "centre", heavy=column < 3)
    return paper.to_pdf()
