import pytest

from kiosk.event.final import latest_final, open_final, placings
from kiosk.framework.game import load_games
from kiosk.records.model import (
    Begin,
    Claim,
    Close,
    Draw,
    Erase,
    Leave,
    Merge,
    Play,
    Result,
    Void,
)
from kiosk.records.records import Records
from tests.acting import do
from tests.event.final.day import BEGINNER_WINS, add_player, podium
from tests.records.support import carry


@pytest.fixture
def records(tmp_path):
    with Records(tmp_path / "one", games=load_games()) as records:
        yield records


def draw(records, *names):
    seeds = tuple(add_player(records, name) for name in names)
    records.add(Draw(seeds=seeds, game="connect4", mode="duel"))
    return seeds


def beat(records, winner, loser):
    final = latest_final(records)
    pair = tuple(sorted((winner, loser), key=final.bracket.seeds.index))
    play = Play(game="connect4", mode="duel", players=pair, first=pair.index(winner), moves=BEGINNER_WINS)
    result = Result(play=play, scores=tuple(27 * (player == winner) for player in pair), ranked=False)
    records.add(Begin(final=final.id, pair=pair, result=result.id), result)
    return result.id


def test_a_voided_game_is_played_again_and_later_games_stand_if_it_ends_the_same(records):
    a, b, c = draw(records, "Ada", "Ben", "Cem")
    semi_final = beat(records, b, c)
    beat(records, b, a)
    records.add(Void(result=semi_final))
    assert [tie.pair for tie in open_final(records).bracket.playable] == [(b, c)]
    assert placings(records) == []
    beat(records, b, c)
    assert podium(records) == [(1, "Ben"), (2, "Ada"), (3, "Cem")]


def test_nobody_returns_once_their_opponent_has_played_on(records):
    a, b, c = draw(records, "Ada", "Ben", "Cem")
    records.add(Leave(final=open_final(records).id, player=c))
    assert (open_final(records).contenders, open_final(records).may_return) == ([a, b], [c])
    beat(records, b, a)
    assert open_final(records).may_return == []


def test_an_erased_player_has_left_and_gets_no_place(records):
    _, b = draw(records, "Ada", "Ben")
    records.add(Erase(player=b))
    assert podium(records) == [(1, "Ada")]
    assert open_final(records).may_return == []


@pytest.mark.parametrize(
    "bar",
    [
        lambda records, player: records.add(Erase(player=player)),
        lambda records, player: do(records, "disqualify", player=player),
    ],
)
def test_an_erased_or_disqualified_winner_does_not_go_through(records, bar):
    a, b, c, d = draw(records, "Ada", "Ben", "Cem", "Dora")
    beat(records, a, d)
    bar(records, a)
    assert open_final(records).bracket.rounds[1][0].sides == (d, None)
    beat(records, b, c)
    beat(records, b, d)
    bar(records, b)
    assert podium(records) == [(1, "Dora"), (3, "Cem")]


def test_games_stand_that_an_erased_player_won_before_losing(records):
    a, b, c = draw(records, "Ada", "Ben", "Cem")
    beat(records, b, c)
    beat(records, a, b)
    records.add(Erase(player=b))
    assert podium(records) == [(1, "Ada"), (3, "Cem")]


def test_a_pair_is_under_way_until_its_game_ends_or_is_released(records):
    a, b, c, d = draw(records, "Ada", "Ben", "Cem", "Dora")
    final = open_final(records).id
    records.add(Begin(final=final, pair=(a, d), result="never-finished"))
    records.add(Void(result=beat(records, b, c)))
    assert open_final(records).under_way == [(a, d)]
    do(records, "release", final=final, player=(a, d)[0])
    assert open_final(records).under_way == []


def test_a_knockout_of_32_takes_31_games(records):
    do(records, "draw", players=[add_player(records, f"Kind {n}") for n in range(1, 33)])
    games = 0
    while ties := open_final(records).bracket.playable:
        beat(records, *ties[0].pair)
        games += 1
    assert (games, podium(records)) == (31, [(1, "Kind 1"), (2, "Kind 2"), (3, "Kind 4"), (3, "Kind 3")])


def test_a_place_follows_a_nickname_that_gets_a_name(records):
    a, b = draw(records, "Kluge Eule", "Ben")
    beat(records, a, b)
    records.add(Claim(player=a, into=add_player(records, "Ada")))
    assert podium(records) == [(1, "Ada"), (2, "Ben")]


def test_a_final_that_is_given_up_leaves_the_places_of_the_one_before(records):
    beat(records, *draw(records, "Ada", "Ben"))
    draw(records, "Cem", "Dora")
    records.add(Close(final=open_final(records).id))
    assert open_final(records) is None
    assert podium(records) == [(1, "Ada"), (2, "Ben")]


def test_clearing_the_rehearsal_clears_its_final(records):
    beat(records, *draw(records, "Ada", "Ben"))
    do(records, "clear")
    assert (latest_final(records), placings(records)) == (None, [])


def test_stations_that_played_the_same_tie_agree_after_a_merge(records, tmp_path):
    a, b = draw(records, "Ada", "Ben")
    with Records(tmp_path / "two", games=load_games()) as other:
        carry(records, other)
        beat(records, a, b)
        beat(other, b, a)
        assert podium(records) != podium(other)
        carry(records, other)
        carry(other, records)
        assert podium(records) == podium(other) != []


def test_two_entries_that_met_in_the_final_and_are_merged_have_one_place(records):
    ada, twin, cem, dora = draw(records, "Ada", "Clever Owl", "Cem", "Dora")
    for pair in ((ada, dora), (twin, cem), (twin, ada)):
        beat(records, *pair)
    records.add(Merge(player=twin, into=ada))
    assert podium(records) == [(1, "Ada"), (3, "Dora"), (3, "Cem")]


def test_a_merged_child_has_one_chance_and_never_meets_herself(records):
    ada, ben, cem, twin = draw(records, "Ada", "Ben", "Cem", "Clever Owl")
    records.add(Merge(player=twin, into=ada))
    assert [tie.pair for tie in latest_final(records).bracket.playable] == [(ben, cem)]
    beat(records, ben, cem)
    beat(records, ben, ada)
    assert podium(records) == [(1, "Ben"), (2, "Ada"), (3, "Cem")]
