"""Keyboard, mouse and USB arcade encoders."""

from collections.abc import Callable
from contextlib import suppress

import pygame

from hardware.events import BUTTONS
from kiosk.display.window import Window
from kiosk.framework.app import App

_DIGITS = {getattr(pygame, f"K_{pad}{button}"): button for pad in ("", "KP") for button in BUTTONS}
_NAMED = {
    pygame.K_RETURN: "return",
    pygame.K_KP_ENTER: "return",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_TAB: "tab",
    pygame.K_ESCAPE: "escape",
    pygame.K_F2: "f2",
    pygame.K_F3: "f3",
}


class Controls:
    def __init__(self, app: App, set_button: Callable[[int, bool], None]) -> None:
        self._app = app
        self._set_button = set_button
        self._clicked: int | None = None
        self._encoders: dict[int, pygame.joystick.JoystickType] = {}

    def handle(self, event: pygame.Event, window: Window) -> None:
        rig = self._app.ctx.cabinet.rig
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP if event.key in _DIGITS:
                self._set_button(_DIGITS[event.key], event.type == pygame.KEYDOWN)
            case pygame.KEYDOWN if event.key in _NAMED:
                self._app.keyboard(_NAMED[event.key])
            case pygame.TEXTINPUT if event.text not in map(str, BUTTONS):
                self._app.typed(event.text)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._clicked = window.button_at(event.pos)
                if self._clicked:
                    self._set_button(self._clicked, True)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT and self._clicked:
                self._set_button(self._clicked, False)
                self._clicked = None
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP:
                rig.encoder(event.button, event.type == pygame.JOYBUTTONDOWN)
            case pygame.JOYDEVICEADDED:
                with suppress(pygame.error):  # It can be gone again already.
                    encoder = pygame.joystick.Joystick(event.device_index)
                    self._encoders[encoder.get_instance_id()] = encoder  # It reports only while it is open.
            case pygame.JOYDEVICEREMOVED:
                self._encoders.pop(event.instance_id, None)
                rig.encoder_unplugged()
