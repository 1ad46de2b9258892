"""Find the better move."""

from random import Random

import pytest

from kiosk.games.connect4 import solver
from kiosk.games.connect4.puzzle import consequence, latest_puzzle
from kiosk.games.connect4.rules import Position
from kiosk.ui import icons
from tests.games.connect4 import reference
from tests.games.connect4.playing import pictures, play_out, win
from tests.games.connect4.positions import game


@pytest.mark.parametrize(
    ("moves", "side", "before", "goal", "answers"),
    [
        ("1212121", 1, "12121", "block", {1}),
        ("1212127", 0, "121212", "win", {1}),
        ("33447", 0, "3344", "trap", {2, 5}),
        ("3344526", 1, "334", "prevent", {2, 5}),  # Not the last move: no block could stop both ends.
        ("12121767", 1, "1212176", "block", {1}),  # The later of two.
    ],
)
def test_the_latest_visible_miss_is_found(moves, side, before, goal, answers):
    puzzle = latest_puzzle(Position.from_moves(moves), [side])
    assert (puzzle.position.moves, puzzle.goal, puzzle.answers) == (before, goal, answers)


def test_there_is_no_puzzle_without_a_miss():
    assert latest_puzzle(Position.from_moves("1212121"), [0]) is None
    assert latest_puzzle(game(Random(1), (5, 5)), [0, 1]) is None


def test_every_answer_does_what_the_puzzle_asks_and_the_move_played_did_not():
    rng, goals = Random(1), set()
    for _ in range(80):
        puzzle = latest_puzzle(game(rng, (rng.randint(1, 3), 3)), [0])
        if puzzle is None:
            continue
        position, side = puzzle.position, puzzle.position.side
        board = reference.board_of(position.moves)
        goals.add(puzzle.goal)
        assert puzzle.played not in puzzle.answers
        if puzzle.goal == "win":
            assert puzzle.answers == set(reference.winning_columns(board, side))
        for column in puzzle.answers:
            after = position.play(column)
            if puzzle.goal == "trap":
                assert solver.solve(after) == -(22 - (len(position.discs) // 2 + 2))
                assert len(consequence(after)) == 2
            elif puzzle.goal != "win":
                assert not reference.winning_columns(reference.drop(board, column), 1 - side)
        if puzzle.goal in ("block", "prevent"):
            end = position.play(puzzle.played)
            for column in consequence(end):
                end = end.play(column)
            assert end.outcome.winner == 1 - side
    assert goals == {"win", "trap", "block", "prevent"}


def test_a_wrong_answer_shows_what_follows_and_the_right_one_leads_back(machine):
    machine.duel("Mia", "Ben")
    machine.choose("review")
    assert {"Ben", "Find the better move!"} <= set(machine.texts())
    machine.state()
    machine.play("5", pause=1.6)
    assert machine.state()["sounds"] == ["tap", "drop", "drop"]
    assert icons.DOWN not in pictures(machine)
    machine.play("6", pause=0.1)
    assert machine.shows("Try again!") and icons.DOWN in pictures(machine)
    machine.play("1", pause=0.1)
    assert machine.shows("That’s it!")
    machine.press(4)
    assert machine.scene == "result"


def test_the_computers_misses_are_no_puzzle(machine):
    machine.begin("connect4", "level1")
    win(machine)
    assert latest_puzzle(Position.from_moves(machine.game["moves"]), [1])
    assert "review" not in machine.key_ids


def test_a_loss_against_perfect_play_is_not_blamed_on_the_first_move(machine):
    machine.begin("connect4", "level5")
    columns = iter((1, 3, 7, 6, 3, 3, 1, 1, 7, 7, 6, 6))
    play_out(machine, lambda _: next(columns))
    puzzle = latest_puzzle(Position.from_moves(machine.game["moves"]), [0])
    assert len(puzzle.position.discs) >= 4 and "review" in machine.key_ids
