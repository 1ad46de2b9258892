import pytest

from kiosk.config.settings import Settings
from kiosk.config.texts import Problem, Texts
from kiosk.documents.awards import for_winners
from kiosk.documents.certificates import certificates
from kiosk.event.classes import year_of
from kiosk.event.final import open_final, placings
from kiosk.event.prizes.podiums import (
    best_pupils,
    class_champions,
    missing_podiums,
    podium,
    podiums,
    tie_at_the_cut,
)
from kiosk.games.mastermind.scoring import POINTS
from kiosk.records.model import Begin, Claim, Erase, GiveUp, Option
from kiosk.records.view import View
from tests.acting import do
from tests.documents.day import (
    CONNECT4,
    GAMES,
    MASTERMIND,
    SLOW_WIN,
    bowled,
    cracked,
    duel,
    hold_final,
    result,
    words_of,
)
from tests.event.final.day import NAMES, OTHER_WINS, add_player, add_ranking, win


def places(records, podium_id="connect4"):
    return [(row.rank, row.name) for row in podium(records, GAMES, podium_id).rows]


def play(records, result):
    """As the game that is due."""
    final = open_final(records)
    records.add(Begin(final=final.id, pair=final.bracket.playable[0].pair, result=result.id))
    records.add(result)


def test_the_ladder_decides_podium_seeding_and_classes_unless_another_board_is_chosen(records):
    cheat, puppet, honest = (
        add_player(records, *who) for who in (("Ben", "5a"), ("Ida", "5c"), ("Ada", "5b"))
    )
    records.add(win(honest, level=2, discs=16), *(duel(cheat, puppet) for _ in range(12)))
    assert places(records) == [(1, "Ada"), (2, "Ben")]
    assert places(records, "classes") == [(1, "5b"), (2, "5a")]
    assert best_pupils(records, CONNECT4, 4) == [honest, cheat]
    do(records, "choose", **{f"{CONNECT4.id}.prizes": "total"})
    assert places(records) == [(1, "Ben"), (2, "Ada")]
    with pytest.raises(Problem, match="best_win"):
        do(records, "choose", **{f"{CONNECT4.id}.prizes": "nonsense"})


def test_an_event_that_chose_the_ladder_without_duels_keeps_its_winners(records):
    ada, ben, cem = (add_player(records, name) for name in NAMES[:3])
    records.add(Option(name="connect4.prizes", value="ladder"), win(ada), duel(ben, cem))
    assert places(records) == [(1, "Ada")]


def test_a_day_of_duels_has_a_podium_and_a_final(records):
    ada, ben, cem, dora = (add_player(records, name) for name in NAMES[:4])
    records.add(duel(ada, ben, SLOW_WIN), duel(ada, cem, SLOW_WIN), duel(cem, dora, SLOW_WIN))
    records.add(*(duel(ben, dora) for _ in range(9)))
    assert places(records) == [(1, "Ada"), (2, "Ben"), (3, "Cem")]
    do(records, "draw", best=4)
    assert open_final(records).bracket.seeds == (ada, ben, cem)


def test_three_good_codes_beat_a_lucky_one_and_every_list_agrees(records):
    lucky, able = add_player(records, "Lucky"), add_player(records, "Able")
    lost = (result(MASTERMIND, "crack", [lucky], "1434" + " 3654" * 10) for _ in range(2))
    records.add(cracked(lucky, 1), *lost, *(cracked(able, 3) for _ in range(3)))
    assert [(row.name, row.score) for row in podium(records, GAMES, "mastermind").rows] == [
        ("Able", 24),
        ("Lucky", 10),
    ]
    assert [row.name for row in records.standings(MASTERMIND.boards[0])] == ["Able", "Lucky"]


def test_only_the_first_five_codes_count_and_one_that_is_given_up_is_among_them(records):
    ada = add_player(records, "Ada")
    for _ in range(3):
        records.add(GiveUp(game="mastermind", mode="crack", player=ada))
    for tries in (6, 5, 1, 1):
        records.add(cracked(ada, tries))
    assert records.row_of(POINTS, ada).score == 5 + 6


def test_a_nickname_that_takes_her_name_pushes_out_none_of_her_codes(records):
    ada, thief = add_player(records, "Ada"), add_player(records, "Clever Fox")
    for player, tries in [(thief, 10)] * 5 + [(ada, 3)] * 3:
        records.add(cracked(player, tries))
    records.add(Claim(player=thief, into=ada))
    assert records.row_of(POINTS, ada).score == 24


@pytest.mark.parametrize(
    ("played", "option"),
    [
        (lambda who: result(MASTERMIND, "junior", [who], "142 142"), "mastermind.junior_prizes"),
        (lambda who: bowled(who, 90), "bowling.real_lane"),
    ],
)
def test_luck_and_typed_scores_win_prizes_only_on_request(records, played, option):
    records.add(played(add_player(records, "Ada")))
    assert podiums(records, GAMES) == []
    assert f"prizes.off.{option.split('.')[0]}" in [why.key for _, why in missing_podiums(records, GAMES)]
    do(records, "choose", **{option: True})
    assert [one.rows[0].name for one in podiums(records, GAMES)] == ["Ada"]


def test_an_empty_podium_says_why(records):
    def reasons():
        return [why.key.rpartition(".")[2] for _, why in missing_podiums(records, [CONNECT4])]

    ada, ben = add_player(records, "Ada", "Teachers"), add_player(records, "Ben")
    assert reasons() == ["not_played"]
    records.add(duel(ben, ada, ranked=False))
    assert reasons() == ["no_score"]
    records.add(win(ada))
    assert reasons() == ["no_pupil"]
    records.add(win(ben))
    assert reasons() == []


def test_a_tie_at_the_cut_is_played_off(records):
    *_, dora, emil, _ = add_ranking(records, NAMES[:6], wins=(5, 4, 3, 2, 2, 1))
    assert [row.player for row in tie_at_the_cut(records, CONNECT4, 4)] == [dora, emil]
    assert tie_at_the_cut(records, CONNECT4, 3) == tie_at_the_cut(records, CONNECT4, 5) == []
    do(records, "play_off", podium="connect4", rank=4)
    play(records, duel(dora, emil, OTHER_WINS, ranked=False))
    assert best_pupils(records, CONNECT4, 4)[-1] == emil
    assert tie_at_the_cut(records, CONNECT4, 4) == []


def test_erasing_a_child_after_the_prizes_moves_nobody(records):
    def everything(view):
        return {one.id: [(row.rank, row.name, row.score) for row in one.rows] for one in podiums(view, GAMES)}

    ranking = add_ranking(records, NAMES[:6])
    for player, school_class in zip(ranking, ("5a", "5b", "5a", "6a", "5b", "6b"), strict=True):
        do(records, "move", player=player, school_class=school_class)
    do(records, "choose", prizes_by_year=True)
    hold_final(records, *ranking[:4])
    before = everything(records)
    records.add(Erase(player=ranking[0], keeps_place=True))
    expected = {id: [row for row in rows if row[1] != "Ada"] for id, rows in before.items()}
    assert everything(records) == everything(View(*records.snapshot())) == expected
    assert records.standings(CONNECT4.boards[0])[0][:3] == (2, ranking[1], "Ben")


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
    pages = certificates(for_winners(records, GAMES), records, Settings(), Texts("en")).pages
    assert ["Decided in a play-off" in words_of(page) for page in pages] == [False, True, True]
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
