"""Erasing everything hits all that its station knew of, and nothing else."""

from itertools import permutations

import pytest

from kiosk.records.folder import EventFolder
from kiosk.records.model import Erase, Hide, Option, Rename
from tests.records.support import carry, files_with, id_of, opened, player, result, table, wipe

PUPILS = [player(name, origin="class") for name in ("Ben", "Henrike", "Mia")]


@pytest.fixture
def today(records):
    records.add(*PUPILS)
    records.add(result(Mia=27))
    return records


@pytest.fixture
def trial(tmp_path):
    with opened(tmp_path / "trial") as station:
        station.add(*PUPILS, result(Ben=5))
        wipe(station)
        yield station


@pytest.mark.parametrize("imported_again", [False, True])
@pytest.mark.parametrize("towards_the_wiped", [False, True])
def test_an_erased_trial_takes_no_win_and_no_pupil(today, trial, imported_again, towards_the_wiped):
    if imported_again:
        trial.add(*PUPILS)
    for target, source in [(today, trial), (trial, today)][:: -1 if towards_the_wiped else 1]:
        carry(source, target)
        assert (set(target.players()), table(target)) == (set(PUPILS), [(1, "Mia", 27)])


def test_a_spared_pupil_keeps_what_the_helper_decided(today, trial):
    today.add(Rename(player=id_of("Mia"), name="Mimi"), Hide(player=id_of("Ben")))
    today.add(Erase(player=id_of("Henrike")))
    carry(trial, today)
    assert (table(today), today.is_hidden(id_of("Ben"))) == ([(1, "Mimi", 27)], True)
    assert files_with("Henrike", today.folder) == []


def test_a_pupil_who_is_imported_anew_after_both_kinds_of_erasure_is_seen_at_once(today, trial):
    today.add(Erase(player=id_of("Henrike")))
    carry(today, trial)
    wipe(today)
    today.add(*PUPILS)
    EventFolder(trial.folder, trial.event_id).store(reversed(list(today.stamps)))
    trial.catch_up()
    assert set(trial.players()) == set(PUPILS)


def test_no_backup_of_a_known_import_brings_the_names_back(today, trial):
    trial.add(*PUPILS)
    today.add(Option(name="name", value="Fair"))
    backups = [today.snapshot(), trial.snapshot()]
    carry(trial, today)
    wipe(today)
    for order in permutations(backups):
        for backup in order:
            carry(backup, today)
        assert (files_with("Henrike", today.folder), today.results()) == ([], [])
    carry(today, trial)
    assert (files_with("Henrike", trial.folder), trial.options()) == ([], {"name": "Fair"})


def test_a_name_that_was_erased_before_everything_else_stays_out_too(today):
    with opened(today.folder) as command:
        command.add(Rename(player=id_of("Mia"), name="Mimi"), latecomer := player("Wilhelmine"))
        backup = command.snapshot()
    today.catch_up()
    today.add(Erase(player=latecomer.id))
    wipe(today)
    carry(backup, today)
    assert (today.names(), files_with("Wilhelmine", today.folder)) == ({}, [])
    assert files_with(latecomer.id, today.folder) == []
