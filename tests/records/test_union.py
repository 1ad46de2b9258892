"""Backups, and what follows when two stations put their records together."""

import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from kiosk.config.texts import Problem
from kiosk.records.backups import is_sound, write_backup
from kiosk.records.folder import EventFolder
from kiosk.records.model import Action, Clear, Erase, Freeze, Hide, Rename, Undo, Void
from kiosk.records.stamp import LAST_CLOCK, decode, stamped
from tests.records.support import DICE, carry, encoded, files_with, merge, opened, player, result, table

LENA, TOM = player("Lena"), player("Tom", alias="Calm Cat")


@pytest.fixture
def other(tmp_path):
    with opened(tmp_path / "other") as station:
        yield station


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a backup #1?.sqlite"


def test_merging_again_and_back_counts_nothing_twice(records, other, file):
    records.add(LENA, TOM, result(Lena=10, Tom=2), cheated := result(Lena=27))
    write_backup(file, records)
    assert merge(file, other) == 4
    other.add(
        result(Lena=5), Void(result=cheated.id), Rename(player=LENA.id, name="Leni"), Hide(player=TOM.id)
    )
    assert merge(file, other) == 0
    write_backup(file, other)
    assert merge(file, records) == 4
    assert table(records) == table(other) == [(1, "Leni", 15), (2, "Calm Cat", 2)]


def test_a_pupil_imported_at_two_stations_is_the_same_player_at_both(records, other):
    records.add(player("Lena", alias="Kluge Eule"), result(Lena=1))
    other.add(player("Lena", alias="Wise Owl"), result(Lena=2))
    carry(records, other)
    carry(other, records)
    assert records.players() == other.players()
    assert table(records) == table(other) == [(1, "Lena", 3)]


def test_a_correction_wins_over_all_that_its_station_had_seen(records, other):
    other.add(LENA, *(Rename(player=LENA.id, name=f"Name {number}") for number in range(5)))
    carry(other, records)
    records.add(Rename(player=LENA.id, name="Last"))
    assert records.name_of(LENA.id) == "Last"


def test_local_state_never_leaves_the_station(records, file):
    records.add(LENA, local={"lock": "secret-state"})
    write_backup(file, records)
    assert b"secret-state" not in file.read_bytes() + b"".join(encoded(records))


def test_only_a_sound_record_is_taken_from_elsewhere(other):
    def is_taken(data):
        try:
            return is_sound(decode(data), [DICE])
        except ValueError:
            return False

    other.add(LENA, result(Lena=3))
    named, played = encoded(other)
    unsound = [
        b"",
        b"\xff\xfe",
        b"[" * 5000,
        named[:-1],
        named.replace(b'"format":2', b'"format":3'),
        named.replace(b'"clock":1', b'"clock":-1'),
        named.replace(b'"player"', b'"robot"'),
        named.replace(b'"name"', b'"surname":"X","name"'),
        named.replace(b"Lena", rb"Le\u001bna"),
        named.replace(b"Lena", b"L\xe4na"),
        named.replace(b"Lena", b"L" * 101),
        played.replace(b'"scores":[3]', b'"scores":[27]'),
        played.replace(b'"moves":"3"', b'"moves":"x"'),
        played.replace(b'"first":0', b'"first":1'),
        played.replace(b"dice", b"chess"),
    ]
    assert list(filter(is_taken, [named, *unsound, played])) == [named, played]


def change(file, statement):
    with closing(sqlite3.connect(file)) as db:
        db.executescript(statement)


@pytest.mark.parametrize(
    ("spoil", "key"),
    [
        (lambda file: file.unlink(), "no_file"),
        (lambda file: file.write_bytes(b""), "foreign"),
        (lambda file: file.write_text("Vorname;Klasse\nLena;5a\n" * 20), "unreadable"),
        (lambda file: file.write_bytes(file.read_bytes()[:-5000]), "unreadable"),
        (lambda file: file.write_bytes(file.read_bytes().replace(b"Tom", b"Tim")), "unreadable"),
        (lambda file: change(file, "PRAGMA application_id = 0"), "foreign"),
        (lambda file: change(file, "PRAGMA user_version = 3"), "newer"),
        (lambda file: change(file, "DROP TABLE records"), "unreadable"),
    ],
)
def test_a_foreign_or_damaged_file_is_refused_whole(records, other, file, spoil, key):
    other.add(LENA, result(Lena=3), TOM)
    write_backup(file, other)
    spoil(file)
    with pytest.raises(Problem) as refusal:
        merge(file, records)
    assert refusal.value.key == f"records.{key}"
    assert encoded(records) == []


def test_a_file_with_a_forged_result_is_refused_whole(records, other, file):
    other.add(LENA, replace(result(Lena=3), scores=(300,)))
    write_backup(file, other)
    with pytest.raises(Problem, match="does not follow from its moves"):
        merge(file, records)
    assert encoded(records) == []


def test_clearing_spares_games_that_it_has_not_seen_and_can_be_undone_anywhere(records, other):
    records.add(LENA, played := result(Lena=9), freeze := Freeze())
    other.add(TOM, result(Tom=7))
    records.add(action := Action(name="clear"), Clear(records=(LENA.id, played.id, freeze.id)))
    assert (records.players(), records.results(), records.frozen) == ([], [], False)
    carry(records, other)
    assert table(other) == [(1, "Tom", 7)]
    other.add(Undo(target=action.id))
    carry(other, records)
    assert (table(records), records.frozen) == ([(1, "Lena", 9), (2, "Tom", 7)], True)


def test_a_cleared_player_who_plays_on_is_back(records):
    records.add(LENA, played := result(Lena=9))
    records.add(Clear(records=(LENA.id, played.id)))
    records.add(result(Lena=2))
    assert table(records) == [(1, "Lena", 2)]


def test_an_erased_name_stays_out(records, other, folder, file):
    other.add(LENA, TOM, result(Lena=9, Tom=1))
    carry(other, records)
    other.add(Rename(player=LENA.id, name="Leni"))
    write_backup(file, other)
    records.add(Erase(player=LENA.id))
    merge(file, records)
    assert table(records) == [(1, "Tom", 1)]
    assert files_with("Len", folder) == []
    carry(records, other)
    assert files_with("Len", other.folder) == []


def test_saving_goes_on_after_a_record_with_the_highest_clock(records):
    EventFolder(records.folder, records.event_id).store([stamped(TOM, LAST_CLOCK, "elsewhere")])
    records.catch_up()
    records.add(LENA, result(Lena=27))
    assert table(records) == [(1, "Lena", 27)]
