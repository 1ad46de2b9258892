"""A child who comes back finds her face, keeps it, and loses nothing if somebody else takes it."""

from random import Random

import pytest

from kiosk.framework.game import load_games
from kiosk.framework.scene import BACK, GO
from kiosk.records.boards import Entry
from kiosk.records.model import Player, Rename
from kiosk.ui.animals import animal_of_player
from kiosk.ui.canvas import Sprite
from kiosk.ui.keybar import key_centre
from tests.documents import day
from tests.games.connect4.playing import pictures, play_out, win


def beat_pip(machine, names=()):
    machine.begin("connect4", "level1", names)
    player = machine.app.scene.match.players[0]
    win(machine)
    return player


def press_under(machine, animal):
    """As a child does it, who looks at the pictures alone."""
    items = machine.app.draw().items
    box = next(item.box for item in items if isinstance(item, Sprite) and item.art is animal)
    machine.press(min(range(1, 8), key=lambda button: abs(key_centre(button) - box.cx)))


def come_back(machine, player, game="connect4", mode="level1"):
    machine.ctx.home()
    machine.choose(game)
    if machine.scene == "modes":
        machine.choose(mode)
    machine.choose("been_here")
    while machine.scene == "wall":
        press_under(machine, animal_of_player(machine.records, player))


def others_play(machine, duels):
    for _ in range(duels):
        machine.ctx.home()
        machine.begin("connect4", "duel")
        machine.play("1212121", pause=0.3)


@pytest.mark.parametrize("language", ["en", "ar"])
def test_three_presses_find_her_among_the_latest_thirty_and_green_leads_on(make_machine, language):
    machine = make_machine(lang=language)
    her = beat_pip(machine)
    others_play(machine, 14)
    faces = [animal_of_player(machine.records, player.id) for player in machine.records.players()]
    # They differ in more than the ground, as far as the language has animals.
    assert len(set(faces)) == 29 and len({face.shapes[1:] for face in faces}) >= 24
    machine.ctx.home()
    machine.wait(0.5)
    machine.press(GO)
    machine.choose("been_here")
    for _ in range(2):
        press_under(machine, animal_of_player(machine.records, her))
    assert machine.scene == "start"
    machine.play("44", pause=0.2)
    match = machine.app.scene.match
    assert (match.players[0], match.mode.id) == (her, "level2")


def test_her_card_shows_what_she_has_achieved_and_she_can_still_play_pip(machine):
    her = beat_pip(machine)
    points = machine.standings()[0][2]
    come_back(machine, her)
    assert machine.shows(f"{points} points") and machine.shows("Bruno")
    assert {game.art for game in machine.ctx.games[1:]} < set(pictures(machine))
    machine.choose("level1")
    machine.play("44", pause=0.2)
    assert machine.app.scene.match.mode.id == "level1"


def test_a_won_duel_does_not_skip_pip(machine):
    machine.duel("Mia", "Ben")
    come_back(machine, machine.records.results()[0].play.players[0])
    machine.play("44", pause=0.2)
    assert machine.app.scene.match.mode.id == "level1"


def test_green_leads_off_an_empty_wall_and_into_the_game(machine):
    machine.play("43444", pause=0.2)
    assert machine.scene == "connect4"


def test_older_faces_are_on_the_next_pages_and_pupils_who_have_not_played_on_none(machine):
    her = beat_pip(machine)
    day.fill_day(machine.records, rounds=30)
    machine.records.add(absent := Player(name="Zoe", origin="class", alias="Calm Yak", tag="5a"))
    machine.choose("new_players")
    machine.choose("been_here")
    seen = set()
    for _ in range(3):
        for button in range(1, 6):
            if f"column{button}" in machine.key_ids:
                machine.press(button)
                seen.update(machine.texts())
                machine.press(BACK)
        if "more" in machine.key_ids:
            machine.choose("more")
    assert machine.records.name_of(her) in seen and absent.name not in seen


def test_two_friends_both_come_back(machine):
    machine.duel("Mia", "Ben")
    mia, ben = machine.records.results()[0].play.players
    come_back(machine, ben, mode="duel")
    machine.choose("been_here")
    assert machine.key_ids == ["face1", "back"]
    machine.play("144", pause=0.2)
    assert machine.app.scene.match.players == (ben, mia)


@pytest.mark.parametrize("when", ["before", "after"])
@pytest.mark.parametrize("name", ["Mia", "Zoe", "Xqwy"], ids=["listed", "pupil", "waits for approval"])
def test_her_animal_stays_when_she_adds_her_name(make_machine, name, when):
    machine = make_machine(settings='play.names = "approve"')
    machine.records.add(Player(name="Zoe", origin="class", alias="Calm Zebra", tag="5a", school_class="5a"))
    machine.press(GO)
    animal = pictures(machine)[0]
    if when == "before":
        machine.type(name)
        assert animal in pictures(machine)
    machine.play("44", pause=0.2)
    win(machine)
    if when == "after":
        machine.choose("name")
        machine.type(name)
        machine.key("return")
        if machine.scene == "name_pick":
            machine.choose("pick5")
    machine.restart()
    her = machine.records.player(machine.records.results()[0].play.players[0])
    assert her.name == name
    assert animal_of_player(machine.records, her.id) is animal


def test_her_animal_stays_when_the_organiser_renames_her_nickname(machine):
    her = beat_pip(machine)
    animal = animal_of_player(machine.records, her)
    machine.records.add(Rename(player=her, name="Mia"))
    assert animal_of_player(machine.records, her) is animal


def test_whoever_takes_her_face_cannot_lower_her_or_carry_her_games_off(machine):
    her = beat_pip(machine)
    assert "name" in machine.key_ids
    boards = machine.ctx.game("connect4").boards
    before = [machine.records.row_of(board, her) for board in boards]
    come_back(machine, her)
    assert "name1" not in machine.key_ids
    machine.play("44", pause=0.2)
    play_out(
        machine, lambda position: position.legal[len(position.discs) % 3 - 1 if position.legal[2:] else 0]
    )
    machine.wait(4)
    assert machine.records.results()[0].scores[0] == 0 and "name" not in machine.key_ids
    after = [machine.records.row_of(board, her) for board in boards]
    assert [row and (row.rank, row.score) for row in after] == [
        row and (row.rank, row.score) for row in before
    ]


def test_a_game_that_is_lost_under_her_face_keeps_her_ahead_of_her_equals(machine):
    machine.duel("Mia", "Ben")
    for first, second in (("Lea", "Tom"), ("Uwe", "Mia")):
        machine.ctx.home()
        machine.duel(first, second)
    assert [name for _, name, _ in machine.standings()[:3]] == ["Mia", "Lea", "Uwe"]


@pytest.mark.parametrize("game", load_games()[:3], ids=lambda game: game.id)
def test_no_further_game_makes_a_score_worse_on_any_board(game):
    rng, scores = Random(1), range(1, 12) if game.fewest_wins else (0, 0, 1, *range(10, 28))
    for board in game.boards:
        sign = -1 if board.lowest_wins else 1
        for _ in range(40):
            entries, best = [], None
            for _ in range(12):
                mode = rng.choice(game.modes[: rng.choice((1, 99))]).id
                attempt = 1 + sum(entry.mode == mode for entry in entries)
                entries.append(Entry(mode, rng.choice(scores), (rng.choice("abcd"),), attempt))
                score = board.rate(entries)
                assert best is None or sign * score >= sign * best, board.id
                best = score


@pytest.mark.parametrize("listed", ["Jan Philipp", "Jan-Philipp", "Jan Philipp B."])
def test_a_pupil_with_a_double_name_is_offered_his_entry_for_its_first_half(machine, listed):
    machine.records.add(jan := Player(name=listed, origin="class", tag="5a", school_class="5a"))
    machine.press(GO)
    machine.type("Jan")
    machine.choose("go")
    assert machine.shows(listed) and machine.key_ids == ["pick5", "new", "back"]
    machine.choose("pick5")
    machine.choose("go")
    assert machine.app.scene.match.players[0] == jan.id


def test_white_goes_back_from_the_leaderboard_before_a_game(machine):
    machine.play("447", pause=0.5)
    machine.wait(20)
    assert machine.scene == "start"


def test_the_opponents_stand_in_the_order_of_their_stars(machine):
    machine.choose("connect4")
    keys = machine.app.scene.keys()
    assert [keys[button].id for button in range(2, 7)] == [f"level{level}" for level in range(1, 6)]


def test_still_there_shows_her_face_and_makes_room_for_the_next_child(machine):
    machine.begin("connect4", "level3", ["Mia"])
    animal = machine.app.scene.match.animal(0)
    while machine.scene != "still_there":
        machine.wait(0.25)
    assert animal in pictures(machine)
    machine.press(BACK)  # This was meant for the seventh column.
    assert machine.scene == "still_there"
    machine.wait(1)
    machine.choose("new_players")
    machine.play("44", pause=0.2)
    assert machine.app.scene.match.mode.id == "level1" and not machine.shows("Mia")
