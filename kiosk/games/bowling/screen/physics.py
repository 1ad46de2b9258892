"""Works out a throw with pymunk. Seen from above, the ball and the pins are discs.

Importing pymunk takes longer than a frame, so the kiosk imports this module only on a worker.
"""

import math
from random import Random

import pymunk

from kiosk.games.bowling.screen.throw import (
    BALL_RADIUS,
    DECK,
    GUTTER_WIDTH,
    HALF_WIDTH,
    LENGTH,
    PIT,
    SAMPLES,
    SPOTS,
    Shot,
    Throw,
    Track,
    gutter_beside,
)

_BALL_MASS, _BALL_SPEED = 6.5, 7.5
_PIN_MASS, _PIN_RADIUS = 1.55, 0.06
_ELASTICITY = 0.8
_STEPS = 480  # In the one second that is simulated.
_STEPS_UNWATCHED = 4  # Asking where the ball is takes as long as a step.
_SPEED_LEFT = 0.3  # After sliding for a second.
_TOPPLES = 0.03  # A pin that is pushed further than this falls.
# No machine sets its pins exactly, and no arm is exact. So the same shot does not always end the same way.
_PIN_SCATTER, _SPEED_SCATTER = 0.003, 0.2


def simulate(shot: Shot, standing: frozenset[int], rng: Random) -> Throw:
    space = _deck()
    ball = _add_disc(space, complex(shot.x_at(DECK), DECK), _BALL_MASS, BALL_RADIUS)
    heading = pymunk.Vec2d(shot.x_at(DECK) - shot.x_at(DECK - 0.001), 0.001).normalized()
    ball.velocity = heading * rng.gauss(_BALL_SPEED, _SPEED_SCATTER)
    pins = {}
    for pin in sorted(standing):
        scatter = complex(rng.gauss(0, _PIN_SCATTER), rng.gauss(0, _PIN_SCATTER))
        pins[pin] = _add_disc(space, SPOTS[pin] + scatter, _PIN_MASS, _PIN_RADIUS)

    bodies = [ball, *pins.values()]
    samples = [_places(bodies)]
    for _ in range(SAMPLES):
        for step in range(_STEPS // SAMPLES):
            if step % _STEPS_UNWATCHED == 0:
                _mind_the_edge(ball, bumpers=shot.bumpers)
            space.step(1 / _STEPS)
        samples.append(_places(bodies))
    ball_track, *pin_tracks = zip(*samples, strict=True)
    fallen = {pin: track for pin, track in zip(pins, pin_tracks, strict=True) if _topples(track)}
    return Throw(shot, standing, ball_track, fallen)


def _deck() -> pymunk.Space:
    """Builds the deck with a wall beyond each gutter, from which pins fly back."""
    space = pymunk.Space()
    space.damping = _SPEED_LEFT
    thickness = 0.1
    for side in (-1, 1):
        x = side * (HALF_WIDTH + GUTTER_WIDTH + thickness)
        wall = pymunk.Segment(space.static_body, (x, LENGTH - 1), (x, PIT), thickness)
        wall.elasticity = math.sqrt(_ELASTICITY)
        space.add(wall)
    return space


def _add_disc(space: pymunk.Space, place: complex, mass: float, radius: float) -> pymunk.Body:
    body = pymunk.Body(mass, pymunk.moment_for_circle(mass, 0, radius))
    body.position = place.real, place.imag
    disc = pymunk.Circle(body, radius)
    disc.elasticity = math.sqrt(_ELASTICITY)  # pymunk multiplies those of the two that meet.
    space.add(body, disc)
    return body


def _mind_the_edge(ball: pymunk.Body, *, bumpers: bool) -> None:
    """A flat world has no gutters to drop into, so the ball is put there."""
    x, y = ball.position
    if abs(x) <= HALF_WIDTH - (BALL_RADIUS if bumpers else 0):
        return
    across, along = ball.velocity
    if bumpers:
        ball.velocity = math.copysign(across, -x), along
    else:
        ball.position, ball.velocity = (gutter_beside(x), y), (0, along)


def _places(bodies: list[pymunk.Body]) -> list[tuple[float, float]]:
    return [(round(x, 3), round(y, 3)) for x, y in (body.position for body in bodies)]


def _topples(track: Track) -> bool:
    return any(math.dist(track[0], place) > _TOPPLES for place in track)
