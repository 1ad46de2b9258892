"""Under which addresses the server can be reached."""

import socket
import struct
import sys
from contextlib import suppress

LOOPBACK = "127.0.0.1"

_EVERYWHERE = ("0.0.0.0", "::", "")
_HOTSPOT = "10.42.0.1"  # NetworkManager gives a hotspot this address.
_SIOCGIFADDR = 0x8915


class Addresses:
    def __init__(self, host: str, port: int) -> None:
        self._host = host
        self._port = port
        self._hosts = [host]
        self.update()

    def update(self) -> None:
        """A Pi gets its address after the start, and may get another later."""
        if self._host in _EVERYWHERE:
            found = {host for host in _own_addresses() if not host.startswith("127.")}
            self._hosts = sorted(found, key=lambda host: (host != _HOTSPOT, host)) or [LOOPBACK]

    @property
    def links(self) -> tuple[str, ...]:
        hosts = (f"[{host}]" if ":" in host else host for host in self._hosts)
        return tuple(f"http://{host}:{self._port}" for host in hosts)

    @property
    def on_loopback(self) -> bool:
        return is_loopback(self._host)

    def is_own(self, host: str) -> bool:
        """A foreign name that leads here would let a foreign site read the pages (DNS rebinding)."""
        name = socket.gethostname()
        own = (*self._hosts, LOOPBACK, "::1", "localhost", name, f"{name.partition('.')[0]}.local")
        return host.lower().rstrip(".") in map(str.lower, own)


def is_loopback(host: str) -> bool:
    return host.startswith("127.") or host in ("localhost", "::1")


def _own_addresses() -> list[str]:
    found = []
    if sys.platform == "linux":
        import fcntl

        with socket.socket() as asker:
            for _, interface in socket.if_nameindex():
                with suppress(OSError):  # It has no address.
                    answer = fcntl.ioctl(asker, _SIOCGIFADDR, struct.pack("256s", interface.encode()))
                    found.append(socket.inet_ntoa(answer[20:24]))
    else:
        with suppress(OSError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return found
