import pytest

from kiosk.config.texts import Problem
from kiosk.event.classes import year_of
from kiosk.event.prizes.places import best_pupils, class_champions
from kiosk.event.prizes.podiums import podium, podiums
from kiosk.event.tournament.state import open_final, placings
from kiosk.records.model import Begin
from tests.acting import do
from tests.documents.day import CONNECT4, GAMES, cracked, duel
from tests.event.tournament.day import NAMES, add_player, add_ranking, win


def places(records, podium_id="connect4"):
    return [(row.rank, row.name) for row in podium(records, GAMES, podium_id).rows]


def play(records, result):
    """As the game that is due."""
    final = open_final(records)
    records.add(Begin(final=final.id, pair=final.bracket.playable[0].pair, result=result.id))
    records.add(result)


def test_the_chosen_board_decides_podium_seeding_and_classes(records):
    cheat, puppet, honest = (
        add_player(records, *who) for who in (("Ben", "5a"), ("Ida", "5a"), ("Ada", "5b"))
    )
    records.add(win(honest), *(duel(cheat, puppet) for _ in range(12)))
    assert (places(records), places(records, "classes")) == ([(1, "Ben"), (2, "Ada")], [(1, "5a")])
    do(records, "choose", **{f"{CONNECT4.id}.prizes": "ladder"})
    assert (places(records), places(records, "classes")) == ([(1, "Ada")], [(1, "5b")])
    assert best_pupils(records, CONNECT4, 4) == [honest]
    with pytest.raises(Problem, match="ladder"):
        do(records, "choose", **{f"{CONNECT4.id}.prizes": "nonsense"})


def test_teachers_and_guests_stay_on_the_board_and_off_the_podium(records):
    ada, _, cem, *_ = add_ranking(records, NAMES[:6])
    do(records, "correct", player=ada, group="teacher")
    do(records, "correct", player=cem, group="guest")
    assert records.standings(CONNECT4.boards[0])[0].name == "Ada"
    assert places(records) == [(1, "Ben"), (2, "Dora"), (3, "Emil")]
    assert ada not in best_pupils(records, CONNECT4, 8)


def test_year_groups_have_podiums_on_request_and_each_class_a_champion(records):
    ranking = add_ranking(records, NAMES[:5])
    for player, school_class in zip(ranking, ("10a", "5a", "5b", "5a", ""), strict=True):
        do(records, "move", player=player, school_class=school_class)
    assert [one.id for one in podiums(records, GAMES)] == ["connect4", "classes"]
    do(records, "choose", prizes_by_year=True)
    assert [str(one.title) for one in podiums(records, GAMES)[2:]] == [
        "Connect Four, year 5",
        "Connect Four, year 10",
    ]
    assert places(records, "connect4-5") == [(1, "Ben"), (2, "Cem"), (3, "Dora")]
    assert class_champions(records, CONNECT4) == ranking[:3]


@pytest.mark.parametrize(
    ("year", "classes"),
    [
        ("5", ["5a", "05A", "5/2", "5.1", "Klasse 5 c", "R5b"]),
        ("11", ["11", "Q11", "MSS 11"]),
        ("Q1", ["Q1", "q1b"]),
        ("EF", ["EF", "EF-2"]),
        ("", ["", "Eulen", "Igel", "Abi 2027"]),
    ],
)
def test_the_year_is_read_from_the_class(year, classes):
    assert {year_of(name) for name in classes} == {year}


def test_a_play_off_orders_those_who_are_level_and_is_no_final(records):
    _, ben, cem, dora = add_ranking(records, NAMES[:4], wins=(2, 1, 1, 1))
    do(records, "play_off", podium="connect4", rank=2)
    with pytest.raises(Problem, match="already running"):
        do(records, "play_off", podium="connect4", rank=2)
    play(records, duel(cem, dora, ranked=False))
    assert [rank for rank, _ in places(records)] == [1, 2, 2, 2]
    play(records, duel(ben, cem, ranked=False))
    assert places(records) == [(1, "Ada"), (2, "Ben"), (3, "Cem")]
    assert placings(records) == []
    with pytest.raises(Problem, match="no longer a tie"):
        do(records, "play_off", podium="connect4", rank=2)


def test_in_a_game_for_one_each_plays_once_and_again_if_they_are_level(records):
    ada, ben = add_player(records, "Ada"), add_player(records, "Ben")
    records.add(cracked(ada, 4), cracked(ben, 4))
    do(records, "play_off", podium="mastermind", rank=1)
    assert open_final(records).mode == "crack"
    for player, tries in ((ada, 5), (ben, 5), (ben, 3)):
        play(records, cracked(player, tries, ranked=False))
    assert open_final(records).to_beat == {ben: 3}
    play(records, cracked(ada, 6, ranked=False))
    assert places(records, "mastermind") == [(1, "Ben"), (2, "Ada")]


def test_whoever_draws_level_after_a_play_off_reopens_the_tie(records):
    ada, ben = add_ranking(records, NAMES[:2], wins=(1, 1))
    do(records, "play_off", podium="connect4", rank=1)
    play(records, duel(ada, ben, ranked=False))
    records.add(win(add_player(records, "Cem")))
    assert [len(tie) for tie in podium(records, GAMES, "connect4").ties] == [3]
