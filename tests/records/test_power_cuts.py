"""A power cut after every single thing that the kiosk does to the disk."""

import os
import shutil
import sys
from itertools import islice
from random import Random

import pytest

from kiosk.records.folder import event_ids
from kiosk.records.records import Records
from tests.environment import PROJECT, exhaustive
from tests.records.power_cut import GAMES, Disk, record_a_day
from tests.records.support import files_with, id_of, opened, table

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("cc"), reason="the simulation needs Linux and a C compiler"
)


@pytest.fixture(autouse=True)
def _quick_restarts(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)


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
            "could be played again": records.local.get("game") in stored,
            "not erased": files_with("Tom", folder) if erased else "erased" in shown,
        }
    return next((fault for fault, found in faults.items() if found), None)


def faults(tmp_path, synchronous=""):
    day, calls = record_a_day(tmp_path, "play", synchronous)
    assert sum(call[0] == "shown" for call in calls) == GAMES + 1
    assert sum(call[0] == "write" for call in calls) > 100, "the spy does not see this SQLite's writes"
    return (fault_after_restart(tmp_path / "cut", files, shown) for files, shown in cuts(day, calls))


@pytest.mark.requirement("C8")
def test_no_power_cut_loses_or_doubles_a_result_that_was_shown(tmp_path):
    assert set(faults(tmp_path)) == {None}


def test_the_control_with_the_default_setting_of_sqlite_does_lose_one(tmp_path):
    assert "lost" in faults(tmp_path, synchronous="FULL")


def test_no_power_cut_harms_the_start_of_an_event_or_the_erasure_of_the_last(tmp_path):
    day, calls = record_a_day(tmp_path, "move on")
    folder, reached = tmp_path / "cut", set()
    for files, shown in cuts(day, calls):
        lay_out(folder, files)
        with opened(folder, kiosk=True) as records:
            records.poll(0)
            assert records.troubles == ()
            assert records.event_id == "second" or "second" not in shown
            assert records.options() == ({"name": "Second"} if records.event_id == "second" else {})
        if "first" in shown:
            with Records(folder, event="first") as first:
                whole = table(first) == [(1, "Lena", 1)]
            assert "wiped" not in shown if whole else ("second" in shown and not files_with("Lena", folder))
            reached.add((records.event_id, whole))
    assert reached == {("first", True), ("second", True), ("second", False)}


def everything_in(folder):
    """Starts the kiosk, and returns all that it has stored, with the files that are left in format 1."""
    with opened(folder, kiosk=True) as records:
        found = [records.troubles, records.station.get("preference.queue", bool)]
    for event in event_ids(folder):
        with Records(folder, event=event) as records:
            found.append((event, set(records.stamps), records.local))
    return found, [name for name in files_with('{"format":1,', folder) if not name.endswith(".part")]


@pytest.mark.parametrize(
    ("stored", "every"),
    [("d9a7a51/used", 1), ("c919896/school", 8), pytest.param("c919896/school", 1, marks=exhaustive)],
)
def test_no_power_cut_harms_an_upgrade(tmp_path, stored, every):
    stored = PROJECT / "tests" / "stored" / stored
    expected, _ = everything_in(shutil.copytree(stored, tmp_path / "uncut"))
    shutil.copytree(stored, tmp_path / "day")
    day, calls = record_a_day(tmp_path, "upgrade")
    (before := Disk()).hold(stored, day)
    states = 0
    for files, _ in islice(cuts(day, calls, before), 0, None, every):
        lay_out(tmp_path / "cut", files)
        assert everything_in(tmp_path / "cut") == (expected, [])
        states += 1
    assert states > 20
