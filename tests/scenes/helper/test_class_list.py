"""A class list from the stick."""

from datetime import datetime

import pytest

from kiosk.event.diagnosis import save_diagnosis
from tests.event.classlist.lists import CLEAN, save


@pytest.fixture
def read(machine, tmp_path, monkeypatch):
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setenv("KIOSK_STICK", str(stick))

    def read(content, key="preview"):
        save(stick, content)
        machine.key("f2")
        for key_id in ("stick", "class_list", key):
            machine.choose(key_id)

    return read


def test_nothing_is_saved_before_the_helper_has_seen_who_is_left_out(machine, read):
    read(CLEAN + "Probe;Ay?e;7b\n" * 61)
    assert machine.shows("6 pupils found") and machine.shows("file was saved: 61") and machine.shows("Jürgen")
    assert machine.shows("First names: column 2 (Vorname)") and not machine.records.players()
    machine.choose("details")
    seen = set()
    for _ in range(13):
        seen |= {text for text in machine.texts() if "Ay?e" in text}
        machine.choose("more")
    assert len(seen) == 61
    machine.choose("back")
    machine.choose("save")
    assert machine.shows("Newly added: 6") and machine.shows("file was saved: 61")


def test_a_diagnosis_on_the_stick_is_not_offered_as_a_class_list(machine, read, tmp_path):
    save_diagnosis(tmp_path / "stick", "== Machine ==", datetime(2027, 6, 18))
    read(CLEAN)
    machine.choose("back")
    assert machine.key_ids == ["preview", "back"]


def test_unclear_columns_are_chosen_with_the_buttons(machine, read):
    read("Beispiel;Zyrka;Eiche\nMuster;Xolvi;Ulme\n")
    assert machine.shows("unclear") and "save" not in machine.key_ids
    for key in ("first_name", "column2", "class", "column3", "save"):
        machine.choose(key)
    assert {(p.name, p.school_class) for p in machine.records.players()} == {
        ("Zyrka", "Eiche"),
        ("Xolvi", "Ulme"),
    }


def test_a_laptop_without_a_stick_saves_a_list_from_its_folder(machine, tmp_path, monkeypatch):
    monkeypatch.setattr("kiosk.system.stick._sticks_of_laptop", list)
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    (folder := tmp_path / "Projekttag").mkdir()
    save(folder, CLEAN)
    machine.key("f2")
    for key in ("stick", "class_list", "preview", "save"):
        machine.choose(key)
    assert len(machine.records.players()) == 6 and not machine.shows("pulled")
