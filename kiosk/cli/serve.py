"""`kiosk serve`, and starting it from the helper menu."""

import logging
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

import click

from kiosk.config.settings import is_loopback
from kiosk.config.texts import Message, Problem
from kiosk.event.page_folder import PageFolder, entry_link
from kiosk.framework.terminal import Call, command
from kiosk.jobs import repeating

_HOUSEKEEPING_SECONDS = 0.5


@command("serve", "web.serve.help")
@click.option("--host", metavar="HOST", help="web.serve.host")
@click.option("--port", type=click.IntRange(0, 65535), default=8080, metavar="N", help="web.serve.port")
@click.option("--hardware", type=click.Choice(["mock", "pi"]), default="mock", help="web.serve.hardware")
@click.option("--while-switched-on", is_flag=True, help="web.serve.while_switched_on")
def serve(call: Call, host: str | None, port: int, hardware: str, while_switched_on: bool) -> None:
    from kiosk.cli.opening import open_station
    from kiosk.system.notify import Notifier
    from kiosk.web import server
    from kiosk.web.addresses import LOOPBACK, Addresses
    from kiosk.web.app import create_app
    from kiosk.web.site import Site

    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    sys.setswitchinterval(0.001)  # A backup in the making hands the interpreter back to the requests soon.
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    on_pi = hardware == "pi"
    own_wifi_only = on_pi and host is None
    if host is None:
        host = "0.0.0.0" if on_pi else LOOPBACK
    with (
        _only_server(PageFolder(call.data_dir)),
        server.listen(host, port) as listener,
        open_station(call, on_pi=on_pi) as station,
    ):
        addresses = Addresses(host, listener.getsockname()[1], own_wifi_only=own_wifi_only)
        site = Site(station, addresses, time.monotonic)

        def tick() -> None:
            site.tick()
            if while_switched_on and not site.folder.switched_on:
                stop.set()

        app = create_app(site, call.texts.for_staff().language)
        tick()
        Notifier().ready()
        if not while_switched_on:
            if not (own_wifi_only or is_loopback(host)):
                call.tell(Message("web.serve.in_the_open"))
            click.echo(entry_link(site.served.page_addresses[0], site.folder.issue_ticket()))
            click.echo(site.served.board_link(site.served.addresses[0]))
        with closing(site), repeating("page-keeper", tick, _HOUSEKEEPING_SECONDS):
            server.run(app, site, listener, lambda: not stop.is_set())


@contextmanager
def page_switch(call: Call, hardware: str) -> Iterator[None]:
    """Starts `kiosk serve` when the page is switched on, where there is no systemd to do that.

    If it fails, this waits for the next switching.
    """
    folder, started = PageFolder(call.data_dir), ExitStack()
    program = [sys.executable, "-m", "kiosk", "serve", "--while-switched-on", f"--hardware={hardware}"]
    program += [f"--data-dir={call.data_dir}", f"--lang={call.texts.language}"]
    program += [f"--config={call.config}"] if call.config else []
    server = None

    def follow() -> None:
        nonlocal server
        if not folder.switched_on:
            server = None
            started.close()
        elif server is None and folder.served.heard() is None:
            server = started.enter_context(subprocess.Popen(program, stdin=subprocess.DEVNULL))
            started.callback(server.terminate)

    with started, repeating("page-switch", follow, _HOUSEKEEPING_SECONDS):
        yield


@contextmanager
def _only_server(folder: PageFolder) -> Iterator[None]:
    """A second server would take the tickets that are meant for the first."""
    from filelock import FileLock, Timeout

    try:
        held = FileLock(folder.lock_file(), timeout=0).acquire()
    except Timeout:
        raise Problem("web.serve.already", folder=folder.path.parent) from None
    with held:
        yield
