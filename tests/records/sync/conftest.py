from contextlib import ExitStack, closing

import pytest

from kiosk.config.settings import Settings, StationSettings
from kiosk.records.sync import link as link_module
from kiosk.records.sync.link import Link
from tests.records.support import opened
from tests.records.sync.broker import Broker


@pytest.fixture
def make_broker(tmp_path):
    brokers = []

    def make(**options):
        brokers.append(Broker(tmp_path / f"broker{len(brokers)}", **options))
        return brokers[-1]

    yield make
    for broker in brokers:
        broker.pull_plug()


@pytest.fixture
def broker(make_broker):
    return make_broker()


@pytest.fixture
def station(tmp_path):
    """Opens the records of the station of that name."""
    with ExitStack() as exits:
        yield lambda name, **options: exits.enter_context(opened(tmp_path / name, **options))


@pytest.fixture
def link(station, make_broker, monkeypatch):
    """Starts a link, which is closed before the records and the broker."""
    monkeypatch.setattr(link_module, "_ANNOUNCE_SECONDS", 0.1)
    monkeypatch.setattr(link_module, "_RECONNECT_SECONDS", 0.1)
    with ExitStack() as exits:

        def start(records, hub, name=None):
            settings = Settings(
                hub=hub, station=StationSettings(name=records.folder.name if name is None else name)
            )
            return exits.enter_context(closing(Link(records, settings)))

        yield start
