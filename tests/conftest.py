import os
import subprocess
import sys

import pytest

from kiosk.config import files, languages

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"


@pytest.fixture(autouse=True)
def _away_from_the_users_files(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "xdg-config"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "xdg-config"))
    monkeypatch.setenv("KIOSK_DATA_DIR", str(tmp_path / "default-data"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("KIOSK_CONFIG", raising=False)
    languages.look_beside(files.default_settings_file())


@pytest.fixture
def make_machine(tmp_path):
    """Starts a kiosk with other settings (TOML text), language, seed or size; see `Machine`."""
    from tests.machine import Machine

    machines = []

    def make(**options):
        machines.append(Machine(tmp_path / f"machine{len(machines)}", **options))
        return machines[-1]

    yield make
    for machine in machines:
        machine.close()


@pytest.fixture
def machine(make_machine):
    return make_machine()


@pytest.fixture
def kiosk():
    """Runs the `kiosk` command in a process of its own."""

    def run(*arguments, stdin="", env=None):
        command = [sys.executable, "-m", "kiosk", *map(str, arguments)]
        environment = {**os.environ, **(env or {})}
        return subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", env=environment, timeout=300
        )

    return run


@pytest.fixture
def make_station(tmp_path):
    """A data folder of that name, and the commands on it; see `Station`."""
    from tests.event.stations import Station

    return lambda name, **options: Station(tmp_path / name, **options)
