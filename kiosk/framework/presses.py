"""Turns edges into what a visitor meant: a press, a hold, or a refused press. Also notices broken buttons.

docs/screens.md gives the rules. All times between presses run from going down to going down.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from hardware.events import BUTTONS, Edge

HOLD = 1.5
"""The default of the setting `play.hold_seconds`."""
HELPER_HOLD = 3.0
STUCK = 10.0
STAND_IN_HOLD = 0.6
"""Held this long, the neighbour of a broken button acts for it."""

_PALM_GAP = 0.04  # Two fingers that land closer together than this are one hand.
_SWEEP_GAP = 0.15  # A hand that reaches the next button sooner than this has not aimed at it.
_BRUSH = 0.1  # A shorter touch may be the start of a sweep.
_DOUBLE_HIT = 0.35
_ROLL_OVERLAP = 0.2
_DRUM_GAP = 1.0  # A pause of this length ends a run of drumming.
_HAMMER_HITS, _HAMMER_GAP = 5, 0.8
_LOST_CHANGES, _LOST_SLIPS, _LOST_GAP = 8, 2, 0.6
_DELIBERATE_GAP = 0.3  # Presses this far apart are taken for racing only if they all hit one button.
_SPENT = 2.0  # A button that has been down this long no longer blocks the others.
_STAND_IN_EXTRA = 1.5  # A long press on a stand-in is a press, so its hold takes this much longer.
_NEVER_USED, _NO_LONGER_USED = 80, 250  # Presses of the others after which a button is thought dead.

Defect = Literal["stuck", "dead"]


class Sharing(Enum):
    """How the people in front of a scene share its buttons."""

    ONE_HAND = auto()
    """One person presses one button at a time. Palms and sweeps are refused."""
    OPEN_TO_GROUPS = auto()
    """Like `ONE_HAND`, but several buttons together are not refused: they set `Presses.group_at`."""
    TAKING_TURNS = auto()
    """Each press hands the buttons to somebody else, so a double hit or a roll counts only once."""
    TYPING = auto()
    """A practised hand is as fast as a sweep, so only palms are refused."""
    BUTTON_EACH = auto()
    """Every player has a button. It acts when it goes down, whatever the other buttons do."""


@dataclass
class _Touch:
    button: int
    since: float
    hasty: bool = False
    """Whether it came too soon after a touch of another button."""
    welcome: bool = True
    """An unwelcome touch presses nothing, but can still become a hold."""
    live: bool = True
    """False once it can be neither a press nor a hold."""
    own_button: bool = False
    """Whether it began while every player had a button."""


_NO_TOUCH = _Touch(0, -math.inf)


class Presses:
    def __init__(self) -> None:
        self.hold_seconds = HOLD
        self.defects: dict[int, Defect] = {}
        """A stuck button is a fact. A dead one is a guess, unless it is `confirmed_dead`."""
        self.confirmed_dead: frozenset[int] = frozenset()
        self.refused: dict[int, float] = {}
        """When each button was last refused."""
        self._sounded_at = -math.inf
        """When the last refusal was to be heard."""
        self.group_at = math.inf
        """When several buttons went down together on this screen, if it is open to groups."""
        self._now = 0.0
        self._down: dict[int, _Touch] = {}
        self._latest = self._counted = _NO_TOUCH
        self._drumming_since = -math.inf
        self._hits = self._quick_hits = self._changes = self._slips = 0
        self._waiting: list[tuple[int, float]] = []
        """Presses that a sweep or a palm could still undo, each with the time from which it counts."""
        self._ever_worked: set[int] = set()
        self._helper_called = False
        self._passed_over: dict[int, list[int]] = {button: [] for button in BUTTONS}

    @property
    def held(self) -> int | None:
        """The button that would act if the hand let go now."""
        acting = [touch for touch in self._down.values() if touch.live and touch.welcome]
        if acting:
            return self._meant(acting[-1], self._now)
        return self._waiting[-1][0] if self._waiting else None

    @property
    def players_down(self) -> frozenset[int]:
        """The buttons that players are holding down in a scene with a button each."""
        return frozenset(button for button, touch in self._down.items() if touch.own_button)

    @property
    def holding(self) -> tuple[int, float] | None:
        """The single button that is on its way to a hold, and for how many seconds it has been down."""
        touches = [touch for touch in self._down.values() if touch.live or _fresh(touch, self._now)]
        if len(touches) != 1 or not touches[0].live:
            return None
        return touches[0].button, self._now - touches[0].since

    @property
    def hold_progress(self) -> float:
        """How far a single button is on its way to a hold, from 0 to 1."""
        button, seconds = self.holding or (0, 0)
        extra = _STAND_IN_EXTRA if button in self.stand_ins().values() else 0
        return min(1.0, seconds / (self.hold_seconds + extra))

    @property
    def pressed_at(self) -> float:
        """When the button of the last press that counted went down."""
        return self._counted.since

    @property
    def aimless(self) -> bool:
        """Whether the presses since the last pause were many on one button, or one of them was refused."""
        return self._hits >= _HAMMER_HITS or any(at >= self._drumming_since for at in self.refused.values())

    @property
    def lost(self) -> bool:
        """Whether the hands race from button to button, and slip as they do. A fast typist does not slip.

        A slip is a refused press, or a change to the last button, which takes a step back.
        """
        return self._changes >= _LOST_CHANGES and self._slips >= _LOST_SLIPS

    def not_lost(self) -> None:
        """Says that the presses so far have led where they should."""
        self._changes = self._slips = 0

    def racing(self, now: float) -> bool:
        """Whether a press at this moment would go on from many that were too quick, or all on one button."""
        gap = round(now - self._latest.since, 6)
        hurried = self._quick_hits >= _HAMMER_HITS and gap < _DELIBERATE_GAP
        return hurried or (self._hits >= _HAMMER_HITS and gap < _HAMMER_GAP)

    def drumming_since(self, now: float) -> float:
        """When the present run of presses without a pause began; infinite if the hands are at rest."""
        return self._drumming_since if now - self._latest.since < _DRUM_GAP else math.inf

    def advance(self, now: float) -> None:
        self._now = now
        for touch in self._down.values():
            if now - touch.since >= STUCK:
                touch.live = False
                self.defects[touch.button] = "stuck"

    def take(self, edge: Edge, sharing: Sharing, at_once: Collection[int], *, listening: bool) -> int | None:
        """Returns the button that this edge presses, if any.

        The buttons in `at_once` act when they go down, and all others when they are released. A press that
        may be the start of a sweep or a palm comes a moment later, from `next_confirmed`.
        """
        self._now = max(self._now, edge.at)
        self._helper_called = False
        self._note_sign_of_life(edge.button)
        touch = self._down.pop(edge.button, None)
        if sharing is Sharing.BUTTON_EACH:
            return self._take_own_button(edge, listening=listening)
        if edge.down:
            touch = self._go_down(edge, listening=listening, sharing=sharing)
            if edge.button not in at_once or edge.button in self.stand_ins().values():
                return None
        elif touch:
            self._go_up(touch, edge.at, listening=listening)
        if not (touch and touch.live and touch.welcome):
            return None
        touch.welcome = False  # It has had its turn.
        self._counted = touch
        button = self._meant(touch, edge.at)
        doubtful = round(edge.at - touch.since, 6) < _BRUSH or self._latest.hasty or self._waiting
        if sharing is not Sharing.TYPING and (edge.down or doubtful):
            self._waiting.append((button, self._latest.since + (_PALM_GAP if edge.down else _SWEEP_GAP)))
            return None
        return button

    def next_confirmed(self, now: float) -> int | None:
        """The next press that has waited, and that no sweep or palm has followed."""
        if self._waiting and round(now - self._waiting[0][1], 6) >= 0:
            return self._waiting.pop(0)[0]
        return None

    def refuse(self, button: int) -> None:
        """Marks a press as refused. The app then shows a cross and buzzes."""
        self.refused[button] = self._now
        self._slips += 1

    def refusal_to_sound(self) -> bool:
        """True once for a refusal, and just once for all the buttons under one palm."""
        latest = max(self.refused.values(), default=-math.inf)
        if latest <= self._sounded_at + _PALM_GAP:
            return False
        self._sounded_at = latest
        return True

    def forget(self) -> None:
        """Drops all presses that are under way, because they were meant for another screen."""
        self._counted, self.group_at = _NO_TOUCH, math.inf
        self._waiting.clear()
        for touch in self._down.values():
            touch.live = False

    def calls_helper(self) -> bool:
        """True once when just the two outermost working buttons have been held long enough."""
        if len(self._down) < 2 or self._helper_called or self.players_down:
            return False
        if down := self._helper_buttons():
            self._helper_called = all(self._now - self._down[b].since >= HELPER_HOLD for b in down)
        return self._helper_called

    def stand_ins(self) -> dict[int, int]:
        """Gives each button that is known to be broken the nearest working one that is still free."""
        chosen: dict[int, int] = {}
        for broken, defect in sorted(self.defects.items()):
            free = [b for b in BUTTONS if b not in self.defects and b not in chosen.values()]
            if free and (defect == "stuck" or broken in self.confirmed_dead):
                chosen[broken] = min(free, key=lambda button: abs(button - broken))
        return chosen

    def confirm_dead(self, buttons: Collection[int]) -> None:
        """Takes the whole list of buttons that a helper has declared dead."""
        for mended in self.confirmed_dead.difference(buttons):
            self._note_sign_of_life(mended)
        self.confirmed_dead = frozenset(buttons)
        for button in buttons:
            self.defects.setdefault(button, "dead")

    def count_press(self, pressed: int, offered: Collection[int]) -> None:
        """Counts a press. A button that is offered for long, while only the others are used, seems dead."""
        for button in offered:
            passed_over = self._passed_over[button]
            if button != pressed and button not in self.defects:
                passed_over.append(pressed)
                del passed_over[:-_NO_LONGER_USED]
                enough = _NO_LONGER_USED if button in self._ever_worked else _NEVER_USED
                if len(passed_over) >= enough and len({*passed_over, *self.defects}) >= 6:
                    self.defects[button] = "dead"

    def _helper_buttons(self) -> list[int]:
        """Returns the two outermost working buttons, if just they are down."""
        working = [button for button in BUTTONS if button not in self.defects]
        down = sorted(button for button in self._down if button not in self.defects)
        return down if len(down) == 2 and down == [working[0], working[-1]] else []

    def _take_own_button(self, edge: Edge, *, listening: bool) -> int | None:
        if not edge.down:
            return None
        touch = _Touch(edge.button, edge.at, live=False, own_button=not edge.found_down)
        self._down[edge.button] = touch
        if edge.found_down:
            return None
        self._drumming_since = min(self.drumming_since(edge.at), edge.at)
        self._latest = self._counted = touch
        if not listening:
            self.refuse(edge.button)
            return None
        return edge.button

    def _go_down(self, edge: Edge, *, listening: bool, sharing: Sharing) -> _Touch:
        typing, in_turns = sharing is Sharing.TYPING, sharing is Sharing.TAKING_TURNS
        others = [other for other in self._down.values() if _fresh(other, edge.at)]
        for other in self._down.values():
            other.live &= _fresh(other, edge.at)  # Somebody is leaning on it.
        touch = self._down[edge.button] = _Touch(edge.button, edge.at, live=not edge.found_down)
        if edge.found_down:
            return touch
        self._drumming_since = min(self.drumming_since(edge.at), edge.at)
        before, self._latest = self._latest, touch
        again = touch.button == before.button and _within(_HAMMER_GAP, before, touch)
        self._hits = self._hits + 1 if again else 1
        self._quick_hits = self._quick_hits + 1 if _within(_DELIBERATE_GAP, before, touch) else 1
        if not _within(_LOST_GAP, before, touch):
            self.not_lost()
        elif touch.button != before.button:
            self._changes += 1
            self._slips += touch.button == BUTTONS[-1]
        touch.hasty = not typing and touch.button != before.button and _within(_SWEEP_GAP, before, touch)
        rolled = before in others and not before.hasty and not in_turns
        doubled = touch.button == self._counted.button and _within(_DOUBLE_HIT, self._counted, touch)
        palm = len(others) > 1 or any(_within(_PALM_GAP, other, touch) for other in others)
        together = palm or (touch.hasty and before in others) or self.group_at < math.inf
        if sharing is Sharing.OPEN_TO_GROUPS and together:
            self._waiting.clear()
            for each in (touch, *others):
                each.live = False
            if not self._helper_buttons():
                self.group_at = min(self.group_at, edge.at)
            return touch
        if palm or (touch.hasty and (before.hasty or before not in others)):
            while self._waiting:
                self.refuse(self._waiting.pop()[0])
        if palm or (touch.hasty and before.hasty):
            self._spoil(touch, *others)
        elif not listening or (touch.hasty and not rolled) or (in_turns and doubled):
            touch.welcome = False
            self.refuse(touch.button)
        return touch

    def _go_up(self, touch: _Touch, at: float, *, listening: bool) -> None:
        others = [other for other in self._down.values() if other.live or _fresh(other, at)]
        rolling = all(other.since >= touch.since and at - other.since <= _ROLL_OVERLAP for other in others)
        if not rolling:
            self._spoil(touch, *others)
        elif not listening:
            self._spoil(touch)

    def _spoil(self, *touches: _Touch) -> None:
        for touch in touches:
            if touch.live and touch.welcome:
                self.refuse(touch.button)
            touch.live = False

    def _note_sign_of_life(self, button: int) -> None:
        self.defects.pop(button, None)
        self._passed_over[button].clear()
        self._ever_worked.add(button)

    def _meant(self, touch: _Touch, now: float) -> int:
        if now - touch.since < STAND_IN_HOLD:
            return touch.button
        stands_for = {stand_in: broken for broken, stand_in in self.stand_ins().items()}
        return stands_for.get(touch.button, touch.button)


def _fresh(touch: _Touch, now: float) -> bool:
    return now - touch.since < _SPENT


def _within(seconds: float, first: _Touch, second: _Touch) -> bool:
    """Rounded, so that a replay's sum of waits falls on the side that its author meant."""
    return round(second.since - first.since, 6) < seconds
