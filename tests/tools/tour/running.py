"""The routes of those who run the stall."""

import os
from unittest import mock

from kiosk.event.final import open_final
from kiosk.records.model import Begin, Player
from kiosk.scenes.setup.first_start import FirstStart
from tests.acting import do
from tests.documents import day
from tests.event.final import day as final_day
from tests.tools.tour.steps import LONG_NAMES, go, route

_UNTIDY_LIST = (
    "Familienname;Vorname;Klasse;Status\nProbe;Jörg;5a\nProbe;Maximiliane-Charlotte;\nFort;Ida;\n"
    + ("Probe;Ay?e;5a\nProbe;;5a\nProbe;Jörg;5a\nLehr;Ute;;Lehrerin\nFort;Nils;5a;inaktiv\n" * 2)
)


@route()
def trouble(machine):
    machine.down(3)
    machine.wait(11)
    yield "stuck_button"
    machine.begin("mastermind", "crack")
    yield "stand_in"
    machine.hold(1, 7, seconds=3.1)
    yield "no_pin"
    machine.key("escape")
    machine.key("f2")
    go(machine, "machine", "troubles")
    yield "list"


@route('helper.pin = "3517"\nplay.names = "approve"')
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
        go(machine, *path.split())
        yield path.replace(" ", "_")
        go(machine, *["back"] * len(path.split()))
    stick = machine.data_dir.parent / "stick"
    with mock.patch.dict(os.environ, KIOSK_STICK=str(stick)):
        go(machine, "stick", "class_list")
        yield "no_stick"
        stick.mkdir()
        (stick / "Klassenliste 5a (Stand September).csv").write_text(_UNTIDY_LIST, "utf-8")
        go(machine, "back")
        with mock.patch("kiosk.jobs.Job.done", False):  # A replay's errands are over at once.
            go(machine, "class_list")
            yield "busy"
        machine.wait(0.5)
        yield "files"
        go(machine, "preview")
        yield "list_preview"
        go(machine, "class")
        yield "list_columns"
        go(machine, "back", "details")
        yield "list_details"
        go(machine, "back", "save")
        yield "done"


@route(busy=False)
def setup(machine):
    machine.ctx.on_pi = True
    yield "new_pi"
    go(machine, "setup")
    yield "menu"
    go(machine, "learn")
    machine.play("123")
    yield "learn_buttons"
    machine.play("4567")
    yield "buttons_learned"
    go(machine, "lamps", "lamp1", "lamp1")
    yield "learn_lamps"
    machine.play("234567")
    go(machine, "matrix")
    yield "matrix_type"
    go(machine, "ws2812")
    yield "matrix_size"
    go(machine, "8x8")
    yield "matrix_picture"
    while "keep" not in machine.key_ids:
        go(machine, "picture1")
    yield "matrix_proof"
    go(machine, "back", "back", "test")
    yield "test_page"


@route(busy=False)
def first_start(machine):
    (folder := machine.data_dir / "ask").mkdir(parents=True)
    for question in ("language", "sound", "pins"):
        (folder / question).touch()
    machine.ctx.on_pi = True
    machine.ctx.push(FirstStart(machine.ctx, folder))
    machine.wait(1)
    yield "welcome"
    go(machine, "begin4")
    yield "language"
    go(machine, "done")
    yield "sound"
    go(machine, "done")
    yield "choose_pin"
    machine.play("62416241")
    yield "helpers_pin"
    machine.play("4")
    machine.wait(1)
    machine.hold(1, 7, seconds=3.2)
    machine.play("6241")
    go(machine, "machine", "system")
    yield "system"


def _finalists(machine):
    wins = (43, 42, 42, 41, 40, 40)
    return final_day.add_ranking(machine.records, LONG_NAMES, wins)


@route()
def final(machine):
    _finalists(machine)
    final_day.helper(machine)
    yield "menu"
    go(machine, "chosen")
    yield "nobody_chosen"
    go(machine, "back", "top_eight", "remove", "player")
    yield "lineup"
    go(machine, "go")
    yield "bracket"
    final_day.helper(machine, "walk_over")
    yield "walk_over"
    go(machine, "has_left", "back", "back")
    go(machine, "final")
    machine.play(final_day.BEGINNER_WINS, pause=0.7)
    machine.wait(3)
    yield "result"
    go(machine, "quit")
    while "final" in machine.key_ids:
        final_day.play_next(machine)
    yield "champion"
    for podium in ("final", "connect4"):
        final_day.helper(machine, "podium", podium, "reveal")
        yield f"drum_roll_{podium}"
        machine.wait(3)
        while "reveal" in machine.key_ids:
            go(machine, "reveal", pause=3)
        yield f"podium_{podium}"
        final_day.leave_menu(machine)
    final_day.helper(machine, "put_away", "freeze")
    final_day.leave_menu(machine)
    go(machine, "scores", "classes")
    yield "classes"
    go(machine, "back")
    yield "ranking_closed"


@route()
def prizes(machine):
    records = machine.records
    names = [*LONG_NAMES, *(f"Kluge Eule {n}" for n in range(14))]
    ranking = final_day.add_ranking(records, names, [30, 30, *range(29, 11, -1)])
    records.add(*(day.duel(*ranking[-2:]) for _ in range(12)))
    for number, player in enumerate(ranking):
        do(records, "move", player=player, school_class=f"{5 + number % 6}{'ab'[number % 4 // 2]}")
    for school_class in ("5a", "10b", "Igelklasse"):
        records.add(Player(name="Leon Sch.", origin="class", tag=school_class, school_class=school_class))
    go(machine, "connect4", "level1")
    machine.type("Leon")
    go(machine, "go")
    yield "which_class"
    final_day.leave_menu(machine)
    machine.key("f2")
    go(machine, "names", "find")
    machine.type("Le")
    yield "find_player"
    machine.key("escape")
    final_day.leave_menu(machine)
    final_day.helper(machine, "prizes")
    yield "menu"
    for path in ("staged", "staged player", "staged player assign", "play_off", "board"):
        go(machine, *path.split())
        yield path.replace(" ", "_")
        go(machine, *["back"] * len(path.split()))
    go(machine, "board", "best_win", "back", "back")
    for podium in ("connect4", "classes"):
        go(machine, "podium", podium)
        while "reveal" in machine.key_ids:
            go(machine, "reveal", pause=3)
        yield f"podium_{podium}"
        go(machine, "back", "back")
    go(machine, "top_eight", "best")
    yield "lineup_of_16"
    go(machine, "go")
    final = open_final(records)
    records.add(Begin(final=final.id, pair=final.bracket.playable[0].pair, result="at-another-station"))
    yield "bracket_of_16"
    final_day.helper(machine, "end", "yes")
    records.add(*(day.cracked(player, 1) for player in ranking[:2] * 3))
    final_day.leave_menu(machine)
    do(records, "play_off", podium="mastermind", rank=1)
    final, first_game = open_final(records), day.cracked(ranking[0], 5, ranked=False)
    records.add(Begin(final=final.id, pair=final.bracket.playable[0].pair, result=first_game.id))
    records.add(first_game)
    yield "bracket_of_a_play_off"


@route('station.role = "display"', busy=False)
def display(machine):
    yield "welcome"
    day.fill_day(machine.records, rounds=30)
    _finalists(machine)
    for page in range(6):
        machine.wait(16 - machine.app.scene.now % 15)
        yield f"page{page}"
    final_day.helper(machine, "top_eight", "go")
    yield "bracket"
