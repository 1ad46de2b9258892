"""What is broken at the moment. No fault ends play: it is noted here, and its part is tried again."""

import logging
from typing import Literal, NamedTuple

Part = Literal["buttons", "lamps", "matrix"]
RETRY_SECONDS = 3.0

_log = logging.getLogger(__name__)


class Fault(NamedTuple):
    part: Part
    cause: str
    detail: str


class Unavailable(Exception):
    """A failure whose cause is known well enough to name a remedy."""

    def __init__(self, cause: str, detail: object) -> None:
        super().__init__(cause, detail)
        self.cause = cause
        self.detail = str(detail)


class Faults:
    """Written by the frame loop and by the matrix's thread, each in single dictionary operations."""

    def __init__(self) -> None:
        self._current: dict[Part, Fault] = {}
        self._logged: set[tuple[Part, str]] = set()

    @property
    def current(self) -> tuple[Fault, ...]:
        return tuple(self._current.copy().values())

    def report(self, part: Part, error: Exception) -> None:
        if isinstance(error, Unavailable):
            fault = Fault(part, error.cause, error.detail)
        else:
            fault = Fault(part, f"{part}_failed", str(error) or type(error).__name__)
        self._current[part] = fault
        # Each cause is logged only once, or a loose wire would fill the journal.
        if (part, fault.cause) not in self._logged:
            self._logged.add((part, fault.cause))
            _log.warning("%s: %s (%s); will keep trying", *fault)

    def clear(self, part: Part) -> None:
        self._current.pop(part, None)
