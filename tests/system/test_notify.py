import re
import socket
import sys
import uuid

import pytest

from kiosk.system.notify import Notifier
from tests.environment import PROJECT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd's socket exists only on Linux")


@pytest.fixture
def systemd(monkeypatch):
    """A function that returns what systemd was told since the last call."""
    name = f"kiosk-test-{uuid.uuid4()}"
    monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}")
    monkeypatch.setenv("WATCHDOG_USEC", "20000000")

    def told():
        messages = []
        while True:
            try:
                messages.append(listener.recv(4096).decode())
            except BlockingIOError:
                return messages

    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"\0{name}")
        listener.setblocking(False)
        yield told


def test_start_status_and_stop_are_reported(systemd):
    notifier = Notifier()
    notifier.ready()
    notifier.status("no display\nMAINPID=1")
    notifier.stopping()
    assert systemd() == ["READY=1", "STATUS=no display MAINPID=1", "STOPPING=1"]


def test_the_watchdog_is_fed_four_times_in_each_timeout(systemd):
    notifier = Notifier()
    for frame in range(20 * 60):
        notifier.alive(frame / 60)
    assert systemd() == ["WATCHDOG=1"] * 4


def test_a_second_start_gets_the_time_of_the_first_until_its_first_frame(systemd):
    unit = (PROJECT / "systemd/projekttag-kiosk.service").read_text()
    seconds = re.search(r"TimeoutStartSec=(\d+)", unit)[1]
    notifier = Notifier()
    notifier.starting_again()
    assert systemd() == [f"WATCHDOG_USEC={seconds}000000"]
    notifier.alive(0)
    notifier.alive(1)
    assert systemd() == ["WATCHDOG_USEC=20000000", "WATCHDOG=1"]


def test_without_a_watchdog_nothing_is_fed(systemd, monkeypatch):
    monkeypatch.delenv("WATCHDOG_USEC")
    notifier = Notifier()
    notifier.starting_again()
    notifier.alive(0)
    assert systemd() == []


def test_a_systemd_that_does_not_read_blocks_no_frame_and_is_fed_as_soon_as_it_does(systemd, caplog):
    notifier = Notifier()
    while not caplog.records:
        notifier.status("attract")
    notifier.alive(0)
    assert "WATCHDOG=1" not in systemd()
    notifier.alive(0.02)
    assert systemd() == ["WATCHDOG=1"]
    assert len(caplog.records) == 1


def test_outside_systemd_no_socket_is_opened(monkeypatch):
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    monkeypatch.setattr(socket, "socket", lambda *_: pytest.fail("a socket was opened"))
    notifier = Notifier()
    notifier.ready()
    notifier.alive(0)
    notifier.stopping()
