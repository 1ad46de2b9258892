import pytest

from kiosk.event.prizes.staged import suspicions
from kiosk.games.connect4.scoring import never_defended
from kiosk.records.model import Claim, Undo, Void
from tests.acting import do
from tests.documents.day import CONNECT4, GAMES, cracked, duel
from tests.event.final.day import add_player

DEFENDED, TWO_THREATS = "1212113737363", "4455637"


def listed(records):
    return [(records.name_of(one.player), str(one.reason)) for one in suspicions(records, GAMES)]


@pytest.mark.parametrize(
    ("moves", "staged"),
    [("1212121", True), ("12121232", True), (DEFENDED, False), (TWO_THREATS, False), ("4455667", True)],
)
def test_a_loser_who_blocked_once_has_defended(moves, staged):
    assert never_defended(moves) == staged


def test_undefended_duels_are_listed_once_they_repeat_and_nothing_is_punished(records):
    ben, puppets = add_player(records, "Ben"), [add_player(records, f"Kind {n}") for n in range(4)]
    records.add(*(duel(ben, puppet) for puppet in puppets[:3]))
    assert listed(records) == []
    records.add(duel(ben, puppets[3]))
    assert listed(records) == [("Ben", "Won 4 duels in which the loser never defended")]
    assert records.row_of(CONNECT4.boards[0], ben).rank == 1
    do(records, "disqualify", player=ben)
    assert listed(records) == []


def test_the_list_follows_a_void_and_its_undo(records):
    ben, puppet = add_player(records, "Ben"), add_player(records, "Kind")
    records.add(*(wins := [duel(ben, puppet) for _ in range(4)]))
    for change, names in (void := Void(result=wins[0].id), []), (Undo(target=void.id), ["Ben"]):
        assert [name for name, _ in listed(records)] != names
        records.add(change)
        assert [name for name, _ in listed(records)] == names


def test_a_strong_player_who_also_meets_beginners_is_not_listed(records):
    ada, ben = add_player(records, "Ada"), add_player(records, "Ben")
    records.add(*(duel(ada, ben, moves) for moves in ("1212121", TWO_THREATS) * 5))
    assert listed(records) == []


def test_lucky_codes_are_listed_once_they_come_from_two_nicknames(records):
    ada = add_player(records, "Ada")
    records.add(*(cracked(ada, 3) for _ in range(5)))
    for tries in (7, 2, 3):
        assert suspicions(records, GAMES) == []
        records.add(cracked(nickname := add_player(records, "Owl"), tries), Claim(player=nickname, into=ada))
    (found,) = suspicions(records, GAMES)
    assert found.player == ada and "under 2 different nicknames" in str(found.reason)
