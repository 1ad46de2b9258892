"""The routes through the games."""

from random import Random

from kiosk.games.connect4.computer import choose
from kiosk.games.connect4.opponents.guests import Guest, add_guest
from kiosk.games.connect4.rules import Position
from kiosk.games.mastermind.rules import answer_for
from tests.games.connect4.positions import DRAWN_GAME
from tests.tools.tour.steps import LONG_NAMES, go, route, until


@route()
def duel(machine):
    machine.begin("connect4", "duel", LONG_NAMES[:2])
    yield "first_move"
    machine.play("44444435")
    machine.play("4", pause=0.5)
    yield "column_full"
    machine.hold(3)
    yield "pause"
    go(machine, "hint")
    yield "hint_question"
    go(machine, "yes")
    yield "hint"
    until(machine, "still_there")
    yield "still_there"
    machine.restart()
    machine.wait(3)
    yield "resume_offer"
    go(machine, "resume")
    machine.hold(3)
    go(machine, "quit", "yes")
    machine.begin("connect4", "duel")
    machine.play("1223343447")
    yield "mid_play"
    machine.play("4", pause=0.8)
    yield "four_in_a_row"
    until(machine, "result")
    yield "won"
    go(machine, "review", pause=2)
    yield "puzzle"
    go(machine, "column1", "column2", pause=1.5)
    yield "puzzle_missed"
    go(machine, "column5", pause=1.5)
    yield "puzzle_solved"
    go(machine, "back", "name")
    yield "whose_name"
    go(machine, "back", "again")
    machine.play(DRAWN_GAME, pause=0.7)
    until(machine, "result")
    yield "drawn"


def _play_like(machine, level, moves=21):
    rng = Random(2)
    for _ in range(moves):
        while machine.scene == "connect4" and not machine.app.scene.listening:
            machine.wait(0.5)
        if machine.scene == "connect4":
            machine.wait(0.5)
            machine.press(choose(level, Position.from_moves(machine.game["moves"]), rng))


@route()
def computer(machine):
    modes = [mode.id for mode in machine.ctx.game("connect4").modes]
    for stop, theirs, mine in (
        ("won", 1, 4),
        ("won_again", 2, 5),
        ("lost", 3, 1),
        ("beaten", 4, 1),
        ("feat", 5, 5),
    ):
        machine.begin("connect4", modes[theirs], LONG_NAMES[:1])
        _play_like(machine, mine, moves=3)
        machine.wait(0.5)
        yield f"level{theirs}_thinks"
        _play_like(machine, mine)
        until(machine, "result")
        yield stop
        machine.wait(13)
        yield f"{stop}_invitation"
        go(machine, "quit")
    go(machine, "scores", "connect4", "next")
    yield "ladder"


def _guess(machine, *codes):
    for code in codes:
        machine.play(code, pause=0.5)
        go(machine, "confirm", pause=1.5)


@route()
def cracking(machine):
    machine.begin("mastermind", "crack", LONG_NAMES[:1])
    yield "first_try"
    secret = machine.app.scene.match.play.moves[:4]
    _guess(machine, "1122", secret[::-1] if secret[::-1] != secret else "3456")
    machine.play("35")
    yield "mid_play"
    go(machine, "delete", "delete")
    _guess(machine, secret)
    yield "opened"
    until(machine, "result")
    yield "cracked"
    go(machine, "quit")
    machine.begin("mastermind", "friend", LONG_NAMES[:2])
    machine.play("1434", pause=0.5)
    yield "hiding"
    go(machine, "confirm", pause=1)
    _guess(machine, *(f"{a}{b}56" for a in "123" for b in "134"))
    yield "last_try"
    _guess(machine, "4341")
    until(machine, "result")
    yield "not_cracked"


def _answer(machine, code):
    right, misplaced = answer_for(code, int(machine.game["guess"]))
    go(machine, f"right{right}", pause=1)
    if f"misplaced{misplaced}" in machine.key_ids:
        go(machine, f"misplaced{misplaced}", pause=1)


@route()
def quiz(machine):
    machine.begin("mastermind", "computer", LONG_NAMES[:1])
    yield "think"
    go(machine, "ready", pause=1)
    _answer(machine, 1434)
    yield "ask_right"
    go(machine, "right0", pause=1)
    yield "ask_misplaced"
    go(machine, "misplaced0", pause=1)
    while machine.game["guess"]:
        _answer(machine, 1434)
    yield "contradiction"
    go(machine, "tell", pause=1)
    _guess(machine, "1434")
    yield "slips"
    go(machine, "next", pause=1.5)
    yield "miscounted"
    go(machine, "again", "ready", pause=1)
    while machine.game["guess"]:
        _answer(machine, 1434)
    until(machine, "result")
    yield "got_it"


@route()
def queue(machine):
    machine.key("f2")
    go(machine, "options", "queue", "back", "back")
    machine.begin("connect4", "duel")
    machine.play("44")
    machine.wait(15)
    yield "move_clock"
    while len(machine.game["moves"]) < 3:
        machine.wait(0.5)
    yield "too_slow"
    machine.hold(1)
    go(machine, "quit")
    yield "really_leave"
    go(machine, "yes")
    machine.duel(*LONG_NAMES[:2])
    go(machine, "again", pause=1)
    machine.play("21213151")
    until(machine, "result")
    machine.wait(3)
    yield "next_please"
    go(machine, "quit")
    machine.begin("mastermind", "crack")
    machine.wait(41)
    yield "row_clock"


@route()
def guest(machine):
    add_guest(machine.records, Guest("Die Superhirne der 9b", 4, "def move(board):\n    return 0\n"))
    go(machine, "connect4", "more")
    yield "guests"
    machine.press(4)
    go(machine, "go", "go")
    machine.play("4", pause=1.5)
    yield "guest_failed"
