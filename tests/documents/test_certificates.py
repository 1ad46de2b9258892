import pytest

from kiosk.config.settings import Settings
from kiosk.config.texts import Texts
from kiosk.documents.awards import Award, best_game, for_everyone, for_winners
from kiosk.documents.certificates import certificates
from kiosk.records.model import Begin, Claim, Draw, Erase, Freeze, Hide, Leave, PlayOff, Void
from tests.acting import do
from tests.documents.day import (
    BOWLING,
    CONNECT4,
    GAMES,
    MASTERMIND,
    QUICK_WIN,
    SLOW_WIN,
    bowled,
    cracked,
    duel,
    hold_final,
    pages_of,
    player,
    result,
)


def bowl(records, **pins):
    for name, score in pins.items():
        records.add(bowled(player(records, name), score))


def named(records, awards):
    return [(records.name_of(award.player), award.rank) for award in awards]


def printed(records, awards, language="en", event=""):
    return pages_of(certificates(awards, records, Settings(event=event), Texts(language)).to_pdf())


def test_the_first_three_win_and_a_shared_place_counts_for_both(records):
    bowl(records, Ada=80, Ben=70, Cem=60, Dua=60, Eva=50, Fay=40)
    assert named(records, for_winners(records, GAMES)) == [("Ada", 1), ("Ben", 2), ("Cem", 3), ("Dua", 3)]
    assert named(records, for_winners(records, GAMES, places=1)) == [("Ada", 1)]


def test_more_places_never_reach_the_last(records):
    bowl(records, Ada=80, Ben=70, Cem=60, Dua=50, Eva=40, Fay=40)
    assert named(records, for_winners(records, GAMES, places=10))[-1] == ("Dua", 4)


def test_the_final_has_certificates_of_its_own(records):
    hold_final(records, *(player(records, name) for name in ("Ada", "Ben", "Cem", "Dua")))
    awards = for_winners(records, GAMES)
    assert sorted(named(records, awards)) == [("Ada", 1), ("Ben", 2), ("Cem", 3), ("Dua", 3)]
    assert "Ben came second in the Connect Four final." in printed(records, awards)[1]
    assert for_winners(records, [BOWLING]) == []


def test_a_champion_by_walk_over_needs_no_game(records):
    ada, ben = player(records, "Ada"), player(records, "Ben")
    drawn = Draw(seeds=(ada, ben), game="connect4", mode="duel")
    records.add(drawn, Leave(final=drawn.id, player=ben))
    page = printed(records, for_everyone(records, GAMES))[0]
    assert "Ada came first" in page
    assert "best game" not in page


def test_no_points_win_no_place(records):
    records.add(duel(player(records, "Ada"), player(records, "Ben")))
    assert named(records, for_everyone(records, GAMES)) == [("Ada", 1), ("Ben", 0)]


def test_everyone_is_sorted_by_name_and_only_the_top_ten_have_a_rank(records):
    bowl(records, **{f"{letter}a": 10 + n for n, letter in enumerate("ABCDEFGHIJKL")})
    player(records, "Never played")
    awards = for_everyone(records, GAMES)
    assert [award.rank for award in awards] == [0, 0, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1]
    last, _, tenth, *_ = printed(records, awards)
    assert "Aa took part in Bowling." in last
    assert "Points" not in last
    assert "Ca came tenth in Bowling. Points: 12" in tenth


def test_classes_come_in_their_natural_order(records):
    for name, school_class in (("Ada", "10a"), ("Zoe", "5a"), ("Özlem", "5a")):
        records.add(bowled(player(records, name, school_class=school_class), 50))
    children = [award for award in for_everyone(records, GAMES) if award.game]
    assert [name for name, _ in named(records, children)] == ["Özlem", "Zoe", "Ada"]


def test_a_winner_of_two_games_gets_two_certificates_and_no_third(records):
    ada = player(records, "Ada")
    records.add(bowled(ada, 50), cracked(ada, 4))
    assert [award.game for award in for_everyone(records, GAMES)] == [MASTERMIND, BOWLING]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        (
            "de",
            [
                "Urkunde",
                "Ayşe hat bei „Mastermind“ den ersten Platz",
                "Punkte: 7",
                "(Klasse 5a)",
                "Unterschrift",
            ],
        ),
        (
            "en",
            [
                "Certificate",
                "Ayşe came first in Mastermind.",
                "Points: 7",
                "Full name (class 5a)",
                "signature",
            ],
        ),
    ],
)
def test_what_a_certificate_says(records, language, words):
    records.add(cracked(player(records, "Ayşe", school_class="5a"), 4))
    (page,) = printed(records, for_winners(records, GAMES), language, event="Sommerfest\n2027")
    for expected in (*words, "Sommerfest 2027", "3 6 5 4"):
        assert expected in page


def test_a_name_is_printed_as_it_is_written(records):
    bowl(records, Ελένη=50)
    assert "Ελένη came first" in printed(records, for_winners(records, GAMES))[0]


def test_voided_erased_and_claimed_players_get_nothing(records):
    ada, ben, owl, cem = (player(records, name) for name in ("Ada", "Ben", "Clever Owl", "Cem"))
    cheated = bowled(ada, 90)
    records.add(cheated, bowled(ben, 80), bowled(owl, 70))
    records.add(Void(result=cheated.id), Erase(player=ben), Claim(player=owl, into=cem))
    assert named(records, for_everyone(records, GAMES)) == [("Cem", 1)]


def test_a_hidden_name_gives_way_to_its_nickname(records):
    rude = player(records, "Rude", alias="Clever Owl", school_class="5a")
    records.add(bowled(rude, 50), Hide(player=rude))
    (page,) = printed(records, for_winners(records, GAMES))
    assert "Clever Owl came first" in page
    assert "Rude" not in page
    assert "5a" not in page


def test_the_best_game_has_the_most_points_in_the_players_own_seat(records):
    ada, ben = player(records, "Ada"), player(records, "Ben")
    best = duel(ada, ben, SLOW_WIN)
    records.add(duel(ben, ada), best, duel(ada, ben, ranked=False))
    assert best_game(records, ada, CONNECT4) == best


def test_the_best_game_has_the_fewest_tries_and_hiding_a_code_is_none(records):
    ada, ben = player(records, "Ada"), player(records, "Ben")
    hidden_by_one = result(MASTERMIND, "friend", (ada, ben), "1434 1434", ranked=False)
    guessed_by_that_one = result(MASTERMIND, "friend", (ben, ada), "1434 1434", ranked=False)
    best = cracked(ada, 3)
    records.add(hidden_by_one, guessed_by_that_one, cracked(ada, 6), best, cracked(ada, 5))
    assert best_game(records, ada, MASTERMIND) == best
    play = best_game(records, ben, MASTERMIND)
    assert play.scores[play.play.players.index(ben)] == 1


def test_a_lost_game_is_not_called_the_best(records):
    ada, ben = player(records, "Ada"), player(records, "Ben")
    longest = duel(ada, ben, SLOW_WIN)
    records.add(duel(ada, ben), longest, duel(ada, ben))
    assert best_game(records, ben, CONNECT4) == longest
    winner, loser = printed(records, for_everyone(records, GAMES))
    assert "Your best game" in winner
    assert "Well fought!" in loser


def test_taking_part_is_certified_for_the_game_that_went_well(records):
    ada, ben = player(records, "Ada"), player(records, "Ben")
    records.add(duel(ada, ben), duel(ada, ben), bowled(ben, 30, ranked=False))
    assert for_everyone(records, GAMES)[1] == Award(ben, BOWLING)


def test_bowling_together_wins_no_place_and_everybody_in_it_has_a_certificate(records):
    ada, ben = player(records, "Ada", school_class="5a"), player(records, "Ben", school_class="5b")
    records.add(result(BOWLING, "party", (ada, ben), "2=XXXXX 5=454545"))
    assert for_winners(records, GAMES) == []
    first, second = printed(records, for_everyone(records, GAMES))
    assert "Ada took part in Bowling." in first and " 90 " in first
    assert "Ben took part in Bowling." in second and " 27 " in second


def test_a_game_after_the_freeze_is_not_the_best(records):
    ada = player(records, "Ada")
    counted = bowled(ada, 40)
    records.add(counted, Freeze())
    records.add(bowled(ada, 90))
    (award,) = for_winners(records, GAMES)
    assert (award.score, best_game(records, *award[:3])) == (40, counted)


def test_the_ladder_certifies_the_strongest_opponent_and_pictures_that_game(records):
    ada = player(records, "Ada")
    best = result(CONNECT4, "level3", (ada, None), SLOW_WIN)
    records.add(result(CONNECT4, "level1", (ada, None), QUICK_WIN), best)
    (award,) = for_winners(records, GAMES)
    assert best_game(records, *award[:3]) == best
    assert "Beat the computer opponent Fina (level 3 of 5) in 5 moves." in printed(records, [award])[0]


def test_the_champions_certificate_shows_the_final(records):
    seeds = [player(records, name) for name in ("Ada", "Ben", "Cem", "Dora")]
    records.add(result(CONNECT4, "level1", (seeds[0], None), QUICK_WIN))
    hold_final(records, *seeds)
    champion, _, third, *_ = for_winners(records, GAMES)
    assert best_game(records, *champion[:3]).play.players == tuple(seeds[:2])
    assert [" Semi-final " in page for page in printed(records, [champion, third])] == [False, True]


def test_a_third_place_that_was_played_off_shows_the_game_that_she_won(records):
    *_, cem, dora = seeds = [player(records, name) for name in ("Ada", "Ben", "Cem", "Dora")]
    hold_final(records, *seeds)
    drawn = PlayOff(
        seeds=(cem, dora), game="connect4", mode="duel", contest="final", rank=3, lowest_wins=False
    )
    won = duel(cem, dora, SLOW_WIN, ranked=False)
    records.add(drawn, Begin(final=drawn.id, pair=(cem, dora), result=won.id), won)
    champion, _, third = for_winners(records, GAMES)
    assert best_game(records, *third[:3]) == won
    assert [" The play-off " in page for page in printed(records, [champion, third])] == [False, True]


def test_a_teacher_took_part_and_a_disqualified_player_gets_nothing(records):
    bowl(records, Cheat=90, Teacher=80, Ada=70)
    cheat, teacher, _ = (row.player for row in records.standings(BOWLING.boards[0]))
    do(records, "disqualify", player=cheat)
    do(records, "correct", player=teacher, group="teacher")
    assert named(records, for_everyone(records, GAMES)) == [("Ada", 1), ("Teacher", 0)]


def test_classes_and_year_groups_have_certificates(records):
    for name, school_class, pins in (("Ada", "10a", 80), ("Ben", "5a", 50)):
        records.add(bowled(player(records, name, school_class=school_class), pins))
    do(records, "choose", prizes_by_year=True)
    pages = printed(records, for_winners(records, GAMES))
    assert len(pages) == 5 and "Ben came first in Bowling, year 5." in pages[3]
    assert "Class 10a came first in Class against class. Points a head: 10.0" in pages[2]
