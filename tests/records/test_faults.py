import os
import sqlite3
import threading
from contextlib import closing
from random import Random

import pytest

from kiosk.config.texts import Problem
from kiosk.records.backups import write_backup
from kiosk.records.database import Database, DiskTrouble
from kiosk.records.folder import EventFolder
from kiosk.records.model import Erase, Option, Rename
from tests.records.support import files_with, merge, opened, player, poll_until, result, table, warnings

LENA, TOM = player("Lena"), player("Tom")


@pytest.fixture
def file(folder):
    return folder / "events" / "first" / "records.sqlite"


def play_a_morning(folder, games=40):
    with opened(folder, kiosk=True) as records:
        records.add(LENA, TOM, *(result(Lena=1) for _ in range(games)), local={"aside": "3"})


def test_reading_creates_no_file(folder):
    with opened(folder) as records:
        records.poll(0)
        assert table(records) == []
    assert not folder.exists()


def test_a_second_kiosk_is_refused_until_the_first_has_ended(folder):
    with opened(folder, kiosk=True), pytest.raises(Problem, match="already running"):
        opened(folder, kiosk=True)
    (folder / "running.lock").write_text("left behind" * 10)
    opened(folder, kiosk=True).close()


@pytest.mark.parametrize("threaded", [False, True])
@pytest.mark.parametrize("games", [1, 700])
def test_a_running_kiosk_notices_what_a_command_stores(folder, threaded, games):
    with opened(folder, kiosk=True, threaded=threaded) as kiosk, opened(folder) as command:
        kiosk.add(TOM, result(Tom=1))
        command.add(LENA, *(result(Lena=2) for _ in range(games)))
        kiosk.add(result(Tom=0))
        poll_until(kiosk, lambda: len(kiosk.results()) == games + 2)
        assert table(kiosk) == [(1, "Lena", 2 * games), (2, "Tom", 1)]


def test_nothing_waits_for_a_disk_that_hangs(folder, monkeypatch):
    moving, store = threading.Event(), Database.store
    monkeypatch.setattr(Database, "store", lambda *arguments: moving.wait(30) and store(*arguments))
    with opened(folder, kiosk=True, threaded=True) as records:
        saved = records.add(LENA, result(Lena=27))
        records.set_local("game", "44")
        records.poll(0)
        assert (table(records), records.local.get("game"), saved.done()) == ([(1, "Lena", 27)], "44", False)
        moving.set()
    assert saved.done()
    with opened(folder) as later:
        assert (table(later), later.local.get("game")) == ([(1, "Lena", 27)], "44")


@pytest.mark.parametrize(
    ("fault", "warning"), [("max_page_count = 1", "disk_full"), ("query_only = ON", "read_only")]
)
def test_play_goes_on_with_a_warning_and_saving_catches_up(records, folder, disk, fault, warning):
    records.add(LENA)
    disk(fault)
    saved = records.add(*(result(Lena=1) for _ in range(50)))
    records.add(result(Lena=1))
    records.poll(0)
    assert saved.done()
    assert (table(records), warnings(records)) == ([(1, "Lena", 51)], [warning])
    with opened(folder) as command, pytest.raises(DiskTrouble):
        assert table(command) == []
        command.add(Option(name="long", value="x" * 8000))
    disk()
    records.poll(100)
    with opened(folder) as later:
        assert (table(later), warnings(records)) == ([(1, "Lena", 51)], [])


def test_a_backup_rescues_what_the_disk_has_not_taken(records, disk, tmp_path):
    disk("query_only = ON")
    records.add(LENA, result(Lena=4))
    disk()
    write_backup(tmp_path / "stick.sqlite", records.snapshot())
    with opened(tmp_path / "laptop") as laptop:
        merge(tmp_path / "stick.sqlite", laptop)
        assert table(laptop) == [(1, "Lena", 4)]


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="permissions would not be enforced")
def test_the_kiosk_starts_in_a_folder_that_it_cannot_write(folder):
    folder.mkdir(mode=0o500)
    with opened(folder, kiosk=True) as records:
        assert warnings(records) == ["read_only"]
        records.add(LENA, result(Lena=4))
        folder.chmod(0o700)
    with opened(folder) as later:
        assert table(later) == [(1, "Lena", 4)]


def test_a_bug_in_the_writer_is_reported_and_loses_nothing(folder, monkeypatch):
    with opened(folder, kiosk=True, threaded=True) as records, monkeypatch.context() as broken:
        broken.setattr(Database, "store", lambda *_: 1 / 0)
        saved = records.add(LENA, result(Lena=4))
        poll_until(records, lambda: saved.done())
        assert warnings(records) == ["not_saving"]
    with opened(folder) as later:
        assert table(later) == [(1, "Lena", 4)]


DAMAGE = {
    "noise": lambda content: Random(1).randbytes(len(content)),
    "no header": lambda content: bytes(100) + content[100:],
    "cut short": lambda content: content[: len(content) // 2],
    "one letter": lambda content: content.replace(b"Lena", b"Lina"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_kept_aside_and_the_backup_takes_over(folder, file, damage):
    play_a_morning(folder)
    for number in (1, 2):
        file.write_bytes(damaged := DAMAGE[damage](file.read_bytes()))
        with pytest.raises(Problem, match="is damaged"):
            opened(folder)
        with opened(folder, kiosk=True) as records:
            assert (table(records), warnings(records)) == ([(1, "Lena", 40)], ["restored"])
            records.poll(0)
            records.poll(601)
            assert warnings(records) == []
        assert (file.parent / f"damaged-00000{number}.sqlite").read_bytes() == damaged


@pytest.mark.parametrize("lose", [lambda file: file.unlink(), lambda file: file.write_bytes(b"")])
def test_a_vanished_database_is_restored_too(folder, file, lose):
    play_a_morning(folder)
    lose(file)
    with pytest.raises(Problem, match="is damaged"):
        opened(folder)
    with opened(folder, kiosk=True) as records:
        assert table(records) == [(1, "Lena", 40)]


def test_a_backup_of_thousands_of_results_is_whole(folder, file):
    play_a_morning(folder, games=4500)
    file.unlink()
    with opened(folder, kiosk=True) as records:
        assert table(records) == [(1, "Lena", 4500)]


def test_results_newer_than_the_backup_are_salvaged(folder, file):
    play_a_morning(folder)
    with opened(folder) as command:
        command.add(*(result(Tom=1, computer=-1) for _ in range(60)), Option(name="odd", value='"}},{\\ü\n'))
    file.write_bytes(bytes(8192) + file.read_bytes()[8192:])
    with opened(folder, kiosk=True) as records:
        assert (table(records), len(records.options())) == ([(1, "Tom", 60), (2, "Lena", 40)], 1)


def test_damage_to_any_page_loses_nothing(tmp_path, folder, file):
    play_a_morning(folder)
    sound = file.read_bytes()
    for start in range(0, len(sound), 4096):
        file.write_bytes(sound[:start] + b"\x55" * 4096 + sound[start + 4096 :])
        with opened(folder, kiosk=True) as records:
            records.poll(0)
            records.add(result(Lena=1, id="new"))
        with opened(folder) as later:
            assert (table(later), warnings(records)) == ([(1, "Lena", 41)], ["restored"])


def test_damage_under_a_running_kiosk_is_mended_from_its_memory(records, folder, file):
    records.add(LENA, result(Lena=1), local={"aside": "3"})
    records.poll(0)
    records.add(result(Lena=2))
    file.write_bytes(DAMAGE["noise"](file.read_bytes()))
    records.add(result(Lena=4))
    records.poll(5)
    with opened(folder) as later:
        assert (table(later), later.local.get("aside")) == ([(1, "Lena", 7)], "3")


@pytest.mark.parametrize(
    ("statement", "words"), [("user_version = 3", "newer version"), ("application_id = 7", "does not hold")]
)
def test_a_newer_or_foreign_database_is_refused_untouched(folder, file, statement, words):
    play_a_morning(folder)
    with closing(sqlite3.connect(file)) as db:
        db.execute(f"PRAGMA {statement}")
    before = {path: path.read_bytes() for path in folder.rglob("*.sqlite")}
    for _ in range(2):
        with pytest.raises(Problem, match=words):
            opened(folder, kiosk=True, threaded=True)
    assert {path: path.read_bytes() for path in folder.rglob("*.sqlite")} == before


def test_the_automatic_backup_is_a_minute_old_at_most_and_three_are_kept(folder, file):
    for _ in range(4):
        play_a_morning(folder, games=1)
    with opened(folder, kiosk=True) as records:
        records.poll(0)
        records.add(player("Mia"))
        records.poll(60)
        assert files_with("Mia", file.parent / "backups") == ["auto-000005.sqlite"]
    assert len(list((file.parent / "backups").iterdir())) == 3


@pytest.mark.parametrize("threaded", [False, True])
def test_erasing_beside_a_kiosk_reaches_every_file_and_its_memory(folder, file, threaded):
    with opened(folder, kiosk=True) as records:
        for number in range(0, 600, 20):  # Spread over pages that SQLite splits and shuffles.
            others = [player(f"Child {number + one}") for one in range(20)]
            records.add(LENA, *others, Rename(player=LENA.id, name=f"Lenchen {number}"))
    file.write_bytes(DAMAGE["no header"](file.read_bytes()))
    (file.parent / "backups" / "auto-000000.sqlite").write_text("an unreadable backup with Lena in it" * 9)
    (file.parent / "damaged-goods.txt").write_text("not ours")
    (file.parent / "kiosk-0a1b2c3d.part").write_text("Lena, in a copy that a power cut has interrupted")
    with opened(folder, kiosk=True, threaded=threaded) as kiosk:
        saved = kiosk.add(local={"game": f'["{LENA.id}"]', "aside": "3"})
        poll_until(kiosk, lambda: saved.done())
        with opened(folder) as command:
            command.add(Erase(player=LENA.id))
        poll_until(kiosk, lambda: kiosk.is_erased(LENA.id))
        assert kiosk.local == {"aside": "3"}
        kiosk.add(LENA)
        assert kiosk.player(LENA.id) is None
    assert files_with("Len", folder) == []
    assert {name[:4] for name in files_with("Child 7", folder)} == {"auto", "reco"}
    assert (file.parent / "damaged-goods.txt").exists()


def test_an_interrupted_erasure_is_finished_even_if_the_database_is_damaged_next(folder, file, monkeypatch):
    play_a_morning(folder, games=2)
    with opened(folder) as command, monkeypatch.context() as cut:
        cut.setattr(EventFolder, "scrub", lambda _: None)
        command.add(Erase(player=LENA.id))
    file.write_bytes(DAMAGE["no header"](file.read_bytes()))
    with opened(folder, kiosk=True) as records:
        records.poll(0)
        assert (records.counts(), files_with("Lena", folder)) == ({"dice": 2}, [])


def test_the_folder_of_one_event_is_not_taken_for_a_data_folder(folder, file):
    play_a_morning(folder)
    before = files_with("Lena", folder)
    with pytest.raises(Problem, match="single event"):
        opened(file.parent)
    assert files_with("Lena", folder) == before


def after_damage(folder):
    """Starts the kiosk and plays a game. Returns its warnings, and what is stored afterwards."""
    with opened(folder, kiosk=True) as records:
        records.poll(0)
        records.add(result(Lena=1, id="new"))
        records.poll(5)
    with opened(folder) as later:
        return warnings(records), table(later), later.local.get("aside")


def test_a_database_cut_to_one_byte_is_restored_with_a_notice(folder, file):
    play_a_morning(folder, games=2)
    file.write_bytes(file.read_bytes()[:1])
    with pytest.raises(Problem, match="is damaged"):
        opened(folder)
    assert after_damage(folder) == (["restored"], [(1, "Lena", 3)], None)


@pytest.mark.parametrize("place", [18, 60, 61, 62, 68, 69, 70, 71])
@pytest.mark.parametrize("change", [0x04, 0xFF])
def test_a_changed_header_byte_is_damage_and_not_a_newer_or_foreign_file(folder, file, place, change):
    play_a_morning(folder, games=2)
    content = bytearray(file.read_bytes())
    content[place] ^= change
    file.write_bytes(content)
    assert after_damage(folder) == (["restored"], [(1, "Lena", 3)], "3")
