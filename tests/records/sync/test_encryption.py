"""The hub as the installer sets it up, with a real Mosquitto."""

import re
import socket
import ssl
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from kiosk.cli import check
from kiosk.config.settings import Hub
from tests.environment import SYSTEMD, tool
from tests.records.sync.broker import PASSWORD, free_port
from tests.records.sync.test_probe import cause, probe
from tests.systemd.pretend_pi import PretendPi

FAR = "hub.invalid"


@pytest.fixture(autouse=True)
def _far_away(monkeypatch):
    """The kiosk takes the hub for another computer, but every connection stays on loopback."""
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest: look_up("127.0.0.1", *rest))


@pytest.fixture
def start_hub(make_broker, tmp_path):
    def start(*, sealed_with=PASSWORD, year=None):
        pi = PretendPi(tmp_path)
        pi.write(pi.settings_file, f'[hub]\nhost = "localhost"\npassword = "{sealed_with}"')
        pi.write("etc/mosquitto/conf.d/projekttag-kiosk.conf", "listener 1883")
        pi.install()
        file = pi.root / "etc/mosquitto/projekttag-kiosk.pem"
        if year:
            dated = re.sub(rb"(?<=\x17\x0d)\d\d", year, ssl.PEM_cert_to_DER_cert(file.read_text()), count=1)
            dated = re.sub(rb"(?<=\x18\x0f)\d{4}", b"20" + year, dated, count=1)
            file.write_text(ssl.DER_cert_to_PEM_cert(dated))
            subprocess.run([sys.executable, SYSTEMD / "seal.py", file], input=PASSWORD.encode(), check=True)
            verify = subprocess.run([tool("openssl"), "verify", "-CAfile", file, file], capture_output=True)
            assert re.search(b"expired|not yet valid", verify.stderr)
        return make_broker(login=True, config=f"certfile {file}\nkeyfile {file.with_suffix('.key')}")

    return start


def findings(hub):
    return [(finding.level, finding.message.key) for finding in check._hub(hub, Path("data"))]


@pytest.mark.parametrize("year", [None, b"01", b"49"])
def test_the_password_is_all_that_a_station_needs_whatever_the_date(start_hub, year):
    assert findings(start_hub(year=year).hub(host=FAR)) == [("ok", "sync.probe.works")]


def test_a_hub_that_does_not_know_the_password_is_not_told_it(start_hub):
    broker = start_hub(sealed_with="another")  # It would accept the login.
    assert cause(broker.hub(host=FAR)) == cause(broker.hub(host=FAR, password="")) == "login.seal"
    assert "New client" not in broker.log and "not authorised" not in broker.log


def test_nothing_crosses_a_network_in_the_clear_unless_the_settings_say_so(make_broker):
    broker = make_broker(login=True)
    assert cause(broker.hub(host=FAR)) == "tls.not_offered"
    assert "New client" not in broker.log
    assert cause(broker.hub(host=FAR, port=free_port())) == "unreachable.not_encrypting"
    assert probe(broker.hub(host=FAR, allow_unencrypted=True)).key == "sync.probe.works"


def test_only_loopback_keeps_the_unencrypted_port():
    hosts = ("localhost", "127.0.0.1", "::1", "pi.local", "10.42.0.1", "127.example.org")
    assert [Hub(host=host).port_in_use for host in hosts] == [1883] * 3 + [8883] * 3


def test_the_check_calls_no_open_hub_fine(make_broker, monkeypatch):
    hub = make_broker(login=True).hub()
    assert findings(hub) == [("ok", "sync.probe.works")]
    assert findings(replace(hub, host=FAR, allow_unencrypted=True)) == [("warning", "sync.open.in_the_clear")]
    assert findings(make_broker().hub()) == [("warning", "sync.open.no_password")]
    listed = f"   0: 00000000:{hub.port:04X} 00000000:0000 0A 00000000:00000000"
    monkeypatch.setattr(check.Computer, "read", lambda *_: listed)
    assert findings(hub) == [("warning", "sync.open.listens")]
