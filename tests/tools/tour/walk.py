"""A walk by real presses to every screen and every notable state, for whatever has to see them all.

    for stop, machine in walk(folder, lang="de"):
        machine.shot(folder / f"{stop}.png")

Each route has a kiosk of its own, and yields the name of every stop. At a stop, a visitor of the tour may
look, and let up to `LINGER` seconds pass, but not press.
"""

from contextlib import closing

from kiosk.catalogue import GAME_IDS
from tests.documents import day
from tests.environment import FULL_CHECKS
from tests.machine import Machine
from tests.tools.tour import arriving, bowling, events, guessing, phone, playing, running
from tests.tools.tour.steps import Route

SIZES = ((800, 480), (1024, 768), (1280, 720), (1920, 1080))
LINGER = 2
ADDED_GAMES = GAME_IDS[3:]
"""The tour has no routes through these."""
ROUTES = {
    name: route
    for module in (arriving, bowling, events, guessing, phone, playing, running)
    for name, route in vars(module).items()
    if isinstance(route, Route)
}
SAMPLE = tuple(ROUTES) if FULL_CHECKS else ("choosing", "duel", "cracking")
"""The routes for a slow check."""


def walk(folder, routes=(), *, settings="", **options):
    """Yields `("route.stop", machine)`. `settings` is TOML with dotted keys; `options` are `Machine`'s."""
    for name in routes or ROUTES:
        route = ROUTES[name]
        with closing(Machine(folder / name, settings=f"{route.settings}\n{settings}", **options)) as machine:
            if route.busy:
                day.fill_day(machine.records, rounds=30)
            for stop in route.stops(machine):
                yield f"{name}.{stop}", machine
