"""Ten event days of random presses in one process, without the failsafe, to see whether memory stays flat.

The kiosk keeps every record in memory, so their share is weighed apart: by loading them a second time.
Caches of a limited size take days to fill, so they are emptied for the two counts that are compared.
"""

import argparse
import gc
import sys
import tempfile
from functools import lru_cache
from pathlib import Path

import pygame

from kiosk.display.loop import GarbageCollector
from kiosk.display.painter import Screen
from kiosk.records.records import Records
from tests.machine import Machine
from tests.monkey import Monkey
from tests.tools.benchmarks.memory import megabytes

_SECONDS_A_DAY, _EDGES_A_DAY = 6 * 3600, 100_000
_ACTS_PER_PICTURE = 10
_WARM_UP_DAYS = 2
_TOLERANCE = 0.03  # For what the painter and the scene happen to hold.
_CACHE = type(lru_cache(print))


def _blocks():
    gc.collect()
    return sys.getallocatedblocks()


def _empty_limited_caches():
    gc.unfreeze()  # Or those that were made at the start would not be listed.
    for thing in gc.get_objects():
        if isinstance(thing, _CACHE) and thing.cache_info().maxsize:
            thing.cache_clear()


def _blocks_of_records(ctx):
    before = _blocks()
    with Records(ctx.records.folder, games=ctx.games) as records:
        records.players()
        for game in ctx.games:
            for board in game.boards:
                records.standings(board)
        return _blocks() - before


def soak(machine, days, seed):
    """Yields each day's count of Python's memory blocks that are not records."""
    monkey, screen, app = Monkey(machine, seed), Screen(pygame.Surface((1280, 720), 0, 32)), machine.app
    collector = GarbageCollector(app)
    print(
        f"{'day':>4}{'hours':>8}{'edges':>11}{'results':>9}{'MB':>8}{'blocks: records':>17}{'all else':>10}"
    )
    for day in range(1, days + 1):
        while machine.clock.now < day * _SECONDS_A_DAY or monkey.edges < day * _EDGES_A_DAY:
            for _ in range(_ACTS_PER_PICTURE):
                monkey.act()
                collector.collect_if_idle()
            if monkey.edges < machine.clock.now / _SECONDS_A_DAY * _EDGES_A_DAY:
                monkey.mash(300)
            canvas = app.draw()
            for later in (0, 0.3):  # Through the curtain, if the scene is a new one.
                screen.show(canvas, app.scene, machine.clock.now + later)
            machine.state()  # The replay's speaker keeps a list of sounds until it is asked.
        monkey.release_lock()
        machine.wait(600)
        held = megabytes("VmRSS")
        if day in (_WARM_UP_DAYS, days):
            _empty_limited_caches()
        records = _blocks_of_records(machine.ctx)
        rest, results = _blocks() - records, len(machine.records.results())
        hours = machine.clock.now / 3600
        print(
            f"{day:4}{hours:8.1f}{monkey.edges:11,}{results:9,}{held:8.1f}{records:17,}{rest:10,}", flush=True
        )
        yield rest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=10, choices=range(_WARM_UP_DAYS + 1, 101), metavar="N")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        machine = Machine(Path(folder), seed=options.seed)
        rest = list(soak(machine, options.days, options.seed))
        machine.close()
    growth = rest[-1] / rest[_WARM_UP_DAYS - 1] - 1
    print(
        f"Apart from the records and those caches, memory changed by {growth:+.1%} after day {_WARM_UP_DAYS}."
    )
    return growth > _TOLERANCE


if __name__ == "__main__":
    sys.exit(main())
