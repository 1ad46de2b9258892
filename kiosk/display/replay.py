"""Drives the real app through mocked pins, on a clock that moves only when it is told to."""

import json
import math
from pathlib import Path
from typing import Any

from hardware.events import BUTTONS
from hardware.mock import MockRig
from kiosk.config.texts import Problem, reason_for
from kiosk.scenes.app import App
from kiosk.ui.canvas import Text
from kiosk.ui.typeset import plain

KEY_NAMES = ("return", "backspace", "tab", "escape", "space", "f2")
_KEY_ALIASES = {"enter": "return", "esc": "escape"}
_LONGEST_WAIT = 7 * 24 * 3600


class VirtualClock:
    def __init__(self) -> None:
        self.now = 0.0

    def __call__(self) -> float:
        return self.now


class SoundLog:
    """A speaker that only takes notes."""

    def __init__(self) -> None:
        self.names: list[str] = []

    def play(self, name: str, variant: int, volume: int) -> None:
        self.names.append(name)


class Replay:
    def __init__(
        self, app: App, rig: MockRig, clock: VirtualClock, sounds: SoundLog, size: tuple[int, int]
    ) -> None:
        self.app = app
        self.rig = rig
        self.clock = clock
        self._sounds = sounds
        self._size = size
        app.step(clock.now)

    def run(self, line: str) -> str | None:
        """Carries out one line of a script, and returns what it prints."""
        word, argument = [*line.split(maxsplit=1), "", ""][:2]
        argument = argument.strip()
        match word.lower():
            case "press":
                self.press(_button(argument))
            case "down":
                self.down(_button(argument))
            case "up":
                self.up(_button(argument))
            case "choose" if argument:
                self.choose(argument)
            case "type" if argument:
                self.type(line.lstrip()[len(word) + 1 :])
            case "key" if argument:
                self.key(argument)
            case "wait":
                self.wait(_seconds(argument))
            case "shot" if argument:
                self.shot(Path(argument))
            case "state" if not argument:
                return json.dumps(self.state(), ensure_ascii=False)
            case other if other and not other.startswith("#"):
                raise Problem("run.replay.unknown_line", line=line.strip()[:60])
        return None

    def down(self, button: int) -> None:
        self.rig.set_button(button, True)
        self.app.step(self.clock.now)

    def up(self, button: int) -> None:
        self.rig.set_button(button, False)
        self.app.step(self.clock.now)

    def press(self, button: int) -> None:
        self.app.ctx.presses.not_lost()  # A script means each press, although it is as quick as hammering.
        self.down(button)
        self.wait(0.1)
        self.up(button)
        self.wait(0.1)

    def choose(self, key_id: str) -> None:
        buttons = {key.id: button for button, key in sorted(self.app.scene.keys().items(), reverse=True)}
        if key_id not in buttons:
            offered = ", ".join(reversed(buttons))
            raise Problem("run.replay.no_such_key", key=key_id, scene=self.app.scene.name, offered=offered)
        self.press(buttons[key_id])

    def type(self, text: str) -> None:
        for letter in text:
            self.app.typed(letter)

    def key(self, name: str) -> None:
        name = _KEY_ALIASES.get(name.lower(), name.lower())
        if name in map(str, BUTTONS):
            self.press(int(name))
        elif name == "space":
            self.app.typed(" ")
        elif name in KEY_NAMES:
            self.app.keyboard(name)
        else:
            raise Problem("run.replay.no_such_keyboard_key", key=name, offered=", ".join(KEY_NAMES))

    def wait(self, seconds: float) -> None:
        """The longer nobody touches anything, the coarser the steps, so that an hour takes moments."""
        start, end = self.clock.now, self.clock.now + seconds
        while self.clock.now < end:
            waited = self.clock.now - start
            self.clock.now = min(end, self.clock.now + (0.05 if waited < 4 else 0.25 if waited < 120 else 1))
            self.app.step(self.clock.now)

    def shot(self, file: Path) -> None:
        from kiosk.display.painter import save_picture  # Only a picture needs pygame.

        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            save_picture(self.app.draw, self._size, file)
        except OSError as error:
            raise Problem("run.replay.cannot_save", file=file, reason=reason_for(error)) from error

    def texts(self) -> list[str]:
        return [plain(item.text) for item in self.app.draw().items if isinstance(item, Text)]

    def state(self) -> dict[str, Any]:
        texts = self.texts()
        scene = self.app.scene
        keys = scene.keys()
        sounds, self._sounds.names = self._sounds.names, []
        return {
            "scene": scene.name,
            "keys": [
                {"id": keys[b].id, "label": plain(keys[b].label)} if b in keys else None for b in BUTTONS
            ],
            "texts": texts,
            "matrix": [[f"#{bytes(pixel).hex()}" for pixel in row] for row in self.rig.seen().rows()],
            "sounds": sounds,
            "game": scene.game_state(),
        }


def _button(argument: str) -> int:
    if argument not in map(str, BUTTONS):
        raise Problem("run.replay.no_such_button", button=argument)
    return int(argument)


def _seconds(argument: str) -> float:
    try:
        seconds = float(argument.replace(",", "."))
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= _LONGEST_WAIT:
        raise Problem("run.replay.bad_seconds", seconds=argument, most=_LONGEST_WAIT)
    return seconds
