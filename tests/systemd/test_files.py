import json
import re
import subprocess

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.environment import FULL_CHECKS, PROJECT, SYSTEMD, tool
from tests.systemd.wheels import CONSTRAINTS, PYTHON_OF_RELEASE, download_wheels, requirements

UNIT = SYSTEMD / "projekttag-kiosk.service"


def complaints(folder, unit, text):
    # verify insists that the programs exist on this machine.
    (folder / unit.name).write_text(
        re.sub(r"(?m)^(Exec\w+=[-+]*)\S+", r"\1/bin/true", text), encoding="utf-8"
    )
    command = [tool("systemd-analyze"), "verify", "--recursive-errors=no", folder / unit.name]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.stderr if done.returncode else ""


@pytest.mark.requirement("K1")
@pytest.mark.parametrize("unit", sorted(SYSTEMD.glob("*.service")), ids=lambda unit: unit.name)
def test_systemd_accepts_the_unit_and_would_notice_a_misspelt_key(tmp_path, unit):
    text = unit.read_text(encoding="utf-8")
    assert complaints(tmp_path, unit, text) == ""
    assert "Typ" in complaints(tmp_path, unit, text.replace("Type=", "Typ="))


def exposures(unit):
    command = [tool("systemd-analyze"), "security", "--offline=true", "--threshold=30", "--json=short", unit]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return {row["name"]: float(row["exposure"] or 0) for row in json.loads(done.stdout)}


def test_the_kiosk_is_hardened_and_the_page_in_no_point_less():
    kiosk, page = exposures(UNIT), exposures(SYSTEMD / "projekttag-kiosk-web.service")
    assert [name for name in kiosk if page[name] > kiosk[name]] == []
    assert sum(page.values()) < sum(kiosk.values())


def test_shellcheck_finds_nothing():
    scripts = [*SYSTEMD.glob("*.sh"), *(PROJECT / "tests/tools").glob("*/*.sh")]
    done = subprocess.run([tool("shellcheck"), "-x", *scripts], cwd=PROJECT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_every_library_has_one_tested_version_that_the_project_allows():
    pins = dict(re.findall(r"(?m)^(\S+)==(\S+)$", CONSTRAINTS.read_text(encoding="utf-8")))
    for wanted in map(Requirement, requirements()):
        assert pins[canonicalize_name(wanted.name)] in wanted.specifier


@pytest.mark.requirement("K1")
@pytest.mark.skipif(not FULL_CHECKS, reason="asks the package index; set KIOSK_FULL_CHECKS=1")
@pytest.mark.parametrize("python", PYTHON_OF_RELEASE.values())
def test_every_dependency_has_a_wheel_for_the_pi(tmp_path, python):
    download_wheels(tmp_path, python, "aarch64")
    assert list(tmp_path.glob("pygame_ce-*aarch64*.whl"))
    fetched = {canonicalize_name(wheel.name.partition("-")[0]) for wheel in tmp_path.iterdir()}
    assert fetched <= set(re.findall(r"(?m)^(\S+)==", CONSTRAINTS.read_text(encoding="utf-8")))
