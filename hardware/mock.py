"""The rig on a laptop: gpiozero's mock pins, and an SPI bus that ends in simulated chips."""

from collections import deque
from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from hardware.chips import chips_for
from hardware.config import ButtonsConfig, LampsConfig, MatrixConfig
from hardware.events import BUTTONS, Frame
from hardware.layout import as_seen
from hardware.rig import Rig


class _Pin(MockPin):  # type: ignore[misc]
    """A pin with something wired to it, which keeps no history: MockPin's grows without bound."""

    wired_level: bool | None = None

    def clear_states(self) -> None:
        super().clear_states()
        self.states: deque[Any] = deque(maxlen=0)

    def drive(self, level: bool) -> None:
        self.wired_level = level
        if self.function == "input":
            (self.drive_high if level else self.drive_low)()

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        if self.wired_level is not None:  # A switch is stronger than a pull resistor.
            self.drive(self.wired_level)


class MockModule:
    """An LED matrix at the end of an SPI bus, built the way `config` says."""

    def __init__(self, config: MatrixConfig) -> None:
        self.max_speed_hz = 0
        self.replace(config)

    def replace(self, config: MatrixConfig) -> None:
        self.config = config
        self._chips = chips_for(config)
        self._seen: Frame | None = None

    def writebytes2(self, data: bytes) -> None:
        self._chips.receive(bytes(data), self.max_speed_hz)
        self._seen = None

    def close(self) -> None:
        """The LEDs keep what they were sent last."""

    def seen(self) -> Frame:
        if self._seen is None:
            self._seen = as_seen(self.config, self._chips.leds())
        return self._seen


class MockRig(Rig):
    """The cabinet stays built as it was opened, whatever `rewire` is told, just like a real one."""

    def __init__(
        self, buttons: ButtonsConfig, lamps: LampsConfig, matrix: MatrixConfig, clock: Callable[[], float]
    ) -> None:
        factory = MockFactory(pin_class=_Pin)
        self.module = MockModule(matrix)
        self._built = buttons
        self._button_pins = [factory.pin(pin) for pin in buttons.pins]
        self._lamp_pins = [factory.pin(pin) for pin in lamps.used_pins]
        if buttons.pins:
            for button in BUTTONS:
                self.set_button(button, False)
        super().__init__(
            buttons,
            lamps,
            matrix,
            clock,
            pin_factory=lambda: factory,
            open_bus=lambda: self.module,
            background=False,
        )

    def set_button(self, number: int, down: bool) -> None:
        if number not in BUTTONS:
            raise ValueError(f"there is no button {number}")
        if self._button_pins:
            closed = down != self._built.normally_closed
            self._button_pins[number - 1].drive(closed == (self._built.wired_to == "3v3"))
        else:
            self.encoder(self._built.encoder[number - 1], down)

    def seen(self) -> Frame:
        """The matrix as a visitor sees it, decoded from the bytes that were sent."""
        return self.module.seen()

    def lit(self) -> frozenset[int]:
        """The buttons whose lamps are on, read from the pins."""
        return frozenset(
            button
            for button, pin in zip(BUTTONS, self._lamp_pins, strict=False)
            if pin.function == "output" and pin.state == self.lamps.active_high
        )

    def rewire(self, new: ButtonsConfig | LampsConfig | MatrixConfig) -> None:
        super().rewire(new)
        was = self.module.config
        if isinstance(new, MatrixConfig) and (new.type, new.dimensions) != (was.type, was.dimensions):
            self.module.replace(new)  # Choosing another kind of matrix previews it.
