"""The page beside a kiosk: in this process on virtual time, or as `kiosk serve` with a real socket."""

import html
import os
import re
import subprocess
import sys
from contextlib import closing, contextmanager

from kiosk.cli.opening import open_station
from kiosk.framework.terminal import Call
from kiosk.web.addresses import Addresses
from kiosk.web.site import Site
from tests.environment import tool

PHONE = {"width": 360, "height": 740}
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


class Phone:
    """A signed-in browser without JavaScript, whose requests go straight into Flask."""

    def __init__(self, app, site, language="en"):
        self.client = app.test_client()
        self.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
        page = self.client.post(f"/enter/{site.folder.issue_ticket()}", follow_redirects=True)
        self.csrf = re.search(r'name="csrf" value="(.+?)"', page.text)[1]

    def get(self, path):
        answer = self.client.get(path)
        assert answer.status_code == 200, words_in(answer)
        return words_in(answer)

    def post(self, path, **fields):
        """Returns the answer of the page that the form leads to."""
        form = {"csrf": self.csrf, "once": os.urandom(4).hex(), **fields}
        return self.client.post(path, data=form, follow_redirects=True)

    def does(self, path, **fields):
        answer = self.post(path, **fields)
        assert answer.status_code == 200 and 'role="alert"' not in answer.text, words_in(answer)
        return words_in(answer)


@contextmanager
def site_beside(machine, *, on_pi):
    """The server's side, on the machine's clock."""
    with (
        open_station(Call(machine.config, machine.data_dir, "en"), on_pi=on_pi) as station,
        closing(Site(station, Addresses("127.0.0.1", 8080), lambda: machine.ctx.now)) as site,
    ):
        yield site


def words_in(answer):
    text = html.unescape(re.sub(r"<[^>]*>", " ", answer.text))
    return " ".join(re.sub("[\u00ad\u2066-\u2069]", "", text).split())


@contextmanager
def serving(data_dir, *options, port=0):
    """Yields the process, the organiser's link and the live board's."""
    command = [sys.executable, "-m", "kiosk", "serve", "--port", str(port), "--data-dir", data_dir, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline().strip(), process.stdout.readline().strip()
        finally:
            process.terminate()


def launching():
    return {"executable_path": os.environ.get("KIOSK_BROWSER") or tool("chromium"), "args": _QUIET}


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launching())
