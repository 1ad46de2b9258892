"""Tells systemd that the kiosk has started and that its frame loop still turns (see sd_notify(3))."""

import logging
import math
import os
import socket

_log = logging.getLogger(__name__)

_FEEDS_PER_TIMEOUT = 4
_START_SECONDS = 180  # The unit's TimeoutStartSec.


class Notifier:
    """Does nothing, and opens no socket, unless systemd started this process. Never blocks or raises."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        timeout = os.environ.get("WATCHDOG_USEC", "")
        self._feed_every = int(timeout) / 1e6 / _FEEDS_PER_TIMEOUT if timeout.isdecimal() else None
        self._next_feed = -math.inf
        self._usual_timeout = f"WATCHDOG_USEC={timeout}"
        self._starting_again = False
        self._complained = False

    def ready(self) -> None:
        self._send("READY=1")

    def starting_again(self) -> None:
        """The next frame may take as long as a first start."""
        if self._feed_every is not None:
            self._starting_again |= self._send(f"WATCHDOG_USEC={_START_SECONDS * 10**6}")

    def alive(self, now: float) -> None:
        """Call this from every frame. When the calls stop, systemd restarts the kiosk."""
        if self._starting_again:
            self._starting_again = not self._send(self._usual_timeout)
        if self._feed_every is not None and now >= self._next_feed and self._send("WATCHDOG=1"):
            self._next_feed = now + self._feed_every

    def status(self, text: str) -> None:
        """The line that `systemctl status` shows."""
        self._send("STATUS=" + " ".join(text.split()))

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def _send(self, message: str) -> bool:
        if not self._address:
            return False
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.setblocking(False)
                channel.sendto(message.encode(errors="replace"), self._address)
        except OSError as error:
            if not self._complained:
                _log.warning("systemd cannot be notified: %s", error)
            self._complained = True
            return False
        return True
