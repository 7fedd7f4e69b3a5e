"""The few things every part of the page needs from the browser."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from pyscript import document, ffi, window

JsObject = Any

_DOWNLOAD_SECONDS = 60
_tasks: set[asyncio.Task[None]] = set()
_error_handlers: list[Callable[[Exception], None]] = []


def or_none(value: JsObject) -> JsObject:
    """JavaScript's null is not Python's None."""
    return None if ffi.is_none(value) else value


def options(**members: object) -> JsObject:
    """A plain JavaScript object."""
    return ffi.to_js(members)


def by_id(element_id: str) -> JsObject:
    """The element."""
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


def show_dialog(name: str) -> None:
    """Open `#NAME-dialog`, unless it is open."""
    dialog = by_id(f"{name}-dialog")
    if not dialog.open:
        dialog.showModal()


def show_sheet(title: str, markup: object) -> None:
    """Open a dialog that is only read."""
    by_id("sheet-title").textContent = title
    by_id("sheet-body").innerHTML = str(markup)
    show_dialog("sheet")


def close_dialogs() -> None:
    """Close every open dialog."""
    for dialog in document.querySelectorAll("dialog[open]"):
        dialog.close()


def download(name: str, text: str, mime: str) -> None:
    """Offer text as a file."""
    url = window.URL.createObjectURL(window.Blob.new(ffi.to_js([text]), options(type=mime)))
    link = document.createElement("a")
    link.href, link.download = url, name
    link.click()
    asyncio.get_event_loop().call_later(_DOWNLOAD_SECONDS, window.URL.revokeObjectURL, url)


def has_decimal_comma() -> bool:
    """Whether the browser's locale writes 4,75, as Excel then does."""
    return "," in window.Intl.NumberFormat.new(window.navigator.language).format(4.75)
