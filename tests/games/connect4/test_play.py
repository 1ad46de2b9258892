"""Connect Four as visitors play it."""

from itertools import pairwise

import pytest
from PIL import Image

from kiosk.framework.game import DEMO_SECONDS
from kiosk.games.connect4 import solver
from kiosk.games.connect4.faces import face
from kiosk.games.connect4.pictures import Moment, disc, show_sign
from kiosk.games.connect4.rules import Position
from kiosk.ui.canvas import Sprite
from kiosk.ui.keybar import key_box
from kiosk.ui.leds import Leds
from kiosk.ui.theme import STANDARD
from tests.games.connect4.playing import pictures, play_out

DRAW = "242222246341543663717511153741653355766774"
COLOUR = '[matrix]\ntype = "ws2812"\nsize = "7x6"\nmax_brightness = 100\nmax_milliamps = 20000'


def lit(machine):
    """Without the top row of the 8 by 8 matrix, which tells whose turn it is."""
    rows = machine.state()["matrix"]
    return {
        (x + 1, len(rows) - 1 - y)
        for y, row in enumerate(rows)
        for x, led in enumerate(row)
        if led != "#000000" and y
    }


@pytest.mark.requirement("C2", "K5")
def test_three_presses_lead_to_the_leaderboard_which_stays_for_15_seconds(machine):
    for key in ("connect4", "duel", "go"):
        machine.choose(key)
    assert machine.scene == "leaderboard"
    assert "15" in machine.texts()
    machine.wait(14.5)
    assert machine.scene == "leaderboard"
    machine.wait(0.6)
    assert machine.scene == "connect4"


@pytest.mark.requirement("C2")
def test_a_key_skips_the_leaderboard(machine):
    for key in ("connect4", "duel", "go", "go"):
        machine.choose(key)
    assert machine.scene == "connect4"


@pytest.mark.requirement("C3", "K3")
def test_each_button_drops_a_disc_into_its_column_and_yellow_begins(machine):
    machine.begin("connect4", "duel")
    machine.play("1234567")
    assert machine.game == {"moves": "1234567", "first": "yellow"}


@pytest.mark.requirement("C3")
def test_a_full_column_is_refused_and_costs_no_turn(machine):
    machine.begin("connect4", "duel")
    machine.play("444444")
    machine.state()
    machine.press(4)
    state = machine.state()
    assert (state["game"]["moves"], state["sounds"]) == ("444444", ["refused"])
    assert machine.shows("column is full")
    machine.play("1212121")
    machine.wait(1)
    assert machine.records.results()[0].scores == (24, 0)


@pytest.mark.requirement("C1", "C5", "C8", "C16")
def test_a_win_shows_its_sum_and_is_still_there_after_a_restart(machine):
    machine.duel("Ayşe", "Jörg", "12233434474")
    state = machine.state()
    assert state["scene"] == "result"
    assert {"Ayşe wins!", "31 − 6 moves = 25"} <= set(state["texts"])
    assert state["sounds"][-1] == "win"
    machine.restart()
    assert machine.standings() == [(1, "Ayşe", 25), (2, "Jörg", 0)]


@pytest.mark.requirement("C8")
def test_the_result_is_stored_with_the_winning_move_before_anything_is_shown(machine):
    machine.begin("connect4", "duel", ("Mia", "Ben"))
    machine.play("121212")
    machine.press(1)
    assert machine.scene == "connect4"
    machine.restart()
    assert machine.standings()[0] == (1, "Mia", 27)
    assert "resume" not in machine.key_ids


@pytest.mark.requirement("C6", "C7", "C16")
def test_a_draw_gives_a_point_each_and_red_begins_the_rematch(machine):
    machine.duel("Mia", "Ben", DRAW)
    assert machine.state()["sounds"][-1] == "draw"
    assert sorted(machine.standings()) == [(1, "Ben", 1), (1, "Mia", 1)]
    machine.choose("again")
    assert machine.game == {"moves": "", "first": "red"}


@pytest.mark.requirement("C2", "C7")
def test_a_rematch_starts_at_once_and_players_keep_their_colours(machine):
    machine.duel("Mia", "Ben")
    assert {"again", "quit"} <= set(machine.key_ids)
    machine.choose("again")
    assert machine.scene == "connect4"
    machine.play("1212121")
    machine.wait(2)
    assert machine.shows("Ben wins!")
    machine.choose("again")
    assert machine.game["first"] == "yellow"


@pytest.mark.requirement("C7")
def test_quitting_leads_to_the_attract_screen_with_the_new_score(machine):
    machine.duel("Mia", "Ben")
    machine.choose("quit")
    machine.wait(DEMO_SECONDS + 1)
    assert machine.scene == "attract"
    seen = set()
    for _ in range(30):
        seen.update(machine.texts())
        machine.wait(4)
    assert {"Mia", "27"} <= seen


@pytest.mark.requirement("C9")
@pytest.mark.parametrize("level", range(1, 6))
def test_the_computer_plays_a_whole_game_and_is_never_ranked(machine, level):
    machine.begin("connect4", f"level{level}", ["Mia"])
    play_out(machine, lambda position: position.legal[0])
    assert machine.scene == "result"
    assert [name for _, name, _ in machine.standings()] == ["Mia"]
    machine.wait(1)
    machine.choose("again")
    machine.wait(2)
    assert len(machine.game["moves"]) == 1


def test_perfect_play_beats_level_5_and_is_celebrated(machine):
    machine.begin("connect4", "level5", ["Mia"])
    play_out(machine, lambda position: max((scores := solver.analyse(position)), key=scores.get))
    assert machine.state()["sounds"][-1] == "robo_beaten"
    assert machine.standings() == [(1, "Mia", 10)]
    assert "next" not in machine.key_ids
    machine.wait(1)
    for key in ("quit", "connect4"):
        machine.choose(key)
    assert machine.shows("Only 1 person has beaten me.")


@pytest.mark.requirement("C14", "K2")
def test_the_disc_falls_on_screen_and_matrix_alike_and_sounds_when_it_lands(machine):
    machine.begin("connect4", "duel")
    machine.state()
    machine.down(3)
    assert lit(machine) == {(3, 6)}
    machine.wait(0.1)
    machine.up(3)
    heights, rows = [], []
    for _ in range(7):
        machine.wait(0.05)
        discs = [i for i in machine.app.draw().items if isinstance(i, Sprite) and 60 < i.box.w < 75]
        heights.append(discs[0].box.y)
        state = machine.state()
        rows.append(max(row for _, row in lit(machine)))
        assert state["sounds"] == []
    steps = [lower - higher for higher, lower in pairwise(heights)]
    assert steps == sorted(steps) and steps[0] > 0
    assert rows == sorted(rows, reverse=True) and len(set(rows)) > 3
    machine.wait(0.3)
    assert machine.state()["sounds"] == ["drop"]
    assert lit(machine) == {(3, 0)}


@pytest.mark.requirement("C15")
def test_every_winning_disc_moves_on_the_screen_and_stands_out_on_the_matrix(machine):
    machine.duel("Mia", "Ben", "112244553")
    seen, places = set(), set()
    for _ in range(16):
        machine.wait(0.1)
        seen |= lit(machine)
        places.add(
            frozenset(i.box for i in machine.app.draw().items if isinstance(i, Sprite) and 50 < i.box.w < 80)
        )
    assert seen == {(column, 0) for column in range(1, 6)}
    assert len(places) > 4


@pytest.mark.requirement("K2")
def test_one_colour_tells_the_players_apart(machine):
    machine.begin("connect4", "duel")
    machine.play("17")
    pictures = []
    for _ in range(20):
        machine.wait(0.1)
        pictures.append(lit(machine))
    assert all((1, 0) in picture for picture in pictures)
    assert {(7, 0) in picture for picture in pictures} == {True, False}


def test_one_colour_shows_whose_turn_it_is(machine):
    def matrix():
        return [led != "#000000" for row in machine.state()["matrix"] for led in row]

    def drawn(show, which):
        leds = Leds(8, 8, colour=False)
        show(leds, which)
        return [any(led) for led in leds.frame().pixels]

    machine.begin("connect4", "level3")
    assert matrix() == drawn(show_sign, 0)
    machine.play("4", pause=2)
    assert matrix()[:8] == [True] * 3 + [False] * 5
    machine.restart()
    machine.begin("connect4", "duel")
    machine.play("4")
    assert matrix()[:8] == [False] * 5 + [True] * 3


@pytest.mark.parametrize("moves", ["14243", "1212213443", "44443333555"])
def test_on_one_colour_at_most_one_of_seven_red_discs_is_dark_however_long_one_waits(machine, moves):
    machine.begin("connect4", "duel")
    machine.play(moves)
    cells = {(disc.column, disc.row) for disc in Position.from_moves(moves).discs}
    for _ in range(120):
        machine.wait(0.07)
        assert len(cells - set(lit(machine))) <= 1


def test_the_movers_colour_tints_their_side_of_the_screen(machine, tmp_path):
    def edges():
        machine.shot(tmp_path / "shot.png")
        with Image.open(tmp_path / "shot.png") as shot:
            return [shot.getpixel((x, 200))[:3] for x in (12, 1268)]

    machine.begin("connect4", "duel")
    (red, green, blue), waiting = edges()
    assert min(red, green) > 2 * blue and waiting[0] < waiting[2]
    machine.play("4")
    waiting, (red, green, blue) = edges()
    assert red > 2 * max(green, blue) and waiting[0] < waiting[2]


def test_the_tint_changes_sides_at_most_four_times_a_second_however_fast_two_play(machine):
    machine.begin("connect4", "duel")
    tints = []
    for button in "123456" * 2:
        machine.down(int(button))
        machine.wait(0.08)
        machine.up(int(button))
        machine.wait(0.08)
        tints.append(pictures(machine)[0])
    assert len(machine.game["moves"]) == 12
    assert 2 < sum(one is not other for one, other in pairwise(tints)) <= 4 * 12 * 0.16


def test_the_pause_leaves_the_whole_board_in_view(machine):
    machine.begin("connect4", "level1")
    machine.play("4", pause=2)
    machine.hold(2)
    canvas = machine.app.draw()
    discs = [item.box for item in canvas.items if isinstance(item, Sprite) and item.art is disc(STANDARD, 0)]
    assert face(1, "calm") in pictures(machine)
    assert len(discs) == 2 and max(box.bottom for box in discs) < key_box(canvas, 4).y - 21


@pytest.mark.requirement("K2")
def test_a_colour_matrix_shows_yellow_and_red(make_machine):
    machine = make_machine(settings=COLOUR)
    machine.begin("connect4", "duel")
    machine.play("17")
    yellow, red = (bytes.fromhex(machine.state()["matrix"][-1][x][1:]) for x in (0, 6))
    assert yellow[1] > yellow[0] / 2 > yellow[2]
    assert red[0] > 2 * max(red[1:])


def test_a_disc_never_sinks_below_its_cell():
    position = Position.from_moves("444")
    assert min(Moment(position, 0, age / 100)._discs()[-1][2] for age in range(100)) == 2


def test_a_hint_is_given_only_after_a_warning_and_unranks_the_game_for_good(machine):
    machine.begin("connect4", "duel", ("Mia", "Ben"))
    machine.play("121212")
    machine.hold(5)
    machine.choose("hint")
    assert machine.shows("no longer counts")
    machine.choose("yes")
    assert machine.scene == "connect4"
    assert machine.shows("can win")
    machine.restart()
    machine.choose("resume")
    machine.play("1", pause=3)
    assert machine.shows("does not count")
    assert machine.standings() == []


def test_declining_the_hint_keeps_the_game_ranked(machine):
    machine.begin("connect4", "duel", ("Mia", "Ben"))
    machine.hold(5)
    for key in ("hint", "back", "continue"):
        machine.choose(key)
    machine.play("1212121")
    assert machine.standings()[0] == (1, "Mia", 27)


def test_the_organiser_can_switch_hints_off(make_machine):
    machine = make_machine(settings="[play]\nhints = false")
    machine.begin("connect4", "duel")
    machine.hold(5)
    assert set(machine.key_ids) == {"continue", "quit"}


def test_the_totals_count_every_duel_and_the_board_of_duels_three_rivals(machine):
    for rival in ("Ben", "Ben", "Tom", "Ida", "Eva"):
        machine.duel("Mia", rival)
        machine.choose("quit")
    assert machine.standings()[0] == (1, "Mia", 135)
    assert machine.standings(board=1) == [(1, "Mia", 81)]


def test_queue_mode_moves_for_a_slow_player_and_allows_one_rematch(machine):
    machine.ctx.prefer(queue=True)
    machine.begin("connect4", "duel")
    machine.wait(21)
    assert len(machine.game["moves"]) == 1
    play_out(machine, lambda position: position.legal[0])
    machine.wait(1)
    machine.choose("again")
    play_out(machine, lambda position: position.legal[0])
    assert "again" not in machine.key_ids


def test_the_move_clock_never_finishes_a_deserted_game(machine):
    machine.ctx.prefer(queue=True)
    machine.begin("connect4", "duel")
    machine.play("121212")
    machine.wait(300)
    assert (machine.scene, machine.records.results()) == ("attract", [])
