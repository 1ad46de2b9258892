"""`kiosk.api` has all that it lists, and loads only what is asked for."""

import subprocess
import sys

import pytest

from kiosk import api
from tests.environment import PROJECT


def loaded_by(module):
    code = f"import sys, {module}; print(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", code], cwd=PROJECT, text=True).split()


def test_every_listed_name_can_be_imported_and_no_other():
    assert {"Game", "Problem", "Sharing", "theme"} < set(api.__all__)
    assert all(getattr(api, name) is not None for name in api.__all__)
    with pytest.raises(ImportError, match="Ledger"):
        from kiosk.api import Ledger  # noqa: F401


@pytest.mark.parametrize(
    "file", sorted(PROJECT.glob("kiosk/games/**/rules.py")), ids=lambda file: file.parent.name
)
def test_rules_load_no_screen_storage_or_hardware(file):
    module = ".".join(file.relative_to(PROJECT).with_suffix("").parts)
    impure = ("kiosk.framework", "kiosk.records", "kiosk.ui", "hardware", "pygame")
    assert [name for name in loaded_by(module) if name.startswith(impure)] == []


@pytest.mark.parametrize("game", ["connect4", "mastermind", "bowling"])
def test_a_games_commands_load_no_scenes_or_documents(game):
    slow = ("kiosk.scenes", "kiosk.documents", "pygame")
    assert [name for name in loaded_by(f"kiosk.games.{game}.console") if name.startswith(slow)] == []
