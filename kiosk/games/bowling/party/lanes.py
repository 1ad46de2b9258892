"""The round itself. Each lane aims and throws at its own pace, and the frames go in step."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial
from random import Random
from typing import Any

from kiosk.api import BUTTONS, Art, Box, Canvas, Job, Key, Keys, Leds, Match, Scene, Sharing, theme
from kiosk.games.bowling.lane import PARTY
from kiosk.games.bowling.party import view
from kiosk.games.bowling.party.join import Join
from kiosk.games.bowling.party.rules import (
    AIM_SECONDS,
    BALL_SECONDS,
    lanes_of,
    moves_of,
    round_state,
    shot_after,
)
from kiosk.games.bowling.pictures import Cheer
from kiosk.games.bowling.rules import BowlingGame
from kiosk.games.bowling.screen.scene import load_physics
from kiosk.games.bowling.screen.throw import ROLL_SECONDS, LaneState, Throw

_FRAMES = PARTY.size.frames
_total = lru_cache(maxsize=16)(BowlingGame.score_so_far)  # A lane's games never change.
_DESERTED_AFTER = 2  # Balls in a row that the lane had to throw by itself.


@dataclass
class _Bowler:
    button: int
    animal: Art | None
    state: LaneState
    shown: LaneState
    """The `state` once the pins have been seen to fall."""
    free_at: float = 0
    """When her last ball was over."""
    throw: Throw | None = None
    thrown_at: float = 0
    job: Job[Throw] | None = None
    """Works out what the `throw` does to the pins, while the ball rolls."""
    unattended: int = 0

    @property
    def frame(self) -> int:
        """That of her next ball. After the last ball it is one too many."""
        return self.state.lane.games[0].frame + self.state.lane.over

    @property
    def gone(self) -> bool:
        return self.unattended >= _DESERTED_AFTER and self.throw is None


class Lanes(Scene):
    name = "lanes"
    sharing = Sharing.BUTTON_EACH
    idle_limit = math.inf
    match: Match

    def __init__(self, match: Match) -> None:
        super().__init__(match.ctx)
        self.match = match
        lanes = enumerate(lanes_of(match.play).items())
        self._bowlers = [_Bowler(button, match.animal(seat), state, state) for seat, (button, state) in lanes]
        self._frame = min(bowler.frame for bowler in self._bowlers)
        self._frame_began = 0.0
        self._sounds_due: list[tuple[float, str]] = []
        self.work(lambda _: load_physics())

    def keys(self) -> Keys:
        label = self.ctx.t("bowling.keys.throw")
        return {b.button: Key(f"throw{b.button}", label, partial(self._press, b)) for b in self._bowlers}

    def update(self) -> None:
        for bowler in self._bowlers:
            self._play_on(bowler)
        while self._sounds_due and min(self._sounds_due)[0] <= self.now:
            self._sounds_due.sort()
            self.ctx.sound(self._sounds_due.pop(0)[1])
        if any(bowler.throw for bowler in self._bowlers):
            return
        if self.match.stored:
            self.ctx.go(Join(self.ctx, self.match))
        elif self.match.result is None and all(bowler.gone for bowler in self._bowlers):
            self.deserted()
        elif self._frame < min(bowler.frame for bowler in self._bowlers):
            self._frame += 1
            self._frame_began = max(bowler.free_at for bowler in self._bowlers)

    def game_state(self) -> dict[str, Any]:
        ready = [bowler for bowler in self._bowlers if self._is_ready(bowler)]
        return {
            **round_state({bowler.button: bowler.state for bowler in self._bowlers}),
            "ready": [bowler.button for bowler in ready],
            "aims": [round(shot_after(self.now - self._ready_at(b), b.state).target, 3) for b in ready],
            "gone": [bowler.button for bowler in self._bowlers if bowler.gone],
        }

    def draw(self, canvas: Canvas) -> None:
        title = self.ctx.t("bowling.party.frame", frame=min(self._frame, _FRAMES), frames=_FRAMES)
        canvas.text(title, view.TITLE, 44)
        lanes, down = self._pictures(), self.ctx.presses.players_down
        gone = {bowler.button: bowler.animal for bowler in self._bowlers if bowler.gone}
        for button in BUTTONS:
            if button in lanes:
                lanes[button].draw(canvas, view.card_of(button), 8 if button in down else 0)
            elif button in gone:
                view.draw_invitation(canvas, button, gone[button], self.now)
            else:
                canvas.panel(view.card_of(button), theme.CARD_DIM, 18)

    def draw_keys(self, canvas: Canvas) -> None:
        view.draw_buttons(
            canvas, [b.button for b in self._bowlers], self.lamps(), self.ctx.presses.players_down
        )

    def button_spot(self, canvas: Canvas, button: int) -> Box:
        return view.button_spot(button)

    def draw_leds(self, leds: Leds) -> None:
        for lane in self._pictures().values():
            lane.draw_leds(leds)

    def lamps(self) -> frozenset[int]:
        return frozenset(bowler.button for bowler in self._bowlers if self._is_ready(bowler))

    def _pictures(self) -> dict[int, view.LanePicture]:
        totals, lanes = [_total(bowler.shown.lane.games[0]) for bowler in self._bowlers], {}
        for bowler, total in zip(self._bowlers, totals, strict=True):
            if bowler.gone:
                continue
            state, throw, ready = bowler.state, bowler.throw, self._is_ready(bowler)
            counted = bowler.shown is state and not bowler.job and state.lane.rolls
            lanes[bowler.button] = view.LanePicture(
                bowler.button,
                bowler.animal,
                throw.standing if throw else state.standing,
                total,
                leads=total == max(totals) > min(totals),
                frame=self._frame,
                aim=shot_after(self.now - self._ready_at(bowler), state) if ready else None,
                throw=throw,
                since=self.now - bowler.thrown_at,
                mark=state.lane.balls[-1].mark if counted else "",
            )
        return lanes

    def _is_ready(self, bowler: _Bowler) -> bool:
        return bowler.throw is None and bowler.frame <= min(self._frame, _FRAMES) and not bowler.gone

    def _ready_at(self, bowler: _Bowler) -> float:
        return max(bowler.free_at, self._frame_began)

    def _press(self, bowler: _Bowler) -> None:
        """Throws if there is a ball. Otherwise the animal only hops, as a buzz would disturb the rest."""
        if self._is_ready(bowler):
            self._throw(bowler, self.pressed_at)
        bowler.unattended = 0

    def _throw(self, bowler: _Bowler, when: float) -> None:
        shot, standing = shot_after(when - self._ready_at(bowler), bowler.state), bowler.state.standing
        rng = Random(self.ctx.rng.random())  # The worker must not share the kiosk's.
        bowler.job = self.work(lambda _: load_physics()(shot, standing, rng))
        bowler.throw, bowler.thrown_at = Throw(shot, standing, (), {}), when
        self.ctx.sound("roll")

    def _play_on(self, bowler: _Bowler) -> None:
        if self._is_ready(bowler) and self.now >= (due := self._ready_at(bowler) + AIM_SECONDS):
            bowler.unattended += 1
            self._throw(bowler, due)
        if bowler.job and bowler.job.done:
            self._count(bowler, bowler.job.result())
        elif bowler.job:  # On a slow machine, the ball waits just before the pins.
            bowler.thrown_at = max(bowler.thrown_at, self.now - ROLL_SECONDS + 0.01)
        if self.now >= bowler.thrown_at + view.COUNTED_AT:
            bowler.shown = bowler.state
        if bowler.throw and self.now >= bowler.thrown_at + BALL_SECONDS:
            bowler.throw, bowler.free_at = None, bowler.thrown_at + BALL_SECONDS
        if bowler.gone:
            self._skip_frame(bowler)

    def _count(self, bowler: _Bowler, throw: Throw) -> None:
        bowler.job, bowler.throw, bowler.state = None, throw, bowler.state.after(throw)
        if throw.fallen:
            self._sounds_due.append((bowler.thrown_at + min(map(throw.hit_at, throw.fallen)), "pins"))
        if sound := Cheer.for_last_ball(bowler.state.lane).sound:
            self._sounds_due.append((bowler.thrown_at + view.COUNTED_AT, sound))
        self._save()

    def _skip_frame(self, bowler: _Bowler) -> None:
        """Gives a deserted lane zeros at once, so that a player who comes back holds nobody up."""
        while bowler.frame <= min(self._frame, _FRAMES):
            miss = Throw(shot_after(0, bowler.state), bowler.state.standing, (), {})
            bowler.state = bowler.state.after(miss)
            self._save()

    def _save(self) -> None:
        moves = moves_of({bowler.button: bowler.state for bowler in self._bowlers})
        if all(bowler.state.lane.over for bowler in self._bowlers):
            self.match.finish(moves)
        else:
            self.match.save(moves)
