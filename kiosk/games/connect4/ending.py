"""What the result screen says about a game. After a win against the computer, it shows the ladder."""

from dataclasses import replace

from kiosk.api import Ending, Key, Match, Message, View, icons, theme
from kiosk.games.connect4.computer import LEVELS
from kiosk.games.connect4.faces import Mood
from kiosk.games.connect4.pictures import Moment
from kiosk.games.connect4.puzzle import PuzzleScene, puzzle_of
from kiosk.games.connect4.rules import WIN_BASE, Outcome
from kiosk.games.connect4.scoring import BEST_WINS, LEVEL_OF
from kiosk.games.connect4.shows import Climb, Finale, WithOpponent

_FEW = 5
_LAST_EASY_LEVEL = 2


def daily_remark(mode: str, records: View) -> Message:
    """The easy opponents cheer a child on, and only the hard ones boast."""
    count = len(records.standings(BEST_WINS[mode]))
    if LEVEL_OF[mode] <= _LAST_EASY_LEVEL:
        remark = "you_too" if count else "try_me"
    else:
        remark = "nobody" if not count else "few" if count <= _FEW else "many"
    return Message(f"connect4.daily_remark.{remark}", count=count)


def ending(match: Match, last: Moment, outcome: Outcome, rank_before: int | None) -> Ending:
    """Says how the game ended. `rank_before` is the first seat's place on the ladder before this game."""
    level = LEVEL_OF.get(match.mode.id)
    seat = None if outcome.winner is None else last.seat_of(outcome.winner)
    mood: Mood = "calm" if seat is None else "happy" if seat == 1 else "worried"
    show = WithOpponent(last, level, mood) if level else Finale(last)
    ctx, keys = match.ctx, {}
    if puzzle := puzzle_of(match, last.position):
        keys[3] = Key(
            "review", ctx.t("connect4.puzzle.key"), lambda: ctx.push(PuzzleScene(match, puzzle)), icons.BULB
        )
    plain = Ending(show, "", color=theme.TEXT, cheer=0, keys=keys)
    points = Message("app.points", count=outcome.points) if match.ranked else ""
    if seat is None:
        figure = Message("connect4.draw_points") if points and not level else points
        headline, detail = Message("connect4.draw"), Message("connect4.draw_detail")
        return replace(plain, headline=headline, detail=detail, figure=figure, sound="draw")
    plain = replace(plain, headline=Message("connect4.wins", name=match.live_name(seat)))
    if match.mode.computer and seat == 1:
        return replace(
            plain, detail=Message("connect4.good_game"), figure=Message("connect4.try_again"), sound="lose"
        )
    color = theme.mix(ctx.palette.players[seat], theme.WHITE, 0.35 * seat)
    next_mode = f"level{level + 1}" if level and level < LEVELS[-1] else ""
    won = replace(plain, color=color, cheer=1, next_mode=next_mode)
    if not match.ranked:
        return won
    total = points if level else outcome.points  # After a duel, the line below says "points".
    detail = Message("connect4.sum", base=WIN_BASE, moves=outcome.discs, points=total)
    if not level:
        return replace(won, detail=detail, figure=points)
    won = replace(won, show=Climb(Finale(last), match, rank_before), wide=True, detail=detail)
    name = match.live_name(0)
    if level == LEVELS[-1]:
        return replace(won, headline=Message("connect4.perfect", name=name), sound="robo_beaten", cheer=2)
    return replace(won, headline=Message("connect4.beats", name=name, opponent=match.live_name(1)))
