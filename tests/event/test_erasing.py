"""The helper menu and the command erase the same."""

import pytest

from kiosk.event.classlist.reader import read_class_list
from kiosk.event.players import import_pupils
from kiosk.event.results import clear_rehearsal
from tests.records.support import files_with


def after_a_rehearsal(machine, tmp_path):
    machine.duel("Henrike", "Ben")
    machine.choose("quit")
    clear_rehearsal(machine.records)


def with_classes_filled_in(machine, tmp_path):
    for text in ("Vorname\nHenrike\nBen\n", "Vorname;Klasse\nHenrike;5a\nBen;5a\n"):
        (tmp_path / "list.csv").write_text(text)
        import_pupils(machine.records, read_class_list(tmp_path / "list.csv")[0], "en")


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
