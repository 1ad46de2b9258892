"""What the pages do, without a browser. test_browser.py goes through the usual day."""

import io
import re
import time
import zipfile
from datetime import date, timedelta

import pytest
from PIL import Image

from kiosk.config.texts import Texts
from kiosk.documents.bundle import DOCUMENTS, Bundle
from kiosk.event.events import start_event
from kiosk.event.logo import logo_from, logo_of
from kiosk.jobs import unwatched
from kiosk.records.backups import write_backup
from kiosk.records.model import Logo, Reveal
from kiosk.records.records import Records
from kiosk.web.addresses import Addresses
from kiosk.web.downloads import write_document
from kiosk.web.pages import today
from kiosk.web.pages.afterwards import KINDS
from tests.acting import do
from tests.documents import day
from tests.environment import exhaustive
from tests.records.support import files_with
from tests.web.support import words_in

CLASS_LIST = (
    "Vorname;Nachname;Klasse;Tutor\nLena;Zwirbelmann;5a;Jonas\nTom;Quastenflosser;5b;Mia\n;Ohnename;5b;Ole\n"
)


def file(content, name="upload"):
    return io.BytesIO(content if isinstance(content, bytes) else content.encode()), name


def ordered(phone, kind, event="first"):
    """The address of the finished download."""
    path, deadline = phone.post("/files", kind=kind, event=event).request.path, time.monotonic() + 120
    while "being made" in phone.get(path):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return path


def downloaded(phone, kind, event="first"):
    with phone.client.get(f"{ordered(phone, kind, event)}/file") as answer:
        assert answer.status_code == 200
        return answer.data


@pytest.fixture
def made_here(monkeypatch):
    """A process for each download takes a second. The tests without this fixture pay it."""

    def write_here(bundle, folder, progress, write):
        return write(bundle, folder, progress)

    monkeypatch.setattr("kiosk.web.pages.afterwards.write_in_worker", write_here)


@pytest.fixture
def played(machine):
    ids = [day.player(machine.records, name) for name in ("Adalberta", "Bonifatius", "Cäcilie")]
    machine.records.add(
        day.duel(*ids[:2]), day.duel(*ids[1:], day.SLOW_WIN), day.bowled(ids[2], 40, at="2027-06-18T10:45")
    )
    return ids


def test_every_text_in_a_template_exists(app):
    env = app.jinja_env
    sources = [app.jinja_loader.get_source(env, name)[0] for name in env.list_templates()]
    keys = {key for source in sources for key in re.findall(r"""["']([a-z]+\.[a-z_.]*[a-z])["']""", source)}
    keys = {
        key
        for key in keys
        if key not in app.view_functions and not key.endswith((".html", ".css", ".js", ".svg"))
    }
    assert len(keys) > 200
    for key in keys:
        Texts("en").lines(key)


def test_the_live_board_shows_no_name_that_the_kiosk_would_not(app, site, machine):
    records = machine.records
    names = {
        name: day.player(records, name, alias="Quick Fox") for name in ("Shown", "Hidden", "Barred", "Loser")
    }
    names["Waiting"] = day.player(records, "Waiting", approved=False, alias="Wise Owl")
    day.player(records, "Enrolled", origin="class", school_class="5a")
    records.add(*(day.duel(winner, names["Loser"]) for name, winner in names.items() if name != "Loser"))
    do(records, "hide", player=names["Hidden"])
    do(records, "disqualify", player=names["Barred"])
    words = words_in(app.test_client().get(f"/live/{site.access.board_key}/"))
    boards = words.partition("Just played")[0]
    assert "Shown" in boards and "Wise Owl" in boards and "Barred" not in boards
    assert not re.search("Hidden|Waiting|Loser|Enrolled", words)


def test_the_live_board_keeps_a_place_secret_until_it_is_called(app, site, machine, played):
    def podium():
        return words_in(app.test_client().get(f"/live/{site.access.board_key}/now")).partition("Just played")[
            0
        ]

    machine.records.add(Reveal(podium="connect4", places=1))
    assert "Bonifatius" in podium() and "Adalberta" not in podium()
    machine.wait(601)
    assert "Prize-giving" not in podium()


def test_the_live_board_is_sent_only_when_it_has_changed(app, site, machine, played):
    client, path = app.test_client(), f"/live/{site.access.board_key}/now"
    known = {"If-None-Match": client.get(path).headers["ETag"]}
    assert client.get(path, headers=known).status_code == 304
    do(machine.records, "rename", player=played[0], name="Ada")
    assert "Ada " in words_in(client.get(path, headers=known))


@pytest.mark.parametrize(
    ("text", "count"), [("boni", 2), ("cacilie bowl", 1), ("10:4", 1), ("9:00", 2), ("zz", 0)]
)
def test_results_are_found_by_name_game_and_time(phone, played, text, count):
    assert phone.client.get("/search", query_string={"q": text}).text.count('name="results"') == count


@pytest.mark.parametrize("name", ["", " - ", "x" * 31, "\u202e"])
def test_an_impossible_name_is_refused(phone, machine, played, name):
    answer = phone.post("/do/correct", player=played[0], name=name, group="pupil", school_class="")
    machine.wait(2)
    assert "A name needs a letter" in words_in(answer) and machine.records.name_of(played[0]) == "Adalberta"


def test_correcting_the_class_does_not_approve_the_name(phone, machine):
    rude = day.player(machine.records, "Pupsi", approved=False)
    phone.does("/do/correct", player=rude, name="Pupsi", group="guest", school_class="7c")
    machine.wait(2)
    player = machine.records.player(rude)
    assert (player.approved, player.school_class, machine.records.group_of(rude)) == (False, "7c", "guest")


def test_two_entries_are_merged(phone, machine, played):
    phone.does("/do/merge", yes="", player=played[0], into=played[2])
    machine.wait(2)
    assert machine.standings()[0] == (1, "Cäcilie", 27)


def test_a_class_list_is_saved_as_previewed_and_its_surnames_reach_no_disk(phone, machine, tmp_path):
    preview = phone.post("/prepare/list", file=file(CLASS_LIST))
    assert "2 pupils 2 classes 1 left out" in words_in(preview)
    other_column = f"{preview.request.path}?first_name=4&surname=0"
    assert "Jonas 5a" in phone.get(other_column)
    machine.wait(2)
    assert not machine.records.players()
    phone.does("/do/import_list", held=preview.request.path.split("/")[-1], first_name="4", surname="0")
    machine.wait(2)
    assert {player.name for player in machine.records.players()} == {"Jonas", "Mia", "Ole"}
    assert files_with("Zwirbelmann", tmp_path) == []
    assert "The event has 3 pupils" in words_in(phone.client.get(other_column, follow_redirects=True))


def test_a_typed_class_is_saved_unless_it_changes_more_than_the_preview_said(phone, machine):
    def save(school_class):
        preview = phone.post("/prepare/list", file=file(b"Vorname\nMia\nBen\n"))
        path, seen = preview.request.path, re.search(r'name="save" value="(\w+)"', preview.text)[1]
        answer = phone.post(path, held=path.split("/")[-1], yes="", save=seen, school_class=school_class)
        machine.wait(2)
        return words_in(answer), {player.school_class for player in machine.records.players()}

    assert save("5a")[1] == {"5a"}
    words, classes = save("5c")
    assert classes == {"5a"} and "Mia 5a becomes Mia 5c" in words


def test_an_uploaded_list_is_forgotten_after_ten_minutes(phone, site, machine):
    path = phone.post("/prepare/list", file=file(CLASS_LIST)).request.path
    machine.wait(601)
    site.tick()
    assert "preview is closed" in words_in(phone.client.get(path, follow_redirects=True))
    late = phone.post(path, held=path.rpartition("/")[2], yes="", save="", back=path)
    assert "ten minutes only" in words_in(late) and 'role="alert"' in late.text


@pytest.mark.parametrize(("games", "days_ago", "offered"), [(3, 1, True), (3, 0, False), (60, 1, False)])
def test_only_a_few_games_of_an_earlier_day_are_taken_for_a_rehearsal(
    phone, machine, games, days_ago, offered
):
    ada, at = day.player(machine.records, "Ada"), f"{date.today() - timedelta(days_ago)}T10:00"
    machine.records.add(*(day.bowled(ada, 40, at=at) for _ in range(games)))
    assert ("Clear the rehearsal" in phone.get("/")) == offered


@pytest.mark.parametrize("path", ["/prepare/list", "/do/take_in", "/do/choose"])
@pytest.mark.parametrize(
    "content", [b"", b"\x00\x01\x02" * 99, b"PK\x03\x04"], ids=["empty", "binary", "cut"]
)
def test_a_wrong_file_is_explained(phone, path, content):
    answer = phone.post(path, file=file(content, "../../evil.py"), name="Day")
    assert re.search('role="alert"|Nobody could be read', answer.text) and "/tmp" not in answer.text


def test_an_upload_may_have_ten_megabytes(phone):
    assert "more than 10 MB" in words_in(phone.post("/do/take_in", file=file(bytes(10 * 2**20 + 1))))
    assert phone.post("/do/take_in", file=file(bytes(11 * 2**20))).status_code == 413


def test_the_logo_outlasts_the_rehearsal(machine):
    Image.new("RGB", (9, 9)).save(picture := io.BytesIO(), "PNG")
    machine.records.add(Logo(png=logo_from(picture.getvalue())))
    do(machine.records, "clear")
    assert logo_of(machine.records)


def test_the_clock_is_set_from_the_phone(phone, monkeypatch):
    monkeypatch.setattr(today, "set_clock", (times := []).append)
    for wrong in ("", "nan", "0", "1e99"):
        assert 'role="alert"' in phone.post("/clock", phone_time=wrong).text
    phone.does("/clock", phone_time="1800000000.5")
    assert times == [1800000000.5]


@exhaustive
def test_everything_comes_in_one_archive(phone, played):
    names = zipfile.ZipFile(io.BytesIO(downloaded(phone, "everything"))).namelist()
    assert {"backup.db", "results.xlsx", "results.csv", "poster.pdf"} < {*names}


def test_a_certificate_that_nobody_has_earned_is_explained(phone, made_here):
    assert "Nobody has earned" in phone.get(ordered(phone, "winners"))


def test_every_document_can_be_ordered_and_nothing_else(phone):
    assert {*DOCUMENTS} < {*KINDS}
    assert phone.post("/files", kind="settings", event="first").status_code == 404


def test_the_homepage_has_figures_and_no_names(phone, machine, played, monkeypatch, tmp_path):
    page = downloaded(phone, "homepage").decode()
    assert "Best: 1 beaten, 4 moves" in page and not re.search("Adalberta|Bonifatius|Cäcilie|http", page)
    drawn = []
    monkeypatch.setattr("kiosk.display.painter.Painter.paint", lambda _, items: drawn.extend(items))
    bundle = Bundle(machine.records.snapshot(), machine.ctx.games, machine.ctx.settings, Texts("en"))
    [picture] = write_document("picture", bundle, tmp_path, unwatched)
    assert Image.open(io.BytesIO(picture.read_bytes())).size == (1600, 900)
    words = " ".join(getattr(item, "text", "") for item in drawn)
    assert "Best: 1 beaten, 4 moves" in words and not re.search("Adalberta|Bonifatius|Cäcilie", words)


def test_a_name_erased_at_the_kiosk_goes_from_waiting_downloads_too(phone, site, machine, played, made_here):
    path = ordered(phone, "csv")
    assert files_with("Adalberta", site.folder.path)
    do(machine.records, "erase", player=played[0])
    site.tick()
    assert files_with("Adalberta", machine.data_dir) == []
    assert phone.client.get(f"{path}/file").status_code == 409


def test_a_backup_of_another_event_is_taken_only_when_asked_twice(phone, machine, played, tmp_path):
    with Records(tmp_path / "other") as other:
        start_event(other, "Open day")
        other.add(day.bowled(day.player(other, "Dora"), 50))
        write_backup(tmp_path / "other.db", other)
    backup = (tmp_path / "other.db").read_bytes()
    assert re.search("another event, .?Open day", words_in(phone.post("/do/take_in", file=file(backup))))
    assert "Dora" not in phone.get("/search")
    phone.does("/do/take_in", file=file(backup), anyway="true")
    assert "Dora" in phone.get("/search")


def test_a_past_event_is_reminded_of_downloaded_and_erased(phone, machine, played, made_here):
    do(machine.records, "choose", name="Last year", erase_on=date.today() + timedelta(days=2))
    assert "promised to erase" not in phone.get("/")
    do(machine.records, "choose", erase_on=date.today() - timedelta(days=1))
    phone.does("/do/new", yes="", name="Fair 2027")
    machine.wait(2)
    assert machine.ctx.settings.event == "Fair 2027"
    assert "promised to erase the names of “Last year”" in phone.get("/")
    assert b"Adalberta" in downloaded(phone, "csv") and b"Adalberta" not in downloaded(
        phone, "csv", "fair-2027"
    )
    assert b"Adalberta" in downloaded(phone, "backup")
    phone.does("/do/erase", event="first", player=played[1], yes="")
    assert files_with("Bonifatius", machine.data_dir) == []
    assert "Adalberta" in phone.get("/events/first?q=ada")
    assert "for good?" in words_in(phone.post("/do/erase_all", event="first"))
    assert files_with("Adalberta", machine.data_dir)
    phone.does("/do/erase_all", event="first", yes="")
    assert files_with("Adalberta", machine.data_dir) == [] and "promised to erase" not in phone.get("/")
    assert "27 points" in phone.get("/events/hall-of-fame")
    phone.does("/do/resume", id="first")
    machine.wait(2)
    assert machine.ctx.settings.event == "Last year"


def test_a_tie_is_played_off(phone, machine):
    ids = [day.player(machine.records, name) for name in ("Ada", "Ben", "Cem")]
    machine.records.add(day.duel(ids[0], ids[2]), day.duel(ids[1], ids[2]))
    assert "Play off place 1" in phone.get("/prizes")
    phone.does("/do/play_off", podium="connect4", rank="1")
    machine.wait(2)
    assert machine.shows("Ada") and machine.shows("Ben")


def test_a_damaged_past_event_does_not_close_the_page(phone, machine, played):
    phone.does("/do/new", yes="", name="Fair 2027")
    machine.wait(2)
    (machine.data_dir / "records.sqlite").write_bytes(b"not a database" * 99)
    assert "Fair 2027" in phone.get("/") and "Hall of fame" in phone.get("/events")


def test_the_figures_are_worked_out_once_for_each_change(phone, machine, played, monkeypatch):
    counted, count = [], today.games_per_hour
    monkeypatch.setattr(today, "games_per_hour", lambda *given: counted.append(given) or count(*given))
    assert "3 players" in phone.get("/") and "3 players" in phone.get("/now") and len(counted) == 1
    machine.records.add(day.bowled(day.player(machine.records, "Dora"), 50))
    assert "4 players" in phone.get("/") and len(counted) == 2


def test_a_lineup_says_why_it_is_short(phone, played):
    assert "not enough pupils are on it" in phone.get("/prizes/lineup?best=4")
    assert "not enough pupils" not in phone.get("/prizes/lineup")


def test_the_live_boards_link_is_one_that_other_devices_can_open(phone, site):
    assert "only on this computer" in phone.get("/live-board")
    site.addresses = Addresses("192.0.2.7", 8080)  # Only named in the page; nothing connects to it.
    words = phone.get("/live-board")
    assert "http://192.0.2.7:8080" in words and "only on this computer" not in words
