"""What a match or an arena has shown: in words, as a table, and as a page to print."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kiosk.api import Box, Texts, theme
from kiosk.games.connect4.faces import face
from kiosk.games.connect4.opponents.contest import DRAW, LOSS, WIN, Contestant
from kiosk.games.connect4.opponents.practice import drawn_mistakes

Value = str | int | float | None

COLUMNS = ("rank", "name", "points", "wins", "draws", "losses", "accuracy", "faults")
_MOST_FAULTS = 3


def faults_of(contestant: Contestant, t: Texts) -> Iterator[str]:
    for fault, count in Counter(map(t.say, contestant.faults)).most_common(_MOST_FAULTS):
        yield t("opponents.lost_by", name=contestant.name, count=count, fault=fault)


def marks_of(contestant: Contestant, t: Texts) -> Iterator[str]:
    """Paragraphs: the accuracy, and the clearest mistake of each kind with its board."""
    marks = contestant.marks
    if marks.mattered:
        share = t.number(100 * marks.kept / marks.mattered, 1)
        yield t(
            "opponents.accuracy", name=contestant.name, share=share, kept=marks.kept, count=marks.mattered
        )
    yield from drawn_mistakes(t, marks.mistakes)


def table(contestants: Sequence[Contestant], t: Texts) -> list[list[Value]]:
    """The headings first, then the best. Equal points share a rank."""
    rows: list[list[Value]] = [[t(f"opponents.columns.{column}") for column in COLUMNS]]
    for one in sorted(contestants, key=lambda one: (-one.points, -(one.marks.accuracy or 0), one.name)):
        rank = 1 + sum(other.points > one.points for other in contestants)
        outcomes = (one.outcomes[outcome] for outcome in (WIN, DRAW, LOSS))
        percentage = one.marks.accuracy and round(100 * one.marks.accuracy, 1)
        rows.append([rank, one.name, one.points, *outcomes, percentage, len(one.faults)])
    return rows


def in_words(rows: list[list[Value]], t: Texts) -> list[list[str]]:
    def words(value: Value) -> str:
        return "-" if value is None else t.number(value, 1) if isinstance(value, float) else str(value)

    return [list(map(words, row)) for row in rows]


def aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    sides = ["<" if column == "name" else ">" for column in COLUMNS]
    return "\n".join("  ".join(map("{:{}{}}".format, row, sides, widths)) for row in rows)


def plain(rows: list[list[Value]]) -> list[dict[str, object]]:
    """Returns the `table` for JSON.

    The accuracy is a share from 0 to 1, or null for a file whose choice never mattered.
    """
    places: list[dict[str, object]] = []
    for rank, name, points, *_, percentage, faults in rows[1:]:
        accuracy = round(percentage / 100, 3) if isinstance(percentage, float) else None
        places.append({"rank": rank, "name": name, "points": points, "accuracy": accuracy, "faults": faults})
    return places


_WIDTHS = (60, 270, 80, 70, 120, 105, 125, 70)
_ROWS_A_PAGE, _ROW_HEIGHT = 32, 34


def arena_page(rows: list[list[str]], t: Texts) -> bytes:
    """Returns the table as a PDF. `rows` begin with the headings."""
    from kiosk.api import PAGE, Paper  # The PDF library is slow to load, and few calls need it.

    body = PAGE.inset(75, 65)
    paper, (headings, *places) = Paper(t, t("opponents.page.title")), rows
    for start in range(0, len(places), _ROWS_A_PAGE):
        canvas = paper.new_page()
        canvas.text(paper.title, body.strip(20, 80)._replace(w=760), 58, align="left")
        canvas.sprite(face(5, "happy"), Box(body.right - 120, body.y, 120, 120))
        legend = body.strip(body.h - 60, 60)
        canvas.text(t("opponents.page.legend"), legend, 19, theme.MUTED, "left", heavy=False, lines=2)
        for number, row in enumerate([headings, *places[start : start + _ROWS_A_PAGE]]):
            line = body.strip(150 + number * _ROW_HEIGHT, _ROW_HEIGHT)
            if number % 2:
                canvas.panel(line, theme.CARD, 8)
            for column, cell in enumerate(row):
                box = line._replace(x=line.x + sum(_WIDTHS[:column]), w=_WIDTHS[column]).inset(5, 0)
                size, color = (21, theme.TEXT) if number else (15, theme.MUTED)
                canvas.text(cell, box, size, color, "left" if column == 1 else "centre", heavy=column < 3)
    return paper.to_pdf()
