import pytest

from kiosk.records.records import Records


@pytest.fixture
def records(tmp_path):
    with Records(tmp_path / "records") as records:
        yield records
