"""The round itself. Each lane aims and throws at its own pace, and the frames go in step."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from kiosk.api import BUTTONS, Art, Canvas, Key, Keys, Leds, Match, theme
from kiosk.games.bowling.lane import PARTY
from kiosk.games.bowling.party import view
from kiosk.games.bowling.party.join import Join
from kiosk.games.bowling.party.rounds import (
    AIM_SECONDS,
    BALL_SECONDS,
    lanes_of,
    moves_of,
    round_state,
    shot_after,
)
from kiosk.games.bowling.rules import BowlingGame
from kiosk.games.bowling.screen.roll import Roll, load_physics
from kiosk.games.bowling.screen.throw import LaneState, Throw

_FRAMES = PARTY.size.frames
_total = lru_cache(maxsize=16)(BowlingGame.score_so_far)  # A lane's games never change.
_DESERTED_AFTER = 2  # Balls in a row that the lane had to throw by itself.


@dataclass
class _Bowler:
    button: int
    animal: Art | None
    state: LaneState
    free_at: float = 0
    """When her last ball was over."""
    roll: Roll | None = None
    unattended: int = 0

    @property
    def shown(self) -> LaneState:
        """The `state`, as far as the pins have been seen to fall."""
        return self.roll.before if self.roll and not self.roll.counted else self.state

    @property
    def frame(self) -> int:
        """That of her next ball. After the last ball it is one too many."""
        return self.state.lane.game.frame + self.state.lane.over

    @property
    def gone(self) -> bool:
        return self.unattended >= _DESERTED_AFTER and self.roll is None


class Lanes(view.PartyScene):
    name = "lanes"
    idle_limit = math.inf
    match: Match

    def __init__(self, match: Match) -> None:
        super().__init__(match.ctx)
        self.match = match
        lanes = enumerate(lanes_of(match.play).items())
        self._bowlers = [_Bowler(button, match.animal(seat), state) for seat, (button, state) in lanes]
        self._frame = min(bowler.frame for bowler in self._bowlers)
        self._frame_began = 0.0
        self.work(lambda _: load_physics())

    def keys(self) -> Keys:
        label = self.ctx.t("bowling.keys.throw")
        return {b.button: Key(f"throw{b.button}", label, partial(self._press, b)) for b in self._bowlers}

    def update(self) -> None:
        for bowler in self._bowlers:
            self._play_on(bowler)
        if any(bowler.roll for bowler in self._bowlers):
            return
        if self.match.stored:
            self.ctx.go(Join(self.ctx, self.match))
        elif self.match.result is None and all(bowler.gone for bowler in self._bowlers):
            self.deserted()
        elif self._frame < min(bowler.frame for bowler in self._bowlers):
            self._frame += 1
            self._frame_began = max(bowler.free_at for bowler in self._bowlers)

    def game_state(self) -> dict[str, Any]:
        ready = list(filter(self._is_ready, self._bowlers))
        return {
            **round_state({bowler.button: bowler.state for bowler in self._bowlers}),
            "ready": [bowler.button for bowler in ready],
            "aims": [round(shot_after(self.now - self._ready_at(b), b.state).target, 3) for b in ready],
            "rolling": [bowler.button for bowler in self._bowlers if bowler.roll],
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

    def draw_leds(self, leds: Leds) -> None:
        for lane in self._pictures().values():
            lane.draw_leds(leds)

    def lamps(self) -> frozenset[int]:
        return frozenset(bowler.button for bowler in self._bowlers if self._is_ready(bowler))

    def _pictures(self) -> dict[int, view.LanePicture]:
        totals, lanes = [_total(bowler.shown.lane.game) for bowler in self._bowlers], {}
        for bowler, total in zip(self._bowlers, totals, strict=True):
            if bowler.gone:
                continue
            roll, shown, ready = bowler.roll, bowler.shown, self._is_ready(bowler)
            counted = shown.lane.rolls and (roll is None or roll.counted)
            lanes[bowler.button] = view.LanePicture(
                bowler.button,
                bowler.animal,
                (roll.before if roll else shown).standing,
                total,
                leads=total == max(totals) > min(totals),
                frame=self._frame,
                aim=shot_after(self.now - self._ready_at(bowler), shown) if ready else None,
                throw=roll.throw if roll else None,
                since=roll.since if roll else 0,
                last=shown.lane.balls[-1] if counted else None,
            )
        return lanes

    def _is_ready(self, bowler: _Bowler) -> bool:
        return bowler.roll is None and bowler.frame <= min(self._frame, _FRAMES) and not bowler.gone

    def _ready_at(self, bowler: _Bowler) -> float:
        return max(bowler.free_at, self._frame_began)

    def _press(self, bowler: _Bowler) -> None:
        """Throws if there is a ball. Otherwise the animal only hops, as a buzz would disturb the rest."""
        if self._is_ready(bowler):
            self._throw(bowler, self.pressed_at)
        bowler.unattended = 0

    def _throw(self, bowler: _Bowler, when: float) -> None:
        shot = shot_after(when - self._ready_at(bowler), bowler.state)
        bowler.roll = Roll(self, shot, bowler.state, when, hurry=True)

    def _play_on(self, bowler: _Bowler) -> None:
        if self._is_ready(bowler) and self.now >= (due := self._ready_at(bowler) + AIM_SECONDS):
            bowler.unattended += 1
            self._throw(bowler, due)
        if (roll := bowler.roll) and (after := roll.update()):
            bowler.state = after
            self._save()
        if roll and roll.since >= BALL_SECONDS:
            bowler.roll, bowler.free_at = None, roll.began_at + BALL_SECONDS
        # A deserted lane gets its zeros at once, so that a player who comes back holds nobody up.
        while bowler.gone and bowler.frame <= min(self._frame, _FRAMES):
            miss = Throw(shot_after(0, bowler.state), bowler.state.standing, (), {})
            bowler.state = bowler.state.after(miss)
            self._save()

    def _save(self) -> None:
        moves = moves_of({bowler.button: bowler.state for bowler in self._bowlers})
        if all(bowler.state.lane.over for bowler in self._bowlers):
            self.match.finish(moves)
        else:
            self.match.save(moves)
