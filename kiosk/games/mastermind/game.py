"""Mastermind as the app sees it."""

from kiosk.api import Box, Canvas, Game, Match, Mode, Play, Scene
from kiosk.games.mastermind import pictures, scoring
from kiosk.games.mastermind.hunt import HuntScene
from kiosk.games.mastermind.junior.rules import JuniorHunt
from kiosk.games.mastermind.junior.scene import JuniorScene
from kiosk.games.mastermind.quiz import QuizScene
from kiosk.games.mastermind.rounds import FAILED, Hunt, Quiz
from kiosk.games.mastermind.scene import guesser
from kiosk.games.mastermind.shows import MODE_ART, STEPS, Demo, FinishedJunior


def _has_an_answer(play: Play) -> bool:
    """Before the first answer, nobody can tell a bad game from a good one."""
    return bool(Hunt.from_moves(play.moves).history)


_JUNIOR = Mode("junior", MODE_ART, stars=1, board=scoring.JUNIORS)
_CRACK = Mode("crack", pictures.padlock("calm"), stars=3, at_stake=_has_an_answer)
_FRIEND = Mode("friend", pictures.FRIENDS, seats=range(2, 3), ranked=False)
_COMPUTER = Mode("computer", pictures.robot("calm"), ranked=False)


def _state(play: Play) -> Hunt | Quiz | JuniorHunt:
    mode = GAME.mode(play.mode)
    if len(play.players) not in mode.seats:
        raise ValueError(f"{len(play.players)} cannot play {mode.id}")
    if mode is _JUNIOR:
        return JuniorHunt.from_moves(play.moves)
    return (Quiz if mode is _COMPUTER else Hunt).from_moves(play.moves)


def _scores(play: Play) -> tuple[int, ...]:
    """The tries, for the seat that guessed or answered; 0 for a friend who only hid the code."""
    score = _state(play).score
    if score is None:
        raise ValueError("the game is not finished")
    return tuple(score if seat == guesser(play) else 0 for seat in range(len(play.players)))


def _scene(match: Match) -> Scene:
    if match.mode is _JUNIOR:
        return JuniorScene(match)
    return QuizScene(match) if match.mode is _COMPUTER else HuntScene(match)


def _picture(canvas: Canvas, box: Box, play: Play, seat: int) -> None:
    state = _state(play)
    if isinstance(state, JuniorHunt):
        FinishedJunior(state).draw(canvas, box, 0)
        return
    figure = pictures.robot if isinstance(state, Quiz) else pictures.padlock
    mood: pictures.Mood = "calm" if state.score in (None, FAILED) else "happy"
    pictures.Finished(state.revealed, state.history, figure(mood)).draw(canvas, box, 0)


GAME: Game = Game(
    id="mastermind",
    art=pictures.padlock("calm"),
    modes=(_CRACK, _FRIEND, _COMPUTER, _JUNIOR),
    boards=scoring.BOARDS,
    scores=_scores,
    scene=_scene,
    demo=Demo,
    picture=_picture,
    steps=STEPS,
    fewest_wins=True,
    doubts=(scoring.PICKED,),
    options=(scoring.JUNIOR_PRIZES,),
)
