"""Erasing everyone hits the imports that were known, and no others."""

from itertools import permutations

import pytest
from kiosk.records.imports import import_notes, moves_of_spared_pupils, unenrol
from kiosk.records.storage import database

from kiosk.records.model import Hide, Rename
from kiosk.records.stamp import stamped
from tests.event.stations import PUPILS, STORED
from tests.records.support import files_with, player


@pytest.fixture(autouse=True)
def _quick_disk(monkeypatch):
    monkeypatch.setattr(database, "PRAGMAS", (*database.PRAGMAS, "synchronous = OFF"))


@pytest.fixture
def today(make_station):
    station = make_station("today")
    station.enrol()
    station.win("Mia P.", "Ben")
    return station


@pytest.mark.parametrize("by_the_first_release", [False, True])
@pytest.mark.parametrize("imported_again", [False, True])
@pytest.mark.parametrize("towards_the_wiped", [False, True])
def test_an_erased_trial_takes_no_win_and_no_pupil(
    make_station, today, by_the_first_release, imported_again, towards_the_wiped
):
    trial = make_station("trial", stored="wiped" if by_the_first_release else None)
    if not by_the_first_release:
        trial.enrol()
        trial.wipe()
    if imported_again:
        trial.enrol()
    for target, source in [(today, trial), (trial, today)][:: -1 if towards_the_wiped else 1]:
        target.run("merge", source.backup())
        assert (target.names(), target.winners()) == (PUPILS, {"Mia P.": 27})
        assert "Newly added: 0" in target.enrol().err
    assert "0 new" in today.run("merge", today.backup()).err


def test_a_win_from_the_first_release_finds_its_pupil_after_an_erased_trial(make_station):
    trial = make_station("trial", stored="wiped")
    trial.enrol()
    trial.run("merge", STORED / "backup.db")
    assert (trial.winners(), trial.names().count("Henrike")) == ({"Henrike": 27}, 1)


def test_pupils_whom_the_first_release_imported_come_back_with_the_list(make_station):
    trial = make_station("trial", stored="wiped")
    assert "2 pupils from a class list have no name" in trial.run("merge", STORED / "backup.db").err
    trial.enrol()
    assert trial.winners() == {"Henrike": 27}


def test_a_spared_pupil_keeps_what_the_helper_decided(make_station, today):
    with today.open() as records:
        ids = {one.name: one.id for one in records.players()}
        records.add(Rename(player=ids["Mia P."], name="Mimi"), Hide(player=ids["Ben"]))
    today.run("erase", "Henrike", "--yes")
    today.run("merge", make_station("old", stored="wiped").backup())
    assert (today.winners(), files_with("Henrike", today.folder)) == ({"Mimi": 27}, [])
    with today.open() as records:
        assert records.is_hidden(records.owner_of(ids["Ben"]))


def test_no_backup_of_a_known_import_brings_the_names_back(make_station, today):
    other = make_station("other", stored="wiped")
    other.enrol()
    backups = [today.backup(), other.backup()]
    today.run("merge", backups[1])
    today.wipe()
    for files in permutations(backups):
        today.run("merge", *files)
        assert files_with("Henrike", today.folder) == []
    other.run("merge", today.backup())
    assert files_with("Henrike", other.folder) == []


def test_a_marker_has_room_for_any_number_of_imports():
    pupil = player("Mia", origin="class")
    for imports in (11, 12):
        marks = [f"{number:04}" for number in range(imports)]
        notes = [note for mark in marks for note in import_notes([pupil.id], mark)]
        marker = stamped(unenrol(pupil.id, marks), 1).record
        assert moves_of_spared_pupils([pupil, *notes, marker]) == []
