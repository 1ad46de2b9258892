import pytest

from tests.system.programs import Programs


@pytest.fixture
def programs(tmp_path, monkeypatch):
    made = Programs(tmp_path / "bin")
    monkeypatch.setenv("PATH", str(made.folder))
    monkeypatch.delenv("KIOSK_STICK", raising=False)
    return made
