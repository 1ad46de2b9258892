import pytest

from kiosk.records.model import Option
from kiosk.records.records import Records


@pytest.fixture
def records(tmp_path):
    """In the folder that the commands use by default. The school has a real lane."""
    with Records(tmp_path / "default-data") as opened:
        opened.add(Option(name="bowling.real_lane", value=True))
        yield opened
