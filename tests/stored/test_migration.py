"""What earlier releases stored opens whole. The files beside this one were written by those releases."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256
from itertools import count
from pathlib import Path

import msgspec
import pytest

from kiosk.config.texts import Problem
from kiosk.event.final import ceremony, placings
from kiosk.event.logo import logo_of
from kiosk.event.options import options_of
from kiosk.event.prizes.podiums import podiums
from kiosk.event.prizes.staged import suspicions
from kiosk.event.search import awaiting_approval
from kiosk.framework.game import load_games
from kiosk.framework.match import matches_aside
from kiosk.records import database
from kiosk.records.model import Action, Undo
from kiosk.records.records import Records
from tests.environment import exhaustive
from tests.event.stations import PUPILS
from tests.records.support import files_with, opened, table

HERE = Path(__file__).parent
FIRST_RELEASE, SECOND_RELEASE = HERE / "d9a7a51", HERE / "c919896"
EXPECTED = json.loads((SECOND_RELEASE / "expected.json").read_text("utf-8"))
SCHOOL = EXPECTED["folders"]["school"]
SCHOOL["event_list"][0]["names"] -= 2  # That release counted ids, and two people there have a second one.
EVENTS = [(name, event) for name, folder in EXPECTED["folders"].items() for event in folder["events"]]
GAMES = load_games()


@pytest.fixture
def school(make_station):
    station = make_station("school")
    shutil.copytree(SECOND_RELEASE / "school", station.folder)
    return station


def answers(records, expected):
    """Today's answers to the questions that `expected` has the old release's answers to."""
    name, boards = records.name_of, {(board.game, board.id): board for game in GAMES for board in game.boards}
    logo, revealed, options = logo_of(records), ceremony(records), msgspec.to_builtins(options_of(records))
    options |= {option.name: option.value(records) for game in GAMES for option in game.options}
    options["prize_boards"] = None  # The podiums show them.
    found = {
        "frozen": records.frozen,
        "counts": records.counts(),
        "voided": len(records.voided()),
        "options": {key: options[key.replace("bowling_", "bowling.")] for key in expected["options"]}
        | {"prize_boards": expected["options"]["prize_boards"]},
        "logo_sha256": logo and sha256(logo).hexdigest(),
        "players": sorted([name(p.id), p.school_class, records.group_of(p.id)] for p in records.players()),
        "awaiting_approval": sorted(player.name for player in awaiting_approval(records)),
        "hidden": sorted(player.name for player in records.players() if records.is_hidden(player.id)),
        "disqualified": [name(player) for player in records.disqualified()],
        "boards": {
            game: {
                id: [[r.rank, r.name, r.score, r.games] for r in records.standings(boards[game, id])]
                for id in ids
            }
            for game, ids in expected["boards"].items()
        },
        "final_placings": [[rank, name(player)] for rank, player in placings(records)],
        "prize_giving": [revealed.podium, revealed.places],
        "suspicions": [[name(s.player), s.reason.key, len(s.results)] for s in suspicions(records, GAMES)],
    }
    now, then = json.loads(json.dumps([found, {key: expected[key] for key in found}]))
    for rows in (rows for one in (now, then) for game in one["boards"].values() for rows in game.values()):
        rows.sort()  # Among those who share a rank, a later and worse game no longer changes the order.
    return now, then


@pytest.mark.parametrize(("folder", "event"), EVENTS)
def test_every_event_gives_the_answers_that_it_gave(tmp_path, folder, event):
    with Records(shutil.copytree(SECOND_RELEASE / folder, tmp_path / "data"), event=event) as records:
        now, then = answers(records, EXPECTED["folders"][folder]["events"][event])
    assert now == then


@pytest.mark.parametrize("event", SCHOOL["events"])
def test_an_event_that_was_frozen_or_put_away_keeps_its_winners(school, event):
    with school.open(event=event) as records:
        found = {one.id: [[row.rank, row.name] for row in one.rows] for one in podiums(records, GAMES)}
    assert found == SCHOOL["events"][event]["podiums"]


@pytest.mark.parametrize("name", ["Tom", "Henrike", "Jörg"])
def test_erasing_a_winner_of_a_past_event_moves_nobody_else(school, name):
    school.run("erase", name, "--event", "first", "--yes")
    with school.open(event="first") as records:
        found = {one.id: [[row.rank, row.name] for row in one.rows] for one in podiums(records, GAMES)}
    left = {
        id: [row for row in rows if row[1] != name]
        for id, rows in SCHOOL["events"]["first"]["podiums"].items()
    }
    assert found == {id: rows for id, rows in left.items() if rows}


def test_the_events_and_the_hall_of_fame_stay(school):
    assert json.loads(school.run("event", "list", "--json").out) == SCHOOL["event_list"]
    assert json.loads(school.run("event", "fame", "--json").out) == SCHOOL["hall_of_fame"]
    assert {file.name for file in school.folder.iterdir()} == {"events", "station", "kiosk.lock"}


@pytest.mark.parametrize("file", EXPECTED["backups"])
def test_a_backup_gives_the_answers_that_it_gave(make_station, file):
    station, expected = make_station("laptop"), EXPECTED["backups"][file]
    station.run("merge", SECOND_RELEASE / file)
    with station.open() as records:
        now, then = answers(records, expected)
        assert (records.event_id, now) == (expected["event"], then)


def test_old_backups_count_nothing_twice_and_bring_no_erased_name_back(school):
    for file, backup in EXPECTED["backups"].items():
        school.run("merge", SECOND_RELEASE / file, "--event", backup["event"])
    for event, expected in SCHOOL["events"].items():
        with school.open(event=event) as records:
            now, then = answers(records, expected)
        assert now == then
        assert [name for name in expected["erased_names"] if files_with(name, school.folder)] == []
    assert SCHOOL["events"]["sommerfest-2025"]["erased_names"]


def test_erasing_everything_after_the_upgrade_keeps_an_old_backup_out(school):
    school.wipe()
    school.run("merge", SECOND_RELEASE / "third.db")
    assert (school.names(), school.winners(), files_with("Greta", school.folder)) == ([], {}, [])


@pytest.mark.parametrize("file", EXPECTED["backups"])
def test_a_name_erased_before_the_upgrade_stays_out_when_everything_is_erased(school, file):
    event = EXPECTED["backups"][file]["event"]
    school.wipe("--event", event)
    school.run("merge", SECOND_RELEASE / file, "--event", event)
    assert school.names(event) == []


def test_a_list_that_was_imported_before_adds_nobody(school):
    before = school.names()
    school.run("players", "import", SECOND_RELEASE / "third.csv")
    assert school.names() == before


def test_the_cleared_rehearsal_can_be_had_back_but_not_what_was_erased(school):
    with school.open(event="first") as records:
        records.add(Undo(target=records.facts(Action)[0].id))
        assert "Probehase" in [player.name for player in records.players()]
    with school.open(event="sommerfest-2025") as records:
        assert records.facts(Action) == []


def restarted_on(machine, stored):
    machine.close()
    shutil.rmtree(machine.data_dir)
    shutil.copytree(stored, machine.data_dir)
    machine.restart()


def test_the_stations_own_state_goes_on(machine):
    restarted_on(machine, SECOND_RELEASE / "school")
    ctx, chosen = machine.ctx, machine.ctx.settings
    assert (chosen.sound.volume, chosen.brightness, chosen.queue, chosen.colour_blind) == (30, 60, True, True)
    assert [match.play.moves for match in matches_aside(ctx, ctx.game("bowling"))] == ["X34"]
    assert ctx.game("connect4").modes_at(ctx.records)[-1].name == "Team Rot"
    machine.choose("resume")
    assert machine.game["moves"] == "4453"


DAMAGE = {
    "gone": lambda file: file.unlink(),
    "no header": lambda file: file.write_bytes(bytes(100) + file.read_bytes()[100:]),
    "one letter": lambda file: file.write_bytes(file.read_bytes().replace(b"Greta", b"Grete", 1)),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_old_database_is_built_from_its_backups(school, damage):
    DAMAGE[damage](school.folder / "events/projekttag-2026/records.sqlite")
    with school.open() as records:
        now, then = answers(records, SCHOOL["events"]["projekttag-2026"])
    assert now == then


@exhaustive
@pytest.mark.parametrize("change", [0x03, 0xFF])
@pytest.mark.parametrize("event", ["first", "only"])
def test_a_changed_byte_in_an_old_header_loses_no_record(tmp_path, monkeypatch, event, change):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    monkeypatch.setattr(database, "PRAGMAS", ("synchronous = OFF",))
    sound, found = (FIRST_RELEASE / "used/records.sqlite").read_bytes(), []
    for place in range(101):  # The last one is left sound.
        folder, content = tmp_path / str(place), bytearray(sound)
        content[place] ^= change * (place < 100)
        file = folder / ("records.sqlite" if event == "first" else f"events/{event}/records.sqlite")
        file.parent.mkdir(parents=True)
        file.write_bytes(content)
        with Records(folder) as records:
            found.append((records.event_id, set(records.stamps)))
    assert [place for place, one in enumerate(found) if one != found[-1]] == []
    assert found[-1][0] == event and found[-1][1]


@pytest.mark.parametrize("words", ["is full", "write-protected"])
@pytest.mark.parametrize("good_writes", range(6))
def test_a_bad_disk_stops_the_upgrade_with_a_message_and_loses_nothing(
    school, monkeypatch, words, good_writes
):
    fault = "max_page_count = 1" if words == "is full" else "query_only = ON"
    writes, store = count(), database.Database.store

    def store_until_the_fault(*arguments):
        if next(writes) == good_writes:
            bad.setattr(database, "PRAGMAS", (fault,))
        return store(*arguments)

    with monkeypatch.context() as bad, pytest.raises(Problem, match=words):
        bad.setattr(database.Database, "store", store_until_the_fault)
        school.open(kiosk=True)
    assert json.loads(school.run("event", "list", "--json").out) == SCHOOL["event_list"]


def test_files_of_the_organisers_own_stay(school):
    own = [school.folder / name for name in ("records.sqlite.copy", "backups/friday.db")]
    for file in own:
        shutil.copy(SECOND_RELEASE / "third.db", file)
    assert json.loads(school.run("event", "list", "--json").out) == SCHOOL["event_list"]
    assert all(file.exists() for file in own)


@pytest.mark.parametrize("content", [None, b"", b"first\nsommerf", b"\xff\xfe", b"first\n../..\n"])
def test_a_damaged_old_list_loses_no_event(school, content):
    file = school.folder / "events" / "list.txt"
    file.unlink() if content is None else file.write_bytes(content)
    os.utime(school.folder / "events/sommerfest-2025/records.sqlite", (0, 0))
    assert json.loads(school.run("event", "list", "--json").out) == SCHOOL["event_list"]


def test_an_old_kiosk_that_still_runs_is_not_disturbed(school, monkeypatch):
    monkeypatch.setattr("kiosk.records.migration._PATIENCE_SECONDS", 0)
    with closing(sqlite3.connect(school.folder / "kiosk.lock", isolation_level=None)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Problem, match="already running"):
            school.open()
    assert (school.folder / "records.sqlite").read_bytes() == (
        SECOND_RELEASE / "school/records.sqlite"
    ).read_bytes()


def test_what_the_first_release_stored_is_the_first_event(make_station):
    station = make_station("pi", stored="used")
    assert (station.events(), station.winners()) == ([("first", True, 1)], {"Henrike": 27})
    assert {*PUPILS, "Tom", "Ida"} <= {*station.names()}
    station.start("Next")
    assert station.winners("--event", "first") == {"Henrike": 27}


def test_a_backup_of_the_first_release_merges_into_the_first_event(make_station):
    station = make_station("laptop")
    station.enrol()
    station.run("merge", FIRST_RELEASE / "backup.db")
    assert (station.winners(), station.names().count("Mia B.")) == ({"Henrike": 27}, 1)
    station.start("Next")
    assert "--event first" in station.run("merge", FIRST_RELEASE / "backup.db", status=2).err
    assert "0 new" in station.run("merge", FIRST_RELEASE / "backup.db", "--event", "first").err


def test_a_list_that_the_first_release_erased_can_be_read_again(make_station):
    station = make_station("pi", stored="wiped")
    assert station.names() == []
    station.enrol()
    assert station.names() == sorted(PUPILS)


def test_the_saved_game_and_the_choices_of_the_first_release_go_on(machine):
    restarted_on(machine, FIRST_RELEASE / "used")
    machine.choose("resume")
    machine.wait(1)
    assert (machine.game["moves"], machine.ctx.settings.queue) == ("1212", True)


def test_every_kind_of_record_of_the_first_release_is_read(tmp_path):
    with closing(sqlite3.connect(tmp_path / "records.sqlite")) as db:
        db.executescript((HERE / "version-1.sql").read_text("utf-8"))
    with opened(tmp_path) as records:
        assert table(records) == [(1, "Çağla", 30), (2, "Calm Cat", 1)]
