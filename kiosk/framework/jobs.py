"""Work that the frame loop must not wait for."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Cancelled(Exception):
    """Raised inside work that nobody waits for any more."""


class Cancel:
    """Asks running work to stop. `flag` is plain memory, so that C code can watch it without the GIL."""

    def __init__(self) -> None:
        self.flag = bytearray(1)

    def set(self) -> None:
        self.flag[0] = 1

    def check(self) -> None:
        if self.flag[0]:
            raise Cancelled


class Job(Generic[T]):
    def __init__(self, work: Callable[[Cancel], T]) -> None:
        self._work = work
        self._cancel = Cancel()
        self._future: Future[T] = Future()

    @property
    def done(self) -> bool:
        return self._future.done()

    def result(self) -> T:
        """What the finished work returned. If it failed, its exception is raised here, in the scene."""
        return self._future.result(timeout=0)

    def cancel(self) -> None:
        self._cancel.set()

    def run(self) -> None:
        try:
            self._cancel.check()
            self._future.set_result(self._work(self._cancel))
        except BaseException as error:  # Nothing may end the worker's thread.
            self._future.set_exception(error)


class Worker:
    """Runs jobs in order on one thread, or at once when not `threaded`, which keeps replays repeatable."""

    def __init__(self, *, threaded: bool) -> None:
        self._last: Job[Any] | None = None
        self._queue: queue.SimpleQueue[Job[Any] | None] | None = None
        if threaded:
            self._queue = queue.SimpleQueue()
            threading.Thread(target=_serve, args=(self._queue,), name="worker", daemon=True).start()

    @property
    def threaded(self) -> bool:
        return self._queue is not None

    @property
    def busy(self) -> bool:
        return self._last is not None and not self._last.done

    def start(self, work: Callable[[Cancel], T]) -> Job[T]:
        job = self._last = Job(work)
        if self._queue is None:
            job.run()
        else:
            self._queue.put(job)
        return job

    def close(self) -> None:
        if self._queue is not None:
            self._queue.put(None)


class Workers(NamedTuple):
    """There are two, so that the computer still moves while a USB stick hangs."""

    thinking: Worker
    waiting: Worker
    """For work that waits for a device or another program."""


def _serve(jobs: "queue.SimpleQueue[Job[Any] | None]") -> None:
    while job := jobs.get():
        job.run()
