"""The lesson's folder, used as a pupil and then as the teacher would."""

import ast
import json
import re
import subprocess
import sys

import pytest
from pypdf import PdfReader

from kiosk.config.texts import Texts
from kiosk.games.connect4 import solver
from kiosk.games.connect4.opponents.board import LessonBoard
from kiosk.games.connect4.opponents.kit import PUZZLES, kit_files
from kiosk.games.connect4.rules import Position
from tests.environment import PROJECT


def press_f5(file):
    """Runs it with nothing but the standard library."""
    command = [sys.executable, "-E", "-S", "-X", "utf8", file]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


@pytest.mark.parametrize(
    ("language", "starter", "sheet", "missed"),
    [
        ("en", "opponent.py", "worksheet.pdf", "Missed wins"),
        ("de", "gegner.py", "Arbeitsblatt.pdf", "Verpasste Siege"),
    ],
)
def test_the_starter_file_plays_on_f5_and_in_the_arena(kiosk, tmp_path, language, starter, sheet, missed):
    folder = tmp_path / "class 9b" / "kit"
    assert kiosk("connect4", "kit", folder, "--lang", language).returncode == 0
    shown = press_f5(folder / starter).stdout
    results = [list(map(int, re.findall(r"\d+", line))) for line in shown.splitlines()[:3]]
    assert [(level, sum(games)) for level, *games in results] == [(1, 20), (2, 20), (3, 20)]
    assert shown.splitlines()[-3:] == shown.splitlines()[:3], "Thonny's shell shows only the last lines"
    assert missed in shown and "\n1 2 3 4 5 6 7\n" in shown
    assert starter in PdfReader(folder / sheet).pages[0].extract_text()

    (folder / "mia.py").write_bytes((folder / starter).read_bytes())
    rows = json.loads(kiosk("connect4", "arena", folder, "--json", "--seconds", 60, "--seed", 1).stdout)
    assert [row["faults"] for row in rows] == [0, 0] and sum(row["points"] for row in rows) == 4


def test_f5_tells_a_solution_from_a_wrong_answer_and_a_new_kit_keeps_the_pupils_work(kiosk, tmp_path):
    kiosk("connect4", "kit", tmp_path)
    ending = "\n# F5" + (file := tmp_path / "opponent.py").read_text().partition("# F5")[2]
    file.write_text("def move(board):\n    return 0\n" + ending)
    assert "The function returned 0" in press_f5(file).stderr
    file.write_text((PROJECT / "docs/lesson/careful.py").read_text() + ending)
    kiosk("connect4", "kit", tmp_path)
    assert "No win and no block was missed" in press_f5(file).stdout


def test_f5_on_a_file_outside_the_folder_says_where_it_belongs(tmp_path):
    (file := tmp_path / "opponent.py").write_text(Texts("en")("lesson.starter"))
    assert "next to the folder _kit" in press_f5(file).stdout


@pytest.mark.parametrize(("language", "name"), [("en", "value"), ("de", "wert")])
def test_the_worksheets_minimax_wins_at_once_where_it_could_also_win_later(language, name):
    lines = [line[2:] for line in Texts(language).lines("lesson.back") if line.startswith("> ")][1:]
    values = lines[5].split()[0]
    code = re.sub("_{5,}", "{}", "\n".join(lines)).format(f"max({values})", f"min({values})")
    exec(code, functions := {})
    board = LessonBoard.after(PUZZLES[0])
    worth = {column: functions[name](board.play(column), board.turn, 3) for column in board.legal}
    assert [column for column in worth if worth[column] == max(worth.values())] == [2, 6]


def test_f5_warns_of_moves_that_the_arena_would_find_too_slow(tmp_path):
    for name, content in kit_files(Texts("en")).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    clock = "import time\nticks = iter([0, 1.5])\ntime.perf_counter = lambda: next(ticks, 0)\n"
    (file := tmp_path / "slow.py").write_text(clock + (tmp_path / "opponent.py").read_text())
    assert "Moves that took more than a second: 1." in press_f5(file).stdout


def test_the_kit_is_python_3_10():
    sources = [content for name, content in kit_files(Texts("en")).items() if name.endswith(".py")]
    assert len([ast.parse(source, feature_version=(3, 10)) for source in sources]) == 4


def test_the_worksheets_boards_have_the_solutions_that_the_lesson_gives():
    scores = [solver.analyse(Position.from_moves(moves)) for moves in PUZZLES]
    best = [[column for column in sorted(one) if one[column] == max(one.values())] for one in scores]
    assert best == [[2, 6], [4], [2, 5]]
