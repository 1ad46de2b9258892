"""Draws the narrow lanes, each above its button, and the podium that takes their place."""

from functools import cache
from random import Random
from typing import NamedTuple

from kiosk.api import (
    BUTTONS,
    DEMO_SECONDS,
    Art,
    Box,
    Canvas,
    Leds,
    animal_of,
    icons,
    keybar,
    remembered,
    theme,
    wave,
    widgets,
)
from kiosk.games.bowling import pictures
from kiosk.games.bowling.lane import PARTY, Ball
from kiosk.games.bowling.rules import PINS, SPARE, STRIKE
from kiosk.games.bowling.screen import view
from kiosk.games.bowling.screen.demo import aimed, moment_of, recorded_series
from kiosk.games.bowling.screen.throw import ALL_PINS, HALF_WIDTH, LENGTH, ROLL_SECONDS, Shot, Throw

TITLE = Box(160, 14, 960, 52)

_SCALE, _RACK_DEPTH = 120, 330
_LINE = (1.1, 1.95, 2.8, 3.65, 4.5)
_BALL_SIZES = (64, 54, 44, 36)  # From near to far. Each is a picture of its own, so there are few.
_draw_pins = remembered(view.draw_throw)
_DEMO_ANIMALS = ("Red Fox", "Calm Panda", "Big Tiger", "Shy Unicorn", "Icy Penguin", "Hot Dragon", "Old Owl")
_STEPS = {1: 300, 2: 220, 3: 160, None: 70}


@cache
def card_of(button: int, top: float = 72, bottom: float = 632) -> Box:
    return Box(keybar.key_centre(button) - 85, top, 170, bottom - top)


def name_box(button: int) -> Box:
    return card_of(button, 488, 624).inset(8, 0)


class LanePicture(NamedTuple):
    """One lane at one moment."""

    button: int
    animal: Art | None
    standing: frozenset[int] = ALL_PINS
    total: int | None = None
    leads: bool = False
    frame: int = 1
    aim: Shot | None = None
    throw: Throw | None = None
    since: float = 0
    """The time since the `throw`."""
    last: Ball | None = None
    """The last ball, once its pins have been seen to fall."""

    def draw(self, canvas: Canvas, card: Box, hop: float = 0) -> None:
        camera, throw = _camera(card), self.throw
        ball = pictures.ball(canvas.palette.button(self.button))
        _draw_scenery(canvas, card, self.button, self.frame)
        if throw and self.since > ROLL_SECONDS:
            # The pins move 30 times a second, and the lanes take turns, which halves the work of a frame.
            _draw_pins(canvas, camera, throw, int(30 * self.since + self.button % 2 / 2) / 30, None)
        else:
            view.draw_standing(canvas, camera, self.standing)
        _draw_head(canvas, card, self.animal, self.total, hop, leads=self.leads)
        if self.aim:
            for y in _LINE:
                at = camera.point(complex(self.aim.x_at(y), y))
                canvas.dot(at.real, at.imag, 7, theme.NIGHT)
        if self.aim or (throw and self.since < ROLL_SECONDS + 0.2):
            place = throw.ball_at(self.since) if throw else 0j
            at, size = camera.point(place), _BALL_SIZES[min(3, int(4 * place.imag / LENGTH))]
            canvas.sprite(ball, Box.around(at.real, at.imag - size * 0.3, size))
        elif self.last:
            _draw_mark(canvas, Box.around(card.cx, (camera.far_y + card.bottom) / 2, 150), self.last)

    def draw_leds(self, leds: Leds) -> None:
        """The pins are at the top of the player's column, and her ball climbs up to them."""
        grid, column, throw = leds.grid(7, 6), self.button - 1, self.throw
        if self.last and self.last.mark in (STRIKE, SPARE) and not self.aim:
            leds.column(self.button, 6)
            return
        upright = throw.left if throw and self.since > ROLL_SECONDS + 0.3 else self.standing
        for row in range((len(upright) + 4) // 5):
            leds.cell(grid, column, row, theme.WHITE)
        if self.aim or (throw and self.since < ROLL_SECONDS):
            row = 4 - int(3 * self.since / ROLL_SECONDS) if throw else 5
            leds.cell(grid, column, row, leds.palette.button(self.button))


def draw_face(canvas: Canvas, box: Box, animal: Art | None, *, crowned: bool) -> None:
    canvas.sprite(animal or icons.STAR, box)
    if crowned:
        canvas.sprite(icons.CROWN, Box.around(box.cx, box.y - box.h * 0.04, round(box.w * 0.56)))


def draw_invitation(canvas: Canvas, button: int, picture: Art | None, now: float) -> None:
    """Draws a lane that a press would take, with an arrow that points at its button."""
    card, bob = card_of(button), round(20 * wave(now - 0.1 * button, 1.2))
    canvas.panel(card, theme.CARD_DIM, 18)
    canvas.sprite(picture or pictures.ball(canvas.palette.button(button)), Box.around(card.cx, card.cy, 120))
    canvas.sprite(icons.DOWN, Box.around(card.cx, card.bottom - 80 + bob, 90))


def draw_step(
    canvas: Canvas, button: int, animal: Art | None, place: int | None, total: int, now: float
) -> None:
    """Draws a player on the podium. All who have no place stand equally high, and show no points."""
    card, height = card_of(button), _STEPS[place]
    step = card.strip(card.h - height, height)
    canvas.panel(step, widgets.MEDALS[place] if place else theme.CARD_LIT, 16)
    if place:
        canvas.text(str(place), step.strip(4, 100), 92, theme.NIGHT)
        canvas.text(canvas.t("app.points", count=total), step.strip(104, 44, 8), 32, theme.NIGHT)
    else:
        canvas.sprite(icons.STAR, Box.around(step.cx, step.cy, 52))
    hop = round((24 if place == 1 else 8) * wave(now + 0.2 * button, 0.9))
    draw_face(canvas, Box.around(step.cx, step.y - 80 - hop, 156), animal, crowned=place == 1)


def draw_name_offer(canvas: Canvas, button: int, held: float) -> None:
    """Tells a winner that holding her button adds her name. `held` is how far she has got, from 0 to 1."""
    sign = name_box(button)
    canvas.panel(sign, theme.CARD, 14)
    canvas.sprite(icons.PENCIL, Box.around(sign.cx, sign.y + 28, 44))
    canvas.text(canvas.t("bowling.party.hold"), sign.strip(52, 62, 4), 25, lines=2)
    widgets.bar(canvas, sign.strip(118, 10, 12), held, canvas.palette.good)


@cache
def _camera(card: Box) -> view.Camera:
    """Looks from high above. The pins are larger than life, to be legible on a small screen."""
    near_y, far_y = card.bottom - 26, card.y + 246
    stretch = _RACK_DEPTH / (near_y - far_y)  # The rack is equally deep on a short lane and on a long one.
    return view.Camera(card, near_y, _SCALE * 1.05, far_y, _SCALE, stretch, pin_size=1.45)


@remembered
def _draw_scenery(canvas: Canvas, card: Box, button: int, frame: int) -> None:
    canvas.panel(card, theme.CARD, 18)
    pitch = (card.w - 14) / PARTY.size.frames
    for n in range(PARTY.size.frames):
        colour = canvas.palette.button(button) if n < frame else theme.NIGHT
        canvas.panel(Box(card.x + 10 + n * pitch, card.y + 103, pitch - 6, 12), colour, 0)
    canvas.panel(card.strip(122, 124, 6), theme.NIGHT, 12)
    floor = card.strip(186, card.h - 194, round(card.w / 2 - HALF_WIDTH * _SCALE))
    canvas.panel(floor, pictures.WOOD, 0)
    for n in (1, 3):
        board = floor._replace(x=floor.x + n * floor.w / 5, w=floor.w / 5)
        canvas.panel(board, pictures.DARK_WOOD, 0)


@remembered
def _draw_head(
    canvas: Canvas, card: Box, animal: Art | None, total: int | None, hop: float, *, leads: bool
) -> None:
    draw_face(canvas, Box(card.x + 4, card.y + 12 - hop, 84, 84), animal, crowned=leads)
    if total is not None:
        canvas.text(str(total), Box(card.x + 90, card.y + 18, 76, 72), 58, theme.GOLD)


def _draw_mark(canvas: Canvas, box: Box, ball: Ball) -> None:
    """Shows all the pins that are down, so that a child who has missed the last one sees 9 and not 0."""
    down = PINS - ball.standing + ball.pins
    if down == PINS:
        canvas.sprite(icons.STAR, box.inset(-12 if ball.mark == STRIKE else 4))
    canvas.text(ball.mark if down == PINS else str(down), box.inset(36).moved(0, 6), 68, theme.NIGHT)


class Demo:
    """Seven animals bowl the stored throws, each at its own pace."""

    def __init__(self, rng: Random) -> None:
        self._head_starts = [rng.uniform(0, DEMO_SECONDS) for _ in BUTTONS]

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        for lane in self._lanes(now):
            card = card_of(lane.button, box.y, box.bottom)
            lane.draw(canvas, card)
            keybar.draw_button(canvas, lane.button, card.right - 42, card.y + 54, 56)

    def draw_leds(self, leds: Leds, now: float) -> None:
        for lane in self._lanes(now):
            lane.draw_leds(leds)

    def _lanes(self, now: float) -> list[LanePicture]:
        lanes = []
        for button, head_start, name in zip(BUTTONS, self._head_starts, _DEMO_ANIMALS, strict=True):
            throw, since, after = moment_of(recorded_series()[button % 2], now + head_start)
            last = after.balls[-1] if since > throw.decided_at else None
            lane = LanePicture(button, animal_of(name), throw.standing, since=since, last=last)
            lanes.append(lane._replace(aim=aimed(throw, since)) if since < 0 else lane._replace(throw=throw))
        return lanes
