"""A walk by real presses to every screen and every notable state, for whatever has to see them all.

    for stop, machine in walk(folder, lang="de"):
        machine.shot(folder / f"{stop}.png")

Each leg (see `tests/legs/`) has a kiosk of its own, and yields the name of every stop. At a stop, a visitor
of the tour may look, and let up to `LINGER` seconds pass, but not press.
"""

from contextlib import closing

from tests.documents import day
from tests.legs import arriving, playing, running
from tests.legs.steps import Leg
from tests.machine import Machine

SIZES = ((800, 480), (1024, 768), (1280, 720), (1920, 1080))
LINGER = 2
LEGS = {
    name: leg
    for module in (arriving, playing, running)
    for name, leg in vars(module).items()
    if isinstance(leg, Leg)
}


def walk(folder, legs=(), *, settings="", **options):
    """Yields `("leg.stop", machine)`. `settings` is TOML with dotted keys; `options` are `Machine`'s."""
    for name in legs or LEGS:
        leg = LEGS[name]
        with closing(Machine(folder / name, settings=f"{leg.settings}\n{settings}", **options)) as machine:
            if leg.busy:
                day.fill_day(machine.records, rounds=30)
            for stop in leg.stops(machine):
                yield f"{name}.{stop}", machine
