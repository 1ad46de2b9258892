"""What the attract screen shows and offers while there is a final."""

from functools import partial
from typing import cast

from kiosk.event.tournament.bracket import Pair, Tie
from kiosk.event.tournament.state import Final, latest_final, open_final
from kiosk.framework.context import Context
from kiosk.framework.match import Match
from kiosk.framework.scene import Key, open_match
from kiosk.records.model import Begin, Release
from kiosk.scenes.tournament.tree import draw_bracket, draw_bracket_leds, name
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.leds import Leds

_OCCASION = "final"
_OWN_GAME = "game-of-final"
"""The key under which a station remembers the game that it has begun."""
_SECOND_BUTTON = 6


def is_overtaken(match: Match) -> bool:
    """Whether this is a game of a final that no longer needs it."""
    if match.occasion != _OCCASION:
        return False
    final = open_final(match.ctx.records)
    return final is None or final.begun.get(match.id) not in [tie.pair for tie in final.bracket.playable]


def release_dropped_game(ctx: Context, interrupted: Match | None) -> None:
    """For the waiting screen. If this station's game was left unfinished, others may offer its pair again."""
    own = ctx.records.local.get(_OWN_GAME)
    if own is None or (interrupted and interrupted.id == own):
        return
    final = latest_final(ctx.records)
    if final and own in final.unfinished:
        ctx.records.add(Release(final=final.id, result=own))
    ctx.records.set_local(_OWN_GAME, None)


def consequence(match: Match) -> str:
    """What a finished game means for the final, if it was one of its games."""
    final, t = open_final(match.ctx.records), match.ctx.t
    if final is None or match.id not in final.begun:
        return ""
    tie = next((tie for tie in final.bracket.ties if tie.pair == final.begun[match.id]), None)
    if tie and not tie.settled and final.to_beat.keys() & {*tie.sides}:
        return t("final.play_off.next", name=name(match.ctx, final.next_up(tie)))
    if tie is None or tie.winner is None:
        return t("final.once_more") if tie and not tie.settled else ""
    champion = "play_off.champion" if final.play_off else "champion"
    key = champion if tie.winner == final.bracket.champion else "goes_on"
    return t(f"final.{key}", name=name(match.ctx, tie.winner))


class MatchPicker:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._skips = 0

    @property
    def final(self) -> Final | None:
        """None at a station that does not offer the game."""
        final = open_final(self._ctx.records)
        return final if final and any(game.id == final.game for game in self._ctx.offered) else None

    def keys(self, final: Final, button: int, interrupted: Match | None) -> dict[int, Key]:
        """The final's own key is on `button`."""
        t, due, keys = self._ctx.t, self._due(final, interrupted), {}
        if len(_free(final)) > 1:
            keys[_SECOND_BUTTON] = Key("other_pair", t("final.other_pair"), self._skip, icons.NEXT)
        if interrupted:
            ours = interrupted.id in final.begun
            resume = Key(
                "resume",
                t("app.resume"),
                partial(open_match, interrupted, resumed=True),
                icons.PLAY,
                main=ours,
            )
            if ours:
                return {button: resume}
            keys[_SECOND_BUTTON] = resume
        if due:
            begin = partial(self._begin, final, due)
            keys[button] = Key("final", t("final.next_game"), begin, icons.PLAY, main=True)
        return keys

    def draw(self, canvas: Canvas, final: Final, interrupted: Match | None, now: float) -> None:
        draw_bracket(canvas, self._ctx, final.bracket, self._due(final, interrupted), 570, now, final=final)

    def draw_leds(self, leds: Leds, final: Final, interrupted: Match | None, now: float) -> None:
        draw_bracket_leds(leds, self._ctx, final.bracket, self._due(final, interrupted), now)

    def _due(self, final: Final, interrupted: Match | None) -> Tie | None:
        ties = final.bracket.playable
        under_way = [tie for tie in ties if interrupted and tie.pair == final.begun.get(interrupted.id)]
        ties = under_way or _free(final)
        return ties[self._skips % len(ties)] if ties else None

    def _skip(self) -> None:
        self._skips += 1

    def _begin(self, final: Final, tie: Tie) -> None:
        ctx, pair = self._ctx, cast(Pair, tie.pair)
        game = ctx.game(final.game)
        mode, first = game.mode(final.mode), final.next_up(tie)
        players = pair if len(pair) in mode.seats else (first,)
        match = Match.new(ctx, game, mode, players, first=players.index(first), occasion=_OCCASION)
        ctx.records.set_local(_OWN_GAME, match.id)
        ctx.records.add(Begin(final=final.id, pair=pair, result=match.id))
        match.unrank()  # Or the finalists would get games for the totals that nobody else can have.
        open_match(match)


def _free(final: Final) -> list[Tie]:
    """The ties that no station is playing."""
    playing = final.under_way
    return [tie for tie in final.bracket.playable if tie.pair not in playing]
