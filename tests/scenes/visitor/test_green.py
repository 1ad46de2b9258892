"""Green is always the likeliest next step."""

from collections import Counter
from dataclasses import replace

import pytest

from kiosk.framework.game import load_games
from kiosk.framework.scene import GO
from kiosk.scenes.visitor.attract import slides
from kiosk.ui.animals import animal_of
from kiosk.ui.canvas import Canvas, Text
from kiosk.ui.geometry import Box
from tests.documents import day
from tests.games.connect4.playing import pictures, play_out, win


def green(machine):
    return machine.app.scene.keys()[GO].id


def press_green(machine, times):
    """At a child's pace. Returns the scenes that it led to."""
    scenes = []
    for _ in range(times):
        machine.press(GO)
        machine.wait(0.1)
        scenes.append(machine.scene)
    return scenes


@pytest.mark.requirement("K5")
@pytest.mark.parametrize(
    ("seconds", "title", "mode"),
    [(0, "Connect Four", "level1"), (20, "Mastermind", "junior"), (60, "Bowling", "screen-5")],
)
def test_three_greens_lead_into_the_game_on_show_in_its_easiest_mode(machine, seconds, title, mode):
    machine.wait(seconds)
    assert (green(machine), machine.texts().count(title)) == ("play", 2)
    assert press_green(machine, 3)[:2] == ["start", "leaderboard"]
    assert machine.app.scene.match.mode.id == mode


def test_three_greens_lead_into_a_game_from_every_slide(machine):
    day.fill_day(machine.records, rounds=2)
    began = 0
    for slide in slides(machine.ctx):
        machine.ctx.home()
        machine.wait(0.5)
        machine.app.scene.now += began
        press_green(machine, 3)
        match = machine.app.scene.match
        assert match.mode is slide.game.easiest(machine.records), slide.kind
        match.abandon()
        began += slide.seconds


@pytest.mark.parametrize("games", ['["connect4", "mastermind", "bowling"]', '["bowling", "connect4"]'])
def test_the_loop_begins_with_connect_four_and_gives_it_the_most_time(make_machine, games):
    machine = make_machine(settings=f"station.games = {games}")
    day.fill_day(machine.records, rounds=5)
    lap, seconds = list(slides(machine.ctx)), Counter()
    for page in lap:
        seconds[page.game.id] += page.seconds
    (most, longest), (_, second) = seconds.most_common(2)
    assert (lap[0].game.id, most) == ("connect4", "connect4") and longest > second
    assert "board" in {page.kind for page in lap}


def test_the_easiest_mode_beckons_and_is_on_green_if_the_harder_ones_fit_beside_it(machine):
    machine.choose("mastermind")
    assert green(machine) == "junior"
    machine.choose("back")
    machine.choose("connect4")
    assert [key.id for key in machine.app.scene.keys().values() if key.main] == ["level1"]


def test_green_climbs_from_each_beaten_opponent_to_the_next_under_one_name(machine):
    press_green(machine, 3)
    players = machine.app.scene.match.players
    for level in (2, 3, 4, 5):
        win(machine)
        assert green(machine) == "next" and "again" in machine.key_ids
        press_green(machine, 1)
        match = machine.app.scene.match
        assert (match.mode.id, match.players, match.play.first) == (f"level{level}", players, 0)


def test_after_a_loss_and_after_a_duel_green_is_the_rematch(machine):
    machine.begin("connect4", "level5")
    play_out(machine, lambda position: position.legal[0])
    machine.wait(1.2)
    assert green(machine) == "again"
    machine.choose("quit")
    machine.duel("Mia", "Ben")
    assert green(machine) == "again"


@pytest.mark.parametrize(("played", "coming"), [("duel", "duel"), ("level3", "level1")])
def test_new_players_make_their_first_move_with_the_fourth_press(machine, played, coming):
    machine.begin("connect4", played, ["Mia"])
    win(machine)
    machine.choose("new_players")
    press_green(machine, 3)
    assert (machine.app.scene.match.mode.id, machine.game["moves"]) == (coming, "4")
    assert not machine.shows("Mia")


def test_a_result_left_alone_asks_with_faces_and_keeps_its_keys(machine):
    machine.begin("connect4", "level2", ["Mia"])
    animal = machine.app.scene.match.animal(0)
    win(machine)
    keys = machine.state()["keys"]
    machine.wait(13)
    assert machine.shows("Who’s next?") and animal in pictures(machine)
    assert machine.state()["keys"] == keys and green(machine) == "next"
    machine.choose("new_players")
    assert press_green(machine, 3) == ["leaderboard", "connect4", "connect4"]
    assert (machine.app.scene.match.mode.id, machine.game["moves"]) == ("level1", "4")
    assert not machine.shows("Mia")


def test_the_time_to_the_invitation_counts_from_the_last_press(machine):
    machine.duel("Mia", "Ben")
    machine.wait(8)
    machine.choose("scores")
    machine.wait(5)
    machine.choose("back")
    machine.wait(10)
    assert not machine.shows("Who’s next?")


@pytest.mark.parametrize("page", ["scores", "name", "review"])
def test_after_a_page_that_was_left_open_the_result_asks_who_is_next(machine, page):
    machine.begin("connect4", "duel")
    machine.play("1212121")
    machine.wait(2)
    machine.choose(page)
    machine.wait(20)
    machine.key("escape")
    machine.wait(0.1)
    assert machine.shows("Who’s next?")


def test_an_interrupted_game_gives_green_back_after_a_while(machine):
    machine.begin("connect4", "duel")
    machine.play("44")
    machine.restart()
    assert green(machine) == "resume"
    machine.wait(91)
    assert green(machine) == "play"
    machine.choose("resume")
    assert machine.game["moves"] == "44"


def test_four_games_have_a_key_each_beside_green(make_machine):
    games = load_games()[:3]
    machine = make_machine(games=(*games, replace(games[0])))
    assert machine.key_ids.count("connect4") == 2 and {"mastermind", "bowling"} < set(machine.key_ids)
    assert green(machine) == "play"


def test_modes_that_do_not_fit_are_on_the_next_page(make_machine):
    game = load_games()[0]
    guest = replace(game.mode("level2"), stars=0, ranked=False)
    machine = make_machine(games=(replace(game, modes=(*game.modes, guest)),))
    machine.choose("connect4")
    assert set(machine.key_ids) == {*(mode.id for mode in game.modes), "more"}
    machine.choose("more")
    assert machine.key_ids == ["level2", "back"]
    machine.choose("back")
    machine.choose("connect4")
    machine.key("escape")  # The first page has no button left for going back.
    assert machine.scene == "attract"


def test_a_nicknames_animal_goes_with_it_from_the_start_page_to_the_boards(machine):
    press_green(machine, 1)
    animal = next(filter(None, map(animal_of, machine.texts())))
    assert animal in pictures(machine)
    press_green(machine, 2)
    assert animal in pictures(machine)
    win(machine)
    assert animal in pictures(machine)
    machine.choose("scores")
    assert animal in pictures(machine)


def test_the_rules_of_every_game_need_no_sentence(machine):
    machine.choose("how_to")
    for game in machine.ctx.games:
        machine.choose(game.id)
        assert not any(map(machine.shows, machine.ctx.t.lines(f"{game.id}.how_to")))
        for step in game.steps:
            film = set()
            for frame in range(200):
                canvas = Canvas(machine.ctx.t)
                step(canvas, Box(0, 0, 350, 380), frame / 10)
                assert not any(isinstance(item, Text) for item in canvas.items)
                film.add(tuple(canvas.items))
            assert len(film) > 3
