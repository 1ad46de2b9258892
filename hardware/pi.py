"""The rig on a Raspberry Pi: lgpio and spidev, and never anything else in their place."""

import importlib
import os
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from hardware.config import ButtonsConfig, LampsConfig, MatrixConfig
from hardware.faults import Unavailable
from hardware.rig import Rig

# The chip's number has changed with models and kernels; its label has not.
_HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
SPI_DEVICE = "spidev0.0"


def open_pi(
    buttons: ButtonsConfig, lamps: LampsConfig, matrix: MatrixConfig, clock: Callable[[], float]
) -> Rig:
    """Opens the buttons at once, so `faults` tells straight away if they cannot be read."""
    return Rig(buttons, lamps, matrix, clock, pin_factory=cache(_factory), open_bus=_spi, background=True)


def library(name: str) -> Any:
    """Imports lgpio or spidev, or raises `Unavailable`."""
    try:
        module = sys.modules.get(name) or _import_elsewhere(name)
    except Exception as error:  # Importing lgpio opens files and starts a thread.
        raise Unavailable(f"no_{name}", error) from error
    if not hasattr(module, {"lgpio": "gpiochip_open", "spidev": "SpiDev"}[name]):
        raise Unavailable(f"no_{name}", f"{name} is an empty placeholder")
    return module


def find_chip(devices: Path = Path("/dev")) -> tuple[int, str]:
    """The number and label of the GPIO chip behind the header, or raises `Unavailable`."""
    lgpio = library("lgpio")
    labels, refused = [], []
    names = (path.name.removeprefix("gpiochip") for path in devices.glob("gpiochip*"))
    for number in sorted(int(name) for name in names if name.isdecimal()):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            refused.append(f"/dev/gpiochip{number}")
            continue
        try:
            label = lgpio.gpio_get_chip_info(handle)[3]
        finally:
            lgpio.gpiochip_close(handle)
        if label in _HEADER_LABELS:
            return number, label
        labels.append(label)
    if refused:
        raise Unavailable("gpio_denied", ", ".join(refused))
    raise Unavailable("no_chip", ", ".join(labels) or "/dev/gpiochip*")


def _import_elsewhere(name: str) -> Any:
    # lgpio makes a FIFO in the working directory, which may be read-only, and keeps it open from then on.
    # A user who came by sudo may not be allowed back into the directory, and has no use for it either.
    back = Path.cwd() if os.access(Path.cwd(), os.X_OK) else Path("/")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            return importlib.import_module(name)
        finally:
            os.chdir(back)


def _factory() -> Any:
    number, _ = find_chip()
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=number)


def _spi() -> Any:
    device = library("spidev").SpiDev()
    try:
        device.open(0, 0)
    except FileNotFoundError as error:
        raise Unavailable("spi_off", f"/dev/{SPI_DEVICE}") from error
    except PermissionError as error:
        raise Unavailable("spi_denied", f"/dev/{SPI_DEVICE}") from error
    return device
