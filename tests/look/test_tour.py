"""The tour leaves nothing out."""

import importlib
import pkgutil

import kiosk.games
import kiosk.scenes
from kiosk.framework.scene import Scene
from tests.environment import exhaustive
from tests.tools.tour import walk as tour


def scene_classes():
    for package in (kiosk.scenes, kiosk.games):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    found, unopened = set(), [Scene]
    while unopened:
        children = [
            child for child in unopened.pop().__subclasses__() if child.__module__.startswith("kiosk.")
        ]
        found.update(children)
        unopened += children
    added = tuple(f"kiosk.games.{game}." for game in tour.ADDED_GAMES)
    return {kind for kind in found if not kind.__module__.startswith(added)}


def missed(folder, routes=()):
    reached = {kind for _, machine in tour.walk(folder, routes) for kind in type(machine.app.scene).__mro__}
    return {kind.__name__ for kind in scene_classes() - reached}


@exhaustive
def test_the_tour_stops_at_every_scene(tmp_path):
    assert missed(tmp_path) == set()


def test_a_shorter_tour_is_noticed(tmp_path):
    assert {"Pause", "BowlingScene"} <= missed(tmp_path, ["morning"])
