"""Bowling on the screen: one press places the ball, the next throws it, and a third skips the waiting."""

from functools import partial
from typing import Any, NamedTuple

from kiosk.api import (
    BUTTONS,
    GO,
    HEIGHT,
    WIDTH,
    Art,
    Box,
    Canvas,
    Ending,
    Key,
    Keys,
    Leds,
    Match,
    Scene,
    decorations,
    icons,
    keybar,
    remembered,
    theme,
    wave,
    widgets,
)
from kiosk.games.bowling import pictures
from kiosk.games.bowling.lane import Lane, kind_of
from kiosk.games.bowling.pictures import Cheer
from kiosk.games.bowling.rules import MISS, SPARE, STRIKE, FrameScore
from kiosk.games.bowling.screen import view
from kiosk.games.bowling.screen.roll import Roll, load_physics
from kiosk.games.bowling.screen.throw import ROLL_SECONDS, SWING_SECONDS, LaneState, Shot, place_of, swing
from kiosk.games.bowling.screen.view import Camera, draw_scenery, sign_box
from kiosk.games.bowling.shows import finish

_WIDTH, _MARGIN, _TOP, _GAP = 352, 16, 36, 8
_HEIGHTS = (176, 142, 108)  # By the number of cards on a side.
_FRAMES_SHOWN = 5


class _Bowler(NamedTuple):
    name: str
    animal: Art | None


@remembered
def _draw_cards(
    canvas: Canvas, bowlers: tuple[_Bowler, ...], lane: Lane, turn: Lane, cheer: Cheer | None
) -> None:
    """The `turn` says whose card and frame stand out. A `cheer` covers the frames of its player."""
    scores = [game.score_so_far() for game in lane.games]
    for seat, game in enumerate(lane.games):
        card, bowling = _card(lane, seat), seat == turn.seat
        canvas.panel(card, theme.CARD if bowling else theme.CARD_DIM)
        if bowling:
            canvas.panel(card, pictures.seat_colour(canvas.palette, seat), border=5)
        head = card.strip(8, card.h * 0.5, 12)
        ball = round(min(62, head.h * 0.96))
        pictures.draw_bowler(canvas, Box.around(head.x + ball / 2, head.cy, ball), seat, bowlers[seat].animal)
        if scores[seat] == max(scores) > min(scores):
            canvas.sprite(icons.CROWN, Box.around(head.x + 12, head.cy - ball * 0.42, 34))
        total = Box(head.right - 86, head.y, 84, head.h)
        place = Box(head.x + ball + 8, head.y, total.x - head.x - ball - 12, head.h)
        canvas.text(bowlers[seat].name, place, min(32, head.h * 0.5), align="left", lines=2)
        canvas.text(str(scores[seat]), total, min(48, head.h * 0.8), theme.GOLD, "right")
        foot = card.strip(card.h * 0.5 + 10, card.h * 0.5 - 20, 12)
        if cheer and cheer.ball.seat == seat:
            cheer.draw_small(canvas, foot)
        else:
            _draw_frames(canvas, foot, game.sheet(), turn.games[seat].frame, lit=bowling)


@remembered
def _draw_sign(canvas: Canvas, sign: Box, bowler: _Bowler, lane: Lane) -> None:
    """Draws the sign above the pins in the bowler's colour, with a dot for each frame."""
    game = lane.game
    colour = pictures.seat_colour(canvas.palette, lane.seat)
    canvas.panel(sign, colour, 22)
    widgets.name_tag(
        canvas, bowler.name, sign.strip(2, sign.h - 22, 18), 44, theme.NIGHT, animal=bowler.animal
    )
    for frame in range(1, game.size.frames + 1):
        x = sign.cx + 26 * (frame - (game.size.frames + 1) / 2)
        canvas.dot(x, sign.bottom - 12, 7, theme.NIGHT, border=0 if frame <= game.frame else 2)


def _card(lane: Lane, seat: int) -> Box:
    """Places a card in the order of play: down the left side, then down the right."""
    a_side = (lane.seats + 1) // 2
    right, row = divmod((seat - lane.first) % lane.seats, a_side)
    height = _HEIGHTS[a_side - 1]
    return Box(WIDTH - _MARGIN - _WIDTH if right else _MARGIN, _TOP + row * (height + _GAP), _WIDTH, height)


def _draw_frames(canvas: Canvas, box: Box, sheet: tuple[FrameScore, ...], present: int, *, lit: bool) -> None:
    """The latest five, since ten would be too small to read."""
    first = max(0, present - _FRAMES_SHOWN)
    pitch = (box.w + 4) / _FRAMES_SHOWN
    for n, frame in enumerate(sheet[first : first + _FRAMES_SHOWN]):
        cell = Box(box.x + n * pitch, box.y, pitch - 4, box.h)
        canvas.panel(cell, theme.CARD_LIT if lit and first + n + 1 == present else theme.NIGHT, 10)
        canvas.panel(cell, theme.CARD_LIT, 10, border=2)
        ink = theme.GOLD if STRIKE in frame.marks or SPARE in frame.marks else theme.TEXT
        # A child would read the usual "-6" as minus six, and "45" as forty-five.
        marks = frame.marks.replace(MISS, "0")
        marks = "+".join(marks) if marks.isdigit() else marks
        canvas.text(marks, cell.inset(4, 0), min(31, box.h * 0.8), ink)


_BADGE = Box.around(640, 460, 600, 160)
_ON_THE_DECK = Box.around(640, 262, 210)
_LOW_BADGE = Box.around(640, 572, 520, 124)
_SLOW_MOTION = 0.45
_ON_CARD_SECONDS = 1.5  # After a skip, the thrower's card still tells what the ball did.
_HANDOVER_SECONDS = 4  # So long, the last player's drumming is kept from the next one's ball.


class _Aim(NamedTuple):
    button: int
    head_start: float
    """The line starts anywhere, so that watching it wins, and no rhythm of two presses does."""


def _seconds_for(cheer: Cheer) -> float:
    return 6 if cheer.perfect else 2.8 if cheer.turkey else 1.9 if cheer.cleared else 1.3


class LaneScene(Scene):
    name = "lane"
    match: Match

    def __init__(self, match: Match) -> None:
        super().__init__(match.ctx)
        self.match = match
        self._position = LaneState.of(match.play)
        self._bumpers = kind_of(match.mode.id).bumpers
        self._aim: _Aim | None = None
        self._roll: Roll | None = None
        self._skip_wanted = False
        self._skipped: Cheer | None = None
        self._ending: Ending | None = None
        self._guarded_until = self._turn_began = 0.0
        self.work(lambda _: load_physics())

    def keys(self) -> Keys:
        t = self.ctx.t
        if self._roll or self._ending:
            return dict.fromkeys(BUTTONS, Key("skip", t("bowling.keys.skip"), self._skip, main=True))
        if self._aim:
            label, throw = t("bowling.keys.throw"), partial(self._throw, self._aim)
            return dict.fromkeys(BUTTONS, Key("throw", label, throw, main=True, at_once=True))
        return {b: Key(f"aim{b}", str(b), partial(self._place, b), main=b == GO) for b in BUTTONS}

    @property
    def listening(self) -> bool:
        return self.now >= self._guarded_until or not self.ctx.presses.racing(self.ctx.now)

    def update(self) -> None:
        limit = self.ctx.move_limit
        if limit and not (self._roll or self._ending) and self.now >= self._turn_began + limit:
            self.pressed_at = self.now  # In the queue mode, a ball that waits too long throws itself.
            self._throw(self._aim or _Aim(GO, 0))
        if not (roll := self._roll):
            return
        if after := roll.update():
            self._save(after)
        if roll.cheer and (self._skip_wanted or roll.since >= roll.counted_at + _seconds_for(roll.cheer)):
            self._end_turn(roll.cheer)

    def game_state(self) -> dict[str, Any]:
        standing = [pin + 1 for pin in sorted(self._position.standing)]
        aim = {"aim": round(shot.target, 3)} if (shot := self._shot_now) else {}
        return self._position.lane.state() | {"standing": standing} | aim

    def draw(self, canvas: Canvas) -> None:
        camera, roll, lane = Camera.for_stage(canvas.spare), self._roll, self._position.lane
        turn = roll.before.lane if roll else lane
        colour = pictures.seat_colour(canvas.palette, turn.seat)
        if roll and roll.cheer and roll.cheer.strikes and roll.since >= ROLL_SECONDS:
            slowed = ROLL_SECONDS + _SLOW_MOTION * (roll.since - ROLL_SECONDS)
            view.draw_close_up(canvas, roll.throw, slowed, colour)
            self._celebrate(canvas, roll, _LOW_BADGE)
            return
        bowlers = tuple(_Bowler(self.match.name(seat), self.match.animal(seat)) for seat in range(lane.seats))
        draw_scenery(canvas, camera, bumpers=self._bumpers)
        _draw_sign(canvas, sign_box(camera), bowlers[turn.seat], turn)
        if roll:
            view.draw_throw(canvas, camera, roll.throw, roll.since, colour)
        elif shot := self._shot_now:
            view.draw_aim(canvas, camera, self._position.standing, shot, colour)
        else:
            held = self.ctx.presses.held
            view.draw_standing(canvas, camera, self._position.standing)
            lift = 0 if held else 14 + 22 * wave(self.now, 1)
            view.draw_ball(canvas, camera, place_of(held or GO), colour, lift)
        skipped = self._skipped if self.now < self._turn_began + _ON_CARD_SECONDS else None
        # The ball counts already, but the cards must not give it away.
        _draw_cards(canvas, bowlers, lane if roll and roll.counted else turn, turn, skipped)
        widgets.pause_hint(canvas)
        if roll:
            self._celebrate(canvas, roll, _BADGE)
        elif limit := self.ctx.move_limit:
            widgets.countdown(canvas, 1190, 560, 108, self._turn_began + limit - self.now, limit)

    def draw_keys(self, canvas: Canvas) -> None:
        """Draws the buttons on the lane. While the line swings, a ring beats round the one under the ball."""
        for button in BUTTONS:
            spot = self.button_spot(canvas, button).moved(0, 5 if button == self.ctx.presses.held else 0)
            canvas.target(Box(spot.cx - 88, HEIGHT / 2, 176, HEIGHT / 2 + canvas.spare), button)
            ring = 3 + round(9 * wave(self.now, 0.8)) if self._aim and button == self._aim.button else 3
            canvas.dot(spot.cx, spot.cy, spot.w / 2 + ring, theme.NIGHT)
            keybar.draw_button(canvas, button, spot.cx, spot.cy, spot.w)

    def button_spot(self, canvas: Canvas, button: int) -> Box:
        return Box.around(keybar.key_centre(button), 680 + canvas.spare / 2, 54)

    def draw_leds(self, leds: Leds) -> None:
        roll = self._roll
        lane = (roll.before if roll else self._position).lane
        total, colour = lane.game.score_so_far(), pictures.seat_colour(leds.palette, lane.seat)
        if not roll:
            view.light_aim(leds, self._position.standing, total, colour, self._shot_now)
        elif cheer := roll.counted:
            cheer.draw_leds(leds, roll.since - roll.counted_at)
        else:
            view.light_throw(leds, roll.throw, roll.since, total, colour)

    def echoes_presses(self) -> bool:
        return not (self._aim or self._roll)

    @property
    def _shot_now(self) -> Shot | None:
        return self._aimed(self._aim, self.now) if self._aim else None

    def _celebrate(self, canvas: Canvas, roll: Roll, badge: Box) -> None:
        if not (cheer := roll.counted):
            return
        seat, since = cheer.ball.seat, roll.since - roll.counted_at
        cheer.draw(canvas, badge, since, self.match.name(seat), self.match.animal(seat))
        if cheer.perfect:
            pictures.draw_turkey(canvas, _ON_THE_DECK, since, crowned=True)
        if cheer.turkey:
            decorations.confetti(canvas, since, 80 if cheer.perfect else 45, 4, (640, 340))

    def _aimed(self, aim: _Aim, when: float) -> Shot:
        return Shot(aim.button, swing(when + aim.head_start), self._bumpers)

    def _place(self, button: int) -> None:
        self._aim = _Aim(button, self.ctx.rng.uniform(0, SWING_SECONDS))
        self._guarded_until = 0.0  # The next player has taken over, and may be as quick as they like.
        self.ctx.sound("tap")

    def _throw(self, aim: _Aim) -> None:
        self._aim, self._roll = None, Roll(self, self._aimed(aim, self.pressed_at), self._position, self.now)

    def _save(self, after: LaneState) -> None:
        """The ball is saved before anybody sees a pin fall, so pulling the plug takes nothing back."""
        self._position, self._skipped = after, None
        if after.lane.over:
            self._ending = finish(self.match, after.lane)
        else:
            self.match.save(after.moves)

    def _skip(self) -> None:
        self._skip_wanted = True

    def _end_turn(self, cheer: Cheer) -> None:
        if self._skip_wanted:
            self._skipped = cheer
            self.ctx.sound(*(self.sounds_due[-1][1:] if self.sounds_due else ("tap", 0)))
            self.sounds_due.clear()
        self._roll, self._skip_wanted, self._turn_began = None, False, self.now
        if self._ending:
            self.match.show(self._ending)
        elif cheer.ball.seat != self._position.lane.seat:
            self._guarded_until = self.now + _HANDOVER_SECONDS
