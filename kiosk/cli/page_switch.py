"""Makes the helper menu's switch for the organiser's page work where there is no systemd to watch it."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from kiosk.event.page_folder import PageFolder
from kiosk.framework.terminal import Call
from kiosk.jobs import repeating


class PageSwitch:
    """Starts `kiosk serve` when the page is switched on. If that fails, it waits for the next switching."""

    def __init__(self, call: Call, hardware: str) -> None:
        self._folder = PageFolder(call.data_dir)
        self._command = [sys.executable, "-m", "kiosk", "serve", "--while-switched-on"]
        self._command += [f"--hardware={hardware}", f"--data-dir={call.data_dir}"]
        self._command += [f"--lang={call.texts.language}"]
        self._command += [f"--config={call.config}"] if call.config else []
        self._server: subprocess.Popen[bytes] | None = None

    @contextmanager
    def watching(self) -> Iterator[None]:
        try:
            with repeating("page-switch", self._follow, 0.5):
                yield
        finally:
            self._stop_server()

    def _follow(self) -> None:
        if not self._folder.switched_on:
            self._stop_server()
        elif self._server is None and self._folder.served() is None:
            self._server = subprocess.Popen(self._command, stdin=subprocess.DEVNULL)

    def _stop_server(self) -> None:
        if self._server:
            self._server.terminate()
            self._server.wait()
            self._server = None
