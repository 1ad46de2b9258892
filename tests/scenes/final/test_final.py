from contextlib import closing

import pytest

from kiosk.event.final import open_final
from kiosk.records.backups import write_backup
from kiosk.records.model import Begin
from tests.acting import do
from tests.event.final.day import (
    BEGINNER_WINS,
    NAMES,
    OTHER_WINS,
    add_ranking,
    helper,
    leave_menu,
    pick,
    play_next,
    podium,
)
from tests.games.connect4.positions import DRAWN_GAME
from tests.machine import Machine

FIRST_CALL = "Semi-final: Ada against Dora · Ada begins"


@pytest.fixture
def final(machine):
    add_ranking(machine.records)
    helper(machine, "top_four", "go")
    return machine


def begin_and_stop(machine):
    machine.choose("final")
    machine.wait(0.5)
    machine.play(BEGINNER_WINS[:4])


def test_a_final_of_four_is_played_with_one_key_and_leaves_the_totals_alone(final):
    before = final.standings()
    assert final.shows(FIRST_CALL) and final.shows("After a draw you play again")
    play_next(final)
    play_next(final, OTHER_WINS)
    assert final.shows("Final: Ada against Cem · Ada begins")
    play_next(final, OTHER_WINS)
    assert final.shows("Cem wins the final!") and "final" not in final.key_ids
    assert podium(final.records) == [(1, "Cem"), (2, "Ada"), (3, "Dora"), (3, "Ben")]
    assert final.standings() == before
    helper(final, "put_away")
    leave_menu(final)
    assert not final.shows("Cem wins") and len(podium(final.records)) == 4


def test_green_leads_from_a_finals_result_on_to_the_bracket(final):
    final.choose("final")
    final.play(BEGINNER_WINS)
    final.wait(3)
    assert final.key_ids.count("quit") == 1
    final.press(4)
    assert "final" in final.key_ids


def test_the_top_eight_are_as_many_as_there_are_with_byes_for_the_best(machine):
    add_ranking(machine.records, NAMES[:6])
    helper(machine, "top_eight", "go")
    assert machine.texts().count("bye") == 2
    assert machine.shows("Quarter-final: Dora against Emil ·")


def test_chosen_players_are_seeded_by_their_rank_and_need_not_have_played(machine):
    add_ranking(machine.records)
    helper(machine, "chosen")
    for name in ("Zoe", "Ida", "Cem", "Ben"):
        assert ("go" in machine.key_ids) == (name in ("Cem", "Ben"))
        machine.choose("add")
        machine.type(name)
        machine.key("return")
        machine.wait(0.5)
        if machine.scene != "helper_lineup":
            machine.choose("pick5")  # "Which Ida are you?"
    machine.choose("remove")
    pick(machine, "Cem")
    machine.choose("go")
    seeds = open_final(machine.records).bracket.seeds
    assert [machine.records.name_of(seed) for seed in seeds] == ["Ben", "Ida", "Zoe"]


def test_after_a_draw_the_other_one_begins(final):
    play_next(final, DRAWN_GAME)
    assert final.shows("Replay: Ada against Dora · Dora begins")
    final.choose("final")
    assert final.game["first"] == "red"


def test_a_game_of_the_final_has_no_hint_and_no_rematch(final):
    begin_and_stop(final)
    final.hold(3)
    assert set(final.key_ids) == {"continue", "quit"}
    final.choose("continue")
    final.play(BEGINNER_WINS[4:])
    final.wait(3)
    assert final.scene == "result" and "again" not in final.key_ids


def test_a_result_says_who_goes_on_and_not_that_the_ranking_is_closed(final):
    helper(final, "freeze")
    leave_menu(final)
    for moves, words in (
        (DRAWN_GAME, "You two play once more!"),
        (BEGINNER_WINS, "Dora is through to the next round!"),
        (BEGINNER_WINS, "Ben is through to the next round!"),
        (OTHER_WINS, "Dora wins the final!"),
    ):
        assert final.shows(final.ctx.t("showcase.frozen_notice"))
        final.choose("final")
        final.wait(0.5)
        final.play(moves, pause=0.7)
        final.wait(3)
        assert final.scene == "result" and final.shows(words)
        assert not final.shows(final.ctx.t("showcase.frozen_notice"))
        final.choose("quit")


def test_it_survives_a_power_cut_in_the_middle_of_a_game(final):
    final.choose("other_pair")
    begin_and_stop(final)
    final.restart()
    assert final.shows("Semi-final: Ben against Cem ·")
    play_next(final, BEGINNER_WINS[4:], "resume")
    final.restart()
    play_next(final)
    assert final.shows("Final: Ada against Ben ·")


def test_a_deserted_game_is_played_again(final):
    begin_and_stop(final)
    final.wait(120)
    assert final.shows(FIRST_CALL)
    final.choose("final")
    assert final.game == {"moves": "", "first": "yellow"}


def test_a_voided_game_is_played_again(final):
    play_next(final)
    assert not final.shows(FIRST_CALL)
    final.key("f2")
    for key_id in ("results", "void"):
        final.choose(key_id)
    final.choose("result")
    final.choose("yes")
    leave_menu(final)
    assert final.shows(FIRST_CALL)


def test_a_walk_over_ends_the_game_that_was_left_and_can_be_undone(final):
    begin_and_stop(final)
    helper(final, "walk_over")
    pick(final, "Ada")
    assert final.shows("Ada (left)") and final.shows("Semi-final: Ben against Cem ·")
    assert "resume" not in final.key_ids
    helper(final, "walk_over", "is_back")
    leave_menu(final)
    assert final.shows(FIRST_CALL)


def test_an_interrupted_game_is_not_offered_after_a_walk_over(final):
    begin_and_stop(final)
    final.restart()
    helper(final, "walk_over")
    pick(final, "Dora")
    leave_menu(final)
    assert "resume" not in final.key_ids and "final" in final.key_ids


def test_the_helper_ends_it_early_and_can_continue(final):
    play_next(final)
    helper(final, "end", "yes")
    leave_menu(final)
    assert "final" not in final.key_ids and podium(final.records) == []
    helper(final, "reopen")
    leave_menu(final)
    assert final.shows("Semi-final: Ben against Cem ·")


def test_other_games_go_on_and_do_not_count_for_it(final):
    final.begin("connect4", "duel")
    final.play(BEGINNER_WINS[:4])
    final.restart()
    assert "final" in final.key_ids
    play_next(final, BEGINNER_WINS[4:], "resume")
    assert final.shows(FIRST_CALL)


def test_a_station_without_the_game_does_not_offer_the_final(make_machine):
    lane = make_machine(settings='station.games = ["bowling"]')
    add_ranking(lane.records)
    helper(lane, "top_four", "go")
    assert open_final(lane.records) and "final" not in lane.key_ids


def test_the_matrix_fills_up_as_ties_are_settled(final):
    def lit():
        return sum(pixel != "#000000" for row in final.state()["matrix"] for pixel in row)

    final.restart()
    final.wait(0.7)
    before = lit()
    play_next(final)
    final.restart()
    final.wait(0.7)
    assert lit() > before > 0


def test_a_pair_that_is_playing_is_not_offered_at_another_station(final, tmp_path):
    other = Machine(tmp_path / "other")

    def carry():
        write_backup(tmp_path / "stick.db", final.records)
        do(other.records, "take_in", files=[tmp_path / "stick.db"])
        (tmp_path / "stick.db").unlink()
        other.wait(1.5)

    with closing(other):
        begin_and_stop(final)
        carry()
        assert other.shows("Semi-final: Ben against Cem ·") and other.shows("playing now")
        assert "other_pair" not in other.key_ids
        final.wait(120)  # Ada and Dora have walked away.
        carry()
        assert other.shows(FIRST_CALL)


def test_the_helper_releases_a_pair_whose_station_has_failed(final):
    drawn = open_final(final.records)
    for number, tie in enumerate(drawn.bracket.playable):
        final.records.add(Begin(final=drawn.id, pair=tie.pair, result=f"elsewhere{number}"))
    assert "final" not in final.key_ids and final.shows("Every pair is playing")
    helper(final, "release", "pair")
    leave_menu(final)
    assert final.shows(FIRST_CALL)


def test_a_bracket_of_32_is_shown_in_parts(machine):
    add_ranking(machine.records, [f"Kind {n}" for n in range(1, 34)])
    helper(machine, "top_eight", "best", "best", "part")
    assert machine.shows("Are all 32 here?") and machine.shows("Part 2 of 4")
    machine.choose("go")
    assert machine.shows("First round: Kind 1 against Kind 32 ·")
    for _ in range(4):
        machine.choose("other_pair")
    assert machine.shows("Part 2 of 4") and machine.shows("Kind 4 against Kind 29")


def test_each_class_sends_its_champion(machine):
    for player, school_class in zip(
        add_ranking(machine.records), ["5a", "5a", "7b", "5a", "6c"], strict=False
    ):
        do(machine.records, "move", player=player, school_class=school_class)
    helper(machine, "chosen", "champions", "go")
    seeds = open_final(machine.records).bracket.seeds
    assert [machine.records.name_of(seed) for seed in seeds] == ["Ada", "Cem", "Emil"]
