"""A Pi in two networks, made of addresses in a network namespace that leads nowhere."""

import json
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from kiosk.event.page_folder import PageFolder
from tests.environment import PROJECT, exhaustive, tool
from tests.web.support import launching, serving
from tests.web.test_server import ask, eventually

WIFI, PHONE, SCHOOL, SMARTBOARD = "10.42.0.1", "10.42.0.77", "192.0.2.1", "192.0.2.77"


def ip(command):
    subprocess.run([tool("ip"), *command.split()], check=True)


def at(host, link):
    parts = urlsplit(link)
    return parts._replace(netloc=f"{host}:{parts.port}")


def two_networks(data):
    """Only the Pi's own Wi-Fi gets the page, unless `--host` says otherwise."""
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
        eventually(lambda: WIFI in PageFolder(data).served.heard().page_addresses[0])
        cookie = {"Cookie": ask(at(WIFI, entry), "POST", source=PHONE)[2]["Set-Cookie"].partition(";")[0]}
        assert ask(at(WIFI, entry), path="/", source=PHONE, headers=cookie)[0] == 200
        for host in (WIFI, SCHOOL):
            status, page, _ = ask(at(host, entry), path="/", source=SMARTBOARD, headers=cookie)
            assert status == 403 and "own Wi-Fi" in page
    with serving(data, "--hardware", "pi", "--host", "0.0.0.0") as (_, entry, board):
        assert ask(at(SCHOOL, entry), "POST", source=SMARTBOARD)[0] == 303


def downloads(data):
    """At the Wi-Fi's address, Chromium shows a PDF. It holds a backup back, and the page says what to tap."""
    from playwright.sync_api import sync_playwright

    for command in ("link set lo up", f"address add {WIFI}/32 dev lo"):
        ip(command)
    (profile := data / "browser" / "Default").mkdir(parents=True)
    (saved := data / "saved").mkdir()
    (profile / "Preferences").write_text(json.dumps({"download": {"default_directory": str(saved)}}))
    with serving(data / "kiosk", "--hardware", "pi") as (_, entry, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(profile.parent, locale="en", **launching())
        page = browser.new_page()
        browser.new_cdp_session(page).send("Browser.setDownloadBehavior", {"behavior": "default"})
        page.goto(entry)
        page.click("button")

        def fetch(path, kind):
            page.goto(f"http://{WIFI}:{urlsplit(entry).port}{path}")
            page.press(f"[name=kind][value={kind}]", "Enter")
            page.get_by_text("tap “Keep”").wait_for(timeout=120_000)
            page.press("a[href$='/file']", "Enter", no_wait_after=True)

        fetch("/prepare/print", "poster")
        page.wait_for_url("**/file")
        assert page.evaluate("document.contentType") == "application/pdf" and not any(saved.iterdir())
        fetch("/events", "backup")
        eventually(lambda: any(saved.iterdir()))
        page.goto("chrome://downloads")
        page.get_by_text("blocked this download").wait_for()


@exhaustive
@pytest.mark.parametrize("trial", [two_networks, downloads])
def test_in_a_network_namespace(tmp_path, trial):
    unshare = [tool("unshare"), "--map-root-user", "--net"]
    if subprocess.run([*unshare, "true"]).returncode:
        pytest.skip("this system allows no network namespace")
    script = f"from {__name__} import *; import pathlib; {trial.__name__}(pathlib.Path(sys.argv[1]))"
    subprocess.run([*unshare, sys.executable, "-c", script, tmp_path], cwd=PROJECT, check=True, timeout=300)
