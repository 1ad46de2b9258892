"""Whole kiosks, and the commands as the organiser types them."""

import json

import pytest

from kiosk.cli.main import main
from kiosk.records.backups import write_backup
from kiosk.records.model import Play, Result
from kiosk.records.sync.link import exchange_once
from tests.acting import do
from tests.event.classlist.lists import PUPILS, save, text
from tests.event.names.visitor import Visitor
from tests.records.sync.broker import PASSWORD, USERNAME


@pytest.fixture
def run(tmp_path, capsys):
    """Runs a command on a data folder, and returns its exit status, output and messages."""

    def run(*words, hub=None, folder=tmp_path / "laptop"):
        config = tmp_path / "laptop.toml"
        lines = [f"{key} = {json.dumps(value)}" for key, value in (hub or {}).items()]
        config.write_text("\n".join(["[hub]", *lines]))
        with pytest.raises(SystemExit) as end:
            main([*map(str, words), "--config", str(config), "--data-dir", str(folder)])
        return (end.value.code, *capsys.readouterr())

    return run


def login(broker, password=PASSWORD):
    return {"host": "127.0.0.1", "port": broker.port, "username": USERNAME, "password": password}


def sync(broker, *machines):
    for machine in machines:
        exchange_once(machine.records, broker.hub())
        machine.wait(1)


def test_a_player_who_registered_at_one_station_is_found_at_another(broker, make_machine):
    hall, yard = make_machine(seed=1), make_machine(seed=2)
    hall.duel("Gülnaziye", "Tom")
    [tag] = (player.tag for player in hall.records.players() if player.name == "Gülnaziye")
    do(hall.records, "approve", player="Gülnaziye")
    sync(broker, hall, yard)
    yard.choose("connect4")
    yard.choose("duel")
    yard.press(1)
    visitor = Visitor(yard)
    visitor.enter("Gülnaziye", tag)
    assert not visitor.spelled
    yard.choose("go")
    yard.choose("go")
    yard.wait(0.5)
    yard.play("1212121")
    sync(broker, yard, hall)
    assert hall.standings() == yard.standings()
    assert hall.standings()[0] == (1, "Gülnaziye", 54)


def test_one_class_list_imported_at_two_stations_gives_each_pupil_once(broker, make_machine, run, tmp_path):
    hall, yard = make_machine(), make_machine()
    file = save(tmp_path, text("Name;Vorname;Klasse", "{s};{f};{c}"))
    for machine, language in ((hall, "de"), (yard, "en")):
        assert run("players", "import", file, "--lang", language, folder=machine.data_dir)[0] == 0
    sync(broker, hall, yard, hall)
    assert set(hall.records.players()) == set(yard.records.players())
    assert sorted((pupil.name, pupil.school_class) for pupil in yard.records.players()) == sorted(PUPILS)


def test_the_laptop_fetches_the_leaderboard(make_broker, machine, run):
    broker = make_broker(login=True)
    machine.duel("Lena", "Tom")
    assert run("sync", hub=login(broker), folder=machine.data_dir)[:2] == (0, "")
    broker.put({"projekttag-kiosk/projekttag/records/00/first/b": b"rubbish"})
    status, output, messages = run("sync", hub=login(broker))
    assert (status, output) == (0, "")
    assert "3 received, 0 sent" in messages and "1 message was set aside" in messages
    assert json.loads(run("scores", "--json")[1])[0] == {"rank": 1, "name": "Lena", "score": 27, "games": 1}


@pytest.fixture
def erased_trial(run, tmp_path, machine):
    """A class list that was tried and erased on the laptop, and a station where one of its pupils has won."""
    file = save(tmp_path, text("Name;Vorname;Klasse", "{s};{f};{c}"))
    run("players", "import", file)
    run("erase", "--all", "--yes")
    run("players", "import", file, folder=machine.data_dir)
    machine.wait(2)
    ids = {pupil.name: pupil.id for pupil in machine.records.players()}
    play = Play(game="connect4", mode="duel", players=(ids["Jürgen"], ids["Mia P."]), moves="1212121")
    machine.records.add(Result(play=play, scores=(27, 0)))
    return file


def test_an_erased_trial_on_the_hub_erases_nobody(make_broker, machine, run, erased_trial):
    broker = make_broker(login=True)
    sync(broker, machine)
    assert run("sync", hub=login(broker))[0] == 0
    sync(broker, machine)
    assert machine.standings()[0] == (1, "Jürgen", 27)
    assert sorted(pupil.name for pupil in machine.records.players()) == sorted(name for name, _ in PUPILS)
    assert json.loads(run("scores", "--json")[1])[0]["name"] == "Jürgen"


def test_pupils_keep_their_results_when_merged_into_an_erased_trial(machine, run, erased_trial, tmp_path):
    write_backup(tmp_path / "station.db", machine.records)
    assert "no name" not in run("merge", tmp_path / "station.db")[2]
    assert "Newly added: 0" in run("players", "import", erased_trial)[2]
    rows = json.loads(run("scores", "--json")[1])
    assert [(row["name"], row["score"]) for row in rows] == [("Jürgen", 27), ("Mia P.", 0)]


def test_erasing_everyone_after_the_event_reaches_the_stations(make_broker, machine, run, tmp_path):
    broker = make_broker(login=True)
    run("players", "import", save(tmp_path, text("Name;Vorname;Klasse", "{s};{f};{c}")))
    for erase in (False, True):
        if erase:
            run("erase", "--all", "--yes")
        assert run("sync", hub=login(broker))[0] == 0
        sync(broker, machine)
        assert len(machine.records.players()) == (0 if erase else len(PUPILS))


def test_sync_without_a_hub_says_where_to_set_one(run):
    status, _, messages = run("sync", "--lang", "de")
    assert status == 2 and "[hub]" in messages and "laptop.toml" in messages


def test_sync_tells_a_wrong_password_from_an_unreachable_hub(make_broker, run):
    broker = make_broker(login=True)
    status, _, messages = run("sync", hub=login(broker, "wrong"))
    assert status == 2 and "password" in messages
    broker.stop()
    status, _, messages = run("sync", hub=login(broker))
    assert status == 1 and "unreachable" in messages and "password" not in messages


def test_check_tells_a_wrong_password_from_an_unreachable_hub(make_broker, run):
    broker = make_broker(login=True)
    assert run("check", hub=login(broker))[0] == 0
    status, *said = run("check", hub=login(broker, "wrong"))
    assert status and "password" in "".join(said)
    broker.stop()
    status, *said = run("check", hub=login(broker))
    assert status and "unreachable" in "".join(said)
