import gc
import weakref

import pytest

from kiosk.display.loop import GarbageCollector


class Ring:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector(machine):
    thresholds = gc.get_threshold()
    yield GarbageCollector(machine.app)
    gc.set_threshold(*thresholds)
    gc.unfreeze()


def test_old_garbage_waits_until_nobody_plays(machine, collector):
    machine.wait(3600)
    machine.begin("connect4", "duel")
    ring = Ring()
    gc.collect()  # Having survived, it is old.
    ring = weakref.ref(ring)
    enough_for_a_full_collection = [[] for _ in range(500_000)]
    del enough_for_a_full_collection
    collector.collect_if_idle()
    assert ring() is not None
    machine.wait(300)
    collector.collect_if_idle()
    assert (machine.scene, ring()) == ("attract", None)


def test_young_garbage_waits_for_a_frame_without_a_press(machine, collector):
    machine.begin("connect4", "duel")
    machine.wait(1)
    machine.down(4)
    machine.wait(0.2)
    collector.collect_if_idle()
    machine.up(4)
    gc.collect()
    ring, young = weakref.ref(Ring()), [[] for _ in range(2000)]
    collector.collect_if_idle()
    assert young and ring() is not None
    machine.wait(0.1)
    collector.collect_if_idle()
    assert ring() is None
