import pytest

from kiosk.config.texts import Problem
from kiosk.system.services import set_clock
from tests.system.programs import posix_only


@posix_only
def test_the_clock_is_set_through_the_switch_and_a_refusal_is_told(programs):
    programs.add("systemctl", "exit 1")
    with pytest.raises(Problem, match="would not set its clock"):
        set_clock(1_800_000_000.7)
    unit = "projekttag-kiosk-switch@clock-1800000000.service"
    assert programs.calls("systemctl") == [f"start --no-ask-password {unit}"]
