"""Each way in which a hub can fail gets its own explanation."""

import socket
import subprocess
from pathlib import Path

import pytest

from kiosk.config.settings import Hub
from kiosk.config.texts import LANGUAGES, Texts
from kiosk.records.sync import connection, link
from kiosk.records.sync.connection import HubTrouble
from tests.environment import tool
from tests.records.sync.broker import USERNAME, installers_config


def probe(hub):
    return link.probe(hub, Path("data"))


def cause(hub):
    with pytest.raises(HubTrouble) as caught:
        probe(hub)
    for language in LANGUAGES:
        t = Texts(language)
        assert t.say(caught.value) and t(f"sync.warnings.{caught.value.kind}")
    return caught.value.key.removeprefix("sync.")


@pytest.fixture
def certificate(tmp_path):
    file = tmp_path / "hub.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=hub"
    command = [tool("openssl"), *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", file.with_suffix(".key"), "-out", file]
    subprocess.run([*command, *files], check=True, capture_output=True, timeout=90)
    return file


def test_a_working_hub_lists_its_stations_and_keeps_nothing_of_the_check(make_broker, tmp_path):
    broker = make_broker(login=True)
    assert "No station has been seen yet" in str(probe(broker.hub()))
    assert broker.retained() == {}
    broker.put(
        {"projekttag-kiosk/projekttag/stations/1": '{"format":2,"name":"Bühne","event":null}'.encode()}
    )
    assert "Bühne" in Texts("de").say(link.probe(broker.hub(), tmp_path / "data"))
    assert not (tmp_path / "data").exists()


def test_the_installers_broker_settings_work(make_broker):
    broker = make_broker(login=True, config=installers_config())
    assert probe(broker.hub()).key == "sync.probe.works"
    assert cause(broker.hub(username="", password="")) == "login.password"


def test_a_wrong_password_is_not_an_unreachable_hub(make_broker):
    broker = make_broker(login=True)
    assert cause(broker.hub(password="wrong")) == cause(broker.hub(username="nobody")) == "login.password"
    broker.stop()
    assert cause(broker.hub()) == "unreachable.not_running"


def test_a_name_that_nobody_knows(monkeypatch):
    def look_up(*_):
        raise socket.gaierror

    assert cause(Hub(host="two..dots")) == "unreachable.unknown_name"  # Python refuses it without asking.
    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    assert cause(Hub(host="hub.invalid")) == "unreachable.unknown_name"


def test_something_that_listens_and_never_answers(monkeypatch):
    monkeypatch.setattr(connection, "_PATIENCE_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        hub = Hub(host="127.0.0.1", port=listener.getsockname()[1])
        assert cause(hub) == cause(Hub(host=hub.host, port=hub.port, tls=True)) == "unreachable.silent"


def test_a_user_who_may_not_write(make_broker, tmp_path, monkeypatch):
    (tmp_path / "rights").write_text(f"user {USERNAME}\ntopic read #\n")
    broker = make_broker(login=True, config=f"acl_file {tmp_path}/rights")
    subscribe = connection.Connection.subscribe

    def lose_patience(*arguments):
        monkeypatch.setattr(connection, "_PATIENCE_SECONDS", 0.1)
        subscribe(*arguments)

    monkeypatch.setattr(connection.Connection, "subscribe", lose_patience)
    assert cause(broker.hub()) == "login.rights"


def test_tls_works_only_with_the_right_certificate(make_broker, certificate):
    broker = make_broker(
        login=True, config=f"certfile {certificate}\nkeyfile {certificate.with_suffix('.key')}"
    )
    trusting = {"tls": True, "ca_file": str(certificate)}
    assert probe(broker.hub(**trusting)).key == "sync.probe.works"
    assert cause(broker.hub(**trusting, password="wrong")) == "login.password"
    assert cause(broker.hub(**trusting, host="localhost")) == "tls.certificate"
    assert cause(broker.hub(tls=True)) == "tls.certificate"
    assert cause(broker.hub()) == "unreachable.hangs_up"


def test_tls_settings_that_cannot_work(broker, tmp_path):
    (tmp_path / "notes.txt").write_text("no certificate")
    assert cause(broker.hub(tls=True)) == "tls.not_offered"
    assert cause(broker.hub(tls=True, ca_file=str(tmp_path / "missing.pem"))) == "tls.ca_file"
    assert cause(broker.hub(tls=True, ca_file=str(tmp_path / "notes.txt"))) == "tls.ca_file"
    assert cause(broker.hub(ca_file=str(tmp_path / "notes.txt"))) == "tls.switched_off"
