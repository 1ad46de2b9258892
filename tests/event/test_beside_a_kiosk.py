"""Another program starts the next event, or erases everything, while the kiosk runs."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from kiosk.event.events import start_event
from kiosk.records.database import Database, DiskTrouble
from kiosk.records.records import Records
from tests.records.support import files_with, opened, player, poll_until, result, table, warnings


def start_elsewhere(machine):
    with opened(machine.data_dir) as records:
        start_event(records, "Open day 2027")
    machine.wait(2)


def results_of(machine, event):
    with Records(machine.data_dir, event=event) as records:
        return len(records.results())


def test_the_kiosk_follows_and_keeps_the_helpers_choices(machine):
    machine.duel("Henrike", "Ben")
    machine.choose("quit")
    machine.ctx.prefer(queue=True)
    machine.choose("connect4")
    start_elsewhere(machine)
    assert (machine.scene, machine.ctx.settings.event, machine.standings()) == (
        "attract",
        "Open day 2027",
        [],
    )
    machine.restart()
    assert (machine.ctx.settings.event, machine.ctx.settings.queue) == ("Open day 2027", True)


@pytest.mark.parametrize("key", ["quit", "again"])
def test_a_running_game_ends_in_its_own_event_and_shows_its_result(machine, key):
    machine.begin("connect4", "duel", ("Henrike", "Ben"))
    machine.play("1212")
    start_elsewhere(machine)
    machine.play("121")
    machine.wait(4)
    assert machine.scene == "result" and machine.shows("Henrike")
    machine.choose(key)
    machine.wait(1)
    assert (machine.scene, machine.records.event_id) == ("attract", "open-day-2027")
    assert "resume" not in machine.key_ids
    assert (results_of(machine, "first"), results_of(machine, "open-day-2027")) == (1, 0)
    assert files_with("Henrike", machine.data_dir / "events/open-day-2027") == []


def test_the_kiosk_stays_until_the_disk_has_taken_every_result(tmp_path, monkeypatch):
    def full(*_):
        raise DiskTrouble("records.disk_full", folder=tmp_path)

    with opened(tmp_path, kiosk=True) as kiosk, opened(tmp_path) as command:
        start_event(command, "Open day 2027")
        with monkeypatch.context() as disk:
            disk.setattr(Database, "store", full)
            kiosk.add(player("Lena"), result(Lena=1))
            assert not kiosk.follow()
        kiosk.poll(5)
        assert kiosk.follow()
        command.move_to("first")
        assert table(command) == [(1, "Lena", 1)]


def test_erasing_thousands_beside_a_kiosk_leaves_nothing(tmp_path, make_station):
    station = make_station("data")
    with opened(station.folder, kiosk=True, threaded=True) as kiosk:
        pupils = [player(f"Child {number}", origin="class") for number in range(6000)]
        saved = kiosk.add(*pupils, player("Lena"), result(Lena=1))
        poll_until(kiosk, saved.done)
        kiosk.poll(60)  # A backup is under way.
        with ThreadPoolExecutor() as command:
            erasing = command.submit(station.wipe)
            poll_until(kiosk, lambda: erasing.done() and not kiosk.players())
        erasing.result()
        assert (kiosk.results(), warnings(kiosk)) == ([], [])
    assert files_with("Child", station.folder) == []
