"""Frames, latency, start-up and memory, each beside its target. Exits with 1 if one is missed."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

from kiosk.config.settings import parse_size
from tests.tools.benchmarks import scenes, start
from tests.tools.benchmarks.xvfb import xvfb
from tests.tools.tour import walk as tour

_NO_DEVICES = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


def frames(folder, options):
    watch = scenes.film_tour(folder, options.size, options.routes)
    by_scene, by_kind = scenes.spreads(watch.takes)
    size, copy = "x".join(map(str, options.size)), median(watch.copy_seconds)
    print(f"A frame's work at {size}, in full-screen copies of {copy * 1000:.2f} ms")
    print(f"{'':22}{'frames':>8}{'median':>8}{'99 %':>8}{'worst':>8}   presses: on the screen, the matrix")
    for name, (count, *copies) in (by_scene | by_kind).items():
        presses = [watch.presses[where, name] for where in ("all", "screen", "matrix")]
        answers = "{:10}: {}, {}".format(*presses) if presses[0] else ""
        print(f"{name:22}{count:8}" + "".join(f"{value:8.1f}" for value in copies) + answers)
    slowest = max(by_scene, key=lambda name: by_scene[name].p99)
    yield f"99th percentile in the slowest scene ({slowest}), copies", by_scene[slowest].p99, 6
    yield "the slowest frame, copies", by_kind["all"].worst, 12
    yield "frames by which a text or sprite came late", max(watch.waits, default=0), 2
    for name, most in (("during play", 2), ("lane", 2), ("seven balls", 3)):
        if spread := (by_scene | by_kind).get(name):
            yield f"median: {name}, copies", spread.median, most


def start_up(folder, options):
    print(f"Seconds to the first picture under Xvfb, median of {start.RUNS}")
    with xvfb((1920, 1080)):
        bare, kiosk = start.compare(folder, {"SDL_FRAMEBUFFER_ACCELERATION": ""})  # SDL's own choice.
    for clock, base, own in zip(("real", "CPU"), bare, kiosk, strict=True):
        print(f"{clock:>5} time: bare pygame {base:.3f}, the kiosk {own:.3f}")
        yield f"start-up, {clock} time, bare windows", own / base, 2.5


def memory(folder, options):
    if sys.platform != "linux":
        print("Memory is measured on Linux only.")
        return
    command = [sys.executable, "-m", "tests.tools.benchmarks.memory", folder, *map(str, options.size)]
    done = subprocess.run(command, env=os.environ | _NO_DEVICES, stdout=subprocess.PIPE, check=True)
    for stage, megabytes in json.loads(done.stdout).items():
        yield f"peak memory {stage}, MB", megabytes, 150


def _size(text):
    if size := parse_size(text):
        return size
    raise argparse.ArgumentTypeError("expected a size such as 1280x720")


def main():
    parts = {"frames": frames, "start": start_up, "memory": memory}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--size", type=_size, default=(1920, 1080), help="for frames and memory")
    parser.add_argument("--routes", nargs="+", choices=tour.ROUTES, default=(), help="a part of the tour")
    options, figures = parser.parse_args(), []
    for part in [options.only] if options.only else parts:
        with tempfile.TemporaryDirectory() as folder:
            figures += parts[part](Path(folder), options)
        print(flush=True)
    for label, value, most in figures:
        print(f"{label:64}{value:7.2f}  at most {most:<4}{'' if value <= most else 'MISSED'}")
    return any(value > most for _, value, most in figures)


if __name__ == "__main__":
    sys.exit(main())
