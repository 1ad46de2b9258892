"""A walk by real presses to every screen and every notable state, for whatever has to see them all.

    for stop, machine in walk(folder, lang="de"):
        machine.shot(folder / f"{stop}.png")

Each leg has a kiosk of its own, and yields the name of every stop. At a stop, a visitor of the tour may look,
and let up to `LINGER` seconds pass, but not press.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import closing
from random import Random
from typing import NamedTuple
from unittest import mock

from kiosk.game import DEMO_SECONDS
from kiosk.games.connect4.computer import choose
from kiosk.games.connect4.rules import Position
from kiosk.games.mastermind.rules import answer_for
from kiosk.names.spelling import LONGEST
from kiosk.records.model import Player
from tests.documents import day
from tests.final import day as final_day
from tests.games.connect4.positions import DRAWN_GAME
from tests.machine import Machine

SIZES = ((800, 480), (1024, 768), (1280, 720), (1920, 1080))
LINGER = 2
LONG_NAMES = tuple(
    name[:LONGEST]
    for name in (
        "Maximiliane-Charlotte Mariella",
        "Mohammed Wolfgang Emmanuel Ali",
        "Annemarie Wilhelmine",
        "Đặng Nguyễn Phương Thảo",
        "Wassiliki Margarethe",
        "Konstantinos-Alexandros",
    )
)


class Leg(NamedTuple):
    stops: Callable[[Machine], Iterator[str]]
    settings: str
    busy: bool
    """Whether the boards are full."""


LEGS: dict[str, Leg] = {}


def walk(folder, legs=(), *, settings="", **options):
    """Yields `("leg.stop", machine)`. `settings` is TOML with dotted keys; `options` are `Machine`'s."""
    for name in legs or LEGS:
        leg = LEGS[name]
        with closing(Machine(folder / name, settings=f"{leg.settings}\n{settings}", **options)) as machine:
            if leg.busy:
                day.fill_day(machine.records, rounds=30)
            for stop in leg.stops(machine):
                yield f"{name}.{stop}", machine


def _leg(settings="", *, busy=True):
    def register(stops):
        LEGS[stops.__name__] = Leg(stops, settings, busy)
        return stops

    return register


def _go(machine, *key_ids, pause=0.7):
    for key_id in key_ids:
        machine.choose(key_id)
        machine.wait(pause)


def _until(machine, scene):
    for _ in range(400):
        if machine.scene == scene:
            machine.wait(1.2)
            return
        machine.wait(0.5)
    raise AssertionError(f"the tour waits for {scene!r} and is stuck at {machine.scene!r}")


def _front_pages(machine):
    for game in machine.ctx.games:
        machine.wait(DEMO_SECONDS * 0.6)
        yield f"attract_{game.id}"
        machine.wait(DEMO_SECONDS - machine.app.scene.now % DEMO_SECONDS)
    machine.wait(4)
    yield "parade"
    _go(machine, "scores")
    for game in machine.ctx.games:
        _go(machine, game.id)
        for number, board in enumerate(game.boards[:3]):
            if number:
                _go(machine, "next")
            yield f"board_{game.id}_{board.id}"
    _go(machine, "back", "connect4")
    yield "modes_connect4"
    _go(machine, "duel", "go")
    yield "before_game"


@_leg(busy=False)
def morning(machine):
    yield from _front_pages(machine)


@_leg('event = "Projekttag am Annette-von-Droste-Hülshoff-Gymnasium"')
def noon(machine):
    yield from _front_pages(machine)


@_leg()
def choosing(machine):
    _go(machine, "how_to")
    for game in machine.ctx.games:
        _go(machine, game.id, pause=8)
        yield f"how_to_{game.id}"
    _go(machine, "back", "mastermind")
    yield "modes_mastermind"
    machine.down(2)
    yield "button_down"
    machine.up(2)
    machine.wait(0.7)
    yield "start_alone"
    _go(machine, "back", "back", "connect4")
    machine.press(4)
    machine.wait(0.7)
    yield "start_against_computer"
    _go(machine, "back", "duel")
    yield "start_duel"
    machine.type(LONG_NAMES[0])
    machine.key("tab")
    machine.type(LONG_NAMES[1])
    yield "start_long_names"


@_leg('play.names = "approve"')
def naming(machine):
    machine.records.add(*(Player(name="Lena", origin="listed", tag=tag) for tag in ("Eule", "Tintenfisch")))
    _go(machine, "connect4", "duel", "name1")
    yield "first_letter"
    machine.play("31", pause=0.3)
    yield "offers"
    _go(machine, "next")
    yield "pick"
    _go(machine, "spell")
    yield "spell_empty"
    machine.play("544132252413", pause=0.1)
    yield "spell"
    _go(machine, "ok", "ok")
    yield "spell_check"
    _go(machine, "done")
    yield "waits_for_approval"
    _go(machine, "name2")
    machine.play("5555555", pause=0.1)
    yield "unknown"
    machine.key("escape")
    machine.type("Arsch")
    machine.key("tab")
    machine.wait(0.7)
    yield "refused"
    machine.type("Lena")
    machine.key("tab")
    machine.wait(0.7)
    yield "namesakes"


@_leg()
def duel(machine):
    machine.begin("connect4", "duel", LONG_NAMES[:2])
    yield "first_move"
    machine.play("44444435")
    machine.press(4)
    yield "column_full"
    machine.hold(3)
    yield "pause"
    _go(machine, "hint")
    yield "hint_question"
    _go(machine, "yes")
    yield "hint"
    _until(machine, "still_there")
    yield "still_there"
    machine.restart()
    machine.wait(3)
    yield "resume_offer"
    _go(machine, "resume")
    machine.hold(3)
    _go(machine, "quit")
    machine.begin("connect4", "duel")
    machine.play("1223343447")
    yield "mid_play"
    machine.play("4", pause=0.8)
    yield "four_in_a_row"
    _until(machine, "result")
    yield "won"
    _go(machine, "review", pause=2)
    yield "review"
    _go(machine, "back", "name")
    yield "whose_name"
    _go(machine, "back", "again")
    machine.play(DRAWN_GAME, pause=0.7)
    _until(machine, "result")
    yield "drawn"


def _play_like(machine, level, moves=21):
    rng = Random(2)
    for _ in range(moves):
        while machine.scene == "connect4" and not machine.app.scene.listening:
            machine.wait(0.5)
        if machine.scene == "connect4":
            machine.wait(0.5)
            machine.press(choose(level, Position.from_moves(machine.game["moves"]), rng))


@_leg()
def computer(machine):
    modes = [mode.id for mode in machine.ctx.game("connect4").modes]
    for stop, theirs, mine in (("won", 1, 4), ("lost", 3, 1), ("feat", 5, 5)):
        machine.begin("connect4", modes[theirs], LONG_NAMES[:1])
        _play_like(machine, mine, moves=3)
        machine.wait(0.5)
        yield f"level{theirs}_thinks"
        _play_like(machine, mine)
        _until(machine, "result")
        yield stop
        _go(machine, "quit")


def _guess(machine, *codes):
    for code in codes:
        machine.play(code, pause=0.5)
        _go(machine, "confirm", pause=1.5)


@_leg()
def cracking(machine):
    machine.begin("mastermind", "crack", LONG_NAMES[:1])
    yield "first_try"
    secret = machine.app.scene.match.play.moves[:4]
    _guess(machine, "1122", secret[::-1] if secret[::-1] != secret else "3456")
    machine.play("35")
    yield "mid_play"
    _go(machine, "delete", "delete")
    _guess(machine, secret)
    yield "opened"
    _until(machine, "result")
    yield "cracked"
    _go(machine, "quit")
    machine.begin("mastermind", "friend", LONG_NAMES[:2])
    machine.play("1434", pause=0.5)
    yield "hiding"
    _go(machine, "confirm", pause=1)
    _guess(machine, *(f"{a}{b}56" for a in "123" for b in "134"))
    yield "last_try"
    _guess(machine, "4341")
    _until(machine, "result")
    yield "not_cracked"


def _answer(machine, code):
    right, misplaced = answer_for(code, int(machine.game["guess"]))
    _go(machine, f"right{right}", pause=1)
    if f"misplaced{misplaced}" in machine.key_ids:
        _go(machine, f"misplaced{misplaced}", pause=1)


@_leg()
def quiz(machine):
    machine.begin("mastermind", "computer", LONG_NAMES[:1])
    yield "think"
    _go(machine, "ready", pause=1)
    _answer(machine, 1434)
    yield "ask_right"
    _go(machine, "right0", pause=1)
    yield "ask_misplaced"
    _go(machine, "misplaced0", pause=1)
    while machine.game["guess"]:
        _answer(machine, 1434)
    yield "contradiction"
    _go(machine, "tell", pause=1)
    _guess(machine, "1434")
    yield "slips"
    _go(machine, "next", pause=1.5)
    yield "miscounted"
    _go(machine, "again", "ready", pause=1)
    while machine.game["guess"]:
        _answer(machine, 1434)
    _until(machine, "result")
    yield "got_it"


def _bowl(machine, *balls):
    for pins in balls:
        if f"pins{pins}" not in machine.key_ids:
            machine.choose("more" if "more" in machine.key_ids else "back")
        _go(machine, f"pins{pins}", pause=1)


@_leg()
def bowling(machine):
    _go(machine, "bowling")
    yield "start_alone"
    _go(machine, "go", "go")
    yield "first_ball"
    _bowl(machine, 7, 3, 10, 10, 10)
    yield "turkey"
    _go(machine, "more")
    yield "high_counts"
    _go(machine, "undo", "undo")
    yield "correcting"
    _bowl(machine, 10)
    yield "keep_later"
    _go(machine, "keep", pause=1)
    _bowl(machine, 0, 8, 10, 10, 10, 10, 10, 9, 1)
    yield "check"
    _go(machine, "done", pause=1.5)
    yield "result_alone"
    _go(machine, "quit", "bowling")
    for seat, name in enumerate(LONG_NAMES):
        if seat:
            _go(machine, "add")
        machine.type(name)
    yield "start_six"
    _go(machine, "go", "go")
    rng = Random(3)
    for ball in range(126):
        if ball == 70:
            yield "six_players"
            machine.hold(1)
            yield "pause_six"
            _go(machine, "continue")
        if "done" in machine.key_ids:
            break
        machine.choose("more")
        high = [key_id for key_id in machine.key_ids if key_id.startswith("pins")]
        _go(machine, rng.choice(high[1:] or high), pause=0.8)
    _go(machine, "done", pause=1.5)
    yield "result_six"


@_leg()
def queue(machine):
    machine.key("f2")
    _go(machine, "options", "queue", "back", "back")
    machine.begin("connect4", "duel")
    machine.play("44")
    machine.wait(15)
    yield "move_clock"
    while len(machine.game["moves"]) < 3:
        machine.wait(0.5)
    yield "too_slow"
    machine.hold(1)
    _go(machine, "quit")
    machine.duel(*LONG_NAMES[:2])
    _go(machine, "again", pause=1)
    machine.play("1212121")
    _until(machine, "result")
    yield "next_please"
    _go(machine, "quit")
    machine.begin("mastermind", "crack")
    machine.wait(41)
    yield "row_clock"


@_leg()
def trouble(machine):
    machine.down(3)
    machine.wait(11)
    yield "stuck_button"
    machine.begin("connect4", "duel")
    yield "stand_in"
    machine.hold(1, 7, seconds=3.1)
    yield "no_pin"
    machine.key("escape")
    machine.key("f2")
    _go(machine, "machine", "troubles")
    yield "list"


@_leg('helper.pin = "3517"\nplay.names = "approve"')
def helper(machine):
    machine.duel(*LONG_NAMES[:2])
    machine.hold(1, 7, seconds=3.1)
    machine.play("11", pause=0)
    yield "pin"
    machine.play("1" * 10, pause=0)
    yield "locked"
    machine.wait(31)
    machine.hold(1, 7, seconds=3.1)
    machine.play("3517", pause=0)
    yield "menu"
    for path in (
        "names",
        "names player",
        "names player rename",
        "names player erase",
        "results",
        "results void",
        "results void result",
        "results counts",
        "results clear",
        "options",
        "stick",
        "machine",
    ):
        _go(machine, *path.split())
        yield path.replace(" ", "_")
        _go(machine, *["back"] * len(path.split()))
    stick = machine.data_dir.parent / "stick"
    with mock.patch.dict(os.environ, KIOSK_STICK=str(stick)):
        _go(machine, "stick", "class_list")
        yield "no_stick"
        stick.mkdir()
        (stick / "Klassenliste 5a (Stand September).csv").write_text("Vorname;Klasse\nJörg;5a\n", "utf-8")
        _go(machine, "back")
        with mock.patch("kiosk.jobs.Job.done", False):  # A replay's errands are over at once.
            _go(machine, "class_list")
            yield "busy"
        machine.wait(0.5)
        yield "files"
        _go(machine, "file")
        yield "done"


@_leg(busy=False)
def setup(machine):
    machine.ctx.on_pi = True
    yield "new_pi"
    _go(machine, "setup")
    yield "menu"
    _go(machine, "learn")
    machine.play("123")
    yield "learn_buttons"
    machine.play("4567")
    yield "buttons_learned"
    _go(machine, "lamps", "lamp1", "lamp1")
    yield "learn_lamps"
    machine.play("234567")
    _go(machine, "matrix")
    yield "matrix_type"
    _go(machine, "ws2812")
    yield "matrix_size"
    _go(machine, "8x8")
    yield "matrix_picture"
    while "keep" not in machine.key_ids:
        _go(machine, "picture1")
    yield "matrix_proof"
    _go(machine, "back", "back", "test")
    yield "test_page"


def _finalists(machine):
    wins = (43, 42, 42, 41, 40, 40)
    return final_day.add_ranking(machine.records, LONG_NAMES, wins)


@_leg()
def final(machine):
    _finalists(machine)
    final_day.helper(machine)
    yield "menu"
    _go(machine, "chosen")
    yield "nobody_chosen"
    _go(machine, "back", "top_eight", "remove", "player")
    yield "lineup"
    _go(machine, "go")
    yield "bracket"
    final_day.helper(machine, "walk_over")
    yield "walk_over"
    _go(machine, "has_left", "back", "back")
    while "final" in machine.key_ids:
        final_day.play_next(machine)
    yield "champion"
    for podium in ("final", "connect4"):
        final_day.helper(machine, "podium", podium, "reveal")
        yield f"drum_roll_{podium}"
        machine.wait(3)
        while "reveal" in machine.key_ids:
            _go(machine, "reveal", pause=3)
        yield f"podium_{podium}"
        final_day.leave_menu(machine)
    final_day.helper(machine, "put_away", "freeze")
    final_day.leave_menu(machine)
    _go(machine, "scores", "classes")
    yield "classes"


@_leg('station.role = "display"', busy=False)
def display(machine):
    yield "welcome"
    day.fill_day(machine.records, rounds=30)
    _finalists(machine)
    for page in range(6):
        machine.wait(16 - machine.app.scene.now % 15)
        yield f"page{page}"
    final_day.helper(machine, "top_eight", "go")
    yield "bracket"
