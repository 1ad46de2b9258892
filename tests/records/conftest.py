import pytest

from kiosk.records import database
from tests.records.support import opened


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def records(folder):
    with opened(folder, kiosk=True) as kiosk:
        yield kiosk


@pytest.fixture
def disk(monkeypatch):
    """`disk("query_only = ON")` makes SQLite itself fail as on a bad disk; `disk()` mends it."""
    sound = database.PRAGMAS
    return lambda *pragmas: monkeypatch.setattr(database, "PRAGMAS", sound + pragmas)
