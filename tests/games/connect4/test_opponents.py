"""Pupils' files: the board that they get, what can be wrong with them, and how they are marked."""

import json
import sys
from contextlib import closing
from random import Random

import pytest
from pypdf import PdfReader

from kiosk.games.connect4 import solver
from kiosk.games.connect4.opponents.board import LessonBoard
from kiosk.games.connect4.opponents.contest import WIN, Contestant, Marks, play_match
from kiosk.games.connect4.opponents.program import Program, ProgramFault, read_source
from kiosk.games.connect4.rules import Position
from tests.environment import PROJECT

LESSON = PROJECT / "docs" / "lesson"


def random_games(count):
    """Every position of so many games."""
    rng = Random(1)
    for _ in range(count):
        position = Position()
        while not position.outcome:
            yield (position := position.play(rng.choice(position.legal)))


def test_the_board_agrees_with_the_rules():
    for position in random_games(40):
        board, outcome = LessonBoard.after(position.moves), position.outcome
        assert (board.moves, board.legal, board.turn) == (
            position.moves,
            [*position.legal],
            "XO"[position.side],
        )
        assert board.winner == ("XO"[outcome.winner] if outcome and outcome.winner is not None else None)
        signs = {(column, row + 1): "XO"[n % 2] for n, (column, row) in enumerate(position.discs)}
        assert all(board.cell(c, r) == signs.get((c, r), ".") for c in range(1, 8) for r in range(1, 7))


def test_the_board_prints_itself_speaks_german_and_never_changes():
    brett = LessonBoard.after("44")
    assert str(brett.spiele(3)).splitlines()[-3:] == [". . . O . . .", ". . X X . . .", "1 2 3 4 5 6 7"]
    brett.frei.clear()
    assert (brett.züge, brett.am_zug, len(brett.frei), brett.feld(4, 2), brett.sieger) == (
        "44",
        "X",
        7,
        "O",
        None,
    )
    with pytest.raises(AttributeError):
        brett.moves = ""
    for wrong in (lambda: brett.play(0), lambda: brett.cell(1, 0), lambda: LessonBoard.after("1" * 7)):
        with pytest.raises(ValueError, match="Spalte"):
            wrong()


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("x = (", 2, "cannot read this"),
        ("x = 1\n    return 1 / 0", 3, "ZeroDivisionError"),
        ("return board.play(9)", 2, "column / Spalte 9"),
        ("while True: pass", 2, "time was up"),
        ("x = 9\n    return x**x**x**x", 3, "time was up"),
        ("return move(board)", 2, "calling itself"),
        ("if board.legal:\n        return 8\n    return 1", 3, "returned 8"),
        ("return '4'", 2, "returned '4'"),
        ("return True", 2, "returned True"),
        ("return 4.0", 2, "returned 4.0"),
        ("x = 4", 2, "returned nothing"),
        ("try: input()\n    except BaseException: return 1", 2, "input()"),
        ("import sys; sys.stdin.readline()", 2, "input()"),
        ("pass\ndef move(): pass", 3, "one argument"),
        ("pass\ndef move(board, me): pass", 3, "one argument"),
        ("yield 4", 1, "returned <generator"),
        ("return board.play(4)", 2, "returned a board"),
        ("return board[0][1]", 2, "cell(column, row)"),
        ("board.moves += '4'", 2, "never changes"),
        ("board.play(8 / 2)", 2, "column / Spalte 4.0"),
        ("board.cell(1, 2.0)", 2, "row / Reihe 2.0"),
        ("exit()", 2, "exit()"),
        ("while True: print(board)", 2, "printed too much"),
        ("import os; os._exit(3)", None, "without an answer"),
        ("pass\ndel move", None, "no function"),
        pytest.param(
            "return len(bytearray(10**9))",
            2,
            "256 MB",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the memory"),
        ),
    ],
)
def test_a_fault_is_explained_with_its_line(body, line, words):
    seconds = 0.3 if words == "time was up" else 60
    program = Program("pupil", f"def move(board):\n    {body}\n", seconds)
    with closing(program), pytest.raises(ProgramFault) as fault:
        program.move(Position(), Random(1))
    assert words in str(fault.value) and fault.value.values["line"] == line


def test_a_fault_loses_that_game_only_and_a_little_printing_is_shown():
    source = "def move(board):\n    print('hello')\n    return board.legal[0] if board.turn == 'O' else 0\n"
    printed = []
    with closing(Program("pupil", source, 60, on_print=printed.append)) as program:
        pupil, level = Contestant(program), Contestant(1)
        play_match(pupil, level, 4, Random(3))
    assert len(pupil.faults) == 2 and pupil.outcomes[WIN] > 0 and not level.faults
    assert set(printed) == {"hello\n"}


def test_what_was_printed_before_an_endless_loop_is_shown():
    source, printed = "def move(board):\n    print('so far')\n    while True: pass\n", []
    with (
        closing(Program("pupil", source, 0.5, on_print=printed.append)) as program,
        pytest.raises(ProgramFault),
    ):
        program.move(Position(), Random(1))
    assert printed == ["so far\n"]


@pytest.mark.parametrize(
    "beginning",
    [
        "from shutil import *",
        "def move(board, column): pass",
        "import sys; sys.stdout.reconfigure(encoding='utf-8')",
        "HERE = __file__",
    ],
)
def test_a_file_that_python_would_run_plays(beginning):
    with closing(Program("pupil", f"{beginning}\ndef zug(brett): return 3\n", 60)) as program:
        assert program.move(Position(), Random(1)) == 3


def test_a_file_from_notepad_is_read(tmp_path):
    for encoding in ("cp1252", "utf-8-sig", "utf-16"):
        (file := tmp_path / "a.py").write_bytes(
            "def zug(brett):\r\n    größe = 3\r\n    return größe".encode(encoding)
        )
        with closing(Program("a", read_source(file), 60)) as program:
            assert program.move(Position(), Random(1)) == 3


def test_the_accuracy_is_what_the_exact_scores_say():
    marks, kept, mattered = Marks(), 0, 0
    for after in (position for position in random_games(12) if len(position.discs) > 14):
        before, column = Position(after.discs[:-1]), after.discs[-1].column
        outcomes = {c: (score > 0) - (score < 0) for c, score in solver.analyse(before).items()}
        if len(set(outcomes.values())) > 1:
            mattered += 1
            kept += outcomes[column] == max(outcomes.values())
        marks.mark(before, column)
    assert (marks.kept, marks.mattered) == (kept, mattered) and 0 < kept < mattered


@pytest.mark.parametrize(
    ("moves", "column", "kind", "better"),
    [
        ("121212", 3, "missed_win", 1),
        ("12121", 3, "missed_block", 1),
        ("2245264555313724", 3, "beneath_threat", 4),
    ],
)
def test_plain_mistakes_are_named(moves, column, kind, better):
    marks = Marks()
    marks.mark(Position.from_moves(moves), column)
    assert marks.mistakes == [(kind, moves, column, better)]


def test_a_match_takes_a_file_and_draws_its_mistakes(kiosk):
    done = kiosk("connect4", "match", "3", LESSON / "lucky.py", "--games", 6, "--seed", 1, "--seconds", 60)
    assert done.stdout.startswith("Level 3 against lucky: 6 wins, 0 draws, 0 losses\n\nAccuracy of lucky: ")
    assert "Missed blocks" in done.stdout and "\n1 2 3 4 5 6 7\n" in done.stdout


def test_an_arena_is_the_same_for_one_seed_and_survives_a_broken_file(kiosk, tmp_path):
    for name, example in (("=1+1", "lucky"), ("Özge", "vorsichtig"), ("random", "zufall")):
        (tmp_path / f"{name}.py").write_bytes((LESSON / f"{example}.py").read_bytes())
    (tmp_path / "broken.py.txt").write_text("def move(board)\n")
    arena = ("connect4", "arena", tmp_path, "--json", "--seed", 4, "--seconds", 60)
    first = kiosk(*arena, "--table", tmp_path / "a.csv", "--page", tmp_path / "a.pdf")
    rows = json.loads(first.stdout)
    assert first.stdout == kiosk(*arena).stdout and sum(row["points"] for row in rows) == 24
    assert rows[0]["name"] == "Özge" and 0 < rows[0]["accuracy"] < 1
    assert rows[-1] == {"rank": 4, "name": "broken", "points": 0, "accuracy": None, "faults": 6}
    assert "broken lost 6 games by a fault. Line 1" in first.stderr
    assert ";'=1+1;" in (tmp_path / "a.csv").read_text("utf-8-sig")
    assert "Özge" in PdfReader(tmp_path / "a.pdf").pages[0].extract_text()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [("match gone.py 1", "gone.py cannot be read"), ("match 1 6", "6 is no player"), ("arena .ci", "has 0")],
)
def test_a_wrong_call_is_explained(kiosk, monkeypatch, arguments, words):
    monkeypatch.chdir(PROJECT)
    done = kiosk("connect4", *arguments.split())
    assert (done.returncode, done.stdout) == (2, "") and words in done.stderr


@pytest.mark.parametrize(
    ("example", "level"), [("careful", 1), ("vorsichtig", 1), ("minimax", 3), ("vorausschau", 3)]
)
def test_the_examples_of_the_lesson_win(example, level):
    with closing(Program(example, read_source(LESSON / f"{example}.py"), 60)) as program:
        pupil = Contestant(program)
        play_match(pupil, Contestant(level), 6, Random(1))
    assert pupil.outcomes[WIN] >= 5 and not pupil.faults
