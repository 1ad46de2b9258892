"""Fetches the wheels that the installer would fetch on another machine."""

import subprocess
import sys
import tomllib
from pathlib import Path

PYTHON_OF_RELEASE = {"bookworm": "3.11", "trixie": "3.13"}
BOOKWORM_GLIBC_MINOR = 36
CONSTRAINTS = Path(__file__).parents[2] / "systemd/constraints.txt"


def requirements(extra=None):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))
    optional = project["project"]["optional-dependencies"][extra] if extra else []
    return [*project["project"]["dependencies"], *optional, *project["build-system"]["requires"]]


def download_wheels(folder, python, processor, extra=None):
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, BOOKWORM_GLIBC_MINOR + 1))]
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:", "--dest", folder]
    target = [f"--python-version={python}", *(f"--platform={tag}_{processor}" for tag in tags)]
    subprocess.run([*command, *target, "--constraint", CONSTRAINTS, *requirements(extra)], check=True)
