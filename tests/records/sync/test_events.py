"""Several events, and two releases, on one hub."""

import io
import json
import subprocess
import sys
import tarfile

import pytest

from kiosk.event.erasing import erase_put_away
from kiosk.event.events import list_events, start_event
from kiosk.framework.loading import load_games
from kiosk.records.sync import link as link_module
from kiosk.records.sync.connection import Delivery
from kiosk.records.sync.presence import Presence
from tests.environment import PROJECT
from tests.event.stations import LIST, PUPILS
from tests.records.support import encoded, player, result, table
from tests.records.sync.broker import wait_until

RUNNING = {"kiosk": True, "threaded": True}


@pytest.fixture
def on_hub(make_station, broker):
    return lambda name, **options: make_station(name, broker=broker, **options)


def sync(*stations):
    return [station.run("sync").err for station in stations][-1]


def run_until(condition, *stations):
    def frame():
        for records in stations:
            records.poll(0)
            records.follow()
        return condition()

    wait_until(frame)


@pytest.mark.parametrize("wiped_first", [False, True])
def test_a_station_wiped_last_year_erases_nobody_on_this_years_hub(on_hub, broker, link, wiped_first):
    old, today = on_hub("old", stored="wiped"), on_hub("today")
    today.enrol()
    today.win("Henrike", "Ben")
    if not wiped_first:
        sync(today)
    with old.open(kiosk=True, games=load_games()) as records:
        running = link(records, broker.hub())
        wait_until((old.folder / "sent.json").exists)
        running.close()
    sync(today, late := on_hub("late"), old)
    for station in (today, late, old):
        assert (station.names(), station.winners()) == (PUPILS, {"Henrike": 27})


def test_sync_keeps_a_trial_that_the_first_release_erased_from_a_new_hub(on_hub):
    assert "--data-dir" in on_hub("old", stored="wiped").run("sync", status=2).err


def test_no_message_turns_a_station_into_another_event(station):
    start_event(fair := station("fair"), "Fair 2027")
    assert station("first").union.take(encoded(fair)).set_aside == 1


def test_events_on_one_hub_stay_apart_and_an_empty_station_joins(on_hub):
    hall, laptop, stray = on_hub("hall"), on_hub("laptop"), on_hub("stray", stored="used")
    hall.start("Fair 2027")
    hall.enrol()
    hall.win("Ben", "Çağla")
    assert "has joined" in sync(hall, laptop)
    assert "other events than first: fair-2027" in sync(stray)
    stray.wipe()
    sync(stray, hall, laptop)
    assert (laptop.events(), laptop.names(), laptop.winners()) == (hall.events(), PUPILS, {"Ben": 27})


def test_running_stations_follow_the_event_and_tell_of_one_that_has_not(broker, station, link, monkeypatch):
    monkeypatch.setattr(link_module, "_ANNOUNCE_SECONDS", 0.2)
    monkeypatch.setattr(link_module, "_LATE_CHANGES_SECONDS", 0.2)
    hall, yard = station("hall", **RUNNING), station("yard", **RUNNING)
    _, yards = link(hall, broker.hub()), link(yard, broker.hub())
    hall.add(player("Wilhelmine"), result(Wilhelmine=3))
    run_until(lambda: table(yard) and (hall.folder / "sent.json").exists(), hall, yard)
    start_event(hall, "Fair 2027")
    hall.add(player("Tom"), result(Tom=1))
    run_until(lambda: "(fair-2027)" in "".join(map(str, yards.troubles())), hall, yard)
    assert (table(yard), yards.other_events) == ([(1, "Wilhelmine", 3)], ["fair-2027"])

    yard.make_current("fair-2027")
    run_until(lambda: table(yard) == [(1, "Tom", 1)] and not yards.troubles(), hall, yard)
    wait_until(lambda: b'["first",' not in b"".join(broker.retained().values()))
    link(projector := station("projector", **RUNNING), broker.hub())
    run_until(lambda: table(projector) == [(1, "Tom", 1)], projector)

    erase_put_away(hall, ["first"])
    wait_until(lambda: b"Wilhelmine" not in b"".join(broker.retained().values()))
    wait_until(lambda: not list_events(yard.folder)[0].names)


def test_boots_without_a_network_add_no_station(broker, station, link, monkeypatch):
    hall = station("hall")
    for address in (1, 2):
        monkeypatch.setattr("uuid.getnode", lambda address=address: address)
        running = link(hall, broker.hub())
        wait_until(lambda running=running: running.status().connected)
        running.close()
    assert sum("/stations/" in topic for topic in broker.retained()) == 1


def test_the_ghosts_of_the_first_release_are_not_listed(tmp_path):
    presence = Presence("hall", tmp_path)
    presence.hear([Delivery(f"stations/{n}-1", b"pi", live=n == 0) for n in range(3)], now=0)
    assert presence.stations(1, connected=True) == (("hall", True), ("pi", True))


@pytest.fixture
def first_release(tmp_path):
    """Runs a command of d9a7a51, which is taken from the repository's history."""
    try:
        wanted = ["git", "archive", "d9a7a51", "kiosk", "hardware", "assets/texts", "assets/names"]
        archive = subprocess.run(wanted, cwd=PROJECT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("the repository's history is not at hand")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(tmp_path / "release")

    def run(station, *words):
        options = ["--data-dir", station.folder, "--config", station.config, "--lang", "en"]
        command = [sys.executable, "-m", "kiosk", *words, *options]
        done = subprocess.run(command, cwd=tmp_path / "release", capture_output=True, text=True, check=True)
        assert "set aside" not in done.stderr
        return done.stdout

    return run


def test_an_old_and_a_new_station_share_the_first_event_and_no_other(on_hub, first_release):
    def old_winners():
        first_release(old, "sync")
        rows = json.loads(first_release(old, "scores", "--json"))
        return {row["name"]: row["score"] for row in rows if row["score"]}

    old, new = on_hub("old", stored="used"), on_hub("new")
    new.run("players", "import", LIST)
    new.win("Mia B.", "Ben")
    sync(new)
    assert old_winners() == {"Henrike": 27, "Mia B.": 27}
    sync(new)
    assert new.winners() == {"Henrike": 27, "Mia B.": 27}

    new.start("Fair 2027")
    new.enrol()
    new.win("Ben", "Çağla")
    sync(new)
    new.wipe("--event", "first")
    new.run("sync", "--event", "first")
    assert (old_winners(), old.names()) == ({}, [])
    sync(new)
    assert (new.winners(), new.names()) == ({"Ben": 27}, PUPILS)
