"""The games on the console: docs/solver.md, lesson.md, mastermind.md and bowling.md."""

import json
import re
from pathlib import Path

import pytest

LUCKY = "import random\n\ndef move(board):\n    return random.choice(board.legal)\n"
INSPECTOR = """
def move(board):
    column, before = board.legal[0], board.moves
    after = board.play(column)
    assert (board.moves, after.moves) == (before, before + str(column))
    assert board.winner is None and board.turn == "XO"[len(before) % 2]
    row = before.count(str(column)) + 1
    assert (board.cell(column, row), after.cell(column, row)) == (".", board.turn)
    assert board.turn in str(after)
    return column
"""


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("connect4 status 1212121", "1212121 first 27"),
        ("connect4 status 4453", "4453 ongoing"),
        ("connect4 move --level 3 121212", "121212 1"),
        ("connect4 solve 4453", "4453 -2"),
        ("connect4 analyse 4453", "4453 -5 -5 -2 -3 -4 -2 -2"),
        ("bowling score X|7/|9-|X|-8|8/|-6|X|X|X81", "167"),
        ("bowling score --pins 9 --frames 3 34|34|34", "21"),
    ],
)
def test_one_answer(run, command, answer):
    assert run(*command.split()) == answer + "\n"


def test_a_bad_line_of_standard_input_does_not_stop_the_others(run):
    answers = run("connect4", "status", "-", stdin="1212121\n9\n44\n", status=2)
    assert answers.splitlines() == ["1212121 first 27", "44 ongoing"]


def test_only_status_and_review_take_a_finished_game(run):
    assert run("connect4", "solve", "1212121", status=2) == ""
    assert run("connect4", "review", "1212121")
    assert 4 in numbers(run("connect4", "review", "3"))


def test_a_match_counts_every_game_and_a_seed_repeats_it(run):
    command = ["connect4", "match", "2", "1", "--games", "10", "--seed", "1"]
    outcome = run(*command)
    assert sum(numbers(outcome)[-3:]) == 10
    assert run(*command) == outcome


def test_a_pupils_file_plays_a_match(run):
    Path("lucky.py").write_text(LUCKY)
    assert "%" in run("connect4", "match", "lucky.py", "2", "--games", "1", "--seconds", "30", "--seed", "1")


def test_an_arena_writes_its_table_and_its_page(run):
    Path("class-9b").mkdir()
    for name, source in {"mia": LUCKY, "ben": "def move(board): return 9", "_shared": LUCKY}.items():
        Path("class-9b", f"{name}.py").write_text(source)
    options = [
        "--seed",
        "1",
        "--games",
        "2",
        "--seconds",
        "30",
        "--table",
        "arena.csv",
        "--page",
        "arena.pdf",
    ]
    run("connect4", "arena", "class-9b", *options)
    _, *rows = Path("arena.csv").read_text("utf-8").splitlines()
    assert [re.findall(r"\w+", row)[:3] for row in rows] == [["1", "mia", "4"], ["2", "ben", "0"]]
    assert Path("arena.pdf").read_bytes().startswith(b"%PDF")


def test_a_guest_that_uses_the_whole_board_is_added_and_removed(run):
    Path("mia.py").write_text(INSPECTOR)
    run("connect4", "guest", "add", "mia.py", "--name", "Team Red", "--face", "fox")
    assert run("connect4", "guest", "list") == "Team Red\tfox\n"
    run("connect4", "guest", "remove", "Team Red")
    assert run("connect4", "guest", "list") == ""


@pytest.mark.parametrize(("secret", "typed"), [(["1434"], ""), ([], "1434\n")], ids=["given", "asked for"])
def test_mastermind_answers_each_guess_and_a_bad_one_costs_no_try(run, secret, typed):
    guesses = typed + "3654\n99\n4444\n1434\n"
    lines = run("mastermind", "play", "--lang", "de", "--secret", *secret, stdin=guesses).splitlines()
    assert [numbers(line) for line in lines] == [[1, 1], [2, 0], [4, 0], [3]]


def test_the_computer_guesses_and_an_answer_can_be_taken_back(run):
    output = run("mastermind", "solve", stdin="1 2\nback\n4 0\n")
    first, second, again = re.findall(r"(?m)[1-6]{4}$", output)[:3]
    assert first == again != second


def test_mastermind_stats(run):
    stats = json.loads(run("mastermind", "stats", "--all", "--strategy", "optimal", "--json"))
    assert set(stats) >= {"games", "total", "mean", "max", "strategy", "histogram"}
    assert (stats["games"], stats["total"], stats["max"]) == (1296, 5626, 5)
    assert json.loads(run("mastermind", "stats", "--json"))["games"] == 10_000


def test_the_notations_of_bowling(run):
    games = {
        "X x × 0 0": 30 + 20 + 10,
        "10,5,5,3,0": 20 + 13 + 3,
        "(8)/;⑧F;G-": 18 + 8,
        "X 10 90": 11 + 1 + 9,
    }
    scores = run("bowling", "score", "--frames", "3", "-", stdin="\n".join(games))
    assert numbers(scores) == list(games.values())


def test_an_ambiguous_game_is_refused_and_an_unfinished_one_has_a_card(run):
    assert run("bowling", "card", "45 10 45", status=2) == ""
    assert {20, 39, 48} <= set(numbers(run("bowling", "card", "X 7/ 9-")))
