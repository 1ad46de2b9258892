"""Turns edges into what a visitor meant: a press, a hold, or nothing. Also notices broken buttons."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from hardware.events import BUTTONS, Edge

HOLD = 1.5
HELPER_HOLD = 3.0
STUCK = 10.0
STAND_IN_HOLD = 0.6
"""Held this long, the neighbour of a broken button acts for it."""

_PALM_GAP = 0.04  # Two fingers that land closer together than this are one hand.
_ROLL_OVERLAP = 0.2
_SPENT = 2.0  # A button that has been down this long no longer blocks the others.
_CALM = 0.45  # After a dropped press, the next counts only after this pause.
_NEVER_USED, _NO_LONGER_USED = 80, 250  # Presses of the others after which a button is thought dead.

Defect = Literal["stuck", "dead"]


@dataclass
class _Touch:
    since: float
    welcome: bool
    """An unwelcome touch presses nothing, but can still become a hold."""
    live: bool = True


class Presses:
    def __init__(self) -> None:
        self.defects: dict[int, Defect] = {}
        self.dropped_at = float("-inf")
        """When the last press began that nobody was listening to."""
        self._down: dict[int, _Touch] = {}
        self._now = 0.0
        self._ever_worked: set[int] = set()
        self._helper_called = False
        self._passed_over: dict[int, list[int]] = {button: [] for button in BUTTONS}

    @property
    def held(self) -> int | None:
        """The button that would act if the hand let go now."""
        live = [button for button, touch in self._down.items() if touch.live and touch.welcome]
        return self._meant(live[-1], self._now - self._down[live[-1]].since) if live else None

    @property
    def hold_progress(self) -> float:
        """From 0 to 1 while a single button is on its way to a hold."""
        fresh = [(b, touch) for b, touch in self._down.items() if touch.live or self._fresh(touch, self._now)]
        if len(fresh) != 1 or not fresh[0][1].live:
            return 0.0
        button, touch = fresh[0]
        needed = 2 * HOLD if button in self.stand_ins().values() else HOLD
        return min(1.0, (self._now - touch.since) / needed)

    def stand_ins(self) -> dict[int, int]:
        """For each broken button, the nearest working one that is still free."""
        chosen: dict[int, int] = {}
        for broken in sorted(self.defects):
            free = [b for b in BUTTONS if b not in self.defects and b not in chosen.values()]
            if free:
                chosen[broken] = min(free, key=lambda button: abs(button - broken))
        return chosen

    def advance(self, now: float) -> None:
        self._now = now
        for button, touch in self._down.items():
            if now - touch.since >= STUCK:
                touch.live = False
                self.defects[button] = "stuck"

    def take(self, edge: Edge, *, listening: bool) -> int | None:
        """The button that this edge presses, if any."""
        self.defects.pop(edge.button, None)
        self._passed_over[edge.button].clear()
        self._ever_worked.add(edge.button)
        self._helper_called = False
        touch = self._down.pop(edge.button, None)
        others = [other for other in self._down.values() if self._fresh(other, edge.at)]
        if edge.down:
            _spoil(*(other for other in self._down.values() if not self._fresh(other, edge.at)))
            self._down[edge.button] = touch = _Touch(
                edge.at, listening and edge.at >= self.dropped_at + _CALM
            )
            touch.live = not edge.found_down
            if not touch.welcome:
                self.dropped_at = edge.at
            if len(others) > 1 or any(edge.at - other.since < _PALM_GAP for other in others):
                _spoil(touch, *others)
            return None
        if touch is None:
            return None
        others += [other for other in self._down.values() if other.live]
        if any(other.since < touch.since or edge.at - other.since > _ROLL_OVERLAP for other in others):
            _spoil(touch, *others)
        acts = touch.live and touch.welcome and listening
        return self._meant(edge.button, edge.at - touch.since) if acts else None

    def forget(self) -> None:
        """What is down now was meant for another screen."""
        _spoil(*self._down.values())

    def calls_helper(self) -> bool:
        """True once when just the two outermost working buttons have been held long enough."""
        if len(self._down) < 2 or self._helper_called:
            return False
        working = [button for button in BUTTONS if button not in self.defects]
        down = sorted(button for button in self._down if button not in self.defects)
        if len(down) == 2 and down == [working[0], working[-1]]:
            self._helper_called = all(self._now - self._down[b].since >= HELPER_HOLD for b in down)
        return self._helper_called

    def count_press(self, pressed: int, offered: Collection[int]) -> None:
        """A button counts as dead when it was on offer for long while all the others were used."""
        for button in offered:
            passed_over = self._passed_over[button]
            if button != pressed and button not in self.defects:
                passed_over.append(pressed)
                del passed_over[:-_NO_LONGER_USED]
                enough = _NO_LONGER_USED if button in self._ever_worked else _NEVER_USED
                if len(passed_over) >= enough and len({*passed_over, *self.defects}) >= 6:
                    self.defects[button] = "dead"

    def _meant(self, button: int, seconds: float) -> int:
        if seconds < STAND_IN_HOLD:
            return button
        return next((broken for broken, stand_in in self.stand_ins().items() if stand_in == button), button)

    @staticmethod
    def _fresh(touch: _Touch, now: float) -> bool:
        return now - touch.since < _SPENT


def _spoil(*touches: _Touch) -> None:
    for touch in touches:
        touch.live = False
