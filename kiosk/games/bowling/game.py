"""Bowling as the app sees it."""

from kiosk.framework.game import Game, Mode
from kiosk.games.bowling import pictures
from kiosk.games.bowling.lane import MOST_PLAYERS, final_scores
from kiosk.games.bowling.scene import BowlingScene
from kiosk.games.bowling.shows import BEST_GAME, Demo, draw_picture

GAME = Game(
    id="bowling",
    art=pictures.EMBLEM,
    modes=(Mode("lane", pictures.EMBLEM, seats=range(1, MOST_PLAYERS + 1)),),
    boards=(BEST_GAME,),
    scores=final_scores,
    scene=BowlingScene,
    demo=Demo,
    picture=draw_picture,
    seat_art=pictures.seat_ball,
)
