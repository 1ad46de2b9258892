"""What the attract screen shows and offers while there is a final."""

from functools import partial

from kiosk.event.tournament import running
from kiosk.event.tournament.bracket import Pair, Tie
from kiosk.event.tournament.state import GAME, MODE, Final, open_final
from kiosk.framework.context import Context
from kiosk.framework.match import Match
from kiosk.framework.scene import Key, open_match
from kiosk.scenes.tournament.tree import draw_bracket, draw_bracket_leds
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.leds import Leds

_OCCASION = "final"
_SECOND_BUTTON = 6


def is_overtaken(match: Match) -> bool:
    """Whether this is a game of a final that no longer needs it."""
    if match.occasion != _OCCASION or not match.ctx.records.loaded:
        return False
    final = open_final(match.ctx.records)
    return final is None or final.begun.get(match.id) not in [tie.pair for tie in final.bracket.playable]


def consequence(match: Match) -> str:
    """What a finished game means for the final, if it was one of its games."""
    final, t = open_final(match.ctx.records), match.ctx.t
    if final is None or match.id not in final.begun:
        return ""
    tie = next((tie for tie in final.bracket.ties if tie.pair == final.begun[match.id]), None)
    if tie is None or tie.winner is None:
        return t("final.once_more") if tie and not tie.settled else ""
    key = "champion" if tie.winner == final.bracket.champion else "goes_on"
    return t(f"final.{key}", name=match.ctx.records.name_of(tie.winner))


class MatchPicker:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._skips = 0

    @property
    def final(self) -> Final | None:
        """None at a station that does not offer the game."""
        return open_final(self._ctx.records) if any(game.id == GAME for game in self._ctx.offered) else None

    def keys(self, final: Final, button: int, interrupted: Match | None) -> dict[int, Key]:
        """The final's own key is on `button`."""
        t, due, keys = self._ctx.t, self._due(final, interrupted), {}
        if len(final.bracket.playable) > 1:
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
        if due and due.pair:
            begin = partial(self._begin, final, due.pair, due.pair.index(due.beginner))
            keys[button] = Key("final", t("final.next_game"), begin, icons.PLAY, main=True)
        return keys

    def draw(self, canvas: Canvas, final: Final, interrupted: Match | None, now: float) -> None:
        draw_bracket(canvas, self._ctx, final.bracket, self._due(final, interrupted), 570, now)

    def draw_leds(self, leds: Leds, final: Final, interrupted: Match | None, now: float) -> None:
        draw_bracket_leds(leds, self._ctx, final.bracket, self._due(final, interrupted), now)

    def _due(self, final: Final, interrupted: Match | None) -> Tie | None:
        ties = final.bracket.playable
        under_way = [tie for tie in ties if interrupted and tie.pair == final.begun.get(interrupted.id)]
        ties = under_way or ties
        return ties[self._skips % len(ties)] if ties else None

    def _skip(self) -> None:
        self._skips += 1

    def _begin(self, final: Final, pair: Pair, first: int) -> None:
        game = self._ctx.game(GAME)
        match = Match.new(self._ctx, game, game.mode(MODE), pair, first=first, occasion=_OCCASION)
        running.begin_game(self._ctx.records, final.id, pair, match.id)
        match.unrank()  # Or the finalists would get games for the totals that nobody else can have.
        open_match(match)
