import pytest

from kiosk.records.backups import write_backup
from kiosk.records.model import Hide, Play, Result, Void
from kiosk.ui.animals import animal_of
from tests.acting import do
from tests.event.final.day import OTHER_WINS, add_player, add_ranking, helper, leave_menu, play_next, win
from tests.games.connect4.playing import pictures

PAGE = 15


@pytest.fixture
def display(make_machine):
    return make_machine(settings='station.role = "display"')


def carry(source, target):
    file = source.data_dir.parent / "stick.db"
    write_backup(file, source.records)
    do(target.records, "take_in", files=[file])
    target.wait(1.1)


def pages(display, count):
    """The heading and the matrix of each."""
    seen = []
    for _ in range(count):
        display.wait(PAGE + 0.25)
        state = display.state()
        seen.append((state["texts"][0], state["matrix"]))
    return seen


def test_it_has_no_keys_and_never_idles_out(display):
    assert display.shows("Come and play!")
    display.play("1234567")
    display.wait(1000)
    assert (display.scene, display.key_ids) == ("display", [])
    assert not set(display.texts()) & set("1234567")


def test_it_cycles_through_all_boards_that_have_somebody_on_them(display):
    add_ranking(display.records)
    display.records.add(win(add_player(display.records, "Mia", "5a")))
    add_player(display.records, "Tom", "5b")
    seen = pages(display, 4)
    headings = [heading.partition(" · ")[0] for heading, _ in seen]
    assert headings == ["Connect Four", "Class against class", "Connect Four", "Just played"]
    assert len({heading for heading, _ in seen}) == 4
    assert len({str(matrix) for _, matrix in seen}) >= 3


def test_a_nickname_among_the_latest_results_has_its_animal(display):
    display.records.add(win(add_player(display.records, "Clever Fox")))
    display.wait(0.1)
    for _ in range(6):
        if not display.shows("Just played"):
            display.wait(PAGE + 0.25)
    assert display.shows("Just played") and animal_of("Clever Fox") in pictures(display)


def test_a_new_result_shows_at_once_on_every_page_and_a_voided_one_goes(display):
    add_ranking(display.records)
    for n in range(4):
        display.wait(PAGE + 0.25)
        result = win(add_player(display.records, f"Kind {n}"))
        display.records.add(result)
        display.wait(0.1)
        assert display.texts()[-4:-2] == [f"Kind {n}", "27 points"]
    display.records.add(Void(result=result.id))
    display.wait(0.1)
    assert not display.shows("Kind 3")


def test_neither_a_lost_game_nor_a_hidden_name_is_told(display):
    player = add_player(display.records, "Ada")
    lost = Play(game="connect4", mode="level1", players=(player, None), moves=OTHER_WINS)
    display.records.add(Result(play=lost, scores=(0, 27)))
    display.wait(0.1)
    assert display.shows("Ada") and not display.shows("point")
    display.records.add(Hide(player=player))
    assert not display.shows("Ada")


def test_it_follows_a_final_at_another_station(machine, display):
    add_ranking(machine.records)
    helper(machine, "top_four", "go")
    play_next(machine)
    carry(machine, display)
    assert display.shows("Semi-final: Ben against Cem ·") and display.shows("Ada wins")
    assert [heading.endswith("Semi-final") for heading, _ in pages(display, 4)] == [False, True] * 2
    helper(machine, "end", "yes")
    carry(machine, display)
    assert not display.shows("the final")


def test_it_follows_a_prize_giving_at_another_station(machine, display):
    add_ranking(machine.records)
    helper(machine, "podium", "connect4", "reveal")
    carry(machine, display)
    display.wait(60)
    assert display.shows("Prize-giving") and display.shows("Cem") and not display.shows("Ben")
    machine.wait(3)
    leave_menu(machine)
    carry(machine, display)
    assert not display.shows("Prize-giving")


def test_a_prize_giving_that_is_never_closed_does_not_stay(machine, display):
    add_ranking(machine.records)
    helper(machine, "podium", "connect4")
    carry(machine, display)
    assert display.shows("Prize-giving")
    display.wait(601)
    assert not display.shows("Prize-giving")
    display.restart()
    assert not display.shows("Prize-giving")


def test_it_shows_warnings_and_opens_the_helper_menu(display):
    display.down(3)
    display.wait(11)
    assert display.shows("Button 3 is stuck.")
    display.key("f2")
    assert display.scene == "helper"
    display.wait(60)
    assert display.scene == "display"


def test_a_station_offers_only_its_games(make_machine):
    station = make_machine(settings='station.games = ["bowling", "mastermind"]')
    keys = [key and key["id"] for key in station.state()["keys"]]
    assert keys[:3] == ["bowling", "mastermind", None]
    for _ in range(8):
        station.wait(9)
        assert not station.shows("Connect Four")
    station.choose("how_to")
    assert "connect4" not in station.key_ids


def test_a_display_shows_only_its_games(make_machine):
    display = make_machine(settings='station.role = "display"\nstation.games = ["bowling"]')
    add_ranking(display.records)
    display.wait(PAGE + 1)
    assert display.shows("Bowling") and not display.shows("Ada") and not display.shows("Ida")
