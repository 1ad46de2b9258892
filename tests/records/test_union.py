import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from kiosk.config.texts import Problem
from kiosk.records.model import Erase, Freeze, Hide, Note, Rename, Void
from kiosk.records.stamp import decode, encode
from tests.records.support import encoded, files_with, id_of, opened, player, result, table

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
    records.backup(file)
    assert other.merge(file) == (4, 0, 0)
    other.add(
        result(Lena=5), Void(result=cheated.id), Rename(player=LENA.id, name="Leni"), Hide(player=TOM.id)
    )
    assert other.merge(file) == (0, 4, 0)
    other.backup(file)
    assert records.merge(file) == (4, 4, 0)
    assert table(records) == table(other) == [(1, "Leni", 15), (2, "Calm Cat", 2)]


def test_a_pupil_imported_at_two_stations_is_one_player(records, other):
    records.add(player("Lena", alias="Kluge Eule"), result(Lena=1))
    other.add(TOM, player("Lena", alias="Wise Owl"), result(Lena=2))
    ours, theirs = encoded(records), encoded(other)
    assert records.union.take(theirs) == (2, 1, 0)
    assert other.union.take(ours) == (1, 1, 0)
    assert sorted(encoded(records)) == sorted(encoded(other))
    assert records.players() == other.players()
    assert (table(other), other.player(LENA.id).alias) == ([(1, "Lena", 3)], "Kluge Eule")


def test_a_correction_wins_over_all_that_its_station_had_seen(records, other):
    other.add(LENA, *(Rename(player=LENA.id, name=f"Name {number}") for number in range(5)))
    records.union.take(encoded(other))
    records.add(Rename(player=LENA.id, name="Last"))
    assert records.name_of(LENA.id) == "Last"


def test_local_state_never_leaves_the_station(records, file):
    records.add(LENA, local={"lock": "secret-state"})
    records.backup(file)
    assert b"secret-state" not in file.read_bytes() + b"".join(encoded(records))


def test_a_cursor_yields_only_what_is_new(records):
    records.add(LENA)
    _, cursor = records.union.since()
    assert records.union.since(cursor)[0] == []
    records.add(TOM)
    assert [record.id for record in records.union.since(cursor)[0]] == [TOM.id]


def test_unsound_messages_are_counted_and_stop_nothing(records, other):
    other.add(LENA, result(Lena=3))
    named, played = encoded(other)
    unsound = [
        b"",
        b"\xff\xfe",
        b"[" * 5000,
        named[:-1],
        named + b" " * 70_000,
        named.replace(b'"format":1', b'"format":2'),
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
    spaced = json.dumps(json.loads(named), indent=1).encode()
    assert records.union.take([*unsound, spaced, played, played]) == (2, 1, len(unsound))
    assert encoded(records) == [named, played]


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
        (lambda file: change(file, "PRAGMA user_version = 2"), "newer"),
        (lambda file: change(file, "DROP TABLE records"), "unreadable"),
    ],
)
def test_a_foreign_or_damaged_file_is_refused_whole(records, other, file, spoil, key):
    other.add(LENA, result(Lena=3), TOM)
    other.backup(file)
    spoil(file)
    with pytest.raises(Problem) as refusal:
        records.merge(file)
    assert refusal.value.key == f"records.{key}"
    assert encoded(records) == []


def test_a_file_with_a_forged_result_is_refused_whole(records, other, file):
    other.add(LENA, replace(result(Lena=3), scores=(300,)))
    other.backup(file)
    with pytest.raises(Problem, match="does not follow from its moves"):
        records.merge(file)
    assert encoded(records) == []


def test_clearing_holds_everywhere_but_spares_games_it_has_not_seen(records, other, folder, tmp_path):
    pupil = player("Mia", origin="class")
    records.add(LENA, pupil, *(result(Lena=1, Mia=1) for _ in range(150)))
    records.add(Note(topic="final", body=""), Freeze(frozen=True))
    rehearsal = encoded(records)
    other.add(TOM, result(Tom=7))
    assert records.clear().settled
    assert (records.players(), records.results(), records.notes("final")) == ([pupil], [], [])
    assert not records.frozen

    records.union.take(rehearsal + encoded(other))
    other.union.take(rehearsal + encoded(records))
    assert table(records) == table(other) == [(1, "Tom", 7)]
    with opened(tmp_path / "undone") as undone:
        undone.merge(folder / "backups" / "before-clearing-000001.sqlite")
        assert table(undone) == [(1, "Lena", 150), (1, "Mia", 150)]


def test_a_cleared_player_who_plays_on_is_back(records):
    records.add(LENA, result(Lena=9))
    records.clear()
    records.add(result(Lena=2))
    assert table(records) == [(1, "Lena", 2)]


def test_an_erased_name_stays_out_and_its_records_are_named_for_the_hub(records, other, folder, file):
    other.add(LENA, TOM, result(Lena=9, Tom=1))
    records.union.take(encoded(other))
    other.add(renamed := Rename(player=LENA.id, name="Leni"))
    other.backup(file)
    records.add(Erase(player=LENA.id))
    records.merge(file)
    assert table(records) == [(1, "Tom", 1)]
    assert files_with("Len", folder) == []
    assert sorted(records.union.erased()) == sorted([LENA.id, renamed.id])
    other.union.take(encoded(records))
    assert files_with("Len", other.folder) == []


def test_a_database_of_version_1_opens_for_ever(folder):
    folder.mkdir()
    change(
        folder / "records.sqlite",
        (Path(__file__).parents[1] / "stored/version-1.sql").read_text(encoding="utf-8"),
    )
    with opened(folder) as records:
        assert table(records) == [(1, "Çağla", 30), (2, "Calm Cat", 1)]
        assert (records.frozen, records.local("volume"), records.is_erased(id_of("Gone"))) == (
            True,
            "3",
            True,
        )
        assert [note.body for note in records.notes("final")] == ["bracket"]
        records.add(result(Tom=1))
    with closing(sqlite3.connect(folder / "records.sqlite")) as db:
        stored = [data for (data,) in db.execute("SELECT data FROM records")]
    assert [encode(decode(data)) for data in stored] == stored


def test_saving_goes_on_after_a_record_with_the_highest_clock(tmp_path):
    last = b'{"format":1,"clock":9007199254740992,"record":{"kind":"freeze","id":"a","frozen":false}}'
    with opened(tmp_path) as records:
        assert records.union.take([last]).added == 1
        records.add(player("Mia"), result(Mia=27))
        assert [row[1] for row in table(records)] == ["Mia"]
