"""Work on the disk that the frame loop must not wait for, and that is tried again until it succeeds."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from kiosk.config.texts import Message, Problem

log = logging.getLogger(__name__)


@dataclass
class Ticket:
    settled: bool = False
    """The work is durable, or it has failed and `problem` says why."""
    problem: Message | None = None

    def settle(self, problem: Message | None) -> None:
        self.problem = problem
        self.settled = True

    def wait(self) -> None:
        """For a worker, never for the frame loop. Raises what went wrong."""
        while not self.settled:
            time.sleep(0.01)
        if isinstance(self.problem, Problem):
            raise self.problem


def attempt(work: Callable[[], object]) -> Problem | None:
    """What went wrong, if anything. Not even a bug may end a thread that saves."""
    try:
        work()
    except Problem as problem:
        return problem.with_traceback(None)
    except Exception:
        log.exception("Unexpected fault in the records")
        return Problem("records.fault")
    return None


class Routine:
    """Runs `work` on a thread when woken, and every so often. If not `threaded`, waking runs it at once."""

    def __init__(self, name: str, work: Callable[[], None], seconds: float, *, threaded: bool) -> None:
        self.trouble: Problem | None = None
        self._work = work
        self._seconds = seconds
        self._woken = threading.Event()
        self._closing = False
        self._thread = threading.Thread(target=self._serve, name=name, daemon=True) if threaded else None

    def start(self) -> None:
        if self._thread:
            self._thread.start()

    def wake(self) -> None:
        if self._thread:
            self._woken.set()
        else:
            self.run()

    def run(self) -> None:
        trouble = attempt(self._work)
        if trouble and (self.trouble is None or self.trouble.key != trouble.key):
            log.warning("%s", trouble)
        self.trouble = trouble

    def stop(self) -> None:
        self._closing = True
        self._woken.set()
        if self._thread and self._thread.is_alive():
            self._thread.join()

    def _serve(self) -> None:
        while True:
            self._woken.wait(self._seconds)
            self._woken.clear()
            if self._closing:
                return
            self.run()


class Pace:
    """Called between small steps of long work. Python would make the frame loop wait 5 ms for each turn."""

    def __init__(self, steps: int, *, threaded: bool) -> None:
        self._steps = steps
        self._threaded = threaded
        self._count = 0

    def __call__(self) -> None:
        self._count += 1
        if self._threaded and self._count % self._steps == 0:
            time.sleep(0.0001)
