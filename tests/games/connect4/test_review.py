from random import Random

import pytest

from kiosk.games.connect4 import solver
from kiosk.games.connect4.computer import TurningPoint, turning_points
from kiosk.games.connect4.rules import Position
from tests.games.connect4.positions import DRAWN_GAME, before_each_move, game


def sign(score):
    return (score > 0) - (score < 0)


def test_the_first_move_is_judged_as_the_theory_of_the_game_has_it():
    assert turning_points(Position.from_moves("4")) == []
    assert turning_points(Position.from_moves("3")) == [TurningPoint(1, 3, 1, 0, (4,))]
    assert turning_points(Position.from_moves("1")) == [TurningPoint(1, 1, 1, -1, (4,))]


def test_an_empty_board_and_a_perfect_game_have_no_turning_point():
    assert turning_points(Position()) == []
    assert turning_points(game(Random(1), (5, 5))) == []


@pytest.mark.parametrize("moves", ["1212121", "41444555532", "7152344426155", DRAWN_GAME])
def test_the_turning_points_are_those_that_a_full_analysis_finds(moves):
    end, expected = Position.from_moves(moves), []
    for move, (position, disc) in enumerate(zip(before_each_move(end), end.discs, strict=True), start=1):
        scores = solver.analyse(position)
        before, after = sign(max(scores.values())), sign(scores[disc.column])
        if before != after:
            kept = [column for column, score in scores.items() if sign(score) == before]
            kept.sort(key=lambda column, scores=scores: (-scores[column], abs(column - 4)))
            expected.append(TurningPoint(move, disc.column, before, after, tuple(kept)))
    assert expected
    assert turning_points(end) == expected
