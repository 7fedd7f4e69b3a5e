"""Running a job in a worker, so that the table stays playable."""

import asyncio
from collections.abc import Callable
from typing import Any

from pyodide.ffi import JsException, create_proxy
from pyscript import document

from pannine.rules.language import tr
from pannine.web.browser.runtime import start_worker
from pannine.web.worker.progress import Job

_POLL_SECONDS = 0.1
# Python takes a second to start in a worker, so one that has finished is kept for the next job.
_spare: list[Any] = []
_busy: list[Any] = []


async def work(job: Job, on_change: Callable[[], None]) -> None:
    """Run a job until it ends or is cancelled, and call `on_change` after each progress report."""
    try:
        worker = _spare.pop() if _spare else start_worker()
    except JsException as error:
        job.fail(tr("This browser would not start it: {cause}", cause=error.message))
        on_change()
        return
    events: list[Any] = []

    def keep(event: Any) -> None:
        event.preventDefault()  # or an error would go on to the window, as if the table had failed
        events.append(event)

    worker.onmessage = worker.onerror = listener = create_proxy(keep)
    _note_busy(worker, busy=True)
    try:
        worker.postMessage(job.request)
        while job.running:
            await asyncio.sleep(_POLL_SECONDS)
            if not events:
                job.hear_nothing(_POLL_SECONDS)
            heard, events[:] = events[:], []
            for event in heard:
                _take(job, event)
            if heard or not job.running:
                on_change()
    finally:
        worker.onmessage = worker.onerror = None
        listener.destroy()
        _note_busy(worker, busy=False)
        if job.state == "done" and not _spare:
            _spare.append(worker)
        else:
            worker.terminate()


def _note_busy(worker: Any, *, busy: bool) -> None:
    """Keep `data-working` on the page while any worker is busy, which holds back an update."""
    (_busy.append if busy else _busy.remove)(worker)
    document.body.toggleAttribute("data-working", bool(_busy))


def _take(job: Job, event: Any) -> None:
    if event.type == "message":
        job.hear(event.data)
    else:
        # A Python traceback ends with its cause. A script that failed to load has no message.
        lines = str(getattr(event, "message", "")).strip().splitlines()
        job.fail(lines[-1] if lines else tr("It could not be loaded."))
