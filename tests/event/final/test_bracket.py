import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.event.final import Bracket


def pairs(bracket):
    return ["".join(tie.pair) for tie in bracket.playable]


def games(**winners):
    """`games(ad="-d")`: a and d drew, and then d won."""
    return {tuple(pair): [None if w == "-" else w for w in won] for pair, won in winners.items()}


@pytest.mark.parametrize(
    ("seeds", "expected"),
    [
        ("ab", "ab"),
        ("abc", "bc"),
        ("abcd", "ad bc"),
        ("abcde", "de bc"),
        ("abcdef", "de cf"),
        ("abcdefg", "de bg cf"),
        ("abcdefgh", "ah de bg cf"),
    ],
)
def test_the_best_meet_the_weakest_and_get_the_byes(seeds, expected):
    assert pairs(Bracket.of(seeds, {})) == expected.split()


def test_the_first_move_changes_sides_after_every_draw():
    beginners = [Bracket.of("ab", games(ab="-" * draws)).playable[0].beginner for draws in range(4)]
    assert beginners == list("abab")


def test_the_better_seed_begins_from_either_half():
    (tie,) = Bracket.of("abcd", games(ad="d", bc="b")).playable
    assert (tie.sides, tie.beginner) == (("d", "b"), "b")


def test_the_beaten_semi_finalists_share_third_place():
    assert Bracket.of("abcd", games(ad="-d", bc="b")).placings == []
    places = Bracket.of("abcd", games(ad="-d", bc="b", bd="d")).placings
    assert places == [(1, "d"), (2, "b"), (3, "a"), (3, "c")]


def test_of_two_games_of_one_pair_the_first_counts():
    assert Bracket.of("ab", games(ab="ba")).champion == "b"


def test_a_walk_over_does_not_undo_a_win():
    bracket = Bracket.of("abcd", games(ad="a", bc="c"), absent="a")
    assert bracket.placings == [(1, "c"), (2, "a"), (3, "d"), (3, "b")]


def test_whoever_had_a_bye_and_leaves_later_brings_back_nobody_whom_she_has_beaten():
    bracket = Bracket.of("abcde", games(de="d", ad="a", bc="b"), absent="a")
    assert bracket.placings[:2] == [(1, "b"), (2, "a")]


def test_when_both_have_left_the_next_opponent_has_a_bye():
    assert Bracket.of("abcd", games(bc="c"), absent="ad").champion == "c"
    nobody = Bracket.of("ab", {}, absent="ab")
    assert (nobody.playable, nobody.placings) == ([], [])


@given(st.integers(2, 8), st.randoms(use_true_random=False))
def test_any_final_ends_after_one_game_less_than_it_has_players(count, rng):
    seeds, played = "abcdefgh"[:count], {}
    while ties := Bracket.of(seeds, played).playable:
        pair = rng.choice(ties).pair
        played[pair] = [rng.choice(pair)]
    losers = {player for pair, won in played.items() for player in pair if player not in won}
    assert len(played) == count - 1
    assert set(seeds) - losers == {Bracket.of(seeds, played).champion}
