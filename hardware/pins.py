"""A set of gpiozero devices in which one pin that fails does not take the others along."""

import contextlib
import math
from collections.abc import Callable, Iterable
from typing import Any

from hardware.faults import RETRY_SECONDS, Faults, Part, Unavailable

PinFactory = Callable[[], Any]
"""Gives gpiozero's pin factory, or raises. It is passed to every device, so gpiozero never picks one."""


class Pins:
    def __init__(self, part: Part, build: Callable[[int], Any], faults: Faults) -> None:
        self.devices: dict[int, Any] = {}
        self._part = part
        self._build = build
        self._faults = faults
        self._needed: tuple[int, ...] = ()
        self._optional: list[int] = []
        self._retry_at = -math.inf

    def want(self, needed: Iterable[int], optional: Iterable[int] = ()) -> None:
        """Optional pins are tried once, and it is no fault if they are taken."""
        self._needed, self._optional = tuple(needed), list(optional)
        if self.devices.keys() - {*self._needed, *self._optional}:
            # Once its newest pin is freed, lgpio reports no other until one is claimed. So all open anew.
            for pin in list(self.devices):
                self._release(pin)
        self._retry_at = -math.inf

    def connect(self, now: float) -> list[int]:
        """Opens what is missing if it is time to try, and returns the pins that are new."""
        if now < self._retry_at:
            return []
        opened, errors = [], {}
        for pin in dict.fromkeys((*self._needed, *self._optional)):
            if pin in self.devices:
                continue
            try:
                self.devices[pin] = self._build(pin)
                opened.append(pin)
            except Unavailable as error:  # No other pin will fare better.
                errors = dict.fromkeys(self._needed, error)
                break
            except Exception as error:  # gpiozero and lgpio share no base class.
                if pin in self._needed:
                    errors[pin] = self._failure(pin, error)
        self._optional = []
        if errors:
            self._faults.report(self._part, next(iter(errors.values())))
            self._retry_at = now + RETRY_SECONDS
        else:
            self._faults.clear(self._part)
            self._retry_at = math.inf
        return opened

    def lose(self, pin: int, error: Exception, now: float) -> None:
        self._release(pin)
        self._faults.report(self._part, self._failure(pin, error))
        self._retry_at = now + RETRY_SECONDS

    def _failure(self, pin: int, error: Exception) -> Unavailable:
        return Unavailable(f"{self._part}_failed", f"GPIO {pin}: {error}")

    def _release(self, pin: int) -> None:
        with contextlib.suppress(Exception):  # It may be broken already.
            self.devices.pop(pin).close()
