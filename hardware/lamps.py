"""The lamps in the buttons, where fitted."""

from typing import Any

from hardware.config import LampsConfig
from hardware.events import BUTTONS
from hardware.faults import Faults
from hardware.pins import PinFactory, Pins


class Lamps:
    def __init__(self, config: LampsConfig, factory: PinFactory, faults: Faults) -> None:
        self.config = config
        self._factory = factory
        self._pins = Pins("lamps", self._open, faults)
        self._pins.want(config.used_pins)
        self._lit: frozenset[int] = frozenset()
        self._now = 0.0

    def rewire(self, config: LampsConfig) -> None:
        lit = self._lit
        self.close()
        self._lit = lit
        self.config = config
        self._pins.want(config.used_pins)

    def poll(self, now: float) -> None:
        self._now = now
        if self._pins.connect(now):
            self._switch()

    def light(self, buttons: frozenset[int]) -> None:
        if buttons != self._lit:
            self._lit = buttons
            self._switch()

    def close(self) -> None:
        self.light(frozenset())
        self._pins.want(())

    def _open(self, pin: int) -> Any:
        factory = self._factory()
        from gpiozero import OutputDevice

        return OutputDevice(pin, active_high=self.config.active_high, pin_factory=factory)

    def _switch(self) -> None:
        for button, pin in zip(BUTTONS, self.config.used_pins, strict=False):
            if pin in self._pins.devices:
                try:
                    self._pins.devices[pin].value = button in self._lit
                except Exception as error:  # gpiozero and lgpio share no base class.
                    self._pins.lose(pin, error, self._now)
