"""What the tests ask of the machine, and how thorough they are.

With KIOSK_FULL_CHECKS=1, the exhaustive tests run too, and a test whose outside program is missing fails
instead of being skipped.
"""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[1]
SYSTEMD = PROJECT / "systemd"
FULL_CHECKS = os.environ.get("KIOSK_FULL_CHECKS") == "1"

exhaustive = pytest.mark.skipif(not FULL_CHECKS, reason="runs with KIOSK_FULL_CHECKS=1")


def tool(name):
    if path := shutil.which(name):
        return path
    raise (pytest.fail if FULL_CHECKS else pytest.skip).Exception(f"{name} is not installed")


def project_files():
    """What a clone would hold if all that is not ignored were committed."""
    listed = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.run(listed, cwd=PROJECT, capture_output=True, text=True, check=True).stdout
    return [name for name in names.split("\0") if (PROJECT / name).is_file()]
