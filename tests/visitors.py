"""Simulated visitors, who read nothing and press in their own ways. Each press is watched for its outcome."""

from collections import Counter
from dataclasses import dataclass, field, replace
from random import Random

from hardware.events import BUTTONS
from kiosk.framework.presses import Sharing
from kiosk.framework.scene import GO

_LEAVING = {"quit", "back", "undo", "delete", "language", "yes"}


@dataclass
class Outcome:
    scene: str
    button: int
    had_key: bool
    excused: bool
    """Whether it was the computer's turn, the game was over, or something had to be seen first."""
    available: bool
    """Whether the button had a key, and the scene was listening, when it went down."""
    acted: list = field(default_factory=list)
    """The ids of the keys that acted."""
    heard: bool = False
    seen: bool = False
    overtaken: bool = False
    """Whether the screen changed by itself while the button was down."""

    led_to: str = ""

    @property
    def refused(self):
        return self.heard and self.seen


class Visitor:
    """Holds each button for `down` seconds, and goes down on the next one `pace` seconds after that."""

    def __init__(self, machine, seed, *, pace, down=0.1):
        self.machine = machine
        self.rng = Random(seed)
        self.pace, self.down = pace, down
        self.buttons = BUTTONS
        self.outcomes = []
        self.scenes = Counter()

    def pick(self):
        """Mostly a key that leads on, often the green one, and now and then any button at all."""
        scene, rng = self.machine.app.scene, self.rng
        keys = {b: key for b, key in scene.keys().items() if b in self.buttons and key.id not in _LEAVING}
        last = self.outcomes[-1].button if self.outcomes and scene.sharing is Sharing.TAKING_TURNS else None
        if GO in keys and keys[GO].main and rng.random() < 0.6:
            return GO
        buttons = keys if keys and rng.random() < 0.9 else self.buttons
        return rng.choice([b for b in buttons if b != last] or self.buttons)

    def press(self, button=None, *, dry=False):
        """A `dry` press notes which key acts, and keeps it from doing anything."""
        machine, button = self.machine, button or self.pick()
        scene = machine.app.scene
        keys = scene.keys
        had_key = button in keys()
        outcome = Outcome(scene.name, button, had_key, _excused(scene), had_key and scene.listening)
        began, sounds = machine.ctx.now, machine.replay._sounds.names
        sounds.clear()
        if dry:
            machine.ctx.presses.not_lost()
        scene.keys = lambda: {b: _watched(key, outcome.acted, dry) for b, key in keys().items()}
        machine.down(button)
        outcome.seen = self._sees_refusal(button, began)
        machine.wait(self.down)
        still_there = machine.app.scene is scene and scene.listening and button in keys()
        outcome.overtaken = machine.app.scene is not scene or (outcome.available and not still_there)
        outcome.led_to = machine.scene
        machine.up(button)
        del scene.keys
        outcome.seen |= self._sees_refusal(button, began)
        outcome.heard = "refused" in sounds
        machine.wait(self.pace - self.down)
        self.outcomes.append(outcome)
        self.scenes[outcome.scene] += 1
        return outcome

    def play_on(self, most=600):
        """Until the result screen."""
        for _ in range(most):
            if self.machine.scene == "result":
                return
            self.press()
        raise AssertionError(f"no result after {most} presses: {self.scenes}")

    def lost_presses(self):
        """Those that should have acted exactly once and did not, or did nothing without being refused."""
        return [
            outcome
            for outcome in self.outcomes
            if not outcome.overtaken
            and (len(outcome.acted) != 1 if outcome.available else not (outcome.refused or outcome.acted))
        ]

    def _sees_refusal(self, button, since):
        return self.machine.ctx.presses.refused.get(button, -1) >= since and shows_cross(self.machine, button)


def shows_cross(machine, button):
    canvas = machine.app.draw()
    spot = machine.app.scene.button_spot(canvas, button)
    marks = (item.box for item in canvas.items if getattr(item, "color", None) == canvas.palette.bad)
    return any(abs(box.cx - spot.cx) <= 10 and box.cy == spot.cy and box.w > spot.w for box in marks)


def _excused(scene):
    match = scene.match
    if match is None:
        return scene.must_be_seen
    computers_turn = match.mode.computer and (match.play.first + len(match.play.moves)) % 2 == 1
    return computers_turn or match.result is not None


def _watched(key, acted, dry):
    def action():
        acted.append(key.id)
        if not dry:
            key.action()

    return replace(key, action=action)
