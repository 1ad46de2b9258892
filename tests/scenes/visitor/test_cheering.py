"""The winner stays on, and what is worth a cheer gets one without holding anybody up."""

from kiosk.framework.scene import GO
from kiosk.games.connect4.faces import VOICES
from kiosk.ui import icons
from kiosk.ui.canvas import Text
from tests.games.connect4.playing import pictures, win

STARTER_WINS, OTHER_WINS = "1212121", "21213151"


def play(machine, key_id, moves):
    machine.choose(key_id)
    machine.play(moves, pause=0.3)
    machine.wait(6)


def series(machine):
    """Reads the score over the board from left to right."""
    texts = (item for item in machine.app.draw().items if isinstance(item, Text) and item.box.y < 60)
    return "".join(text.text for text in sorted(texts, key=lambda text: text.box.x) if text.box.x < 600)


def test_a_challenger_takes_the_losers_seat_and_the_champion_retires_after_three(machine):
    machine.duel("Mia", "Ben")
    mia, ben = machine.records.results()[0].play.players
    machine.choose("challenger")
    match = machine.app.scene.match
    assert match.players[0] == mia and match.players[1] != ben and match.play.first == 1
    assert pictures(machine).count(icons.CROWN) == 1
    machine.restart()
    play(machine, "resume", OTHER_WINS)
    machine.choose("challenger")
    assert pictures(machine).count(icons.CROWN) == 2
    machine.play(OTHER_WINS, pause=0.3)
    machine.wait(2.5)
    assert machine.shows("Mia is the champion!") and "honours" in machine.state()["sounds"]
    assert machine.app.scene.keys()[GO].id == "new_players"
    assert not {"challenger", "again"} & set(machine.key_ids)


def test_a_challenger_who_wins_stays_on_and_can_add_her_name(machine):
    machine.duel("Mia", "Ben")
    play(machine, "challenger", STARTER_WINS)
    winner = machine.records.results()[0].play.players[1]
    assert "name" in machine.key_ids
    machine.choose("challenger")
    match = machine.app.scene.match
    assert (match.players[1], match.play.first, match.streak(1)) == (winner, 0, 1)


def test_a_winner_who_adds_her_name_keeps_her_crowns(machine):
    machine.duel("", "Ben")
    machine.choose("name")
    machine.type("Mia")
    machine.key("return")
    machine.choose("challenger")
    assert machine.shows("Mia") and pictures(machine).count(icons.CROWN) == 1


def test_two_friends_see_their_series_and_nobody_retires(machine):
    machine.duel("Mia", "Ben")
    play(machine, "again", OTHER_WINS)
    play(machine, "again", STARTER_WINS)
    assert series(machine) == "3:0" and {"again", "challenger"} <= set(machine.key_ids)


def test_the_queue_lets_a_level_series_be_decided(machine):
    machine.ctx.prefer(queue=True)
    machine.duel("Mia", "Ben")
    play(machine, "again", STARTER_WINS)
    assert series(machine) == "1:1"
    play(machine, "again", STARTER_WINS)
    assert series(machine) == "2:1" and "again" not in machine.key_ids
    assert machine.app.scene.keys()[GO].id == "challenger"


def test_only_a_better_score_is_a_record_and_it_makes_nobody_wait(machine):
    for name, moves, is_record in (
        ("Mia", "121276131", 0),
        ("Lea", STARTER_WINS, 1),
        ("Tom", STARTER_WINS, 0),
    ):
        machine.ctx.home()
        machine.duel(name, "Ben", moves)
        machine.wait(0.2)
        state = machine.state()
        assert (machine.shows("New record!"), "record" in state["sounds"]) == (is_record, is_record)
        machine.press(GO)
        assert machine.scene == "connect4"


def test_each_opponent_speaks_with_its_own_voice_and_beating_robo_is_like_nothing_else(machine):
    for level, voice in enumerate(VOICES, start=1):
        machine.ctx.home()
        machine.begin("connect4", f"level{level}")
        win(machine)
        machine.wait(4)
        heard = machine.state()["sounds"]
        assert set(heard) & set(VOICES) == {voice} and heard.count(voice) > 1
        assert ("robo_beaten" in heard) == (voice == "robo")
