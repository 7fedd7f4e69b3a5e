"""Long work as a generator, so that a page can do it a slice at a time between frames."""

from collections.abc import Callable, Generator
from typing import Generic, TypeVar

T = TypeVar("T")
Work = Generator[float, None, T]  # yields the share that is done, and returns the result


def finish(work: Work[T]) -> T:
    """Do it all now."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def stage(work: Work[T], start: float, end: float) -> Work[T]:
    """`work`, as the part of something longer that lies between these shares."""
    try:
        while True:
            yield start + (end - start) * next(work)
    except StopIteration as stop:
        result: T = stop.value
        return result


class Resumable(Generic[T]):
    """Work that is done once. Whoever asks next goes on from where the last left off."""

    def __init__(self, begin: Callable[[], Work[T]]) -> None:
        self._begin = begin
        self._running: Work[T] | None = None
        self._result: T
        self.done = False

    def steps(self) -> Work[T]:
        """What is left of it."""
        while not self.done:
            running, self._running = self._running or self._begin(), None  # a fault starts it anew
            try:
                share = next(running)
            except StopIteration as end:
                self._result, self.done = end.value, True
            else:
                self._running = running
                yield share
        return self._result

    def result(self) -> T:
        """Finishing it first, if need be."""
        return self._result if self.done else finish(self.steps())
