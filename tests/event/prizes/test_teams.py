from kiosk.config.texts import Texts
from kiosk.event.prizes.podiums import CLASSES, GROUPS, all_class_rows, class_rows, team_boards, team_rows
from kiosk.framework.game import load_games
from kiosk.records.model import Freeze
from tests.acting import do
from tests.environment import exhaustive
from tests.event.final.day import add_player, win


def add_class(records, name, size, winners, wins=1):
    pupils = [add_player(records, f"Kind {n}", name) for n in range(size)]
    records.add(*(win(pupil) for pupil in pupils[:winners] for _ in range(wins)))
    return pupils


def table(records):
    return [(row.rank, row.name, row.score) for row in class_rows(records, load_games())]


def test_a_small_class_ties_with_a_large_one_that_does_as_well_a_head(records):
    add_class(records, "5a", 30, 15)
    add_class(records, "5b", 12, 6)
    add_class(records, "6a", 20, 5)
    assert table(records) == [(1, "5a", 50), (1, "5b", 50)]


def test_one_tireless_player_does_not_carry_a_class(records):
    add_class(records, "5a", 20, 1, wins=50)
    add_class(records, "5b", 20, 2)
    assert table(records) == [(1, "5b", 10)]


def test_a_class_of_one_is_counted_as_ten(records):
    add_class(records, "5x", 1, 1)
    add_class(records, "5b", 20, 4)
    assert table(records) == [(1, "5b", 20)]


def test_only_the_better_half_is_shown(records):
    for winners, name in enumerate("abcdefg", start=1):
        add_class(records, name, 10, winners)
    assert [name for _, name, _ in table(records)] == list("gfe")
    assert [row.name for row in all_class_rows(records, load_games())] == list("gfedcba")


def test_a_disqualified_pupil_or_a_teacher_lifts_no_class(records):
    cheat, teacher, *_ = add_class(records, "5a", 11, 2, wins=9)
    add_class(records, "5b", 10, 1)
    do(records, "disqualify", player=cheat)
    do(records, "correct", player=teacher, group="teacher")
    assert table(records) == [(1, "5b", 10)]


def test_pupils_meet_teachers_with_as_many_on_each_side(records):
    do(records, "choose", **{"connect4.prizes": "total"})
    add_class(records, "5a", 30, 20, wins=2)
    add_class(records, "5b", 10, 0)
    assert team_boards(records) == [CLASSES]
    add_class(records, "Teachers", 1, 1, wins=3)
    add_class(records, "Kollegium", 1, 1)
    assert team_boards(records) == [CLASSES, GROUPS]
    rows = team_rows(records, load_games(), GROUPS, Texts("en"))
    assert [(row.rank, row.name, row.score) for row in rows] == [(1, "Pupils", 5 + 5), (2, "Teachers", 6 + 3)]
    assert [row.name for row in all_class_rows(records, load_games())] == ["5a", "5b"]


def test_those_who_tie_with_the_last_are_not_shown(records):
    for name, winners in zip("abcd", (2, 1, 1, 1), strict=True):
        add_class(records, name, 10, winners)
    assert table(records) == [(1, "a", 20)]


@exhaustive
def test_all_who_share_a_place_score_however_many_they_are(records):
    add_class(records, "5a", 80, 80)
    add_class(records, "5b", 80, 80)
    assert table(records) == [(1, "5a", 100), (1, "5b", 100)]


def test_one_class_has_no_board_and_freezing_holds_it(records):
    add_class(records, "5a", 10, 1)
    assert table(records) == []
    records.add(Freeze())
    add_class(records, "5b", 10, 5)
    assert table(records) == [(1, "5a", 10)]


def test_the_leaderboard_has_a_page_for_classes_once_there_are_some(machine):
    machine.choose("scores")
    assert "classes" not in machine.key_ids
    add_class(machine.records, "5a", 10, 3)
    add_class(machine.records, "9z", 10, 1)
    machine.choose("classes")
    assert machine.shows("5a") and machine.shows("30.0") and machine.shows("divided by class size")
    assert not machine.shows("9z")
