"""A Pi in two networks, made of addresses in a network namespace that leads nowhere."""

import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from kiosk.event.page_folder import PageFolder
from tests.environment import PROJECT, exhaustive, tool
from tests.web.support import serving
from tests.web.test_server import ask, eventually

WIFI, PHONE, SCHOOL, SMARTBOARD = "10.42.0.1", "10.42.0.77", "192.0.2.1", "192.0.2.77"


def ip(command):
    subprocess.run([tool("ip"), *command.split()], check=True)


def at(host, link):
    parts = urlsplit(link)
    return parts._replace(netloc=f"{host}:{parts.port}")


def in_the_namespace(data):
    for command in (
        "link set lo up",
        *(f"address add {one}/32 dev lo" for one in (SCHOOL, SMARTBOARD, PHONE)),
    ):
        ip(command)
    with serving(data, "--hardware", "pi") as (_, entry, board):
        assert urlsplit(entry).hostname == "127.0.0.1"
        assert ask(at(SCHOOL, board), source=SMARTBOARD)[0] == 200
        assert ask(at(SCHOOL, entry), "POST", source=SMARTBOARD)[0] == 403
        assert ask(at(SCHOOL, entry), source=PHONE)[0] == 403  # Another network may use the Wi-Fi's numbers.
        assert ask(urlsplit(entry))[0] == 200

        ip(f"address add {WIFI}/32 dev lo")
        eventually(lambda: WIFI in PageFolder(data).served().page_addresses[0])
        cookie = {"Cookie": ask(at(WIFI, entry), "POST", source=PHONE)[2]["Set-Cookie"].partition(";")[0]}
        assert ask(at(WIFI, entry), path="/", source=PHONE, headers=cookie)[0] == 200
        for host in (WIFI, SCHOOL):
            status, page, _ = ask(at(host, entry), path="/", source=SMARTBOARD, headers=cookie)
            assert status == 403 and "own Wi-Fi" in page
    with serving(data, "--hardware", "pi", "--host", "0.0.0.0") as (_, entry, board):
        assert ask(at(SCHOOL, entry), "POST", source=SMARTBOARD)[0] == 303


@exhaustive
def test_only_the_pis_own_wifi_gets_the_page_unless_host_says_otherwise(tmp_path):
    unshare = [tool("unshare"), "--map-root-user", "--net"]
    if subprocess.run([*unshare, "true"]).returncode:
        pytest.skip("this system allows no network namespace")
    script = f"from {__name__} import *; import pathlib; in_the_namespace(pathlib.Path(sys.argv[1]))"
    subprocess.run([*unshare, sys.executable, "-c", script, tmp_path], cwd=PROJECT, check=True, timeout=120)
