"""The kiosk's peak memory, with a window, sound, full caches and the solver. Needs Linux."""

import json
import re
import sys
from pathlib import Path
from random import Random

import pygame

from hardware.events import BUTTONS
from kiosk.cli.preload import preload
from kiosk.display.loop import GarbageCollector
from kiosk.display.speaker import Loudspeaker
from kiosk.display.window import Window, WindowOptions
from kiosk.documents.bundle import Bundle
from kiosk.documents.worker import write_in_worker
from kiosk.games.connect4.computer import choose
from kiosk.games.connect4.rules import Position
from tests.games.bowling.at_the_kiosk import bowl_together, together
from tests.machine import Machine
from tests.monkey import Monkey
from tests.tools.film import filmed
from tests.tools.replacing import replaced


def megabytes(field):
    """`VmRSS` is what the process holds now, and `VmHWM` the most that it has held."""
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


def peaks(folder, size):
    with replaced(pygame.display, get_desktop_sizes=lambda: [size]):
        window, speaker = Window(WindowOptions(size, fullscreen=False, preview=False)), Loudspeaker()
    speaker.connect(0)
    machine, rng = Machine(folder), Random(1)
    preload(machine.ctx.languages)
    collector = GarbageCollector(machine.app)

    def frame(app, now):
        app.step(now)
        window.show(app.draw(), app.scene, now, machine.rig.seen())
        collector.collect_if_idle()

    with filmed(frame, rate=20):
        machine.hold(2, 3, seconds=0.3)
        together(machine, *BUTTONS)
        machine.wait(3.1)
        bowl_together(machine, {button: 0.55 + 0.04 * button for button in BUTTONS})
        machine.wait(20)
    yield "after a round on seven lanes", megabytes("VmHWM")
    with filmed(frame, rate=4):
        monkey = Monkey(machine, 1)
        for _ in range(2500):
            monkey.act()
    yield "and an hour of random play", megabytes("VmHWM")
    for _ in range(40):  # Enough to fill the solver's table and to page its books in.
        position = Position.from_moves("".join(rng.choices("1234567", k=6)))
        while len(position.moves) < 14 and position.outcome is None:
            position = position.play(choose(5, position, rng))
    yield "and 40 openings by level 5", megabytes("VmHWM")

    ctx = machine.ctx
    write_in_worker(Bundle(ctx.records.snapshot(), ctx.games, ctx.settings, ctx.t), folder / "stick")
    yield "and all documents saved", megabytes("VmHWM")


if __name__ == "__main__":
    sys.modules["numpy"] = None  # Only the tests install it, but pygame loads it if it can.
    print(json.dumps(dict(peaks(Path(sys.argv[1]), tuple(map(int, sys.argv[2:]))))))
