"""From process start to the first picture, beside a bare pygame window. The two take turns."""

import os
import subprocess
import sys
import time
from statistics import median

RUNS = 21

# Both programs end at the moment when they hand their first picture to the display.
_STOP = """
import os, pygame, time
def stop(*areas):
    update(*areas)
    print(time.time(), time.process_time(), flush=True)
    os._exit(0)
update, pygame.display.update = pygame.display.update, stop
"""
_BARE = "pygame.display.init(); pygame.display.set_mode((1280, 720)).fill('navy'); pygame.display.update()"
_KIOSK = "from kiosk.cli.main import main; main()"


def _seconds(program, arguments, environment):
    command, began = [sys.executable, "-c", _STOP + program, *map(str, arguments)], time.time()
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True, timeout=120)
    shown, cpu = map(float, done.stdout.split())
    return shown - began, cpu


def compare(data_dir, drivers):
    """The medians of real and of CPU time, for the bare window and for the kiosk."""
    environment = {name: value for name, value in (os.environ | drivers).items() if value}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed kiosk has its bytecode.
    arguments = ["run", "--size", "1280x720", "--windowed", "--data-dir", data_dir]
    runs = [
        (_seconds(_BARE, [], environment), _seconds(_KIOSK, arguments, environment)) for _ in range(RUNS + 1)
    ][1:]
    return [[median(times) for times in zip(*program, strict=True)] for program in zip(*runs, strict=True)]
