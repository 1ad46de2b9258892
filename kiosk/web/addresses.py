"""Under which addresses the server can be reached."""

import socket

import ifaddr

LOOPBACK = "127.0.0.1"

_EVERYWHERE = ("0.0.0.0", "::", "")
_HOTSPOT = "10.42.0.1"  # NetworkManager gives a hotspot this address.


class Addresses:
    def __init__(self, host: str, port: int) -> None:
        self._host = host
        self._port = port
        self._hosts = [host]
        self.update()

    def update(self) -> None:
        """A Pi gets its address after the start, and may get another later."""
        if self._host in _EVERYWHERE:
            own = (str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
            found = {host for host in own if not host.startswith("127.")}
            self._hosts = sorted(found, key=_usefulness) or [LOOPBACK]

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


def _usefulness(host: str) -> tuple[bool, bool, str]:
    """Sorts the hotspot first, and last the addresses that adapters without a network give themselves."""
    return host != _HOTSPOT, host.startswith("169.254."), host


def is_loopback(host: str) -> bool:
    return host.startswith("127.") or host in ("localhost", "::1")
