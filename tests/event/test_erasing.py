"""The helper menu and the command erase the same."""

import pytest

from tests.acting import do
from tests.records.support import files_with, opened, player


def after_a_rehearsal(machine, tmp_path):
    machine.duel("Henrike", "Ben")
    machine.choose("quit")
    do(machine.records, "clear")


def with_classes_filled_in(machine, tmp_path):
    for text in ("Vorname\nHenrike\nBen\n", "Vorname;Klasse\nHenrike;5a\nBen;5a\n"):
        (tmp_path / "list.csv").write_text(text)
        do(machine.records, "import_list", file=tmp_path / "list.csv")


@pytest.mark.parametrize("history", [after_a_rehearsal, with_classes_filled_in])
@pytest.mark.parametrize("way", ["menu", "command"])
def test_no_file_keeps_a_name_that_was_stored_twice(machine, kiosk, tmp_path, history, way):
    history(machine, tmp_path)
    machine.duel("Henrike", "Ben")
    machine.choose("quit")
    machine.wait(61)
    assert sum("Henrike" in names for names in machine.records.names().values()) == 2
    if way == "menu":
        machine.key("f2")
        machine.choose("names")
        machine.press(next(b for b, key in machine.app.scene.keys().items() if key.label == "Henrike"))
        machine.choose("erase")
        machine.choose("yes")
    else:
        assert kiosk("erase", "Henrike", "--yes", "--data-dir", machine.data_dir).returncode == 0
    machine.wait(2)
    assert files_with("Henrike", machine.data_dir) == []
    assert files_with("Ben", machine.data_dir)


def test_erasing_reaches_an_entry_of_another_name_that_was_merged_into_the_person(tmp_path):
    with opened(tmp_path) as records:
        records.add(player("Henrike"), player("Rikchen"), player("Ben"))
        do(records, "merge", player="Rikchen", into="Henrike")
        do(records, "erase", player="Henrike")
    assert [name for name in ("Henrike", "Rikchen", "Ben") if files_with(name, tmp_path)] == ["Ben"]
