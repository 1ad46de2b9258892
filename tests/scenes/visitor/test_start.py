"""The start page, mostly with a keyboard."""

from random import Random

import pytest

from kiosk.records.model import Approve, Hide
from tests.environment import FULL_CHECKS

pytestmark = pytest.mark.requirement("C1")

APPROVE = '[play]\nnames = "approve"'
NICKNAMES = '[play]\nnames = "nicknames"'


def open_start(machine, mode="duel"):
    machine.ctx.home()
    machine.choose("connect4")
    machine.choose(mode)


def seated(machine):
    """Goes on to the board, and says who plays."""
    assert machine.scene == "leaderboard"
    machine.choose("go")
    match = machine.app.scene.match
    return [match.name(seat) for seat, player in enumerate(match.play.players) if player]


def play_alone(machine, name):
    open_start(machine, "level1")
    machine.type(name)
    machine.choose("go")
    return seated(machine)[0]


@pytest.mark.requirement("K5")
def test_one_press_starts_with_the_nicknames_on_the_cards(machine):
    open_start(machine)
    shown = machine.texts()
    assert not machine.records.players()
    machine.choose("go")
    first, second = seated(machine)
    assert first != second
    assert first in shown
    assert second in shown


def test_the_dice_change_one_nickname(machine):
    open_start(machine)
    before = set(machine.texts())
    machine.choose("dice2")
    (fresh,) = set(machine.texts()) - before
    machine.choose("go")
    assert seated(machine)[1] == fresh


def test_the_computer_has_a_card_but_no_keys(machine):
    open_start(machine, "level1")
    assert machine.shows(machine.ctx.t("connect4.modes.level1.name"))
    assert "name2" not in machine.key_ids


def test_typing_correcting_and_return(machine):
    open_start(machine)
    machine.type("lenx")
    machine.key("backspace")
    machine.type("a")
    machine.key("return")
    machine.type("Ayşe")
    machine.key("return")
    assert seated(machine) == ["Lena", "Ayşe"]


def test_tab_comes_round_and_backspace_edits_a_finished_name(machine):
    open_start(machine)
    machine.type("Lena")
    machine.key("tab")
    machine.type("Tom")
    machine.key("tab")
    machine.key("backspace")
    machine.type("i")
    machine.choose("go")
    assert seated(machine) == ["Leni", "Tom"]


def test_deleting_everything_brings_the_nickname_back(machine):
    open_start(machine, "level1")
    before = machine.texts()
    machine.type("x ")
    for _ in range(5):
        machine.key("backspace")
    machine.choose("go")
    assert seated(machine)[0] in before


def test_leaving_stores_nobody(machine):
    open_start(machine)
    machine.type("Lena")
    machine.key("tab")
    machine.choose("back")
    assert not machine.records.players()


def test_a_name_typed_again_finds_its_player_after_a_restart(machine):
    machine.duel("Lena", "Tom")
    machine.restart()
    machine.duel("lena ", "TOM")
    assert machine.standings()[0] == (1, "Lena", 54)
    assert len(machine.records.players()) == 2


def test_another_lena_is_another_player_and_then_the_kiosk_asks(machine):
    play_alone(machine, "Lena")
    open_start(machine, "level1")
    machine.type("Lena")
    machine.choose("another1")
    machine.choose("go")
    second, first = machine.records.players()
    assert seated(machine) == [f"Lena {second.tag}"]
    assert first.tag != second.tag

    open_start(machine, "level1")
    machine.type("lena")
    machine.choose("go")
    assert machine.key_ids == ["pick4", "pick5", "new", "back"]
    machine.choose("pick5")
    assert seated(machine) == [f"Lena {first.tag}"]


@pytest.mark.parametrize("known", [False, True])
def test_one_player_cannot_take_both_seats(machine, known):
    if known:
        play_alone(machine, "Lena")
    open_start(machine)
    machine.type("Lena")
    machine.key("tab")
    machine.type("lena")
    machine.choose("go")
    assert machine.key_ids == ["new", "back"]
    machine.choose("new")
    assert len(set(seated(machine))) == len(machine.records.players()) == 2


@pytest.mark.parametrize(("name", "reason"), [("A r s c h", "does not work"), ("?!", "at least one letter")])
def test_a_refused_name_leaves_the_screen_and_the_next_press_starts(machine, name, reason):
    open_start(machine)
    machine.type(name)
    machine.choose("go")
    assert machine.scene == "start"
    assert machine.shows(reason)
    assert not machine.shows(name)
    machine.choose("go")
    assert [player.origin for player in machine.records.players()] == ["nickname"] * 2


@pytest.mark.parametrize("name", ["=1+1", "Олена", "محمد", "O'Neil", "{name}", "W" + "w" * 29])
def test_odd_names_stay_as_they_are(make_machine, name):
    assert play_alone(make_machine(settings='play.names = "filter"'), name) == name


def test_a_spelled_name_waits_for_the_helper_and_a_listed_one_does_not(make_machine):
    machine = make_machine(settings=APPROVE)
    assert play_alone(machine, "Hassan") == "Hassan"
    open_start(machine, "level1")
    machine.type("Gülnaziye")
    assert machine.shows("A helper approves new names")
    machine.choose("go")
    player = machine.records.players()[0]
    assert seated(machine) == [player.alias]
    assert play_alone(machine, "gülnaziye") == player.alias
    machine.records.add(Approve(player=player.id))
    assert machine.records.name_of(player.id) == "Gülnaziye"


def test_a_hidden_name_does_not_come_back_as_a_namesake(machine):
    play_alone(machine, "Herr Meier")
    machine.records.add(Hide(player=machine.records.players()[0].id))
    open_start(machine, "level1")
    machine.type("herr meier")
    machine.choose("another1")
    machine.choose("go")
    assert "Meier" not in seated(machine)[0]


def test_with_nicknames_only_a_name_is_refused_but_a_nickname_returns(make_machine):
    machine = make_machine(settings=NICKNAMES)
    nickname = play_alone(machine, "")
    open_start(machine)
    machine.type("Lena")
    machine.key("return")
    assert machine.shows("everyone plays under a nickname")
    machine.type(nickname.lower())
    machine.key("return")
    machine.type(nickname)
    machine.key("return")
    assert machine.shows("already in this game")
    machine.choose("go")
    assert seated(machine)[0] == nickname


def test_up_to_six_join_a_game_of_bowling(machine):
    machine.choose("bowling")
    assert "remove" not in machine.key_ids
    machine.type("Ada")
    for name in ("Ben", "Cem", "Dora", "Emil", "Finn"):
        machine.choose("add")
        machine.type(name)
    assert "add" not in machine.key_ids
    machine.choose("next")
    machine.choose("next")
    machine.choose("remove")
    machine.choose("go")
    assert seated(machine) == ["Ada", "Cem", "Dora", "Emil", "Finn"]


@pytest.mark.parametrize("settings", ["", APPROVE, NICKNAMES])
@pytest.mark.parametrize("game", ["connect4", "bowling"] if FULL_CHECKS else ["bowling"])
def test_no_muddle_of_buttons_and_keys_seats_anyone_twice(make_machine, game, settings):
    machine, rng, games = make_machine(settings=settings), Random(1), 0
    for _ in range(700):
        if machine.scene == "leaderboard":
            names = seated(machine)
            assert len(set(names)) == len(names)
            games += 1
            machine.ctx.home()
        if machine.scene == "join":
            machine.ctx.home()
        if machine.scene == "attract":
            machine.choose(game)
        if machine.scene == "modes":
            machine.choose("duel")
        action, choices = rng.choice(
            [
                (machine.press, range(1, 8)),
                (machine.type, ["Lena", "lena ", "Zork", "ß", "Nazi", "\u0301", " "]),
                (machine.key, ["return", "tab", "backspace", "backspace"]),
            ]
        )
        action(rng.choice(choices))
        machine.texts()
    assert games > 5


def test_bowlings_options_are_on_its_start_page(machine):
    machine.choose("bowling")
    assert machine.key_ids.count("party") == 1 and machine.shows("5 frames")
    for key_id in ("more", "frames", "back"):
        machine.choose(key_id)
    assert machine.shows("10 frames")
    machine.play("44")
    assert machine.app.scene.match.mode.id == "screen-10"


def test_the_queue_mode_leaves_bowling_two_seats_and_five_frames(machine):
    machine.ctx.prefer(queue=True)
    machine.choose("bowling")
    machine.choose("add")
    assert "add" not in machine.key_ids
    for key_id in ("more", "screen"):
        machine.choose(key_id)
        assert "bumpers" in machine.key_ids and "frames" not in machine.key_ids
