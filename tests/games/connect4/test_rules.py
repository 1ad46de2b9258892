import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.games.connect4.computer import choose
from kiosk.games.connect4.rules import ColumnFull, GameOver, IllegalMove, NoSuchColumn, Position
from tests.cases import shared_case
from tests.games.connect4 import reference
from tests.games.connect4.positions import DRAWN_GAME, before_each_move, game

WON_WITH_THE_LAST_DISC = "241634574424463665765557731162511232217733"


def assert_agrees_with_the_reference(position):
    board = reference.board_of(position.moves)
    mover = 1 - position.side
    cells = reference.winning_cells(board, mover)
    assert position.side == reference.discs(board) % 2
    assert [position.height(column) for column in range(1, 8)] == list(map(len, board))
    if cells:
        discs = "".join(board).count(str(mover))
        assert (position.outcome, position.outcome.points) == ((mover, discs, cells), 31 - discs)
    elif reference.open_columns(board):
        assert position.outcome is None
    else:
        assert (position.outcome.winner, position.outcome.points) == (None, 1)
    assert list(position.legal) == ([] if cells else reference.open_columns(board))


@pytest.mark.requirement("C3", "C4", "C5")
@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.integers(0, 8), min_size=20, max_size=80))
def test_any_presses_give_the_game_that_the_reference_gives(presses):
    position = Position()
    for column in presses:
        if column in position.legal:
            position = position.play(column)
            assert_agrees_with_the_reference(position)
        else:
            with pytest.raises(IllegalMove):
                position.play(column)
    assert Position.from_moves(position.moves) == position


@pytest.mark.requirement("C4", "C5", "C6")
def test_long_games_agree_with_the_reference():
    rng = Random(1)
    ends = [game(rng, (2, 2)) for _ in range(60)]
    assert {end.outcome.winner for end in ends} == {0, 1, None}
    for end in ends:
        for position in [*before_each_move(end), end]:
            assert_agrees_with_the_reference(position)


def test_the_number_of_positions_after_each_ply_is_the_known_one():
    layer, counts = [Position()], []
    for _ in range(6):
        reached = (position.play(column) for position in layer for column in position.legal)
        layer = list({(frozenset(p.discs[::2]), frozenset(p.discs)): p for p in reached}.values())
        counts.append(len(layer))
    assert counts == [7, 49, 238, 1120, 4263, 16422]


@pytest.mark.requirement("C4", "C5", "C6", "C15")
@pytest.mark.parametrize(
    ("moves", "winner", "points", "cells"),
    [
        pytest.param("7676767", 0, 27, 4, id="upright in the last column, from the bottom"),
        pytest.param("21212131", 1, 27, 4, id="upright in the first column"),
        pytest.param("33131313", 1, 27, 4, id="upright from the second row"),
        pytest.param("4455667", 0, 27, 4, id="across to the edge"),
        pytest.param("12233434474", 0, 25, 4, id="rising"),
        pytest.param("76655454414", 0, 25, 4, id="falling"),
        pytest.param("223355664", 0, 26, 5, id="five in a row are one win"),
        pytest.param("1122335566774", 0, 24, 7, id="seven in a row"),
        pytest.param(WON_WITH_THE_LAST_DISC, 1, 10, 4, id="the 42nd disc wins"),
        pytest.param(DRAWN_GAME, None, 1, 0, id="a full board is a draw"),
    ],
)
def test_endings(moves, winner, points, cells):
    outcome = Position.from_moves(moves).outcome
    assert (outcome.winner, outcome.points, len(outcome.line)) == (winner, points, cells)


@pytest.mark.requirement("C4")
@pytest.mark.parametrize(
    "moves",
    [
        pytest.param("1122445", id="a gap in the row"),
        pytest.param("1224444", id="a gap in the diagonal"),
        pytest.param("5566771", id="round from the last column to the first"),
        pytest.param("5162731", id="from a row's end to the start of the next"),
        pytest.param("76767266626", id="the top of a column is not beneath the next"),
    ],
)
def test_what_only_looks_like_a_four_does_not_win(moves):
    assert Position.from_moves(moves).outcome is None


@pytest.mark.requirement("C3")
@pytest.mark.parametrize(
    ("moves", "column", "error"),
    [("222222", 2, ColumnFull), ("3", 8, NoSuchColumn), ("3", 0, NoSuchColumn), ("1212121", 5, GameOver)],
)
def test_a_refused_move_costs_no_turn(moves, column, error):
    position = Position.from_moves(moves)
    with pytest.raises(error):
        position.play(column)
    assert (position.moves, position.side) == (moves, len(moves) % 2)


@pytest.mark.parametrize("moves", ["44a", "44 5", "44-1", "44０", "44٣", "44²", "448", "440"])
def test_only_the_digits_one_to_seven_are_moves(moves):
    with pytest.raises(NoSuchColumn, match="Move 3"):
        Position.from_moves(moves)


def test_faults_reported_in_other_programs():
    for case in json.loads(shared_case("common-faults.json").read_text())["connect4"]:
        position = Position.from_moves(case["moves"])
        if case["check"] == "status":
            names = {0: "win1", 1: "win2", None: "draw"}
            assert (names[position.outcome.winner] if position.outcome else "ongoing") == case["expected"]
        elif case["check"] == "move":
            with pytest.raises(IllegalMove):
                position.play(case["column"])
            assert position.side + 1 == case["to_move_after"]
        else:
            for level in (3, 4, 5):
                assert {choose(level, position, Random(seed)) for seed in range(9)} == {*case["expected"]}


def test_reading_a_game_at_once_accepts_just_what_can_be_played():
    rng = Random(1)
    for _ in range(2000):
        position = Position()
        while position.outcome is None:
            position = position.play(rng.choice(position.legal))
        assert Position.from_moves(position.moves) == position
        with pytest.raises(GameOver, match=f" {len(position.moves)}"):
            Position.from_moves(position.moves + rng.choice("1234567"))
    with pytest.raises(ColumnFull):
        Position.from_moves("11111112")
