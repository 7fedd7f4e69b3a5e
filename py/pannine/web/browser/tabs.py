"""One tab holds the player's table at a time."""

import asyncio
from collections.abc import Callable

from pyodide.ffi import JsException
from pyscript import ffi, window

from pannine.web.browser import dom
from pannine.web.browser.dom import JsObject

_NAME = "pannine.table"
_ANSWER_SECONDS = 0.25


class TabLock:
    """The right to play the first table, which one tab has at a time.

    It is a Web Lock or, on a plain HTTP page, a question put to the other tabs. A tab that is too
    busy to answer may be passed over, and `Store.changed_since` then stops it writing.
    """

    def __init__(self, on_lost: Callable[[], None]) -> None:
        self.held = False
        self._on_lost = on_lost
        self._released: asyncio.Future[None] | None = None
        self._request: asyncio.Task[None] | None = None
        self._one_at_a_time = asyncio.Lock()
        self._answered = False
        self._channel = window.BroadcastChannel.new(_NAME)
        dom.listen(self._channel, "message", self._hear)

    async def acquire(self, *, take_over: bool) -> None:
        """Take the lock if it is free or, with `take_over`, in any case. This sets `held`."""
        async with self._one_at_a_time:
            if self.held:
                return
            if self._request:
                await self._request  # or the lock that this tab is letting go would stop it
            granted = await self._web_lock(steal=take_over)
            if granted is None:
                granted = take_over or not await self._anyone_holds()
                if granted:
                    self._channel.postMessage("taken")
            self.held = granted

    def release(self) -> None:
        """Let another tab have the table."""
        self.held = False
        if self._released and not self._released.done():
            self._released.set_result(None)

    def lose(self) -> None:
        """Give up the lock because another tab has taken the table, and say so."""
        if self.held:
            self.release()
            self._on_lost()

    async def _web_lock(self, *, steal: bool) -> bool | None:
        """Whether the lock was granted; None where there are no Web Locks."""
        locks = dom.or_none(getattr(window.navigator, "locks", None))
        if locks is None:
            return None
        loop = asyncio.get_running_loop()
        granted: asyncio.Future[bool | None] = loop.create_future()
        released = self._released = loop.create_future()

        async def hold(lock: JsObject) -> None:
            granted.set_result(dom.or_none(lock) is not None)
            if granted.result():
                await released

        async def request() -> None:
            how = dom.options(steal=True) if steal else dom.options(ifAvailable=True)
            callback = ffi.create_proxy(hold)
            try:
                await locks.request(_NAME, how, callback)
            except JsException:
                if not granted.done():
                    granted.set_result(None)  # blocked along with storage
                else:
                    self.lose()  # stolen
            finally:
                callback.destroy()

        self._request = dom.spawn(request())
        return await granted

    async def _anyone_holds(self) -> bool:
        self._answered = False
        self._channel.postMessage("anyone?")
        await asyncio.sleep(_ANSWER_SECONDS)
        return self._answered

    def _hear(self, event: JsObject) -> None:
        if event.data == "anyone?":
            if self.held:
                self._channel.postMessage("held")
            return
        self._answered = True
        if event.data == "taken":
            self.lose()
