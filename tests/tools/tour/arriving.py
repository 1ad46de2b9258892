"""The routes from the attract screen to the start of a game."""

from kiosk.records.model import Play, Player, Result
from kiosk.scenes.app import _Sorry
from kiosk.scenes.visitor.attract import slides
from kiosk.scenes.visitor.naming.spell import directory_for
from kiosk.scenes.visitor.wall import new_face
from tests.tools.tour.steps import LONG_NAMES, go, route, until


def _front_pages(machine):
    seen, began = set(), machine.app.scene.now
    for page in slides(machine.ctx):
        stop = f"{page.kind}_{page.game.id}_{page.board.id if page.board else ''}".rstrip("_")
        if stop not in seen:
            seen.add(stop)
            machine.wait(began + page.seconds * 0.5 - machine.app.scene.now)
            yield stop
        began += page.seconds
    go(machine, "scores")
    for game in machine.ctx.games:
        go(machine, game.id)
        yield f"scores_{game.id}"
        if "next" in machine.key_ids:
            go(machine, "next")
            yield f"more_scores_{game.id}"
    go(machine, "back", "connect4")
    yield "modes_connect4"
    go(machine, "duel", "go")
    yield "before_game"


@route(busy=False)
def morning(machine):
    yield from _front_pages(machine)


@route('event = "Projekttag am Annette-von-Droste-Hülshoff-Gymnasium"')
def noon(machine):
    yield from _front_pages(machine)


@route()
def choosing(machine):
    go(machine, "how_to")
    for game in machine.ctx.games:
        go(machine, game.id, pause=8)
        yield f"how_to_{game.id}"
    go(machine, "back", "mastermind")
    yield "modes_mastermind"
    machine.down(4)
    yield "button_down"
    machine.up(4)
    machine.wait(0.7)
    yield "start_alone"
    go(machine, "back", "back", "connect4", "level1")
    yield "start_against_computer"
    go(machine, "go")
    yield "before_computer"
    go(machine, "go")
    machine.hold(1)
    go(machine, "quit", "connect4", "level5")
    go(machine, "back", "duel")
    yield "start_duel"
    machine.type(LONG_NAMES[0])
    machine.key("tab")
    machine.type(LONG_NAMES[1])
    yield "start_long_names"


@route('play.names = "approve"')
def naming(machine):
    machine.records.add(*(Player(name="Lena", origin="listed", tag=tag) for tag in ("Eule", "Tintenfisch")))
    go(machine, "connect4", "duel", "name1")
    yield "first_letter"
    machine.play("31", pause=0.3)
    yield "offers"
    go(machine, "next")
    yield "pick"
    while "spell" not in machine.key_ids:
        go(machine, "more")
    go(machine, "spell")
    yield "spell_empty"
    machine.play("544132252413", pause=0.1)
    yield "spell"
    go(machine, "ok", "ok")
    yield "spell_check"
    go(machine, "done")
    yield "waits_for_approval"
    go(machine, "name2")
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


@route()
def coming_back(machine):
    for _ in range(20):
        player = new_face(machine.ctx, directory_for(machine.app.scene))
        play = Play(game="connect4", mode="level1", players=(player.id, None), moves="1212121")
        machine.records.add(player, Result(play=play, scores=(27, 0)))
    go(machine, "play", "been_here")
    yield "wall"
    go(machine, "column2")
    yield "column"
    go(machine, "face1")
    yield "card"
    go(machine, "back", "bowling", "been_here", "column1", "face5")
    yield "bowler"
    go(machine, "add", "more")
    yield "rarer_keys"


@route(busy=False)
def staying_on(machine):
    go(machine, "play", "been_here")
    yield "empty_wall"
    go(machine, "back", "back")
    machine.duel(*LONG_NAMES[:2])
    go(machine, "challenger")
    yield "crowned"
    machine.play("21213151")
    until(machine, "result")
    yield "record"
    machine.wait(2)
    yield "streak"
    go(machine, "challenger")
    machine.play("21213151")
    until(machine, "result")
    yield "champion"
    machine.wait(13)
    yield "who_is_next"


@route(busy=False)
def failing(machine):
    machine.ctx.push(_Sorry(machine.ctx))  # No press leads here; tests/framework/test_app.py has the way.
    yield "sorry"
