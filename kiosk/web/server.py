"""Waitress, with limits that keep one device from using up the server."""

import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from werkzeug.http import parse_cookie

from kiosk.config.texts import LANGUAGES, Problem, Texts, reason_for
from kiosk.web.guard import COOKIE, MOST_REQUEST_BYTES
from kiosk.web.site import Site

MOST_CONNECTIONS, MOST_CONNECTIONS_OF_A_DEVICE = 300, 64

_BUSY = (
    b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nRetry-After: 10\r\n"
    b"Content-Type: text/plain\r\n\r\nZu viele Verbindungen. Too many connections.\n"
)


def listen(host: str, port: int) -> socket.socket:
    try:
        family, both = socket.AF_INET6 if ":" in host else socket.AF_INET, host == "::"
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError, ValueError) as error:  # The last two tell of an impossible host.
        reason = reason_for(error) if isinstance(error, OSError) else error
        raise Problem("web.serve.cannot_listen", host=host, port=port, reason=reason) from error


def run(app: Flask, site: Site, listener: socket.socket, goes_on: Callable[[], bool]) -> None:
    """Serves until `goes_on`, which is asked several times a second, says no."""

    class Parser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            """Waitress stores a whole upload before Flask sees it. A stranger's is thrown away instead."""
            super().parse_header(header_plus)
            cookies = parse_cookie(self.headers.get("COOKIE", ""))
            if self.body_rcv is not None and site.access.session(cookies.get(COOKIE, "")) is None:
                self.body_rcv.buf.append = lambda _: None  # type: ignore[method-assign, assignment]

        def received(self, data: bytes) -> int:
            """Waitress refuses a large upload itself, in words for a programmer."""
            taken = super().received(data)
            if self.error and self.error.code == 413:
                self.error.body = "\n".join(Texts(code)("web.upload.too_large") for code in LANGUAGES)
            return taken

    class Channel(HTTPChannel):
        parser_class = Parser

    def admit(server: Any, connection: socket.socket, address: Any, *more: Any, **options: Any) -> None:
        """Left to itself, waitress would keep everybody waiting once its limit is reached."""
        devices = [channel.addr[0] for channel in server.active_channels.values()]
        if len(devices) < MOST_CONNECTIONS and devices.count(address[0]) < MOST_CONNECTIONS_OF_A_DEVICE:
            Channel(server, connection, address, *more, **options)
            return
        with connection, suppress(OSError):
            connection.setblocking(False)
            connection.send(_BUSY)
            connection.recv(65536)  # Closing with the request unread would cut the answer off.

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns of every request that waits.
    channels: dict[int, Any] = {}
    server: Any = create_server(
        app,
        channels,
        sockets=[listener],
        threads=4,
        ident="kiosk",
        connection_limit=MOST_CONNECTIONS + 10,
        channel_timeout=15,
        cleanup_interval=5,
        max_request_header_size=16 * 1024,
        max_request_body_size=MOST_REQUEST_BYTES,
    )
    server.channel_class = admit
    try:
        while goes_on():
            wasyncore.loop(timeout=0.2, map=channels, count=1)
    finally:
        server.task_dispatcher.shutdown()
        wasyncore.close_all(channels)
