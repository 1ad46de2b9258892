"""The helper menu and the command erase the same."""

import re

import pytest

from kiosk.actions.erasing import erase
from kiosk.event.page_folder import PageFolder
from kiosk.records.folder import note_copy
from kiosk.scenes.helper.actions import act
from tests.acting import do
from tests.records.support import files_with, opened, player, result


def after_a_rehearsal(machine, tmp_path):
    machine.duel("Henrike", "Ben")
    machine.choose("quit")
    do(machine.records, "clear")


def after_leaving_the_list(machine, tmp_path):
    for text in ("Vorname;Klasse\nHenrike;5a\nBen;5a\n", "Vorname;Klasse\nBen;5a\n"):
        (tmp_path / "list.csv").write_text(text)
        do(machine.records, "import_list", file=tmp_path / "list.csv")


@pytest.mark.parametrize("history", [after_a_rehearsal, after_leaving_the_list])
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


@pytest.fixture
def two_years(make_station):
    station = make_station("school")
    for name in ("Fair 2026", "Fair 2027"):
        station.start(name)
        station.enrol()
        station.win("Henrike", "Ben")
    return station


@pytest.mark.parametrize(("typed", "left"), [("y\ny\n", False), ("y\nn\n", True)])
def test_her_entry_in_an_earlier_event_is_offered_in_the_same_step(two_years, typed, left):
    told = two_years.run("erase", "Henrike", typed=typed).err
    assert "in “Fair 2027”" in told and "Also erase" in told
    assert bool(files_with("Henrike", two_years.folder)) == ("“Fair 2026” still has" in told) == left


def test_the_menu_offers_the_earlier_entry_too(machine):
    for name in ("Fair 2026", "Fair 2027"):
        do(machine.records, "new", name=name)
        machine.records.add(player("Henrike"))
    act(machine.ctx, erase, {"player": "Henrike"})
    machine.wait(1)
    machine.choose("yes")
    machine.choose("also")
    machine.wait(2)
    assert files_with("Henrike", machine.data_dir) == []


def test_erasing_everything_leaves_no_id_game_or_time(two_years):
    with two_years.open() as records:
        ids = [one.id for one in (*records.players(), *records.results())]
        records.station.set("connect4.guest.1", {"name": "Henrike"})
        records.add(result(at="2027-06-01T10:11:12", Henrike=1), local={"saved-game": ids[0]})
    two_years.run("erase", "Ben", "--yes")
    two_years.run("erase", "--all", "--every-event", "--yes")
    assert [
        text for text in (*ids, "Henrike", "1212121", "10:11:12") if files_with(text, two_years.folder)
    ] == []


@pytest.mark.parametrize("through_a_backup", [False, True])
def test_erasing_deletes_waiting_downloads_and_kept_exports(make_station, tmp_path, through_a_backup):
    hall, yard = make_station("hall"), make_station("yard")
    hall.enrol()
    (download := PageFolder(hall.folder).downloads / "key" / "r.csv").parent.mkdir(parents=True)
    kept, edited = tmp_path / "r-old.csv", tmp_path / "r-old-2.csv"
    for file in (download, kept, edited):
        file.write_text("Henrike")
    note_copy(hall.folder, kept)
    note_copy(hall.folder, edited)
    edited.write_text("The teacher's own notes")
    if through_a_backup:
        yard.run("merge", hall.backup())
        assert "Erase it there too" in yard.run("erase", "Henrike", "--yes").err
        hall.run("merge", yard.backup())
    else:
        assert "r-old.csv is deleted too" in hall.run("erase", "Henrike", typed="y\n").err
    assert [file.exists() for file in (download, kept, edited)] == [False, False, True]


def test_a_name_that_only_an_earlier_event_has_leads_there(two_years):
    two_years.start("Fair 2028")
    told = two_years.run("erase", "Henrike", "--yes", status=2).err
    for command in re.findall(r"'kiosk (erase .*?)'", told):
        two_years.run(*command.split(), "--yes")
    assert files_with("Henrike", two_years.folder) == [] != files_with("Ben", two_years.folder)


def test_the_hall_of_fame_keeps_the_score_of_an_erased_winner(two_years):
    before = two_years.run("event", "fame").out
    two_years.run("erase", "Henrike", "--event", "fair-2026", "--yes")
    assert two_years.run("event", "fame").out == before and "Fair 2026" in before
