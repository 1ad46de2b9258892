"""What the routes of the tour are made of."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from kiosk.event.names.spelling import LONGEST
from tests.machine import Machine

LONG_NAMES = tuple(
    name[:LONGEST]
    for name in (
        "Maximiliane-Charlotte Mariella",
        "Mohammed Wolfgang Emmanuel Ali",
        "Annemarie Wilhelmine",
        "Đặng Nguyễn Phương Thảo",
        "Wassiliki Margarethe",
        "Konstantinos-Alexandros",
    )
)


class Route(NamedTuple):
    stops: Callable[[Machine], Iterator[str]]
    settings: str
    busy: bool
    """Whether the boards are full."""


def route(settings='play.names = "filter"', *, busy=True):
    """By default no name waits for approval, so that the `LONG_NAMES` are seen."""
    return lambda stops: Route(stops, settings, busy)


def go(machine, *key_ids, pause=0.7):
    for key_id in key_ids:
        machine.choose(key_id)
        machine.wait(pause)


def until(machine, scene):
    for _ in range(400):
        if machine.scene == scene:
            machine.wait(1.2)
            return
        machine.wait(0.5)
    raise AssertionError(f"the tour waits for {scene!r} and is stuck at {machine.scene!r}")
