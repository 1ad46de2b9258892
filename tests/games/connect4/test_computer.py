from collections import Counter
from random import Random

import pytest

from kiosk.games.connect4 import solver
from kiosk.games.connect4.computer import LEVELS, choose
from kiosk.games.connect4.rules import GameOver, Position
from kiosk.jobs import Cancel, Cancelled
from tests.games.connect4 import reference
from tests.games.connect4.positions import DRAWN_GAME, before_each_move, casual_wins, game, quiet_position


def choices(level, moves, seeds=60):
    position = Position.from_moves(moves)
    return {choose(level, position, Random(seed)) for seed in range(seeds)}


@pytest.mark.requirement("C10")
def test_level_1_picks_evenly_among_the_open_columns_and_sees_nothing():
    position, rng = Position.from_moves("44444412121"), Random(1)
    picks = Counter(choose(1, position, rng) for _ in range(1200))
    assert set(picks) == {1, 2, 3, 5, 6, 7}
    assert all(150 < count < 250 for count in picks.values())


@pytest.mark.requirement("C11", "C12", "C13")
@pytest.mark.parametrize("level", LEVELS[1:])
def test_a_win_in_one_is_blocked(level):
    assert choices(level, "77665", 12) == {4}


@pytest.mark.requirement("C11")
def test_level_2_does_not_play_beneath_a_win():
    assert choices(2, "22337474") == {2, 3, 4, 6, 7}


@pytest.mark.requirement("C11")
def test_level_2_does_not_look_for_its_own_win():
    assert choices(2, "121314") == {5}
    assert choices(2, "121317") == {1, 2, 3, 4, 5, 6, 7}


@pytest.mark.requirement("C12", "C13")
@pytest.mark.parametrize("level", LEVELS[2:])
def test_winning_comes_before_blocking(level):
    assert choices(level, "565656") == {5}


@pytest.mark.parametrize("level", LEVELS[1:])
def test_one_of_two_threats_is_still_blocked(level):
    assert choices(level, "33445") == {2, 6}


@pytest.mark.requirement("C11", "C12", "C13")
@pytest.mark.parametrize("level", (2, 3, 4))
def test_no_win_is_handed_over_or_missed_in_any_position(level):
    rng = Random(level)
    for position in [position for _ in range(12) for position in before_each_move(game(rng, (1, 2)))]:
        board, side = reference.board_of(position.moves), position.side
        wins = reference.winning_columns(board, side) if level > 2 else []
        safe = [
            c for c in position.legal if not reference.winning_columns(reference.drop(board, c), 1 - side)
        ]
        assert choose(level, position, rng) in (wins or safe or position.legal)


@pytest.mark.requirement("C13")
def test_level_4_sets_traps_and_sees_them_coming():
    assert choices(4, "3344", 12) == {2, 5}
    assert choices(4, "334", 12) <= {2, 5}


@pytest.mark.requirement("C13")
def test_level_4_varies_its_games():
    rng = Random(1)
    assert len({game(rng, (4, 4)).moves for _ in range(10)}) == 10


@pytest.mark.requirement("C10", "C11", "C12", "C13")
@pytest.mark.parametrize(("level", "games"), [(2, 100), (3, 200), (4, 40), (5, 10)])
def test_each_level_clearly_beats_the_one_below(level, games):
    rng, wins = Random(1), Counter()
    for number in range(games):
        levels = (level, level - 1) if number % 2 else (level - 1, level)
        if (winner := game(rng, levels).outcome.winner) is not None:
            wins[levels[winner]] += 1
    assert wins[level] > games / 2
    assert wins[level] > 2 * wins[level - 1]


@pytest.mark.requirement("C13")
def test_a_casual_player_beats_level_4_now_and_then_and_level_3_far_more_often():
    on_3, on_4 = (casual_wins(level, 200, Random(1)) for level in (3, 4))
    assert 0.08 <= on_4 <= 0.2
    assert on_3 > 2 * on_4


def test_level_5_plays_every_best_column_and_no_other():
    rng = Random(1)
    for plies in (0, 1, 2, 5, 10, 18, 20, 22, 24, 26, 30):
        position = quiet_position(rng, plies)
        scores = solver.analyse(position)
        assert choices(5, position.moves) == {
            c for c, score in scores.items() if score == max(scores.values())
        }


def test_perfect_play_beats_level_5_with_the_last_disc_but_one():
    assert game(Random(1), (5, 5)).outcome[:2] == (0, 21)


def test_thinking_ahead_does_not_change_the_move_of_a_seed():
    position = quiet_position(Random(3), 18)
    replies = [position.play(column) for column in position.legal]
    solver._engine.cache_clear()
    cold = [choose(5, reply, Random(7)) for reply in replies]
    solver._engine.cache_clear()
    solver.ponder(position, Cancel())
    assert [choose(5, reply, Random(7)) for reply in replies] == cold


@pytest.mark.parametrize("level", LEVELS)
def test_the_last_cell_is_played_and_then_nothing(level):
    assert choices(level, DRAWN_GAME[:-1], 1) == {int(DRAWN_GAME[-1])}
    for finished in (DRAWN_GAME, "1212121"):
        with pytest.raises(GameOver):
            choices(level, finished)


@pytest.mark.parametrize("level", (4, 5))
def test_thinking_can_be_cancelled(level):
    cancel = Cancel()
    cancel.set()
    with pytest.raises(Cancelled):
        choose(level, Position(), Random(1), cancel)


def test_an_unknown_level_is_an_error():
    with pytest.raises(ValueError, match="no level 6"):
        choose(6, Position(), Random(1))
