"""The helper's menu."""

from types import SimpleNamespace

import pytest

from kiosk.records.backups import write_backup
from kiosk.records.sync.presence import Status
from kiosk.scenes.helper import main as machine_page

PIN = '[helper]\npin = "3517"\n'


def go(machine, *keys):
    machine.key("f2")
    for key in keys:
        machine.choose(key)


def try_pin(machine, digits):
    machine.hold(1, 7, seconds=3.1)
    machine.play(digits, pause=0)


@pytest.fixture
def played(machine):
    machine.duel("Mia", "Ben")
    machine.choose("quit")
    return machine


def test_it_closes_itself_and_the_game_under_it_goes_on(machine):
    machine.begin("connect4", "duel")
    machine.play("4")
    go(machine, "options")
    machine.wait(46)
    assert (machine.scene, machine.game["moves"]) == ("connect4", "4")


def test_options_outlast_a_restart_until_the_settings_file_says_otherwise(machine):
    go(machine, "options", "volume", "brightness", "queue", "colour_blind", *["language"] * 4)
    machine.restart()
    chosen = machine.ctx.settings
    assert (chosen.sound.volume, chosen.brightness, chosen.queue, chosen.colour_blind) == (85, 10, True, True)
    assert machine.shows("Gewinnst du gegen Pip?")
    machine.config.write_text("[sound]\nvolume = 20")
    machine.restart()
    assert (machine.ctx.settings.sound.volume, machine.ctx.settings.queue) == (20, True)


def test_a_name_is_hidden_with_seven_presses_after_the_gesture(make_machine):
    machine = make_machine(settings=f'play.names = "filter"\n{PIN}')
    machine.duel("Qwertz", "Ben")
    machine.choose("quit")
    try_pin(machine, "3517")
    for key in ("names", "player", "hide"):
        machine.choose(key)
    machine.wait(50)
    assert machine.scene == "attract"
    assert not machine.shows("Qwertz")
    assert machine.standings()[0][2] == 27


def test_a_spelled_name_appears_once_it_is_approved(make_machine):
    machine = make_machine(settings='[play]\nnames = "approve"')
    machine.duel("Qwertz", "Ben")
    assert not machine.shows("Qwertz")
    go(machine)
    assert machine.shows("1 name is waiting")
    for key in ("names", "player", "approve"):
        machine.choose(key)
    assert machine.standings()[0] == (1, "Qwertz", 27)


def test_renaming_and_erasing(machine):
    machine.duel("Qwertz", "Ben")
    go(machine, "names", "player", "rename")
    machine.type("Quentin")
    machine.key("return")
    assert machine.standings()[0] == (1, "Quentin", 27)
    for key in ("player", "erase", "yes"):
        machine.choose(key)
    assert b"Quentin" not in b"".join(f.read_bytes() for f in machine.data_dir.rglob("*") if f.is_file())
    assert [name for _, name, _ in machine.standings()] == ["Ben"]


def test_voiding_a_result(played):
    go(played, "results", "void")
    assert played.shows("Mia 27 · Ben 0")
    played.choose("result")
    played.choose("yes")
    assert played.standings() == []


def test_the_days_counts(played):
    go(played, "results", "counts")
    assert {"Games in all: 1", "Connect Four: 1", "Bowling: 0", "Players: 2"} <= set(played.texts())


def test_clearing_the_rehearsal_can_be_undone(played):
    go(played, "results", "clear", "yes")
    assert played.standings() == []
    played.wait(1)
    played.choose("undo")
    assert len(played.records.results()) == 1


def test_only_a_pi_can_be_switched_off_and_only_after_a_question(machine, monkeypatch):
    calls = []
    monkeypatch.setattr(machine_page, "power_off", lambda: calls.append("off"))
    go(machine, "machine")
    assert "off" not in machine.key_ids
    machine.choose("back")
    machine.ctx.on_pi = True
    machine.choose("machine")
    machine.choose("off")
    assert calls == []
    machine.choose("yes")
    assert calls == ["off"]


def test_switching_off_tells_of_records_that_the_hub_lacks(machine):
    go(machine)
    machine.ctx.on_pi = True
    machine.ctx.cabinet.link = SimpleNamespace(
        status=lambda: Status(unsent=3), troubles=list, other_events=[]
    )
    for key in ("machine", "off"):
        machine.choose(key)
    assert machine.shows("still lack records from this one (3)")


def test_a_new_pi_offers_the_set_up_until_its_first_game(machine):
    machine.ctx.on_pi = True
    assert "setup" in machine.key_ids
    machine.begin("connect4", "duel")
    machine.wait(100)
    assert "setup" not in machine.key_ids


def test_a_stick_carries_everything_to_another_station(played, make_machine, tmp_path, monkeypatch):
    stick = tmp_path / "stick"
    stick.mkdir()
    monkeypatch.setenv("KIOSK_STICK", str(stick))
    go(played, "stick", "write")
    assert played.shows(f"files are in the folder {stick}")
    assert {".db", ".csv", ".xlsx", ".pdf"} <= {file.suffix for file in stick.glob("*/*")}
    (stick / "5a.csv").write_text("Vorname;Klasse\nJörg;5a\n", encoding="cp1252")
    (stick / "._5a.csv").write_bytes(b"\0")
    other = make_machine()
    go(other, "stick", "merge", "file")
    assert other.standings() == played.standings()
    for key in ("back", "back", "class_list"):
        other.choose(key)
    assert other.key_ids == ["preview", "back"]
    other.choose("preview")
    other.choose("save")
    assert "Jörg" in [player.name for player in other.records.players()]


def test_the_backups_of_several_stations_are_told_apart_and_taken_in_at_once(
    make_machine, tmp_path, monkeypatch
):
    monkeypatch.setenv("KIOSK_STICK", str(tmp_path / "stick"))
    for station, winner in (("hall", "Mia"), ("yard", "Ida")):
        (folder := tmp_path / "stick" / f"kiosk-{station}").mkdir(parents=True)
        (source := make_machine()).duel(winner, "Ben")
        write_backup(folder / "backup.db", source.records)
    go(target := make_machine(), "stick", "merge")
    assert {"kiosk-hall", "kiosk-yard"} <= set(target.texts())
    target.choose("all")
    assert {name for _, name, score in target.standings() if score == 27} == {"Mia", "Ida"}


def test_a_missing_stick_is_explained(machine, tmp_path, monkeypatch):
    monkeypatch.setenv("KIOSK_STICK", str(tmp_path / "nothing"))
    go(machine, "stick", "write")
    assert machine.scene == "helper_failed"
    assert machine.shows("stick")
