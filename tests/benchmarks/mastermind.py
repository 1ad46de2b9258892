"""Self-play and the search against a bare start of the command; frames against a full-screen copy."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pygame

from kiosk.display.painter import Painter
from tests.machine import Machine

SIZE = (1920, 1080)
GAMES = {
    "crack": "".join(f"{row}4" for row in (1122, 3456, 1314, 2565, 6611, 4235, 5143, 2461, 3352)),
    "friend": "14344" + "36544" + "44134" + "14344",
    "computer": "4" + "11" + "66" + "66" + "6" + "14344",
}


def seconds(work, repeats):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def command(*arguments):
    return lambda: subprocess.run(
        [sys.executable, "-m", "kiosk", *arguments], capture_output=True, check=True
    )


def commands(folder):
    bare = seconds(command("mastermind", "--help"), 5)
    print(f"{'kiosk mastermind --help':<44}{bare:6.2f} s")
    for arguments, repeats in (
        (["stats"], 5),
        (["stats", "--strategy", "knuth"], 1),
        (["optimise", str(folder / "tree.json")], 1),
    ):
        took = seconds(command("mastermind", *arguments), repeats)
        name = " ".join(["kiosk mastermind", arguments[0], *arguments[2:]])
        print(f"{name:<44}{took:6.2f} s{took / bare:6.1f} x")


def frames(folder, mode, buttons):
    """The CPU time of every frame of a game at 60 a second, first renderings included."""
    machine = Machine(folder / mode, size=SIZE)
    painter = Painter(pygame.Surface(SIZE, 0, 32))
    machine.begin("mastermind", mode)
    times = []
    for button in map(int, buttons):
        for frame in range(90):
            machine.rig.set_button(button, frame < 6)
            machine.clock.now += 1 / 60
            start = time.thread_time()
            machine.app.step(machine.clock.now)
            painter.paint(machine.app.draw(painter.spare).items)
            times.append(time.thread_time() - start)
    machine.close()
    return times


def main():
    with tempfile.TemporaryDirectory() as folder:
        commands(Path(folder))
        source, target = pygame.Surface(SIZE, 0, 32), pygame.Surface(SIZE, 0, 32)
        copy = seconds(lambda: target.blit(source, (0, 0)), 200)
        print(f"A full-screen copy at 1920x1080 takes {copy * 1000:.2f} ms. A frame takes, in copies:")
        for mode, buttons in GAMES.items():
            times = [took / copy for took in frames(Path(folder), mode, buttons)]
            median, slow = statistics.median(times), statistics.quantiles(times, n=100)[-1]
            print(f"  {mode:<10}median {median:4.1f}   99th percentile {slow:4.1f}   worst {max(times):5.1f}")


if __name__ == "__main__":
    main()
