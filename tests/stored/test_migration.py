"""What the first release stored is the first event, whole."""

import shutil

from tests.event.stations import PUPILS, STORED


def test_it_opens_unchanged_as_the_first_event(make_station):
    station = make_station("pi", stored="used")
    assert (station.events(), station.winners()) == ([("first", True, 1)], {"Henrike": 27})
    assert {*PUPILS, "Tom", "Ida"} <= {*station.names()}
    station.start("Next")
    assert station.winners("--event", "first") == {"Henrike": 27}
    assert (station.folder / "records.sqlite").read_bytes() == (STORED / "used/records.sqlite").read_bytes()


def test_its_backup_merges_into_the_first_event(make_station):
    station = make_station("laptop")
    station.enrol()
    station.run("merge", STORED / "backup.db")
    assert (station.winners(), station.names().count("Mia B.")) == ({"Henrike": 27}, 1)
    station.start("Next")
    assert "--event first" in station.run("merge", STORED / "backup.db", status=2).err
    assert "0 new" in station.run("merge", STORED / "backup.db", "--event", "first").err


def test_its_saved_game_and_the_helpers_choices_go_on(machine):
    machine.close()
    shutil.rmtree(machine.data_dir)
    shutil.copytree(STORED / "used", machine.data_dir)
    machine.restart()
    machine.choose("resume")
    machine.wait(1)
    assert (machine.game["moves"], machine.ctx.preferences.queue) == ("1212", True)
