import pytest

from kiosk.config.texts import Problem
from kiosk.system.services import set_clock
from tests.system.programs import posix_only

pytestmark = posix_only


def changes(programs):
    return [call.removeprefix("--no-ask-password ") for call in programs.calls("timedatectl")[1:]]


def test_a_machine_that_asks_no_time_server_is_left_so(programs):
    programs.add("timedatectl", "echo no")
    set_clock(1_800_000_000.7)
    assert changes(programs) == ["set-time 2027-01-15 08:00:00 UTC"]


def test_the_time_server_is_asked_again_even_after_a_refusal(programs):
    programs.add("timedatectl", '[ "$2" != set-time ] && echo yes')
    with pytest.raises(Problem, match="would not set its clock"):
        set_clock(0)
    assert changes(programs) == ["set-ntp false", "set-time 1970-01-01 00:00:00 UTC", "set-ntp true"]
