"""Matches that were put aside to let others play. They stay on this station until somebody resumes them."""

from contextlib import suppress

from kiosk.framework.context import Context
from kiosk.framework.game import Game
from kiosk.framework.match import Match
from kiosk.framework.scene import open_match

_KEY = "matches-put-aside"


def put_aside(match: Match) -> None:
    """Frees the kiosk. A match without a move is not worth keeping."""
    if match.play.moves:
        match.ctx.records.set_local(_KEY, "\n".join([match.dump(), *_lines(match.ctx, without=match)]))
    match.abandon()
    match.ctx.home()


def matches_aside(ctx: Context, game: Game) -> list[Match]:
    """The latest first, without those that cannot be read, have been recorded, or have lost a player."""
    matches, records = [], ctx.records
    for line in _lines(ctx):
        with suppress(ValueError):
            matches.append(Match.load(ctx, line))
    return [
        match
        for match in matches
        if match.game is game
        and records.result(match.id) is None
        and all(records.player(player) for player in match.players if player)
    ]


def resume(match: Match) -> None:
    open_match(match)  # It is saved as the running match first, so that no power cut can lose it.
    match.ctx.records.set_local(_KEY, "\n".join(_lines(match.ctx, without=match)) or None)


def _lines(ctx: Context, without: Match | None = None) -> list[str]:
    lines = (ctx.records.local(_KEY) or "").splitlines()
    return [line for line in lines if not (without and without.id in line)]
