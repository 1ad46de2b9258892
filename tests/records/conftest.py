import pytest

from kiosk.records import database
from tests.records.support import opened


@pytest.fixture(autouse=True)
def _quick_disk(monkeypatch):
    """No power cut follows in this process, so nothing need be synced."""
    monkeypatch.setattr(database, "PRAGMAS", (*database.PRAGMAS, "synchronous = OFF"))


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def records(folder):
    with opened(folder, kiosk=True) as kiosk:
        yield kiosk


@pytest.fixture
def disk(monkeypatch, _quick_disk):
    """`disk("query_only = ON")` makes SQLite itself fail as on a bad disk; `disk()` mends it."""
    sound = database.PRAGMAS
    return lambda *pragmas: monkeypatch.setattr(database, "PRAGMAS", sound + pragmas)
