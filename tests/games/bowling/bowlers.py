"""Simulated players for bowling on the screen. Like people, they go by what they see and try nothing out."""

from statistics import mean

from kiosk.games.bowling.lane import PARTY, Lane
from kiosk.games.bowling.party.rounds import shot_after
from kiosk.games.bowling.screen.physics import simulate
from kiosk.games.bowling.screen.throw import (
    ALL_PINS,
    LENGTH,
    SPOTS,
    SWING_SECONDS,
    LaneState,
    Shot,
    place_of,
    seconds_until,
    swing,
)

POCKET = 0.065


def at_random(standing, rng):
    return Shot(rng.randint(1, 7), swing(rng.uniform(0, SWING_SECONDS)))


def good_shot(standing, button=6):
    """Into the pocket; or else at the front pin, so that the ball goes on towards the others."""
    if standing == ALL_PINS:
        return Shot(button, POCKET)
    front = SPOTS[min(standing)]
    towards = mean(SPOTS[pin].real for pin in standing) - front.real
    x = front.real + max(-POCKET, min(POCKET, towards))
    button = 5 if x < 0 else 3
    return Shot(button, place_of(button) + (x - place_of(button)) * LENGTH / front.imag)


def off_by(seconds, button=6):
    """A player whose timing has this standard deviation."""

    def aim(standing, rng):
        shot = good_shot(standing, button)
        return shot._replace(target=swing(rng.gauss(seconds_until(shot.target), seconds)))

    return aim


def ten_frames(player, rng, *, bumpers=False):
    position = LaneState(Lane(1))
    while not position.lane.over:
        shot = player(position.standing, rng)._replace(bumpers=bumpers)
        position = position.after(simulate(shot, position.standing, rng))
    return position.lane.games[0]


def party_round(delay, rng):
    """Returns the score of a child who presses `delay(rng)` seconds after each ball is ready."""
    state = LaneState(Lane(1, size=PARTY.size))
    while not state.lane.over:
        state = state.after(simulate(shot_after(delay(rng), state), state.standing, rng))
    return state.lane.games[0].score()


PARTY_PLAYERS = {
    "hammers 6 times a second": lambda rng: rng.uniform(0, 1 / 6),
    "hammers 3 times a second": lambda rng: rng.uniform(0, 1 / 3),
    "presses at any time": lambda rng: rng.uniform(0, SWING_SECONDS),
    "aims, off by 150 ms": lambda rng: rng.gauss(seconds_until(0), 0.15),
    "aims, off by 40 ms": lambda rng: rng.gauss(seconds_until(POCKET), 0.04),
}
