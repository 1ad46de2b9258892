"""Under which addresses the server can be reached, and from where it shows more than the live board."""

import socket

import ifaddr

from kiosk.config.settings import is_loopback

LOOPBACK = "127.0.0.1"

_EVERYWHERE = ("0.0.0.0", "::", "")
_HOTSPOT, _HOTSPOTS_NETWORK = "10.42.0.1", "10.42.0."  # `systemd/hotspot.nmconnection` sets them.


class Addresses:
    def __init__(self, host: str, port: int, *, own_wifi_only: bool = False) -> None:
        """With `own_wifi_only`, other networks than the Pi's own Wi-Fi get nothing but the live board."""
        self._host = host
        self._port = port
        self._own_wifi_only = own_wifi_only
        self._hosts = [host]
        self.update()

    def update(self) -> None:
        """A Pi gets its address after the start, and may get another later."""
        if self._host in _EVERYWHERE:
            own = (str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
            outward = {host for host in own if not is_loopback(host)}
            self._hosts = sorted(outward, key=_usefulness) or [LOOPBACK]

    @property
    def links(self) -> tuple[str, ...]:
        """Those that lead to the live board, the likeliest first."""
        return tuple(map(self._link, self._hosts))

    @property
    def page_links(self) -> tuple[str, ...]:
        """Those that lead to the organiser's page as well."""
        return tuple(map(self._link, filter(self.shows_page_to, self._hosts))) or (self._link(LOOPBACK),)

    def shows_page_to(self, device: str) -> bool:
        """While the Pi's Wi-Fi is on, answers to its network go nowhere else, so no address can be faked."""
        in_own_wifi = _HOTSPOT in self._hosts and device.startswith(_HOTSPOTS_NETWORK)
        return not self._own_wifi_only or is_loopback(device) or in_own_wifi

    def is_own(self, host: str) -> bool:
        """A foreign name that leads here would let a foreign site read the pages (DNS rebinding)."""
        name = socket.gethostname()
        own = (*self._hosts, LOOPBACK, "::1", "localhost", name, f"{name.partition('.')[0]}.local")
        return host.lower().rstrip(".") in map(str.lower, own)

    def _link(self, host: str) -> str:
        return f"http://[{host}]:{self._port}" if ":" in host else f"http://{host}:{self._port}"


def _usefulness(host: str) -> tuple[bool, bool, str]:
    """Sorts the hotspot first, and last the addresses that adapters without a network give themselves."""
    return host != _HOTSPOT, host.startswith("169.254."), host
