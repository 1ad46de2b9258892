import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from kiosk.config.texts import Message
from kiosk.games.connect4.console import commands
from kiosk.games.connect4.solver import books
from tests.games.connect4.positions import DRAWN_GAME


def run(*arguments, stdin=None):
    return CliRunner().invoke(commands, arguments, input=stdin, catch_exceptions=False)


@pytest.mark.requirement("C4", "C5", "C6")
@pytest.mark.parametrize(
    "line", ["4453 ongoing", "1212121 first 27", "71212121 second 27", f"{DRAWN_GAME} draw 1", " ongoing"]
)
def test_status(line):
    assert run("status", line.split(" ")[0]).stdout == line + "\n"


def test_bad_lines_are_named_and_the_others_still_answered():
    result = run("status", "-", stdin="44\n48\n4444444\n12121212\n 45 \r\n")
    assert (result.exit_code, result.stdout) == (2, "44 ongoing\n45 ongoing\n")
    second, third, fourth = result.stderr.splitlines()
    assert second.startswith("Line 2: Move 2: there is no column '8'")
    assert third.startswith("Line 3: Move 7: column 4 is already full")
    assert fourth.startswith("Line 4: The game ended with move 7")


@pytest.mark.parametrize("command", [["solve"], ["analyse"], ["move", "--level", "1"]])
def test_a_finished_game_has_no_next_move(command):
    result = run(*command, "1212121", "--lang", "de")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "mit Zug 7 zu Ende" in result.stderr


def test_a_seed_repeats_the_moves():
    def moves(seed):
        return run("move", "--level", "1", "--seed", seed, "-", stdin="44\n" * 20).stdout

    assert re.fullmatch("(44 [1-7]\n){20}", moves("1"))
    assert moves("1") == moves("1") != moves("2")


def test_a_match_is_counted_for_the_first_level_and_the_sides_alternate():
    assert run("match", "5", "5", "--games", "3", "--seed", "1").stdout == (
        "Level 5 against level 5: 2 wins, 0 draws, 1 loss\n"
    )
    assert run("match", "1", "4", "--games", "4", "--seed", "1", "--lang", "de").stdout == (
        "Stufe 1 gegen Stufe 4: 0 Siege, 0 Unentschieden, 4 Niederlagen\n"
    )


@pytest.mark.parametrize("arguments", ["move --level 6 44", "move 44", "match 0 1", "match 1 2 --games 0"])
def test_impossible_levels_and_counts_are_bad_input(arguments):
    assert run(*arguments.split()).exit_code == 2


def test_solve_and_analyse():
    assert run("solve", "-", stdin="\n4\n121212\n").stdout == " 1\n4 -1\n121212 18\n"
    assert run("analyse", "").stdout == " -2 -1 0 1 0 -1 -2\n"
    assert run("analyse", DRAWN_GAME[:-1]).stdout == f"{DRAWN_GAME[:-1]} - - - 0 - - -\n"


def test_review():
    assert run("review", "-", stdin="4\n3\n").stdout.splitlines() == [
        "4 no move changed the outcome",
        "3 move 1 (first player, column 3) turned a win into a draw, better: column 4",
    ]


def test_a_fault_in_the_book_is_told_beside_the_answer(monkeypatch):
    run("solve", "4")
    fault = Message("connect4_engine.report.book_missing", file="book.dat", package="the book")
    monkeypatch.setattr(books, "book", lambda: books.Book(b"", fault))
    result = run("solve", "4")
    assert (result.exit_code, result.stdout) == (0, "4 -1\n")
    assert "book.dat is missing" in result.stderr


def test_another_program_gets_each_answer_before_it_asks_again():
    command = [sys.executable, "-m", "kiosk", "connect4", "move", "--level", "5", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as player:
        for moves, column in [("", 4), ("121212", 1)]:
            print(moves, file=player.stdin, flush=True)
            assert player.stdout.readline() == f"{moves} {column}\n"
    assert player.returncode == 0
