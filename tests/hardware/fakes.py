"""A clock, and stand-ins for the two C libraries of a Pi."""

import sys
from types import SimpleNamespace

from hardware.config import ButtonsConfig, LampsConfig, MatrixConfig
from hardware.events import OFF, Frame
from hardware.mock import MockRig

WHITE = (255, 255, 255)


class Bench:
    """A mock rig on virtual time."""

    def __init__(self, buttons=None, lamps=None, matrix=None):
        self.now = 0.0
        configs = (buttons or ButtonsConfig(), lamps or LampsConfig(), matrix or MatrixConfig())
        self.rig = MockRig(*configs, lambda: self.now)

    def wait(self, seconds=0.0):
        self.now += seconds
        return [(edge.button, edge.down) for edge in self.rig.poll(self.now)]

    def tap(self, button):
        self.rig.set_button(button, True)
        edges = self.wait(0.1)
        self.rig.set_button(button, False)
        return edges + self.wait(0.1)


def picture(size, lit=(), colour=WHITE):
    width, height = size
    return Frame(
        width, height, tuple(colour if (x, y) in lit else OFF for y in range(height) for x in range(width))
    )


def lit_in(frame):
    return {(n % frame.width, n // frame.width) for n, pixel in enumerate(frame.pixels) if pixel != OFF}


class LgpioError(Exception):
    pass


class Lgpio:
    """As much of lgpio as gpiozero's real pin factory calls."""

    error = LgpioError
    BOTH_EDGES, RISING_EDGE, FALLING_EDGE = 3, 1, 2
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128

    def __init__(self, chips):
        self.chips = chips
        self.busy = set()
        self.broken = set()
        self.modes = {}
        self.levels = {}
        self.callbacks = {}
        self.asleep = False
        self.stable_micros = {}
        self.open_chips = []

    def drive(self, pin, level, *, tell=True):
        self.levels[pin] = level
        if tell and not self.asleep and pin in self.callbacks:
            self.callbacks[pin](0, pin, level, 0)

    def gpiochip_open(self, number):
        if self.chips.get(number) is None:
            raise LgpioError("can not open gpiochip")
        self.open_chips.append(number)
        return number

    def gpiochip_close(self, handle):
        self.open_chips.remove(handle)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.chips[handle]]

    def gpio_claim_input(self, handle, pin, flags=0):
        if pin in self.busy:
            raise LgpioError("GPIO busy")
        self.modes[pin] = flags

    def gpio_claim_output(self, handle, pin):
        self.modes[pin] = 2

    def gpio_claim_alert(self, handle, pin, edges, flags):
        self.modes[pin] = flags

    def gpio_free(self, handle, pin):
        del self.modes[pin]

    def gpio_get_mode(self, handle, pin):
        return self.modes[pin]

    def gpio_read(self, handle, pin):
        if pin in self.broken:
            raise LgpioError("bad read")
        return self.levels.get(pin, self.modes[pin] == self.SET_PULL_UP)

    def gpio_write(self, handle, pin, level):
        if pin in self.broken:
            raise LgpioError("bad write")
        self.levels[pin] = level

    def gpio_set_debounce_micros(self, handle, pin, micros):
        self.stable_micros[pin] = micros

    def callback(self, handle, pin, edges, function):
        """As in lgPthAlerts.c, freeing the newest alert puts the thread to sleep until the next claim."""

        def cancel():
            self.asleep |= pin == list(self.callbacks)[-1]
            del self.callbacks[pin]

        self.callbacks[pin], self.asleep = function, False
        return SimpleNamespace(cancel=cancel)


def install_lgpio(monkeypatch, devices, chips):
    """`chips` has a label for each number, or None where permission is denied."""
    devices.mkdir(parents=True, exist_ok=True)
    for number in chips:
        (devices / f"gpiochip{number}").touch()
    lgpio = Lgpio(chips)
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    return lgpio
