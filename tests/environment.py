"""A check that needs a program from outside Python is skipped without it, unless KIOSK_FULL_CHECKS=1."""

import os
import shutil
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[1]
SYSTEMD = PROJECT / "systemd"
FULL_CHECKS = os.environ.get("KIOSK_FULL_CHECKS") == "1"


def tool(name):
    if path := shutil.which(name):
        return path
    raise (pytest.fail if FULL_CHECKS else pytest.skip).Exception(f"{name} is not installed")
