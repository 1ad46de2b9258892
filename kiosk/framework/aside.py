"""Matches that were put aside to let others play. They stay on this station until somebody resumes them."""

from contextlib import suppress

from kiosk.framework.context import Context
from kiosk.framework.game import Game
from kiosk.framework.match import Match
from kiosk.framework.scene import open_match

_KEY = "put-aside-"


def put_aside(match: Match) -> None:
    """Frees the kiosk. A match without a move is not worth keeping."""
    if match.play.moves:
        records = match.ctx.records
        last = max((int(key.removeprefix(_KEY)) for key in records.local if key.startswith(_KEY)), default=0)
        records.add(local=dict.fromkeys(_keys_of(match)) | {f"{_KEY}{last + 1:06}": match.dump()})
    match.abandon()
    match.ctx.home()


def matches_aside(ctx: Context, game: Game) -> list[Match]:
    """The latest first, without those that cannot be read, or have been recorded or cleared."""
    matches, records = [], ctx.records
    for key in sorted((key for key in records.local if key.startswith(_KEY)), reverse=True):
        with suppress(ValueError):
            matches.append(Match.load(ctx, records.local[key]))
    return [
        match
        for match in matches
        if match.game is game and not (records.result(match.id) or match.is_cleared)
    ]


def resume(match: Match) -> None:
    keys = _keys_of(match)
    open_match(match)  # It is saved as the running match first, so that no power cut can lose it.
    match.ctx.records.add(local=dict.fromkeys(keys))


def _keys_of(match: Match) -> list[str]:
    return [
        key for key, saved in match.ctx.records.local.items() if key.startswith(_KEY) and match.id in saved
    ]
