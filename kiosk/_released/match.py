"""A match opened its own scene."""

from kiosk.framework.match import Match


def _open(match: Match, *, resumed: bool) -> None:
    from kiosk.framework.scene import open_match  # That module may be the one that is loading this.

    open_match(match, resumed=resumed)


Match.begin = lambda self: _open(self, resumed=False)  # type: ignore[attr-defined]
Match.resume = lambda self: _open(self, resumed=True)  # type: ignore[attr-defined]
