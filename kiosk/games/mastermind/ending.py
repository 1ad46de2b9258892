"""What the result screen says after a person has tried to crack a code."""

from kiosk.config.texts import Message
from kiosk.framework.game import Ending, Show
from kiosk.framework.match import Match
from kiosk.games.mastermind.rounds import FAILED
from kiosk.records.model import Play
from kiosk.ui.theme import MUTED

CURTAIN_SECONDS = 2.2
"""From the last answer to the result screen."""


def guesser(play: Play) -> int:
    """The seat that guesses. Of two friends, the one who begins hides the code."""
    return (play.first + 1) % len(play.players)


def hunt_ending(match: Match, show: Show, score: int, *, feat: bool, code: int | None = None) -> Ending:
    """The `code` is put into words if it was not cracked."""
    note = _better_game(match, score)
    if score == FAILED:
        detail = _words("code_was", code=code) if code else ""
        return Ending(show, _words("not_cracked"), detail, note=note, color=MUTED, sound="lose", cheer=0)
    return Ending(
        show,
        _words("cracked"),
        _words("brilliant" if feat else "well_done", name=match.live_name(guesser(match.play))),
        figure=_words("tries", count=score),
        note=note,
        sound="triumph" if feat else "win",
        cheer=2 if feat else 1,
    )


def _better_game(match: Match, score: int) -> Message | str:
    """Explains why the board beside the result shows fewer tries than this game took."""
    player = match.players[0]
    row = match.ctx.records.row_of(match.game.board_of(match.mode), player) if player else None
    return _words("best_game", count=int(row.score)) if match.ranked and row and row.score < score else ""


def _words(key: str, /, **values: object) -> Message:
    return Message(f"mastermind.screen.{key}", **values)
