"""The former way to call `kiosk.config.files.decode`."""

from collections.abc import Iterable, Iterator

from kiosk.config.files import decode


def decoded_lines(parts: Iterable[bytes]) -> Iterator[str]:
    return iter(decode(b"".join(parts)).removesuffix("\n").split("\n"))
