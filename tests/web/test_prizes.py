from tests.documents.day import duel
from tests.event.final.day import NAMES, add_player, add_ranking, win


def test_all_sixteen_who_are_level_are_named(phone, machine):
    machine.records.add(*(win(add_player(machine.records, f"Kind {n}.")) for n in range(16)))
    page = phone.get("/prizes")
    assert all(f"Kind {n}." in page for n in range(16))
    assert "Play off place 1" in page and "Nobody has played this game yet" in page


def test_a_leader_who_looks_staged_is_flagged(phone, machine):
    ben, ida = add_player(machine.records, "Ben"), add_player(machine.records, "Ida")
    machine.records.add(*(duel(ben, ida) for _ in range(8)))
    for path in ("/prizes", "/prizes/ceremony?podium=connect4", "/prizes/lineup?best=4"):
        assert "Check Ben first" in phone.get(path)


def test_the_line_up_offers_the_play_off_for_its_last_place(phone, machine):
    add_ranking(machine.records, NAMES[:5], wins=(4, 3, 2, 1, 1))
    page = phone.get("/prizes/lineup?best=4")
    assert "Place 4: Dora, Emil" in page and "Play off place 4" in page
    phone.does("/do/play_off", podium="connect4", rank=4)
    assert "play-off for place 4" in phone.get("/prizes")
