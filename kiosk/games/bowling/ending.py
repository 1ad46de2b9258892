"""Records a finished game, and says how it ended."""

from kiosk.config.texts import Message
from kiosk.framework.game import Ending
from kiosk.framework.match import LiveName, Match
from kiosk.games.bowling.lane import Lane
from kiosk.games.bowling.rules import SPARE, STRIKE, BowlingGame
from kiosk.games.bowling.shows import FinalPlaces

_FEAT = 20  # Points a frame with ten pins, as in a game of 200.


def finish(match: Match, lane: Lane) -> Ending:
    board = match.game.board_of(match.mode)
    before = [match.ctx.records.row_of(board, player or "") for player in match.players]
    scores = match.finish(lane.moves).scores
    improved = [match.live_name(seat) for seat, row in enumerate(before) if row and scores[seat] > row.score]
    return _ending(match, lane, scores, improved)


def _ending(match: Match, lane: Lane, scores: tuple[int, ...], improved: list[LiveName]) -> Ending:
    top = max(scores)
    winner, tie = scores.index(top), scores.count(top) > 1
    best = lane.games[winner]
    kind = "tie" if tie else "perfect" if best.perfect else "alone" if lane.seats == 1 else "wins"
    return Ending(
        FinalPlaces(lane, [match.live_name(seat) for seat in range(lane.seats)]),
        headline=Message(f"bowling.{kind}", name=match.live_name(winner)),
        detail="" if tie else _tally(best),
        figure=Message("app.points", count=top),
        note=Message("bowling.personal_best", count=len(improved), name=improved[0]) if improved else "",
        sound="triumph" if best.perfect else "draw" if tie else "win",
        cheer=2 if 10 * top >= _FEAT * lane.size.frames * lane.size.pins else 1,
    )


def _tally(game: BowlingGame) -> Message | str:
    """Only what the player did achieve."""
    marks = "".join(frame.marks for frame in game.sheet())
    strikes = Message("bowling.strikes", count=marks.count(STRIKE))
    spares = Message("bowling.spares", count=marks.count(SPARE))
    if STRIKE in marks and SPARE in marks:
        return Message("bowling.tally", strikes=strikes, spares=spares)
    if STRIKE in marks or SPARE in marks:
        return strikes if STRIKE in marks else spares
    return Message("bowling.best_ball", count=max(game.rolls)) if any(game.rolls) else ""
