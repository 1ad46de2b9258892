import pytest

from kiosk.config.texts import Problem
from kiosk.system.services import power_off
from tests.system.programs import posix_only

pytestmark = posix_only


def test_systemd_is_asked_without_a_password_prompt(programs):
    programs.add("systemctl")
    power_off()
    assert programs.calls("systemctl") == ["poweroff --no-ask-password"]


def test_a_refusal_is_explained_and_its_cause_logged(programs, caplog):
    programs.add("systemctl", "echo Access denied >&2; exit 1")
    with pytest.raises(Problem, match="plug can be pulled"):
        power_off()
    assert "Access denied" in caplog.text


def test_a_missing_program_is_named(programs):
    with pytest.raises(Problem, match="systemctl"):
        power_off()
