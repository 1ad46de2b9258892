"""`kiosk scores`, `backup`, `merge` and `erase`."""

import json
import sys
from types import SimpleNamespace

import pytest

from kiosk.cli.main import main
from kiosk.records import database
from kiosk.records.model import Hide, Play, Rename, Result
from tests.acting import do
from tests.event.stations import Keyboard
from tests.records.support import files_with, id_of, opened, player


def win(winner, loser):
    play = Play(game="connect4", mode="duel", players=(id_of(winner), id_of(loser)), moves="1212121")
    return Result(play=play, scores=(27, 0))


@pytest.fixture
def data(tmp_path):
    with opened(tmp_path / "data", kiosk=True) as records:
        records.add(*map(player, ("Lena", "Çağla", "Tom")), win("Lena", "Tom"), win("Çağla", "Tom"))
    return tmp_path / "data"


@pytest.fixture
def run(data, capsys, monkeypatch):
    def call(*arguments, typed="", folder=data):
        monkeypatch.setattr(sys, "stdin", Keyboard(typed))
        with pytest.raises(SystemExit) as ending:
            main([*map(str, arguments), "--data-dir", str(folder)])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=ending.value.code, out=out, err=err)

    return call


def names(run, **options):
    return [row["name"] for row in json.loads(run("scores", "--json", **options).out)]


@pytest.mark.requirement("C8")
def test_scores_as_json_without_pygame(kiosk, data):
    done = kiosk("scores", "--json", "--data-dir", data, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.stdout == (
        '[{"rank": 1, "name": "Lena", "score": 27, "games": 1}, '
        '{"rank": 1, "name": "Çağla", "score": 27, "games": 1}, '
        '{"rank": 3, "name": "Tom", "score": 0, "games": 2}]\n'
    )
    assert "sqlite3" in done.stderr
    assert "pygame" not in done.stderr


def test_scores_as_a_table_of_another_board(run):
    assert run("scores", "--board", "duels", "--lang", "de").out.splitlines()[1:] == [
        "Platz  Name   Ergebnis  Spiele",
        "    1  Lena         27       1",
        "    1  Çağla        27       1",
    ]


@pytest.mark.parametrize("game", ["connect4", "mastermind", "bowling"])
def test_a_missing_folder_is_an_empty_board(run, tmp_path, game):
    assert run("scores", "--game", game, "--json", folder=tmp_path / "new").out == "[]\n"
    assert "Nobody" in run("scores", "--game", game, folder=tmp_path / "new").err
    assert not (tmp_path / "new").exists()


def test_a_backup_made_beside_a_running_kiosk_merges_once(run, data, tmp_path):
    file, laptop = tmp_path / "stick.sqlite", tmp_path / "laptop"
    with opened(data, kiosk=True):
        assert "2 results" in run("backup", file).err
    merged = run("merge", file, file, folder=laptop)
    assert "5 new" in merged.err
    assert run("scores", folder=laptop).out == run("scores").out


@pytest.mark.parametrize("lang", ["de", "en"])
@pytest.mark.parametrize(
    "arguments",
    [
        "scores --board nonsense",
        "merge missing.sqlite",
        "merge list.csv",
        "merge data",
        "backup list.csv",
        "backup data",
        "backup data/events/first/records.sqlite",
        "backup nowhere/backup.sqlite",
        "erase --yes",
        "erase Lena --all --yes",
        "erase Len --yes",
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(run, tmp_path, monkeypatch, arguments, lang):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list.csv").write_text("Vorname\nLena\n")
    before = {file: file.read_bytes() for file in tmp_path.rglob("*.*")}
    done = run(*arguments.split(), "--lang", lang)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert {file: file.read_bytes() for file in tmp_path.rglob("*.*")} == before


def test_a_file_is_no_data_folder(run, data):
    done = run("scores", folder=data / "events/first/records.sqlite")
    assert (done.status, "is not a folder" in done.err) == (2, True)


def test_a_full_stick_leaves_the_earlier_backup(run, tmp_path, monkeypatch):
    file = tmp_path / "stick.sqlite"
    run("backup", file)
    earlier = file.read_bytes()
    monkeypatch.setattr(database, "PRAGMAS", ("max_page_count = 2",))
    done = run("backup", file)
    assert (done.status, "is full" in done.err) == (1, True)
    assert [found.read_bytes() for found in tmp_path.glob("stick*")] == [earlier]


@pytest.mark.parametrize(("typed", "status"), [("", 2), ("\n", 1), ("nein\n", 1), ("Ja \r\n", 0), ("y", 0)])
def test_erasing_asks_first(run, typed, status):
    done = run("erase", "lena", typed=typed)
    assert (done.status, "Lena (1 game)" in done.err) == (status, True)
    assert ("Lena" in names(run)) == bool(status)


def test_an_erased_name_leaves_the_bytes_and_no_backup_brings_it_back(run, data, tmp_path):
    with opened(data) as records:
        records.add(Rename(player=id_of("Lena"), name="Lena Marie"), Hide(player=id_of("Lena")))
    run("backup", tmp_path / "old.sqlite")
    assert len(files_with("Lena", data)) == 2
    assert run("erase", "Lena", "Marie", "--yes").status == 0
    assert run("merge", tmp_path / "old.sqlite").status == 0
    assert (names(run), files_with("Lena", data)) == (["Çağla", "Tom"], [])


def test_namesakes_have_to_be_told_apart(run, data):
    with opened(data) as records:
        records.add(player("Lena", id="owl", tag="Owl"))
    done = run("erase", "Lena", "--yes")
    assert (done.status, id_of("Lena") in done.err) == (2, True)
    assert run("erase", "Lena Owl", "--yes").status == 0
    assert "Lena" in names(run)
    assert run("erase", id_of("Lena"), "--yes").status == 0
    assert files_with("Lena", data) == []


def test_a_namesake_from_the_rehearsal_is_erased_too(run, data):
    with opened(data) as records:
        do(records, "clear")
        records.add(player("Lena", id="again"))
    assert run("erase", "Lena", "--yes").status == 0
    assert files_with("Lena", data) == []


def test_erasing_in_a_mistyped_folder_is_no_success(run, tmp_path):
    assert run("erase", "--all", "--yes", folder=tmp_path / "dta").status == 2


def test_erasing_everyone(run, data, tmp_path):
    run("backup", tmp_path / "old.sqlite")
    assert run("erase", "--all", typed="yes\n").status == 0
    assert files_with("Lena", data) == []
    assert "now 0 results" in run("merge", tmp_path / "old.sqlite").err
    assert [name for name in ("Lena", "Çağla", "Tom") if files_with(name, data)] == names(run) == []


def test_erasing_everyone_at_a_station_says_that_it_reaches_the_others(run, tmp_path):
    (config := tmp_path / "station.toml").write_text('hub.host = "127.0.0.1"')
    assert "EVERY STATION" in run("erase", "--all", "--config", config, typed="no\n").err
    assert "STATION" not in run("erase", "--all", typed="no\n").err


def test_erasing_by_first_name_finds_pupils_with_an_initial(run, tmp_path):
    (file := tmp_path / "7b.csv").write_text("Name;Vorname;Klasse\nBeispiel;Mia;7b\nProbe;Mia;7b\n")
    run("players", "import", file)
    done = run("erase", "Mia", "--yes")
    assert done.status == 2 and "Mia B. 7b" in done.err and "Mia P. 7b" in done.err
