"""The routes through Mastermind's junior game and its hints, and past a dead button."""

from tests.tools.tour.steps import LONG_NAMES, go, route, until


def _secret(machine):
    return machine.app.scene.match.play.moves.split()[0]


@route()
def junior(machine):
    machine.begin("mastermind", "junior", LONG_NAMES[:1])
    yield "first_try"
    secret = _secret(machine)
    wrong = [row for row in ("123", "234", "341", "412", "113", "224", "331", "442", "214") if row != secret]
    machine.play("".join(wrong[:2]) + "1", pause=0.4)
    yield "mid_play"
    go(machine, "delete")
    machine.play(secret, pause=0.4)
    machine.wait(0.3)
    yield "opened"
    until(machine, "result")
    yield "cracked"
    go(machine, "again")
    secret = _secret(machine)
    machine.play("".join([row for row in (*wrong, "444") if row != secret][:8]), pause=0.2)
    until(machine, "result")
    yield "not_cracked"


@route()
def helped(machine):
    machine.begin("mastermind", "crack", LONG_NAMES[:1])
    machine.play("11224" + "33444" + "55664" + "12344" + "65434" + "1122", pause=0.2)
    yield "stuck"
    go(machine, "fits")
    yield "price"
    go(machine, "yes", "hint")
    yield "contradiction"
    machine.hold(5)
    yield "paused"
    go(machine, "quit")
    yield "really_leave"


@route('helper.pin = "1246"', busy=False)
def dead_button(machine):
    machine.ctx.presses.defects[3] = "dead"
    machine.hold(1, 7, seconds=3.1)
    yield "question"
    go(machine, "works")
    machine.ctx.presses.defects[5] = "dead"
    machine.play("1246", pause=0.2)
    go(machine, "options", "more", "buttons")
    yield "options"
    go(machine, "other")
    yield "all"
