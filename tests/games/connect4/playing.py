"""Whole games against the computer, and what they put on the screen."""

from random import Random

from kiosk.games.connect4.computer import choose
from kiosk.games.connect4.rules import Position
from kiosk.ui.canvas import Sprite


def play_out(machine, pick):
    while machine.scene == "connect4":
        position = Position.from_moves(machine.game["moves"])
        if machine.app.scene.listening:
            machine.press(pick(position))
        machine.wait(0.5)


def win(machine):
    """Plays perfectly, up to a result that takes presses."""
    play_out(machine, lambda position: choose(5, position, Random(1)))
    machine.wait(1.2)


def pictures(machine):
    return [item.art for item in machine.app.draw().items if isinstance(item, Sprite)]
