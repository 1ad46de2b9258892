"""How long work tells how far it has got."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[int, int], object]
"""Is given the steps that are done, and all steps. If it raises, the work ends and leaves no half file."""


def unwatched(done: int, total: int) -> None:
    """For work that nobody watches."""


def share_of(progress: Progress, start: int, steps: int, total: int) -> Progress:
    """For a part of the work, which takes up `steps` of the `total` from `start` on."""
    return lambda done, own_total: progress(start + steps * done // max(1, own_total), total)


def counted(items: Iterable[T], total: int, progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items, start=1):
        yield item
        progress(done, total)
