"""Work that the frame loop must not wait for."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")


Progress = Callable[[int, int], object]
"""Is given the steps that are done, and all steps. If it raises, the work ends and leaves no half file."""


def unwatched(done: int, total: int) -> None:
    """For work that nobody watches."""


class _AtOnce(Executor):
    def submit(self, work: Callable[..., T], /, *arguments: Any, **options: Any) -> Future[T]:
        future: Future[T] = Future()
        try:
            future.set_result(work(*arguments, **options))
        except Exception as error:
            future.set_exception(error)
        return future


AT_ONCE: Executor = _AtOnce()
"""Does the work on the spot and without a thread. Commands use it, and replays, which it keeps repeatable."""


def one_thread(name: str) -> Executor:
    """Does the work in order, beside the frame loop."""
    return ThreadPoolExecutor(1, name)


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
    """A future whose work can be cancelled while it runs."""

    def __init__(self, executor: Executor, work: Callable[[Cancel], T]) -> None:
        self._cancel = Cancel()
        self._future = executor.submit(self._run, work)

    @property
    def done(self) -> bool:
        return self._future.done()

    def result(self) -> T:
        """What the finished work returned. If it failed, its exception is raised here, in the scene."""
        return self._future.result(timeout=0)

    def cancel(self) -> None:
        self._cancel.set()

    def _run(self, work: Callable[[Cancel], T]) -> T:
        self._cancel.check()
        return work(self._cancel)


class Worker:
    def __init__(self, executor: Executor) -> None:
        self.executor = executor
        self._last: Job[Any] | None = None

    @property
    def threaded(self) -> bool:
        return self.executor is not AT_ONCE

    @property
    def busy(self) -> bool:
        return self._last is not None and not self._last.done

    def start(self, work: Callable[[Cancel], T]) -> Job[T]:
        job = self._last = Job(self.executor, work)
        return job

    def close(self) -> None:
        self.executor.shutdown(wait=False, cancel_futures=True)


class Workers(NamedTuple):
    """There are two, so that the computer still moves while a USB stick hangs."""

    thinking: Worker
    waiting: Worker
    """For work that waits for a device or another program."""


@contextmanager
def repeating(name: str, work: Callable[[], object], seconds: float) -> Iterator[None]:
    """Does the work on a thread, at once and then again and again, for as long as the block lasts."""
    over = threading.Event()

    def repeat() -> None:
        while True:
            try:
                work()
            except Exception as fault:  # Its text could hold a child's name, so only its kind is logged.
                logging.getLogger(name).error("%s", type(fault).__name__)
            if over.wait(seconds):
                return

    with one_thread(name) as executor:
        executor.submit(repeat)
        try:
            yield
        finally:
            over.set()
