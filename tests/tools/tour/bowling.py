"""The routes through bowling."""

from random import Random

from hardware.events import BUTTONS
from tests.acting import do
from tests.games.bowling.at_the_kiosk import aim, bowl_together, enter, sit_down, strike, throw, together
from tests.tools.tour.steps import LONG_NAMES, go, route, until


@route()
def lane(machine):
    go(machine, "bowling", "add", "screen", "bumpers")
    yield "before"
    go(machine, "go")
    yield "first_ball"
    aim(machine, 7, 0.5)
    yield "aiming_with_bumpers"
    sit_down(machine, *LONG_NAMES[:4], moves="X739045" * 2 + "9:9", mode="screen-5")
    throw(machine, 3, 0.36)
    machine.wait(1)
    yield "last_pin"
    strike(machine, *LONG_NAMES, moves="X" * 57, mode="screen-10")
    yield "six_players"
    strike(machine, LONG_NAMES[0], moves="X" * 6)
    yield "perfect"
    until(machine, "result")
    yield "perfect_result"


@route()
def party(machine):
    while not machine.shows(machine.ctx.t("bowling.party.pitch")):
        machine.wait(4)
    yield "invitation"
    machine.hold(2, 3, 5, seconds=0.3)
    machine.wait(0.5)
    yield "nobody_yet"
    together(machine, *BUTTONS)
    yield "joined"
    while machine.scene != "lanes":
        machine.wait(0.1)
    machine.wait(0.7)
    together(machine, *BUTTONS)
    machine.wait(0.5)
    yield "seven_balls"
    bowl_together(machine, {button: 0.55 + 0.04 * button for button in BUTTONS}, balls=2)
    machine.wait(1.5)
    yield "pins_fly"
    bowl_together(machine, {button: 0.55 + 0.04 * button for button in BUTTONS})
    machine.wait(1.2)
    yield "podium"
    together(machine, 1, 2)
    yield "next_round"


@route()
def only_the_real_lane(machine):
    do(machine.records, "choose", **{"bowling.kinds": "real"})
    machine.wait(59)
    yield "stall"
    go(machine, "how_to", pause=2)
    yield "how_to"


@route()
def skittles(machine):
    do(machine.records, "choose", **{"bowling.pins": 9, "bowling.frames": 3})
    go(machine, "bowling", "add", "go", "go")
    enter(machine, 9)
    yield "all_nine"
    machine.wait(125)
    yield "deserted"
    go(machine, "aside", "bowling")
    yield "start_with_resume"
    go(machine, "resume")
    yield "put_aside"
    go(machine, "game1")
    enter(machine, *[4] * 10)
    machine.wait(1.5)  # A sheet is confirmed only after a look at it.
    go(machine, "done", pause=1.5)
    yield "result"
    machine.key("f2")
    go(machine, "options")
    while "bowling" not in machine.key_ids:
        go(machine, "more")
    go(machine, "bowling")
    yield "options"


@route()
def bowling(machine):
    go(machine, "bowling")
    yield "start_alone"
    go(machine, "go", "go")
    yield "first_ball"
    enter(machine, 7, 3, 10, 10, 10)
    yield "turkey"
    go(machine, "more")
    yield "high_counts"
    go(machine, "undo", "undo")
    yield "correcting"
    enter(machine, 10)
    yield "keep_later"
    go(machine, "keep", pause=1)
    enter(machine, 0, 8, 10, 10, 10, 10, 10, 9, 1)
    yield "check"
    machine.wait(1.5)  # A sheet is confirmed only after a look at it.
    go(machine, "done", pause=1.5)
    yield "result_alone"
    go(machine, "quit", "bowling")
    for seat, name in enumerate(LONG_NAMES):
        if seat:
            go(machine, "add")
        machine.type(name)
    yield "start_six"
    go(machine, "go", "go")
    rng = Random(3)
    for ball in range(126):
        if ball == 70:
            yield "six_players"
            machine.hold(1)
            yield "pause_six"
            machine.restart()
            machine.wait(1)
            yield "resume_six"
            go(machine, "resume", pause=1)
        if "done" in machine.key_ids:
            break
        machine.choose("more")
        high = [key_id for key_id in machine.key_ids if key_id.startswith("pins")]
        go(machine, rng.choice(high[1:] or high), pause=0.8)
    machine.wait(1.5)  # A sheet is confirmed only after a look at it.
    go(machine, "done", pause=1.5)
    yield "result_six"
    go(machine, "scores")
    yield "own_places"
