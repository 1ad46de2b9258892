import pytest

from kiosk.records.records import Records


@pytest.fixture
def records(tmp_path):
    with Records.open(tmp_path / "records", threaded=False) as records:
        yield records
