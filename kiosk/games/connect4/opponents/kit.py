"""The folder that a teacher hands out: the starter file, the worksheet, and what F5 needs."""

import json
from pathlib import Path

from kiosk.api import PAGE, Box, Canvas, Paper, Texts, theme
from kiosk.games.connect4.opponents.board import COLUMNS, EMPTY, ROWS, LessonBoard

_COPIED = ("bitboard.py", "opponents/board.py", "opponents/practice.py")
_TEXTS = (
    *(f"lesson.{key}" for key in ("result", "flawless", "slow")),
    *(f"opponents.faults.{key}" for key in ("nothing", "illegal", "board_returned")),
    *(f"opponents.mistakes.{key}" for key in ("missed_win", "missed_block", "beneath_threat")),
    "opponents.example",
)
_VALUES = ("level", "wins", "draws", "losses", "sign", "column", "better", "moves", "detail", "count")
PUZZLES = ("314453", "715253", "3344")
"""X can win at once, has to block, and can make two threats with one move."""

_BODY, _SIZE, _LINE, _CELL = PAGE.inset(75, 65), 21, 28, 31


def kit_files(t: Texts) -> dict[str, bytes]:
    game = Path(__file__).parents[1]
    files = {
        f"_kit/{name}": (game / name).read_text("utf-8").replace("kiosk.games.connect4", "_kit")
        for name in _COPIED
    }
    # The kit fills in the values itself, so each one is put back as its placeholder.
    placeholders = {value: f"{{{value}}}" for value in _VALUES}
    files["_kit/opponents/texts.json"] = json.dumps({key: t(key, **placeholders) for key in _TEXTS})
    files[t("lesson.starter_file")] = t("lesson.starter")
    return {name: text.encode() for name, text in files.items()} | {t("lesson.sheet_file"): _worksheet(t)}


def _worksheet(t: Texts) -> bytes:
    """In the texts, "# " begins a heading, "> " a line of code, and "|" parts the two columns of a table."""
    paper = Paper(t, t("lesson.title"))
    for page in ("front", "back"):
        canvas, line = paper.new_page(), _BODY.strip(76, _LINE)
        canvas.text(paper.title, _BODY.strip(0, 64), 50, align="left")
        for words in t.lines(f"lesson.{page}"):
            height: float = _LINE
            if words == "PUZZLES":
                for number, moves in enumerate(PUZZLES):
                    _draw_board(canvas, LessonBoard.after(moves), line.x + number * 320, line.y)
                height = (ROWS + 1.5) * _CELL
            elif words.startswith("# "):
                canvas.text(words[2:], line.strip(14, 36), 28, theme.BOARD, "left")
                height = 56
            elif words.startswith("> "):
                indent = len(words) - len(words[1:].lstrip())
                canvas.panel(line.inset(0, -1), theme.CARD, 0)
                canvas.text(words[1:].strip(), line.moved(indent * 10, 0), _SIZE, align="left")
            elif "|" in words:
                code, meaning = words.split("|")
                canvas.text(code, line, _SIZE, align="left")
                canvas.text(meaning, line.moved(180, 0), _SIZE, align="left", heavy=False)
            else:
                lines = paper.lines_for(words, line.w, _SIZE)
                height = lines * _LINE + 12
                canvas.text(words, line._replace(h=height), _SIZE, align="left", heavy=False, lines=lines)
            line = line.moved(0, height)
    return paper.to_pdf()


def _draw_board(canvas: Canvas, board: LessonBoard, left: float, top: float) -> None:
    for column in COLUMNS:
        box = Box(left + (column - 1) * _CELL, top + ROWS * _CELL, _CELL, _CELL)
        canvas.text(str(column), box, 18, theme.MUTED)
        for row in range(1, ROWS + 1):
            cell = box.moved(0, -row * _CELL)
            canvas.panel(cell.inset(1), theme.CARD, _CELL / 2)
            canvas.text(board.cell(column, row).replace(EMPTY, ""), cell, 22)
