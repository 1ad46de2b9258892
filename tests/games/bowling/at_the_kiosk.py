"""Short cuts for bowling on the whole machine."""

from collections import Counter

from kiosk.framework.match import Match
from kiosk.games.bowling.game import GAME
from kiosk.games.bowling.screen.throw import SWING_SECONDS, seconds_until
from kiosk.records.model import Player
from tests.games.bowling.bowlers import POCKET


def sit_down(machine, *names, moves="", mode="lane"):
    """Goes straight to a game in which these balls have been played."""
    known = {player.name: player for player in machine.records.players()}
    players = [known.get(name) or Player(name=name, origin="listed") for name in names]
    machine.records.add(*(player for player in players if player.name not in known))
    match = Match.new(machine.ctx, GAME, GAME.mode(mode), tuple(player.id for player in players))
    match.save(moves)
    match.open()
    machine.wait(0.5)


def enter(machine, *rolls):
    """Tells the score keeper how many pins fell."""
    for pins in rolls:
        if f"pins{pins}" not in machine.key_ids:
            machine.press(7)
        machine.choose(f"pins{pins}")
        machine.wait(1)


def aim(machine, button, target):
    """Places the ball, and watches the line until it points at the target."""
    machine.press(button)
    seen = [machine.game["aim"]]
    while len(seen) < 3 or not seen[-3] < seen[-2] < seen[-1]:
        machine.wait(0.05)
        seen.append(machine.game["aim"])
    machine.wait((seconds_until(target) - seconds_until(seen[-1])) % SWING_SECONDS)


def throw(machine, button=6, target=POCKET):
    aim(machine, button, target)
    machine.choose("throw")


def strike(machine, *names, moves="", mode="screen-5", wait=2.4):
    """Starts over after these balls until the next is a strike, and waits for the cheering to begin."""
    for _ in range(30):
        sit_down(machine, *names, moves=moves, mode=mode)
        seat = machine.game["seat"]
        throw(machine)
        if machine.game["rolls"][seat][-1] == 10:
            machine.wait(wait)
            return
    raise AssertionError("thirty balls into the pocket gave no strike")


def together(machine, *buttons):
    """Presses all the buttons within a tenth of a second."""
    for button in buttons:
        machine.down(button)
        machine.wait(0.01)
    for button in buttons:
        machine.up(button)


def bowl_together(machine, delays, balls=99):
    """Presses each button so long after its ball is ready, to the end or for some `balls`."""
    due, thrown = {}, Counter()
    while machine.scene == "lanes" and max(thrown.values(), default=0) < balls:
        for button in set(machine.app.scene.game_state()["ready"]) & set(delays):
            if machine.ctx.now >= due.setdefault(button, machine.ctx.now + delays[button]):
                machine.down(button)
                machine.up(button)
                thrown[button] += 1
                del due[button]
        machine.wait(0.05)
