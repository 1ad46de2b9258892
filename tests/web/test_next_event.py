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
