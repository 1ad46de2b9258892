"""One event after the other."""

import json
import re
import shutil
import zipfile
from datetime import date

import pytest
from pypdf import PdfReader

from kiosk.event.events import id_for
from kiosk.records.model import EVENT_ID
from tests.event.stations import LIST, PUPILS
from tests.records.support import files_with, result


@pytest.fixture
def school(make_station):
    """Henrike won on the project day, and Ben on the open day, which is the current event."""
    station = make_station("school")
    for name, winner, loser in (("Project day 2026", "Henrike", "Ben"), ("Open day 2027", "Ben", "Çağla")):
        station.start(name, "--hall-of-fame-names")
        station.enrol()
        station.win(winner, loser)
    return station


def test_an_event_that_is_put_away_keeps_its_boards_and_documents(school, tmp_path):
    assert school.events() == [("project-day-2026", False, 1), ("open-day-2027", True, 1)]
    earlier = ("--event", "project-day-2026")
    assert (school.winners(), school.winners(*earlier)) == ({"Ben": 27}, {"Henrike": 27})
    school.run("export", tmp_path / "r.csv", *earlier)
    school.run("certificates", tmp_path / "c.pdf", *earlier)
    page = PdfReader(tmp_path / "c.pdf").pages[0].extract_text()
    assert "Henrike" in page and "Project day 2026" in page
    assert "Henrike" in (tmp_path / "r.csv").read_text("utf-8")


def test_an_event_that_was_started_by_mistake_is_left_again(school):
    school.start("Oops")
    school.run("event", "resume", "open-day-2027")
    assert school.winners() == {"Ben": 27}


def test_starting_asks_first(make_station):
    station = make_station("one")
    station.run("event", "new", "Fair", typed="no\n", status=1)
    station.run("event", "new", "Fair", status=2)
    assert not station.folder.exists()
    station.run("event", "new", "Fair", typed="y\n")
    station.start("Open day", "--prizes", "ladder")
    with station.open() as records:
        assert records.options()["connect4.prizes"] == "best_win"


@pytest.mark.parametrize("name", ["", " ", "x" * 81, "a\x1bb"])
def test_a_bad_name_starts_nothing(school, name):
    assert "needs a name" in school.run("event", "new", name, "--yes", status=2).err
    assert len(school.events()) == 2


@pytest.mark.parametrize("words", ["scores", "backup b.db", "export r.csv", "erase --all --yes"])
@pytest.mark.parametrize("event", ["nonsense", "../events/open-day-2027"])
def test_an_unknown_event_is_refused_with_the_known_ones(school, words, event):
    assert "project-day-2026" in school.run(*words.split(), "--event", event, status=2).err


def test_names_as_people_type_them_lead_to_one_id():
    spellings = ("Tag der offenen Tür 2027", "tag der  offenen Tuer, 2027", "TAG DER OFFENEN TU\u0308R 2027")
    assert {id_for(name) for name in spellings} == {"tag-der-offenen-tuer-2027"}
    odd = ["!!!", "???", "../..", "يوم المشروع", "x" * 79 + "1", "x" * 79 + "2"]
    assert len({id_for(name) for name in odd if re.match(EVENT_ID, f"{id_for(name)}-99")}) == len(odd)


def test_the_same_name_on_a_fresh_station_next_year_is_another_event(make_station, monkeypatch):
    def started_in(year, station):
        class Calendar(date):
            today = classmethod(lambda _: date(year, 6, 1))

        monkeypatch.setattr("kiosk.event.events.date", Calendar)
        assert "no year" in station.start("Project day").err
        return station

    hall, yard = started_in(2026, make_station("hall")), started_in(2026, make_station("yard"))
    hall.enrol()
    hall.win("Henrike", "Ben")
    yard.run("merge", file := hall.backup())
    fresh = started_in(2027, make_station("fresh"))
    assert "project-day-2026" in fresh.run("merge", file, status=2).err
    assert (yard.winners(), fresh.winners()) == ({"Henrike": 27}, {})


def test_another_years_backup_is_refused_where_no_event_was_ever_started(make_station, tmp_path):
    last, this = make_station("last"), make_station("this")
    last.enrol()
    last.win("Henrike", "Ben")
    text = LIST.read_text("utf-8")
    (file := tmp_path / "next.csv").write_text(text.replace("6b", "7b").replace("5a", "6a"), "utf-8")
    this.run("players", "import", file)
    assert "another school year" in last.run("merge", this.backup(), status=2).err
    backup = last.backup()
    assert "another school year" in this.run("merge", backup, status=2).err
    assert (this.names(), this.winners()) == (PUPILS, {})
    this.run("merge", backup, "--anyway")
    assert list(this.winners().values()) == [27]


def test_a_name_that_is_used_again_is_another_event(school):
    assert "used here before" in school.start("Project day 2026").err
    assert (school.events()[-1], school.winners()) == (("project-day-2026-2", True, 0), {})


def test_the_first_event_keeps_the_name_from_the_settings(make_station):
    station = make_station("one", stored="used")
    station.config.write_text('event = "Games week"')
    station.start("Open day")
    station.config.write_text('event = "Open day"')
    names = [row["name"] for row in json.loads(station.run("event", "list", "--json").out)]
    assert names == ["Games week", "Open day"]


def test_deleting_an_old_events_folder_leaves_the_current_one_current(school):
    school.start("Fair 2027")
    school.run("event", "resume", "open-day-2027")
    shutil.rmtree(school.folder / "events" / "project-day-2026")
    assert school.events() == [("fair-2027", False, 0), ("open-day-2027", True, 1)]


def test_next_years_list_is_refused_until_the_next_event_starts(school, tmp_path):
    text = LIST.read_text("utf-8")
    (file := tmp_path / "next.csv").write_text(text.replace("6b", "7b").replace("5a", "6a"), "utf-8")
    assert "next year's list" in school.run("players", "import", file, status=2).err
    assert school.names() == PUPILS
    school.start("Project day 2027")
    school.run("players", "import", file)
    assert school.names() == PUPILS


def test_two_classes_with_the_same_names_can_be_imported_in_one_file(school, tmp_path):
    text = LIST.read_text("utf-8")
    (file := tmp_path / "both.csv").write_text(text + text.partition("\n")[2].replace("5a", "6a"), "utf-8")
    assert "Newly added: 4" in school.run("players", "import", file).err


def test_stations_that_were_set_up_apart_merge_with_each_pupil_once(school, make_station):
    yard = make_station("yard")
    yard.start("open day 2027")
    yard.enrol()
    yard.win("Ben", "Mia B.")
    school.run("merge", yard.backup())
    assert (school.names(), school.winners()) == (PUPILS, {"Ben": 54})


def test_a_backup_of_another_event_is_named_and_never_mixed_in_unasked(school, make_station):
    yard = make_station("yard")
    yard.start("Project day 2026")
    yard.enrol()
    yard.win("Mia B.", "Ben")
    file = yard.backup()
    assert "'Project day 2026'" in school.run("merge", file, status=2).err
    assert school.winners() == {"Ben": 27}
    school.run("merge", file, "--event", "project-day-2026")
    assert school.winners("--event", "project-day-2026") == {"Henrike": 27, "Mia B.": 27}
    assert school.winners() == {"Ben": 27}
    school.run("merge", file, "--anyway")
    assert school.winners() == {"Ben": 27, "Mia B.": 27}
    assert "'Open day 2027'" in yard.run("merge", school.backup(), status=2).err


def test_an_empty_station_joins_the_event_of_a_backup(school, make_station):
    laptop = make_station("laptop")
    laptop.run("merge", school.backup(), school.backup("--event", "project-day-2026"), status=2)
    assert laptop.winners() == {}
    laptop.run("merge", school.backup())
    assert (laptop.events(), laptop.winners()) == ([("open-day-2027", True, 1)], {"Ben": 27})


def test_erasing_stays_within_its_event_and_says_where_names_are_left(school):
    assert "Project day 2026" in school.run("erase", "Henrike", "--yes").err
    school.wipe()
    assert (school.names(), school.names("project-day-2026")) == ([], PUPILS)
    school.enrol()
    school.wipe("--event", "project-day-2026")
    assert (len(school.names()), school.names("project-day-2026")) == (len(PUPILS), [])
    assert files_with("Henrike", school.folder / "events" / "project-day-2026") == []


def test_erasing_every_event(school):
    assert (
        "“Project day 2026” is erased too" in school.run("erase", "--all", "--every-event", typed="yes\n").err
    )
    assert files_with("Henrike", school.folder) == []


def test_the_hall_of_fame_names_only_where_chosen_and_outlasts_the_names(school):
    def hall():
        rows = json.loads(school.run("event", "fame", "--json").out)
        return [(row["event"], row["score"], row["names"]) for row in rows if row["board"] == "total"]

    school.start("Fair 2027")
    school.enrol()
    school.win("Mia B.", "Ben")
    school.win("Mia B.", "Ben")
    earlier = [("open-day-2027", 27, ["Ben"]), ("project-day-2026", 27, ["Henrike"])]
    assert hall() == [("fair-2027", 54, []), *earlier]
    assert "Connect Four, Top scores: 27 points (Henrike)" in school.run("event", "fame").out
    school.wipe("--every-event")
    assert hall() == [("fair-2027", 54, []), ("open-day-2027", 27, []), ("project-day-2026", 27, [])]


def test_a_damaged_event_that_is_put_away_is_restored_when_it_is_opened(make_station):
    station = make_station("one", stored="used")
    station.start("Next")
    file = station.folder / "events/first/records.sqlite"
    file.write_bytes(file.read_bytes().replace(b"Henrike", b"Henrika"))
    assert station.winners("--event", "first") == {"Henrike": 27}


def test_one_new_game_after_erasing_everything_leaves_the_hall_of_fame(school):
    school.win("Ben", "Henrike")
    before = school.run("event", "fame", "--json").out
    school.wipe()
    school.enrol()
    school.win("Henrike", "Ben")
    assert [row["score"] for row in json.loads(school.run("event", "fame", "--json").out)] == [
        row["score"] for row in json.loads(before)
    ]


@pytest.mark.parametrize("years", [-1, 1])
def test_starting_the_current_event_again_changes_nothing_whatever_the_clock(
    make_station, monkeypatch, years
):
    class Calendar(date):
        today = classmethod(lambda _: date(date.today().year + years, 6, 1))

    station = make_station("one")
    station.start("Project day")
    with station.open() as records:
        records.add(result(at=date.today().isoformat(), Lena=1))
    before = station.events()
    monkeypatch.setattr("kiosk.event.events.date", Calendar)
    station.start("project day")
    assert station.events() == before
    station.start(f"Project day {Calendar.today().year}")
    assert len(station.events()) == 2


def test_the_archive_of_everything_is_taken_as_a_backup(school, make_station, tmp_path):
    laptop, archive = make_station("laptop"), tmp_path / "everything.zip"
    with zipfile.ZipFile(archive, "w") as pack:
        pack.writestr("results.csv", "Ben")
    assert "everything.zip" in laptop.run("merge", archive, status=2).err
    with zipfile.ZipFile(archive, "a") as pack:
        pack.write(school.backup(), "backup.db")
    laptop.run("merge", archive)
    assert laptop.winners() == {"Ben": 27}


def two_stations(make_station, *commands):
    stations = make_station("hall"), make_station("yard")
    for station, command, winner in zip(stations, commands, ("Ben", "Henrike"), strict=True):
        station.run("event", *command, "--yes")
        station.enrol()
        station.win(winner, "Çağla")
    return stations


def test_two_first_events_with_different_names_are_two_events(make_station):
    hall, yard = two_stations(make_station, ("set", "name=Fair 2026"), ("set", "name=Open day 2025"))
    assert "Open day 2025" in hall.run("merge", yard.backup(), status=2).err
    earlier = hall.backup()
    hall.run("event", "set", "name=Summer fair")
    hall.run("merge", earlier)
    assert hall.winners() == {"Ben": 27}


def test_a_first_event_and_a_started_one_of_the_same_name_are_one(make_station):
    hall, yard = two_stations(make_station, ("set", "name=Fair 2026"), ("new", "Fair 2026"))
    assert "podiums have changed: Connect Four" in hall.run("merge", file := yard.backup()).err
    assert "podiums" not in hall.run("merge", file).err
    yard.run("merge", hall.backup())
    assert hall.winners() == yard.winners() == {"Ben": 27, "Henrike": 27}
    assert [one[0] for one in hall.events()] == ["first"]
