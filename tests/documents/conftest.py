import pytest

from kiosk.records.records import Records


@pytest.fixture
def records(tmp_path):
    """In the folder that the commands use by default."""
    with Records.open(tmp_path / "default-data", threaded=False) as opened:
        yield opened
