"""All the hardware of one kiosk. The same code runs on a Pi and, on mock pins, on a laptop."""

from collections.abc import Callable

from hardware.buttons import Buttons
from hardware.config import ButtonsConfig, LampsConfig, MatrixConfig, spare_pins
from hardware.events import Contact, Edge, Frame
from hardware.faults import Fault, Faults
from hardware.lamps import Lamps
from hardware.matrix import Bus, Matrix
from hardware.pins import PinFactory


class Rig:
    """No method waits for hardware or raises because of it. What is broken is listed in `faults`."""

    def __init__(
        self,
        buttons: ButtonsConfig,
        lamps: LampsConfig,
        matrix: MatrixConfig,
        clock: Callable[[], float],
        *,
        pin_factory: PinFactory,
        open_bus: Callable[[], Bus],
        background: bool,
    ) -> None:
        self._faults = Faults()
        self._buttons = Buttons(buttons, pin_factory, clock, self._faults)
        self._lamps = Lamps(lamps, pin_factory, self._faults)
        self._lamps.poll(clock())
        self._matrix = Matrix(matrix, open_bus, self._faults, background=background)

    @property
    def buttons(self) -> ButtonsConfig:
        return self._buttons.config

    @property
    def lamps(self) -> LampsConfig:
        return self._lamps.config

    @property
    def matrix(self) -> MatrixConfig:
        return self._matrix.config

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of the matrix, or (0, 0) if there is none."""
        return self.matrix.dimensions

    @property
    def colour(self) -> bool:
        """Whether the matrix has colours. Otherwise it lights every pixel alike that is not `OFF`."""
        return self.matrix.colour

    @property
    def faults(self) -> tuple[Fault, ...]:
        return self._faults.current

    @property
    def down(self) -> frozenset[int]:
        """The buttons that were down at the last `poll`."""
        return self._buttons.down

    @property
    def stranger(self) -> bool:
        """Whether the last `poll` saw a press on the encoder that belongs to none of the seven buttons."""
        return self._buttons.stranger

    def poll(self, now: float) -> list[Edge]:
        """Returns what the buttons did since the last call. Call it in every frame."""
        self._lamps.poll(now)
        return self._buttons.poll(now)

    def show(self, frame: Frame, now: float) -> None:
        """Shows the picture on the matrix. Call it in every frame, since a busy bus skips some."""
        self._matrix.show(frame, now)

    def light(self, buttons: frozenset[int]) -> None:
        self._lamps.light(buttons)

    def set_brightness(self, percent: int) -> None:
        """Dims the matrix. 100 stands for the configured `max_brightness`."""
        self._matrix.set_brightness(percent)

    def encoder(self, number: int, down: bool) -> None:
        """Takes in a joystick button, as the window reports it."""
        self._buttons.note(Contact("encoder", number), down)

    def encoder_unplugged(self) -> None:
        self._buttons.release_encoder()

    def listen(self) -> None:
        """Until the buttons are rewired, presses on the encoder or any free pin go to `heard`, not `poll`."""
        self._buttons.listen(spare_pins(self.lamps, self.matrix))

    def heard(self) -> list[Contact]:
        """What was pressed since the last call, while listening."""
        return self._buttons.heard()

    def rewire(self, new: ButtonsConfig | LampsConfig | MatrixConfig) -> None:
        match new:
            case ButtonsConfig():
                self._buttons.rewire(new)
            case LampsConfig():
                self._lamps.rewire(new)
            case MatrixConfig():
                self._matrix.rewire(new)

    def close(self) -> None:
        """Turns the LEDs and lamps off and frees the pins."""
        self._matrix.close()
        self._lamps.close()
        self._buttons.close()
