"""What the boards show in public."""

import pytest

from kiosk.records.boards import Row, public_rows
from kiosk.records.model import Option, Play, Player, Result
from kiosk.scenes.visitor.leaderboard import draw_rows
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box


def ranks(*scores):
    rows = [Row(scores.index(score) + 1, str(n), str(n), score, 1) for n, score in enumerate(scores)]
    return [row.rank for row in public_rows(rows, 10)]


def test_the_bottom_is_never_shown_unless_it_is_on_the_podium():
    assert ranks(27, 0) == [1]
    assert ranks(30, 20, 10) == [1, 2, 3]
    assert ranks(50, 40, 30, 20, 10, 10) == [1, 2, 3, 4]
    assert ranks(*range(30, 0, -1)) == list(range(1, 11))


def test_players_see_their_own_rank_outside_the_top_ten(machine):
    for n in range(12):
        winner, loser = Player(name=f"Star {n}", origin="spelled"), Player(name=f"Moon {n}", origin="spelled")
        play = Play(game="connect4", mode="duel", players=(winner.id, loser.id), moves="1212121")
        machine.records.add(winner, loser, *(Result(play=play, scores=(27, 0)) for _ in range(2)))
    machine.duel("Mia", "Ben")
    assert "Mia" in machine.texts()
    machine.choose("scores")
    assert machine.shows("Mia: place 13")
    assert not machine.shows("Ben")


@pytest.mark.parametrize("chosen", [None, "total", "duels"])
def test_the_screens_name_the_rule_by_which_the_prizes_go(machine, chosen):
    def prize_rules():
        return [text.removeprefix("For the prizes: ") for text in machine.texts() if "the prizes" in text]

    if chosen:
        machine.records.add(Option(name="connect4.prizes", value=chosen))
    rule = machine.ctx.t(f"connect4.boards.{chosen or 'best_win'}.rule")
    for key in ("connect4", "duel", "go"):
        machine.choose(key)
    assert prize_rules() == [rule]
    machine.play("41212121")
    machine.wait(2)
    assert prize_rules() == [rule]
    machine.choose("scores")
    pages = []
    for _ in range(3):
        pages += prize_rules()
        machine.choose("next")
    assert set(pages) == {rule}


def test_a_nickname_gets_a_name_after_the_game_and_keeps_it_in_the_rematch(machine):
    machine.begin("connect4", "duel")
    machine.play("1212121")
    machine.wait(2)
    machine.choose("name")
    machine.choose("seat")
    machine.type("Mia")
    machine.key("return")
    assert (machine.scene, machine.standings()[0]) == ("result", (1, "Mia", 27))
    machine.wait(0.1)
    assert machine.shows("Mia wins!")
    machine.choose("again")
    assert machine.shows("Mia")


def listed(machine, count, now, own=()):
    """The items of a list of five places, of which `count` are taken."""
    canvas, board = Canvas(machine.ctx.t, machine.ctx.palette), machine.ctx.game("connect4").boards[0]
    rows = [Row(n, str(n), f"Star {n}", 100 - n, 1) for n in range(1, count + 1)]
    draw_rows(canvas, machine.ctx, board, rows, Box(0, 0, 580, 416), 5, now, own)
    return canvas.items


def test_a_players_own_row_is_in_line_soon_however_low_it_stands(machine):
    assert listed(machine, 5, 0.3, ["5"]) != listed(machine, 5, 0.61, ["5"]) == listed(machine, 5, 9, ["5"])
