"""Films a replay for the README: `python -m tests.tools.animation docs/images/demo.gif`."""

import sys
import tempfile
from pathlib import Path
from random import Random

import pygame
from PIL import Image

from hardware.events import BUTTONS
from kiosk.display.painter import Screen
from kiosk.games.connect4 import solver
from kiosk.games.connect4.rules import Position
from tests.machine import Machine

SIZE = (768, 432)
FRAME = 0.06


class Camera:
    def __init__(self, machine):
        self.machine = machine
        self.frames = []
        self._surface = pygame.Surface(SIZE)
        self._screen = Screen(self._surface)

    def film(self, seconds):
        app = self.machine.app
        for _ in range(round(seconds / FRAME)):
            self.machine.wait(FRAME)
            for _ in range(3):  # A picture of the film stands for several frames of the kiosk.
                self._screen.show(app.draw(), app.scene, app.ctx.now)
            self.frames.append(Image.frombytes("RGB", SIZE, pygame.image.tobytes(self._surface, "RGB")))

    def press(self, button, then):
        self.machine.down(button)
        self.film(0.24)
        self.machine.up(button)
        self.film(then)

    def save(self, file):
        """One palette for all frames, so that only what moves is stored again."""
        samples = self.frames[:: len(self.frames) // 12]
        sheet = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
        for n, frame in enumerate(samples):
            sheet.paste(frame, (0, n * SIZE[1]))
        palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self.frames)
        first.save(file, save_all=True, append_images=rest, duration=FRAME * 1000, loop=0, optimize=True)


def _best_column(machine):
    scores = solver.analyse(Position.from_moves(machine.game["moves"]))
    return max(scores, key=scores.get)


def _bowl(camera, rng, until):
    """Seven children throw, each when she thinks that her line points at the front pin."""
    machine, due = camera.machine, {}
    while not until():
        for button in machine.game["ready"]:
            if machine.ctx.now >= due.setdefault(button, machine.ctx.now + rng.gauss(0.72, 0.16)):
                machine.down(button)
                machine.up(button)
                del due[button]
        camera.film(FRAME)


def film(machine):
    """A round on seven lanes from its first frame to its podium, and then a game of Connect Four."""
    camera, rng = Camera(machine), Random(1)
    machine.hold(2, 3, seconds=0.3)
    for button in rng.sample(BUTTONS, len(BUTTONS)):
        camera.press(button, then=0)
    camera.film(0.6)
    machine.wait(2.3)
    opening = len(camera.frames) + 40  # Where the film does not run, its first picture has flying pins.
    _bowl(camera, rng, lambda: machine.shows("Frame 2"))
    kept = len(camera.frames)
    _bowl(camera, rng, lambda: machine.scene != "lanes")
    del camera.frames[kept:]
    camera.film(2.6)
    machine.wait(15)
    camera.film(1.8)
    for _ in range(3):
        camera.press(4, then=0.6)
    while machine.scene == "connect4":
        if machine.app.scene.listening:
            camera.press(_best_column(machine), then=0)
        camera.film(FRAME)
    camera.film(2.5)
    camera.frames = camera.frames[opening:] + camera.frames[:opening]
    return camera


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        kiosk = Machine(Path(folder))
        film(kiosk).save(sys.argv[1])
        kiosk.close()
