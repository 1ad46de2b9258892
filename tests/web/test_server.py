"""`kiosk serve` itself, on loopback."""

import http.client
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from kiosk.cli.serve import page_switch
from kiosk.event.page_folder import PageFolder
from kiosk.framework.terminal import Call
from kiosk.web.server import MOST_CONNECTIONS_OF_A_DEVICE
from tests.environment import exhaustive
from tests.web.support import serving


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("served")
    (config := data / "kiosk.toml").touch()
    with serving(data, "--config", config) as (_, entry, board):
        yield data, urlsplit(entry), urlsplit(board)


def ask(link, method="GET", path=None, source="127.0.0.1", **options):
    with closing(
        http.client.HTTPConnection(link.netloc, timeout=30, source_address=(source, 0))
    ) as connection:
        connection.request(method, path or link.path, **options)
        answer = connection.getresponse()
        return answer.status, answer.read().decode(), answer.headers


def eventually(condition):
    """The deadline only ends a hang."""
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def test_it_prints_two_links_on_loopback(server):
    _, entry, board = server
    assert entry.hostname == board.hostname == "127.0.0.1"
    assert ask(board)[0] == 200
    cookie = ask(entry, "POST")[2]["Set-Cookie"].partition(";")[0]
    assert ask(entry, path="/", headers={"Cookie": cookie})[0] == 200
    assert ask(entry)[0] == 403


def test_a_large_upload_is_refused_before_it_is_sent(server):
    status, words, _ = ask(server[1], "POST", "/class-list", headers={"Content-Length": str(11 * 2**20)})
    assert status == 413 and "more than 10 MB" in words and "größer als 10 MB" in words


def test_a_strangers_upload_is_refused(server):
    status, page, _ = ask(server[1], "POST", "/class-list", body=b"x" * 2**21)
    assert status == 401 and "sign in" in page


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_a_device_with_too_many_connections_is_refused_and_others_are_served(server):
    board = server[2]
    with ExitStack() as held:
        for _ in range(MOST_CONNECTIONS_OF_A_DEVICE + 1):
            last = held.enter_context(
                socket.create_connection((board.hostname, board.port), 30, ("127.0.0.2", 0))
            )
        assert last.recv(200).startswith(b"HTTP/1.1 503")
        assert ask(board)[0] == 200


@exhaustive
def test_a_second_server_and_a_taken_port_are_explained(server, kiosk, tmp_path):
    data, entry, board = server
    again = kiosk("serve", "--port", 0, "--data-dir", data)
    assert (again.returncode, again.stdout) == (2, "") and "served already" in again.stderr
    taken = kiosk("serve", "--port", entry.port, "--data-dir", tmp_path)
    assert (taken.returncode, taken.stdout) == (2, "") and "--port" in taken.stderr
    assert PageFolder(data).served.heard().board_key in board.path


@exhaustive
def test_a_laptop_serves_the_page_while_it_is_switched_on(tmp_path, monkeypatch, capfd):
    start = subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda command, **more: start([*command, "--port=0"], **more))
    folder = PageFolder(tmp_path)
    with page_switch(Call(data_option=tmp_path), "mock"):
        folder.switch(on=True)
        served = eventually(folder.served.heard)
        assert ask(urlsplit(served.board_link(served.addresses[0])))[0] == 200
        folder.switch(on=False)
        eventually(lambda: folder.served.heard() is None)
    assert capfd.readouterr().out == ""
