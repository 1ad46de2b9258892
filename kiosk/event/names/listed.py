"""The bundled first names."""

from functools import cache

from anyascii import anyascii

from kiosk.config.paths import ASSETS


@cache
def first_names() -> list[str]:
    """The commonest first."""
    return (ASSETS / "names" / "first-names.txt").read_text(encoding="utf-8").split()


def is_listed(name: str) -> bool:
    """Case and accents do not matter, but any further character does."""
    return anyascii(name).lower() in _plain_names()


@cache
def _plain_names() -> frozenset[str]:
    return frozenset(anyascii(name).lower() for name in first_names())
