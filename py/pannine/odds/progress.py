"""Long work as a generator, so that a page can show progress, cancel it, or run it between frames.

An exact tally has nothing to show until it ends, and is `Work`. A study can show an estimate on
the way, and yields `Progress`.
"""

from collections.abc import Callable, Generator, Iterable
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
Work = Generator[float, None, T]  # yields the share that is done, and returns the result


class Progress(NamedTuple, Generic[T]):
    """How far a study has come. Without a `result`, the last one stands."""

    done: float  # from 0 to 1
    result: T | None = None


def final_result(steps: Iterable[Progress[T]], show: Callable[[float], object] | None = None) -> T:
    """Run a study to its end, calling `show` with the share done, and return its last result."""
    latest = None
    for done, result in steps:
        latest = latest if result is None else result
        if show:
            show(done)
    assert latest is not None, "A study ends with a result."
    return latest


def finish(work: Work[T]) -> T:
    """Run the work to its end, and return its result."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def stage(work: Work[T], start: float, end: float) -> Work[T]:
    """`work` as one stage of something longer, with its shares rescaled to `start`..`end`."""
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
        """The work that is still to do."""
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
        """The result, once any work that is left has been done."""
        return self._result if self.done else finish(self.steps())
