"""The few things every part of the page needs from the browser."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any

from pyscript import document, ffi, window

JsObject = Any

_DOWNLOAD_SECONDS = 60
_SLICE_SECONDS = 0.012
# Pyodide takes a shorter pause by a message, and a chain of those starves timers and frames.
_PAUSE_SECONDS = 0.003
_tasks: set[asyncio.Task[None]] = set()
_cover_listeners: list[Callable[[], None]] = []
_error_handlers: list[Callable[[Exception], None]] = []


def or_none(value: JsObject) -> JsObject:
    """The value, or Python's None in place of JavaScript's null or undefined."""
    return None if ffi.is_none(value) else value


def options(**members: object) -> JsObject:
    """A plain JavaScript object with these members."""
    return ffi.to_js(members)


def by_id(element_id: str) -> JsObject:
    """The page's element with this id, or JavaScript's null."""
    return document.getElementById(element_id)


def closest(event: JsObject, selector: str) -> JsObject:
    """The event's target or its nearest ancestor that matches; None if none does."""
    find = getattr(event.target, "closest", None)
    return or_none(find(selector)) if find else None


def on_error(handler: Callable[[Exception], None]) -> None:
    """Say what is to happen when a listener or a task fails unexpectedly."""
    _error_handlers.append(handler)


@contextmanager
def guarded() -> Iterator[None]:
    """Hand an unexpected exception to the `on_error` handler."""
    try:
        yield
    except Exception as error:
        if not _error_handlers:
            raise
        _error_handlers[-1](error)


def listen(
    target: JsObject, event: str, handler: Callable[[JsObject], object], *, capture: bool = False
) -> None:
    """Listen for the life of the page. Its proxy is never freed: delegate, and call this once."""

    def listener(happened: JsObject) -> None:
        with guarded():
            handler(happened)

    target.addEventListener(event, ffi.create_proxy(listener), capture)


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Run a coroutine beside the page."""

    def finished(task: asyncio.Task[None]) -> None:
        _tasks.discard(task)
        if not task.cancelled():
            with guarded():
                task.result()

    task = asyncio.ensure_future(work)
    _tasks.add(task)
    task.add_done_callback(finished)
    return task


async def in_slices(
    steps: Iterator[float], on_progress: Callable[[float], object] = lambda _done: None
) -> None:
    """Do long work a frame's worth at a time. Each step gives the share that is done."""
    resumed = perf_counter()
    for done in steps:
        if perf_counter() - resumed > _SLICE_SECONDS:
            on_progress(done)
            await asyncio.sleep(0 if document.hidden else _PAUSE_SECONDS)  # hidden timers crawl
            resumed = perf_counter()


def on_cover(listener: Callable[[], None]) -> None:
    """Say what is to happen when something comes over the table."""
    _cover_listeners.append(listener)


def cover() -> None:
    """Tell the `on_cover` listeners that a dialog or panel has come over the table."""
    for listener in _cover_listeners:
        listener()


def show_dialog(name: str) -> None:
    """Open `#NAME-dialog`, unless it is open."""
    dialog = by_id(f"{name}-dialog")
    if not dialog.open:
        dialog.showModal()
        cover()


def show_page(title: str, markup: object) -> None:
    """Open the dialog for a page that has no dialog of its own."""
    by_id("page-title").textContent = title
    by_id("page-body").innerHTML = str(markup)
    show_dialog("page")


def dialog_is_open() -> bool:
    """Whether any of the page's dialogs is open."""
    return or_none(document.querySelector("dialog[open]")) is not None


def close_dialogs() -> bool:
    """Close every open dialog, and say whether there was one."""
    dialogs = list(document.querySelectorAll("dialog[open]"))
    for dialog in dialogs:
        dialog.close()
    return bool(dialogs)


def today() -> str:
    """The device's date, as `2026-12-31`. Python's own clock knows no time zone here."""
    now = window.Date.new()
    return f"{now.getFullYear()}-{now.getMonth() + 1:02}-{now.getDate():02}"


def download(name: str, text: str, mime: str) -> None:
    """Offer text as a file."""
    url = window.URL.createObjectURL(window.Blob.new(ffi.to_js([text]), options(type=mime)))
    link = document.createElement("a")
    link.href, link.download = url, name
    link.click()
    asyncio.get_event_loop().call_later(_DOWNLOAD_SECONDS, window.URL.revokeObjectURL, url)


def has_decimal_comma() -> bool:
    """Whether the browser's locale writes 4,75, as Excel then does."""
    # Intl refuses some values of `navigator.language`, such as `C`, but always has a default.
    return "," in window.Intl.NumberFormat.new().format(4.75)
