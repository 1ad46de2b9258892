"""The page's jobs in a real browser at phone size, with Back, a double tap and a second tab."""

import threading

import pytest
from werkzeug.serving import make_server

from kiosk.actions.history import steps
from kiosk.event.final import ceremony, open_final
from kiosk.records.folder import event_ids
from tests.acting import do
from tests.documents import day
from tests.environment import exhaustive
from tests.records.support import files_with
from tests.web.browsing import Tab
from tests.web.support import PHONE, Phone, chromium
from tests.web.whole_day import SMARTBOARD, WholeDay


class Visit(Tab):
    """A signed-in tab. Its clock, the server's and the kiosk's stand still until it rests."""

    def __init__(self, browser, machine, address, cookie, size=PHONE):
        super().__init__(browser, size=size)
        self.machine, self.address = machine, address
        self.page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": address}])
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)

    def rest(self):
        self.machine.wait(2)
        self.page.clock.run_for(700)

    @property
    def records(self):
        self.machine.wait(2)
        return self.machine.records

    def open(self, path):
        self.page.goto(self.address + path)

    def double_tap(self, name):
        """The second tap comes just when the next page is there."""
        self.rest()
        self.control(name).scroll_into_view_if_needed()
        box = self.control(name).bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        with self.page.expect_navigation():
            self.page.mouse.click(*spot)
        self.page.evaluate("addEventListener('click', (tap) => { window.acted = !tap.defaultPrevented; })")
        self.page.mouse.click(*spot)
        assert self.page.evaluate("window.acted") is False


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def visit(browser, machine, app, site):
    """Opens a path in another tab of the organiser's."""
    cookie, tabs = Phone(app, site).client.get_cookie("kiosk_session"), []
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()

    def visit(path, size=PHONE):
        tabs.append(Visit(browser, machine, f"http://127.0.0.1:{server.port}", cookie, size))
        tabs[-1].open(path)
        return tabs[-1]

    yield visit
    for tab in tabs:
        tab.page.context.close()
    server.shutdown()
    assert [complaint for tab in tabs for complaint in tab.complaints] == []


@pytest.fixture
def pupils(machine):
    """Four pupils, each of whom has beaten the next."""
    ids = [day.player(machine.records, name, school_class="5a") for name in ("Ada", "Ben", "Cem", "Dua")]
    machine.records.add(*(day.duel(one, other) for one, other in zip(ids, [*ids[1:], ids[0]], strict=True)))
    machine.records.add(*(day.bowled(one, 80 - n) for n, one in enumerate(ids)))
    machine.wait(2)
    return ids


def test_a_double_tap_approves_one_name_and_undo_lets_it_wait_again(visit, machine):
    ids = [day.player(machine.records, name, approved=False) for name in ("Zyx", "Qwe", "Vbn")]
    machine.wait(2)
    tab = visit("/")
    tab.double_tap("Approve")
    assert sum(tab.records.player(one).approved for one in ids) == 1
    tab.tap("Undo")
    assert not any(tab.records.player(one).approved or tab.records.is_hidden(one) for one in ids)


def test_a_double_tap_voids_one_result(visit, pupils):
    tab = visit("/search")
    tab.double_tap("Void")
    assert len(tab.records.voided()) == 1


def test_a_second_tab_undoes_no_rename_and_a_refused_form_forgets_nothing(visit, pupils):
    first, second = visit(f"/players/{pupils[0]}"), visit(f"/players/{pupils[0]}")
    first.field("Name").fill("Adele")
    first.tap("Save")
    second.field("Group").select_option("teacher")
    second.tap("Save")
    first.field("Class").fill("7c")
    first.field("Name").fill("?")
    first.tap("Save")
    assert first.field("Class").input_value() == "7c"
    first.field("Name").fill("Adele")
    first.tap("Save")
    ada = first.records.player(pupils[0])
    assert (ada.name, ada.school_class, first.records.group_of(ada.id)) == ("Adele", "7c", "teacher")


def test_merging_asks_first_outlasts_back_and_is_undone_later(visit, pupils):
    tab = visit(f"/players/{pupils[0]}?q=Ben")
    tab.double_tap("Merge")
    assert len(tab.records.players()) == 4
    tab.tap("Yes")
    tab.page.go_back()
    assert tab.page.get_by_role("heading", level=1).inner_text() == "Ben"
    assert tab.page.get_by_role("alert").count() == 0
    tab.open("/history")
    tab.tap("Undo")
    assert len(tab.records.players()) == 4


@exhaustive
def test_a_day_that_was_cleared_twice_comes_back(visit, pupils):
    tab = visit("/prepare/print")
    tab.double_tap("Clear the rehearsal")
    assert len(tab.records.results()) == 8
    tab.tap("Yes")
    tab.page.go_back()
    tab.tap("Yes")
    assert tab.records.results() == []
    tab.open("/history")
    for _ in steps(tab.records):
        tab.tap("Undo")
    assert len(tab.records.results()) == 8


@exhaustive
def test_back_and_start_keeps_the_running_final(visit, pupils):
    tab = visit("/prizes/lineup?best=4")
    tab.double_tap("Start the final")
    running = open_final(tab.records).id
    tab.page.go_back()
    tab.tap("Start the final")
    tab.sees("already running")
    assert open_final(tab.records).id == running


@exhaustive
def test_back_and_a_second_tab_start_the_next_event_once(visit, pupils):
    first, second = visit("/prepare/new"), visit("/prepare/new")
    for tab in (first, first, second):
        tab.field("name").fill("Open day 2027")
        tab.tap("Put away")
        tab.page.go_back()
    assert sorted(event_ids(first.records.folder)) == ["first", "open-day-2027"]


@exhaustive
def test_a_double_tap_skips_no_step_and_reveals_one_place(visit, pupils):
    tab = visit("/prepare/names")
    tab.double_tap("Save and go on")
    assert tab.page.url.endswith("/prepare/prizes")
    tab.open("/prizes")
    tab.tap("Prize-giving", nth=-1)
    tab.tap("Show the empty podium")
    tab.double_tap("Reveal")
    assert ceremony(tab.records).places == 1


def upload_list(visit, *rows, heading="Vorname;Nachname;Klasse"):
    tab = visit("/prepare/class_list")
    tab.upload("list.csv", "\n".join([heading, *rows]).encode())
    tab.tap("Upload")
    return tab


def listed(tab):
    return sorted(f"{player.name} {player.school_class}" for player in tab.records.players())


@exhaustive
def test_a_class_that_is_typed_without_enter_is_saved_and_back_claims_no_failure(visit):
    tab = upload_list(visit, "Mia", "Ben", heading="Vorname")
    tab.tap("Whole names")
    tab.field("The class for all").press_sequentially("5a")
    tab.tap("Save 2")
    tab.sees("Newly added: 2")
    assert listed(tab) == ["Ben 5a", "Mia 5a"]
    tab.page.go_back()
    tab.sees("The event has 2 pupils")
    assert tab.page.get_by_role("alert").count() == 0


@exhaustive
def test_a_corrected_list_is_compared_saved_once_and_undone(visit):
    same = "Ida;Ast;5a", "Ole;Berg;5b", "Ben;Cord;5b"
    upload_list(visit, "Jorg;Alt;5a", "Mia;Bach;5a", "Tim;Rot;5b", *same).tap("Save 6")
    tab = upload_list(visit, "Jörg;Alt;5a", "Mia;Bach;5b", "Noah;Neu;5a", *same)
    before = listed(tab)
    for words in ("Jorg 5a becomes Jörg 5a", "Mia 5a becomes Mia 5b", "No longer listed: Tim", "New: Noah"):
        tab.sees(words)
    tab.looks("comparison")
    tab.double_tap("Save 6")
    assert listed(tab) == ["Ben 5b", "Ida 5a", "Jörg 5a", "Mia 5b", "Noah 5a", "Ole 5b"]
    tab.tap("Undo")
    assert listed(tab) == before


@exhaustive
def test_an_erased_pupil_goes_from_last_year_too_and_is_not_enrolled_again(visit, machine):
    day.player(machine.records, "Henrike", school_class="5a")
    do(machine.records, "new", name="Fair 2027")
    rows = "Henrike;Zorn;5a", "Ida;Ast;5a"
    (tab := upload_list(visit, *rows)).tap("Save 2")
    tab.open("/search?q=henrike")
    tab.tap("Henrike")
    tab.tap("Erase this person")
    tab.field("Also erase").check()
    tab.field("I have all").check()
    tab.looks("erase-person")
    tab.double_tap("Erase for good")
    tab.page.go_back()
    machine.wait(2)
    assert files_with("Henrike", machine.data_dir) == []
    tab = upload_list(visit, *rows, "Ole;Berg;5a")
    tab.looks("held")
    tab.tap("Save 2")
    assert listed(tab) == ["Ida 5a", "Ole 5a"]


@exhaustive
def test_no_long_name_is_cut_off(visit, machine, site):
    records, names = (
        machine.records,
        [f"Maximilian Alexander Wolfr. {letter}." for letter in "ABCDEFGHIJKLMNOP"],
    )
    do(
        records,
        "choose",
        name="Großer Projekttag 2027 am Geschwister-Scholl-Gymnasium in Königswinter-Oberpleis",
    )
    ids = [day.player(records, name) for name in names]
    records.add(*(day.duel(one, ids[n - 1]) for n, one in enumerate(ids)))
    records.add(*(result for one in ids for result in (day.bowled(one, 50), day.cracked(one, 5))))
    board = f"/live/{site.access.board_key}/"
    machine.wait(2)
    phone, smartboard = visit("/search"), visit(board, SMARTBOARD)
    phone.looks("search")
    smartboard.looks("boards")
    do(records, "draw", players=ids)
    do(records, "has_left", player=ids[0])
    machine.wait(2)
    for tab, path in ((phone, "/prizes"), (phone, board), (smartboard, board)):
        tab.open(path)
        tab.looks("bracket")
    phone.open("/prizes/ceremony?podium=connect4")
    phone.tap("Show the empty podium")
    phone.tap("Reveal")
    smartboard.open(board)
    smartboard.looks("podium")
    assert all(name in smartboard.page.inner_text(".podium") for name in names)


@exhaustive
def test_a_short_visit_on_a_phone(browser, make_machine):
    WholeDay(browser, make_machine(lang="en"), "en").live(briefly=True)


@exhaustive
def test_the_organisers_whole_day_on_a_phone(browser, make_machine):
    WholeDay(browser, make_machine(lang="de"), "de").live()
