"""The page starts an event as the command and the helper menu do."""

import pytest

from kiosk.event.events import list_events


@pytest.fixture
def machine(make_machine):
    return make_machine(settings='event = "Summer fair"')


def test_the_event_that_is_put_away_keeps_the_name_from_the_settings_file(machine, phone):
    machine.duel("Mia", "Ben")
    phone.does("/do/new", yes="", name="Open day")
    assert [event.name for event in list_events(machine.data_dir)] == ["Summer fair", "Open day"]


def test_erasing_the_new_event_points_to_the_names_that_stay_in_the_old_one(machine, phone):
    machine.duel("Mia", "Ben")
    phone.does("/do/new", yes="", name="Open day 2027")
    assert "“Summer fair” (first) was not touched" in phone.does("/do/erase_all", yes="")
    phone.does("/do/erase_all", event="first", yes="")
    assert "not touched" not in phone.does("/do/erase_all", yes="")
