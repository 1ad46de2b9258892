import pytest

from kiosk.records.records import Records


@pytest.fixture
def records(tmp_path):
    """In the folder that the commands use by default."""
    with Records(tmp_path / "default-data") as opened:
        yield opened
