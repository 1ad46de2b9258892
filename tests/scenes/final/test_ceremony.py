from kiosk.ui.animals import animal_of
from tests.event.final.day import NAMES, add_player, add_ranking, helper, leave_menu, pick, win


def reveal(machine):
    machine.choose("reveal")
    machine.wait(2.5)
    return [name for name in NAMES if machine.shows(name)]


def test_third_place_comes_first_and_each_after_a_drum_roll(machine):
    add_ranking(machine.records)
    helper(machine, "podium", "connect4")
    machine.choose("reveal")
    assert not machine.shows("Cem")
    machine.wait(2.5)
    assert machine.shows("Cem") and machine.shows("Pip, 6 moves") and not machine.shows("Ben")
    assert reveal(machine) == ["Ben", "Cem"]
    assert "triumph" not in machine.state()["sounds"]
    assert reveal(machine) == ["Ada", "Ben", "Cem"]
    assert "triumph" in machine.state()["sounds"] and machine.key_ids == ["back"]


def test_a_press_during_the_drum_roll_ends_it_and_calls_no_further_place(machine):
    add_ranking(machine.records)
    helper(machine, "podium", "connect4")
    machine.play("44", pause=0.1)
    assert machine.shows("Cem") and machine.state()["sounds"].count("win") == 1
    machine.wait(2.5)
    assert not machine.shows("Ben")


def test_each_on_a_shared_step_has_her_animal(machine):
    names = ("Clever Fox", "Brave Owl", "Happy Panda")
    machine.records.add(*(win(add_player(machine.records, name)) for name in names))
    helper(machine, "podium", "connect4")
    reveal(machine)
    drawn = [getattr(item, "art", None) for item in machine.app.draw().items]
    assert all(animal_of(name) and animal_of(name) in drawn for name in names)


def test_those_who_tie_share_a_step(machine):
    add_ranking(machine.records, NAMES[:5], wins=(3, 3, 2, 2, 1))
    helper(machine, "podium", "connect4")
    assert reveal(machine) == ["Cem", "Dora"]
    assert machine.shows("Place 1")
    assert reveal(machine) == ["Ada", "Ben", "Cem", "Dora"]


def test_a_crowd_on_one_step_is_named_in_full(machine):
    machine.records.add(*(win(add_player(machine.records, f"Kind {n}")) for n in range(20)))
    helper(machine, "podium", "connect4")
    reveal(machine)
    assert all(machine.shows(f"Kind {n}") for n in range(20))


def test_only_podiums_with_somebody_on_them_are_offered(machine):
    add_ranking(machine.records, NAMES[:2])
    helper(machine, "podium")
    assert machine.key_ids == ["connect4", "empty", "empty", "back"] and machine.shows("not frozen")
    leave_menu(machine)
    helper(machine, "top_four", "go")
    helper(machine, "walk_over")
    pick(machine, "Ada")
    machine.choose("podium")
    machine.choose("final")
    assert [reveal(machine), reveal(machine)] == [["Ada"], ["Ada", "Ben"]]


def test_a_frozen_ranking_stays_and_says_so(machine):
    add_ranking(machine.records)
    before = machine.standings()
    helper(machine, "freeze")
    leave_menu(machine)
    machine.duel("Zoe", "Tom")
    assert machine.standings() == before and machine.shows("The ranking is closed")
    machine.choose("scores")
    assert machine.shows("Final standings")
    helper(machine, "thaw")
    assert machine.standings() != before


def test_the_classes_have_a_podium(machine):
    machine.records.add(*(win(add_player(machine.records, "Kind", c)) for c in ("5a", "5a", "7b")))
    helper(machine, "podium", "classes")
    reveal(machine)
    assert machine.shows("Class against class") and machine.shows("5a") and not machine.shows("7b")
