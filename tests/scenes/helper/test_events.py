"""Events in the helper menu."""

import pytest

from kiosk.event.events import list_events, start_event
from kiosk.records.backups import write_backup
from kiosk.ui.animals import animal_of
from tests.environment import exhaustive
from tests.games.connect4.playing import pictures
from tests.records.support import files_with


def go(machine, *keys):
    machine.ctx.home()
    machine.key("f2")
    for key in keys:
        machine.choose(key)


def events(machine, *keys):
    go(machine, "results", "events", *keys)


@pytest.fixture
def stick(tmp_path, monkeypatch):
    (folder := tmp_path / "stick").mkdir()
    monkeypatch.setenv("KIOSK_STICK", str(folder))
    return folder


@pytest.fixture
def second(machine):
    """Henrike won in the first event, and Ida in the open day that the helper has started since."""
    machine.duel("Henrike", "Ben")
    events(machine, "new", "open_day", "year", "yes")
    assert machine.shows("The current event is now 'Open day 2")
    machine.choose("back")
    machine.duel("Ida", "Tom")
    return machine


def test_the_next_event_starts_and_the_last_can_be_saved_and_resumed(second, stick):
    events(second, "earlier", "event", "write")
    table = next(stick.rglob("*.csv")).read_text("utf-8-sig")
    assert "Henrike" in table and "Ida" not in table
    events(second, "earlier", "event", "resume")
    assert second.standings()[0] == (1, "Henrike", 27)


def test_the_events_name_does_not_follow_the_language_that_a_visitor_has_left(machine):
    machine.choose("language")
    events(machine, "new", "open_day", "year", "yes")
    assert machine.records.event_id.startswith("open-day-2")


def test_a_name_that_was_used_before_is_marked(second):
    events(second, "new", "trial")
    assert not second.shows("Used here before")
    events(second, "new", "open_day")
    assert second.shows("Used here before")


def test_the_hall_of_fame_names_the_best_only_where_the_helper_chose_so(second):
    events(second, "fame")
    assert second.shows("27") and not (second.shows("Henrike") or second.shows("Ida"))
    events(second, "earlier", "event", "names")
    events(second, "fame")
    assert second.shows("Henrike") and not second.shows("Ida")
    events(second, "names", "fame", "event")
    assert second.shows("Ida")


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("erase erase_event no", ["Henrike", "Ida"]),
        ("erase erase_event yes", ["Henrike"]),
        ("earlier event erase_event yes", ["Ida"]),
        ("erase erase_every yes", []),
    ],
)
def test_erasing(second, keys, left):
    second.wait(61)
    events(second, *keys.split())
    assert [name for name in ("Henrike", "Ida") if files_with(name, second.data_dir)] == left
    assert sum(event.results for event in list_events(second.data_dir)) == len(left)


def test_a_used_stick_gives_only_this_events_backups_unless_the_helper_insists(second, make_machine, stick):
    write_backup(stick / "b-open-day.db", second.records)
    (other := make_machine()).duel("Mia", "Ole")
    start_event(other.records, "Last year")
    other.ctx.home()
    other.duel("Ute", "Kai")
    write_backup(stick / "a-last-year.db", other.records)
    go(second, "stick", "merge", "all")
    assert second.shows("A backup was left out") and second.shows("Last year")
    go(second, "stick", "merge", "file")
    assert second.shows("It belongs to: Last year") and len(second.records.results()) == 1
    second.choose("mix")
    assert len(second.records.results()) == 2


def test_an_empty_station_joins_the_event_on_the_stick(second, make_machine, stick):
    write_backup(stick / "b.db", second.records)
    go(empty := make_machine(), "stick", "merge", "file")
    assert empty.shows("has joined") and empty.standings() == second.standings()


def test_a_nickname_has_its_animal_in_the_hall_of_fame(machine):
    machine.duel("Clever Fox", "Ben")
    go(machine, "names", "player", "approve")
    events(machine, "new", "open_day", "year", "yes")
    events(machine, "earlier", "event", "names")
    machine.ctx.home()
    machine.choose("scores")
    machine.choose("connect4")
    for _ in range(10):
        if not machine.shows("Hall of fame"):
            machine.choose("next")
    assert animal_of("Clever Fox") in pictures(machine)


def test_visitors_find_the_hall_of_fame_after_a_games_boards(second):
    def last_page():
        second.ctx.home()
        for key in ("scores", "connect4"):
            second.choose(key)
        for _ in range(10):
            if not second.shows("Hall of fame"):
                second.choose("next")
        return second.shows("4 moves"), second.shows("Henrike")

    assert last_page() == (True, False)
    events(second, "earlier", "event", "names")
    assert last_page() == (True, True)
    events(second, "earlier", "event", "erase_event", "yes")
    assert last_page() == (True, False)


@exhaustive
def test_hammering_one_button_erases_nothing(second):
    for button in range(1, 7):
        events(second, "erase")
        second.play(str(button) * 4, pause=0.5)
        assert sum(event.results for event in list_events(second.data_dir)) == 2
