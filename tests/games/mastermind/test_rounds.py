import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.games.mastermind.game import GAME
from kiosk.games.mastermind.rounds import Hunt, Quiz
from kiosk.records.boards import Entry
from kiosk.records.model import Play

LOST = "1434" + " 2222" * 10


def scores(mode, moves, players=("a",), first=0):
    return GAME.scores(Play(game="mastermind", mode=mode, players=players, first=first, moves=moves))


@pytest.mark.parametrize("moves", ["", ">14", "1434", "1434 3654 >4444", "1434 3654 1434", LOST])
def test_a_hunt_is_read_as_it_was_saved(moves):
    assert Hunt.from_moves(moves).moves == moves


@settings(max_examples=40, deadline=None)
@given(st.data())
def test_every_state_of_a_quiz_is_read_as_it_was_saved(data):
    quiz = Quiz()
    while quiz.score is None:
        if not quiz.contradictory:
            quiz = quiz.counted(data.draw(st.sampled_from(sorted(quiz.counts))))
        elif len(quiz.draft or "") == 4:
            quiz = quiz.confirmed()
        else:
            quiz = quiz.drafted(
                "" if quiz.draft is None else quiz.draft + data.draw(st.sampled_from("123456"))
            )
        assert Quiz.from_moves(quiz.moves) == quiz
    assert quiz.score <= 5


def test_scores_are_tries():
    assert scores("crack", "1434 3654 1434") == (2,)
    assert scores("crack", "1434" + " 2222" * 9 + " 1434") == (10,)
    assert scores("crack", LOST) == (11,)
    assert scores("friend", "1434 1434", ("a", "b")) == (0, 1)
    assert scores("friend", "1434 1434", ("a", "b"), first=1) == (1, 0)
    assert scores("computer", "1123=40") == (1,)
    assert scores("computer", "1123=00 4456=00 1434") == (2,)


@pytest.mark.parametrize(
    ("mode", "moves"),
    [
        ("crack", ""),
        ("crack", "1434 3654"),
        ("crack", "1434 1434 1434"),
        ("crack", "1434 1434 >1"),
        ("crack", "1437 1437"),
        ("crack", LOST + " 1434"),
        ("friend", "1434 1434"),
        ("computer", "1123=31"),
        ("computer", "1123=4x"),
        ("computer", "6666=40"),
        ("computer", "1123=00 1434"),
        ("computer", "1123=00 4456=00"),
        ("computer", "1123=40 1123=40"),
        ("computer", "1123=40 None=00"),
        ("chess", "1434 1434"),
    ],
)
def test_an_unfinished_or_impossible_game_has_no_score(mode, moves):
    with pytest.raises(ValueError):
        scores(mode, moves)


def test_the_ranking_puts_three_good_games_above_one_lucky_guess():
    def rating(*tries):
        return GAME.boards[0].rate([Entry("crack", score, ()) for score in tries])

    assert GAME.boards[0].lowest_wins
    assert rating(7, 7, 7) < rating(1) == (1 + 11 + 11) / 3
    assert rating(11, 4, 9, 5, 6) == 5
    assert rating() is None
