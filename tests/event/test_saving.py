"""Saving everything."""

import shutil
import time
from unittest import mock

import pytest

from kiosk.documents import worker
from kiosk.event.saving import folder_name
from kiosk.records import station
from kiosk.records.database import Database, DiskTrouble
from tests.acting import do
from tests.records.support import opened


def test_with_a_full_disk_the_stick_gets_what_the_screen_shows(machine, tmp_path, monkeypatch):
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setenv("KIOSK_STICK", str(stick))
    store = Database.store

    def full(database, *arguments):
        if machine.data_dir in database.file.parents:
            raise DiskTrouble("records.disk_full", folder=machine.data_dir)
        return store(database, *arguments)

    monkeypatch.setattr(Database, "store", full)
    machine.duel("Henrike", "Ben")
    machine.key("f2")
    machine.choose("stick")
    machine.choose("write")
    assert machine.scene == "helper_done"
    assert "Henrike" in next(stick.rglob("*.csv")).read_text("utf-8-sig")
    with opened(machine.data_dir) as on_disk:
        assert not on_disk.results()
    assert len(Database(next(stick.rglob("*.db"))).of_kinds("result")) == 1


@pytest.fixture
def stick(tmp_path, monkeypatch):
    (folder := tmp_path / "stick").mkdir()
    monkeypatch.setenv("KIOSK_STICK", str(folder))
    # In this process, where the tests can set the clock.
    monkeypatch.setattr("kiosk.scenes.helper.stick.write_in_worker", worker.write_all)
    with mock.patch("kiosk.documents.bundle.Bundle.sheet") as sheet:  # They take long, and hold no result.
        sheet.return_value.to_pdf.return_value = b"%PDF"
        yield folder


def save(machine):
    machine.key("f2")
    machine.choose("stick")
    machine.choose("write")
    assert machine.scene == "helper_done"
    machine.ctx.home()


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("change", [("clear", {}), ("erase_all", {}), ("new", {"name": "Next"})])
def test_saving_again_leaves_all_that_was_on_the_stick(machine, stick, change):
    machine.duel("Henrike", "Ben")
    machine.choose("quit")
    save(machine)
    before = contents(stick)
    do(machine.records, change[0], **change[1])
    save(machine)
    assert contents(stick).items() > before.items()


def test_two_cloned_cards_lose_no_result_on_the_stick_or_of_the_resumed_game(make_machine, stick):
    original, clone, laptop = make_machine(), make_machine(), make_machine()
    save(original)
    original.begin("connect4", "duel", ("Henrike", "Ben"))
    original.play("1212")
    clone.close()
    shutil.copytree(original.data_dir, clone.data_dir, dirs_exist_ok=True)
    for machine, moves in ((original, "121"), (clone, "3242")):
        machine.restart()
        machine.choose("resume")
        machine.wait(1)
        machine.play(moves)
        machine.wait(3)
        machine.choose("quit")
        save(machine)
    assert folder_name(original.records, "") != folder_name(clone.records, "")
    do(laptop.records, "take_in", files=[*stick.rglob("*.db")])
    assert [score > 0 for _, _, score in laptop.standings()] == [True, True]


def test_a_cloned_card_in_another_pi_is_another_station(tmp_path, monkeypatch):
    serial, cloned = tmp_path / "serial-number", tmp_path / "machine-id"
    cloned.write_text("3f1c9a")
    monkeypatch.setattr(station, "_SERIAL_NUMBERS", (serial, cloned))
    monkeypatch.setattr(station, "_computer", station._computer.__wrapped__)
    ids = []
    for number in (b"10000000a1\0", b"10000000b2\0", b"10000000a1\0"):
        serial.write_bytes(number)
        ids.append(station.station_id(tmp_path))
    assert ids[0] == ids[2] != ids[1]


@pytest.mark.parametrize("words", ["backup b.db", "export r.csv", "export r.xlsx"])
def test_a_mistyped_folder_replaces_no_good_file(make_station, tmp_path, words):
    command, file = words.split()[0], tmp_path / words.split()[1]
    make_station("data", stored="used").run(command, file)
    good = file.read_bytes()
    assert "--data-dir" in make_station("dta").run(command, file, status=2).err
    assert file.read_bytes() == good


def test_a_backup_replaces_only_one_that_holds_nothing_more(make_station, tmp_path):
    school, file = make_station("data", stored="used"), tmp_path / "b.db"
    school.run("backup", file)
    school.win("Mia B.", "Mia P.")
    school.run("erase", "Çağla", "--yes")
    school.run("backup", file)
    good = file.read_bytes()
    school.wipe()
    school.run("backup", file, status=2)
    school.start("Next")
    school.run("backup", file, status=2)
    assert file.read_bytes() == good and "Çağla".encode() not in good


def test_a_document_that_held_more_is_kept_beside_the_new_one(make_station, tmp_path):
    school, file = make_station("data", stored="used"), tmp_path / "r.csv"
    for _ in range(2):
        school.run("export", file)
    first = file.read_bytes()
    school.start("Next")
    school.enrol()
    school.win("Mia B.", "Mia P.")
    assert "r-old.csv" in school.run("export", file).err
    assert [one.read_bytes() for one in tmp_path.glob("r-*")] == [first]
    school.wipe("--every-event")
    assert not [*tmp_path.glob("r-*")]


def test_with_a_clock_before_1980_everything_is_saved(machine, stick, monkeypatch):
    machine.duel("Henrike", "Ben")
    machine.choose("quit")
    monkeypatch.setattr(time, "time", lambda: 86_400.0)
    save(machine)
    assert {".db", ".csv", ".xlsx", ".pdf"} <= {file.suffix for file in stick.glob("*/*")}
