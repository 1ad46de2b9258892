import shutil
import sys
from random import Random

import pytest

from kiosk.event.events import list_events
from tests.event.stations import STORED
from tests.records.power_cut import GAMES, Disk, record_a_day
from tests.records.support import files_with, id_of, opened, table

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("cc"), reason="the simulation needs Linux and a C compiler"
)


def cuts(day, calls, disk=None):
    """Every different state after a cut: with nothing, or with a random half, of what was not synced."""
    disk, rng, shown, seen = disk or Disk(), Random(1), frozenset(), set()
    for call, path, argument, data in calls:
        if call == "shown":
            shown |= {argument}
        else:
            disk.apply(call, path, argument, data)
        for survives in (lambda: False, lambda: rng.random() < 0.5):
            files = {path.relative_to(day): content for path, content in disk.after_a_cut(survives).items()}
            if (state := hash((frozenset(files.items()), shown))) not in seen:
                seen.add(state)
                yield files, shown


def lay_out(folder, files):
    shutil.rmtree(folder, ignore_errors=True)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def fault_after_restart(folder, files, shown):
    lay_out(folder, files)
    with opened(folder, kiosk=True) as records:
        records.poll(0)
        stored = [found.id for found in records.results()]
        erased = records.is_erased(id_of("Tom"))
        faults = {
            "damaged": records.troubles,
            "lost": shown - {*stored, "erased"},
            "counted twice": stored and table(records)[0] != (1, "Lena", len(set(stored))),
            "could be played again": records.local("game") in stored,
            "not erased": files_with("Tom", folder) if erased else "erased" in shown,
        }
    return next((fault for fault, found in faults.items() if found), None)


def faults(tmp_path, disk, synchronous=""):
    day, calls = record_a_day(tmp_path, synchronous)
    assert sum(call[0] == "shown" for call in calls) == GAMES + 1
    assert sum(call[0] == "write" for call in calls) > 100, "the spy does not see this SQLite's writes"
    disk("synchronous = OFF")  # Only for the restarts, which no cut follows.
    return (fault_after_restart(tmp_path / "cut", files, shown) for files, shown in cuts(day, calls))


@pytest.mark.requirement("C8")
def test_no_power_cut_loses_or_doubles_a_result_that_was_shown(tmp_path, disk):
    assert set(faults(tmp_path, disk)) == {None}


def test_the_control_with_the_default_setting_of_sqlite_does_lose_one(tmp_path, disk):
    assert "lost" in faults(tmp_path, disk, synchronous="FULL")


def test_no_power_cut_harms_an_upgrade_or_the_start_of_an_event(tmp_path, disk):
    shutil.copytree(STORED / "used", tmp_path / "day")
    day, calls = record_a_day(tmp_path, day="upgrade")
    (before := Disk()).hold(STORED / "used", day)
    disk("synchronous = OFF")
    reached = set()
    for files, shown in cuts(day, calls, before):
        lay_out(tmp_path / "cut", files)
        with opened(tmp_path / "cut", kiosk=True) as records:
            assert (records.troubles, "queue" in records.local("preferences")) == ((), True)
        events = [(one.id, one.name, one.results, one.names) for one in list_events(tmp_path / "cut")]
        whole = [("first", "", 1, 7), ("two-2031", "two-2031", 0, 0), ("three-2031", "three-2031", 0, 0)]
        assert events == whole[: len(events)] and len(events) > len(shown)
        reached.add(len(events))
    assert reached == {1, 2, 3}
