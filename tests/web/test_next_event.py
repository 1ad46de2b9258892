"""The page starts an event as the command and the helper menu do."""

import pytest

from kiosk.event.events import list_events


@pytest.fixture
def machine(make_machine):
    return make_machine(settings='event = "Summer fair"')


def test_the_event_that_is_put_away_keeps_the_name_from_the_settings_file(machine, phone):
    machine.duel("Mia", "Ben")
    phone.does("/prepare/new", name="Open day")
    assert [event.name for event in list_events(machine.data_dir)] == ["Summer fair", "Open day"]


def test_erasing_the_new_event_points_to_the_names_that_stay_in_the_old_one(machine, phone):
    machine.duel("Mia", "Ben")
    phone.does("/prepare/new", name="Open day 2027")
    warning, question = "“Summer fair” still holds names", "/events/open-day-2027/erase"
    assert warning in phone.get(question)
    assert 'href="/events/first/erase"' in phone.client.get(question).text
    assert warning not in phone.get("/events/first/erase")
    phone.does("/events/first/erase", sure="true")
    assert warning not in phone.get(question)
