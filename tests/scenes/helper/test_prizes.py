"""Fair prizes, from the helper's menu."""

import pytest

from kiosk.event.final import open_final
from kiosk.event.prizes.podiums import podium
from kiosk.records.model import Option
from kiosk.scenes.final.podium import Ceremony
from tests.documents.day import GAMES, bowled, cracked, duel
from tests.event.final.day import NAMES, add_player, add_ranking, helper, leave_menu, pick, play_next, win
from tests.games.bowling.at_the_kiosk import enter


def menu(machine, *key_ids):
    machine.key("f2")
    for key_id in key_ids:
        machine.choose(key_id)
        machine.wait(0.3)


def crack(machine, tries):
    secret = machine.app.scene.match.play.moves[:4]
    for code in [*["1122" if secret != "1122" else "1123"] * (tries - 1), secret]:
        machine.play(code, pause=0.3)
        machine.choose("confirm")
    machine.wait(4)


def places(machine, podium_id):
    return [(row.rank, row.name) for row in podium(machine.records, GAMES, podium_id).rows]


def test_one_who_plays_both_seats_is_listed_disqualified_and_let_back_in(machine):
    ben, puppet, ada = (add_player(machine.records, name) for name in ("Ben", "Ida", "Ada"))
    machine.records.add(win(ada, level=2), *(duel(ben, puppet) for _ in range(12)))
    helper(machine, "prizes", "staged")
    assert machine.shows("Won 12 duels in which the loser never defended")
    for key_id in ("player", "disqualify", "back"):
        machine.choose(key_id)
    assert places(machine, "connect4") == [(1, "Ada")] and not machine.shows("Ben")
    for key_id in ("back", "disqualified", "admit"):
        machine.choose(key_id)
    assert machine.standings()[0] == (1, "Ben", 324)
    assert places(machine, "connect4") == [(1, "Ada"), (2, "Ben")]
    for key_id in ("back", "board", "total"):
        machine.choose(key_id)
    assert places(machine, "connect4") == [(1, "Ben"), (2, "Ada")]


def test_the_prize_giving_flags_a_staged_leader(machine):
    ben, puppet = (add_player(machine.records, name) for name in ("Ben", "Ida"))
    machine.records.add(*(duel(ben, puppet) for _ in range(8)))
    helper(machine, "podium")
    assert machine.shows("Check Ben first")


def test_the_line_up_flags_a_staged_leader(machine):
    ben, puppet, ada = (add_player(machine.records, name) for name in ("Ben", "Ida", "Ada"))
    machine.records.add(win(ada), *(duel(ben, puppet) for _ in range(8)))
    helper(machine, "top_four")
    assert machine.shows("Check Ben first: Won 8 duels")


def test_the_line_up_offers_to_play_off_a_tie_at_the_cut(machine):
    add_ranking(machine.records, NAMES[:5], wins=(4, 3, 2, 1, 1))
    helper(machine, "top_four")
    assert machine.shows("Place 4: Dora, Emil")
    machine.choose("play_off")
    assert machine.scene == "attract" and machine.shows("play-off for place 4")


@pytest.mark.parametrize(("seconds", "listed"), [(0.5, True), (12, False)])
def test_a_real_lane_game_that_is_typed_in_too_fast_is_listed(machine, seconds, listed):
    machine.begin("bowling", names=["Ben"])
    for _ in range(12):
        machine.wait(seconds)
        enter(machine, 10)
    machine.wait(3)
    machine.choose("done")
    helper(machine, "prizes", "staged")
    assert machine.records.results() and machine.shows("faster than it can be rolled") == listed


def test_a_void_is_undone(machine):
    add_ranking(machine.records, NAMES[:1])
    menu(machine, "results", "void", "result", "yes", "back", "reinstate", "result")
    assert machine.standings() == [(1, "Ada", 27)]


def test_a_pupil_who_has_not_played_is_found_moved_made_a_guest_and_merged(machine):
    records = machine.records
    lena, _, twin = (add_player(records, *who) for who in (("Lena", "5a"), ("Tom", "7b"), ("Lenna", "7b")))
    records.add(win(twin))
    menu(machine, "names", "by_class", "class", "player", "assign", "move")
    pick(machine, "7b")
    machine.choose("guest")
    assert (records.player(lena).school_class, records.group_of(lena)) == ("7b", "guest")
    leave_menu(machine)
    menu(machine, "names", "player", "assign", "merge")
    machine.type("Lena")
    for key_id in ("next", "pick5", "yes"):
        machine.choose(key_id)
    assert (machine.scene, machine.standings()) == ("helper_names", [(1, "Lena", 27)])
    machine.choose("find")
    machine.type("To")
    for key_id in ("next", "pick5", "erase", "yes"):
        machine.choose(key_id)
    assert [player.name for player in records.players()] == ["Lena"]


def test_a_tie_in_connect_four_is_played_off(machine):
    add_ranking(machine.records, NAMES[:2], wins=(1, 1))
    helper(machine, "prizes", "play_off", "tie")
    assert machine.shows("Connect Four: play-off for place 1")
    play_next(machine, "12121232")
    assert machine.shows("Ben wins the play-off!")
    assert places(machine, "connect4") == [(1, "Ben"), (2, "Ada")]
    machine.ctx.push(Ceremony(machine.ctx, "connect4"))
    machine.choose("reveal")
    machine.wait(2)
    assert machine.shows("· Play-off")


def test_the_podium_tells_of_a_play_off_whose_loser_is_not_on_it(machine):
    add_ranking(machine.records, NAMES[:4], wins=(3, 2, 1, 1))
    helper(machine, "prizes", "play_off", "tie")
    play_next(machine, "12121232")
    machine.ctx.push(Ceremony(machine.ctx, "connect4"))
    machine.choose("reveal")
    machine.wait(2)
    assert machine.shows("Dora") and machine.shows("· Play-off")


def test_a_tie_in_mastermind_is_played_off_one_after_the_other(machine):
    ada, ben = (add_player(machine.records, name) for name in NAMES[:2])
    machine.records.add(cracked(ada, 4), cracked(ben, 4))
    helper(machine, "prizes", "play_off", "tie")
    for name, tries in (("Ada", 2), ("Ben", 1)):
        assert machine.shows(f"Now {name} plays!")
        machine.choose("final")
        machine.wait(1)
        crack(machine, tries)
        machine.wait(2)
        machine.choose("quit")
    assert places(machine, "mastermind") == [(1, "Ben"), (2, "Ada")]


def test_a_tie_on_the_real_lane_is_bowled_there_together(machine):
    players = [add_player(machine.records, name) for name in NAMES[:2]]
    machine.records.add(Option(name="bowling.real_lane", value=True), *(bowled(one, 50) for one in players))
    helper(machine, "prizes", "play_off", "tie")
    machine.choose("final")
    match = machine.app.scene.match
    assert (machine.scene, match.players, match.ranked) == ("bowling", tuple(players), False)
    assert open_final(machine.records).under_way == [tuple(players)]
