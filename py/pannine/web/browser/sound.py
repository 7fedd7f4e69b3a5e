"""Playing sounds."""

import asyncio

from pyodide.ffi import JsException
from pyscript import window

from pannine.web.browser.dom import JsObject
from pannine.web.browser.synth import RATE, samples

_AFTER_PAINT_SECONDS = 0.02


class Speaker:
    """Plays the table's sounds. The audio device is opened only for the first of them."""

    def __init__(self) -> None:
        self._context: JsObject = None
        self._buffers: dict[str, JsObject] = {}
        self._waiting: str | None = None

    def play(self, name: str) -> None:
        """Play a sound, once the press that caused it has been drawn."""
        if self._waiting is None:
            asyncio.get_event_loop().call_later(_AFTER_PAINT_SECONDS, self._start)
        self._waiting = name

    def _start(self) -> None:
        name, self._waiting = self._waiting, None
        if name is None or not hasattr(window, "AudioContext"):
            return
        try:
            if self._context is None:
                self._context = window.AudioContext.new()
            if self._context.state != "running":
                # Phones suspend it with the screen. The promise fails where there is no speaker.
                window.Promise.allSettled(window.Array.of(self._context.resume()))
            source = self._context.createBufferSource()
            source.buffer = self._buffer(name)
            source.connect(self._context.destination)
            source.start()
        except JsException:
            return  # a table without sound is still a table

    def _buffer(self, name: str) -> JsObject:
        if name not in self._buffers:
            self._buffers[name] = self._context.createBuffer(1, len(samples(name)), RATE)
            self._buffers[name].getChannelData(0).assign(samples(name))
        return self._buffers[name]
