import pytest

from kiosk.records.boards import Row
from kiosk.records.model import Approve, Claim, Erase, Freeze, Hide, Merge, Play, Rename, Result, Undo, Void
from kiosk.records.view import View
from tests.records.support import LOWEST, RIVALS, TOTAL, id_of, opened, player, result, table

LENA, TOM, MIA, OWL = map(player, ("Lena", "Tom", "Mia", "Owl"))


@pytest.fixture(autouse=True)
def _four_players(records):
    records.add(LENA, TOM, MIA, OWL)


@pytest.mark.requirement("C8")
def test_totals_are_there_after_a_restart(records, folder):
    records.add(result(Lena=27, Tom=0), result(Tom=1, Lena=1))
    with opened(folder) as later:
        assert list(later.standings(TOTAL)) == [Row(1, LENA.id, "Lena", 28, 2), Row(2, TOM.id, "Tom", 1, 2)]


def test_ties_share_a_rank_and_whoever_got_there_first_leads(records):
    records.add(result(Tom=20), result(Mia=5), result(Lena=20))
    assert table(records) == [(1, "Tom", 20), (1, "Lena", 20), (3, "Mia", 5)]
    assert table(records, LOWEST) == [(1, "Mia", 5), (2, "Tom", 20), (2, "Lena", 20)]
    assert records.row_of(TOTAL, LENA.id) == records.standings(TOTAL)[1:2][0]
    assert records.row_of(TOTAL, OWL.id) is None


@pytest.mark.requirement("C9", "M3")
def test_neither_the_computer_nor_an_unranked_game_is_ranked(records):
    records.add(result(Lena=0, computer=27), result(Tom=9, ranked=False))
    assert table(records) == [(1, "Lena", 0)]
    assert table(records, RIVALS) == []
    assert records.counts() == {"dice": 2}


def test_a_result_counts_once_however_often_it_is_added(records, folder):
    won = result(Lena=27)
    records.add(won, won)
    records.add(won)
    with opened(folder) as later:
        assert table(records) == table(later) == [(1, "Lena", 27)]


def test_a_voided_result_is_gone_everywhere(records):
    cheated = result(Lena=27, Tom=0)
    records.add(result(Lena=10), cheated)
    before = records.revision
    records.add(Void(result=cheated.id), Void(result=cheated.id))
    assert records.revision > before
    assert table(records) == [(1, "Lena", 10)]
    assert records.result(cheated.id) is None
    assert (records.games_of(TOM.id), records.counts(), len(records.results())) == (0, {"dice": 1}, 1)


def test_a_clock_that_jumps_by_years_changes_no_order(records):
    for year in (2026, 1970, 2099, 2001):
        records.add(result(Lena=1, id=f"in-{year}", at=f"{year}-01-01T10:00:00"))
    assert [found.id for found in records.results(3)] == ["in-2001", "in-2099", "in-1970"]


def test_players_come_most_recently_active_first(records):
    records.add(result(Tom=1), result(Lena=1))
    assert [found.name for found in records.players()] == ["Lena", "Tom", "Owl", "Mia"]


def test_namesakes_are_tagged_only_while_both_show(records):
    fox, owl = player("Ida", id="fox", tag="Fox"), player("IDA", id="owl", tag="Owl", alias="Wise Owl")
    records.add(fox)
    assert records.name_of("fox") == "Ida"
    records.add(owl)
    assert (records.name_of("fox"), records.name_of("owl")) == ("Ida Fox", "IDA Owl")
    records.add(Hide(player="owl"))
    assert (records.name_of("fox"), records.name_of("owl")) == ("Ida", "Wise Owl")
    assert records.is_hidden("owl")
    records.add(Hide(player="owl", hidden=False))
    assert records.name_of("owl") == "IDA Owl"


@pytest.mark.parametrize(
    ("decision", "shown"), [(Approve(player="new"), "Xq"), (Rename(player="new", name="Max"), "Max")]
)
def test_an_unapproved_name_shows_its_alias_until_a_helper_decides(records, decision, shown):
    records.add(player("Xq", id="new", approved=False, alias="Brave Bee"))
    assert records.name_of("new") == "Brave Bee"
    records.add(decision)
    assert records.name_of("new") == shown


def test_a_hidden_name_without_an_alias_is_not_shown_either(records):
    records.add(Hide(player=LENA.id))
    assert records.name_of(LENA.id) == records.name_of("unknown") == "???"


def test_a_claim_moves_the_results_of_a_nickname(records):
    records.add(result(Lena=10, Tom=0), won := result(Owl=20, Tom=0))
    assert records.row_of(RIVALS, TOM.id).score == 2
    records.add(Claim(player=OWL.id, into=LENA.id))
    assert table(records) == [(1, "Lena", 30), (2, "Tom", 0)]
    assert records.row_of(RIVALS, TOM.id).score == 1
    assert records.result(won.id).play.players == (LENA.id, TOM.id)
    assert records.results_of(LENA.id) == records.results()
    assert OWL not in records.players()


def test_a_claim_never_gives_one_player_both_seats(records):
    records.add(result(Owl=20, Lena=3), Claim(player=OWL.id, into=LENA.id))
    assert table(records) == [(1, "Owl", 20), (2, "Lena", 3)]


def test_a_merged_player_is_on_the_board_once_even_if_her_two_entries_met(records):
    records.add(result(Owl=20, Lena=3), result(Owl=4), Merge(player=OWL.id, into=LENA.id))
    assert table(records) == [(1, "Lena", 7)]


def test_claims_never_run_in_a_circle(records):
    records.add(result(Owl=20), Claim(player=OWL.id, into=LENA.id), Claim(player=LENA.id, into=OWL.id))
    assert table(records) == [(1, "Lena", 20)]


def test_a_frozen_ranking_ignores_later_games_until_it_thaws(records):
    records.add(result(Lena=10), freeze := Freeze())
    records.add(result(Tom=20))
    assert (records.frozen, table(records), len(records.results())) == (True, [(1, "Lena", 10)], 2)
    records.add(Undo(target=freeze.id))
    assert (records.frozen, table(records)) == (False, [(1, "Tom", 20), (2, "Lena", 10)])


def test_a_snapshot_stays_as_it_was(records):
    records.add(result(Lena=2, Tom=1))
    snapshot = records.snapshot()
    records.add(result(Tom=900), Erase(player=LENA.id))
    assert table(View(*snapshot)) == [(1, "Lena", 2), (2, "Tom", 1)]


@pytest.mark.parametrize(
    "bad",
    [
        player("Bad", name=""),
        player("Bad", name="two\nlines"),
        player("Bad", name="\ud800"),
        player("Bad", id="a/b"),
    ],
)
def test_what_could_not_be_read_again_is_refused_with_all_beside_it(records, bad):
    with pytest.raises(ValueError):
        records.add(result(Lena=1), bad)
    assert records.results() == []


def test_one_player_cannot_take_two_seats():
    with pytest.raises(ValueError, match="only one seat"):
        Result(play=Play(game="dice", mode="duel", players=(id_of("Lena"),) * 2), scores=(1, 1))


def test_local_state_survives_a_restart_and_is_dropped_with_the_result(records, folder):
    records.set_local("game", "4453")
    records.set_local("aside", "3")
    records.add(result(Lena=1), local={"game": None})
    with opened(folder) as later:
        assert later.local == records.local == {"aside": "3"}
