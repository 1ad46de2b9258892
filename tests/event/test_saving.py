"""Saving everything."""

from kiosk.records.storage.database import Database, DiskTrouble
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
