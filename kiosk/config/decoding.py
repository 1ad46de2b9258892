"""The former way to call `kiosk.config.files.decode`."""

from collections.abc import Iterable, Iterator

from kiosk.config.files import decode


def decoded_lines(parts: Iterable[bytes]) -> Iterator[str]:
    content = b"".join(parts)
    try:
        text = decode(content)
    except OSError:  # A pupil's unreadable program loses its games, and must not end the arena.
        text = content.decode(errors="replace")
    return iter(text.removesuffix("\n").split("\n"))
