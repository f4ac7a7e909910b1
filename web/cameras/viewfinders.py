"""A look through a camera before a table has it, for choosing and aiming it."""

import time
from contextlib import closing
from threading import Event, Lock, Thread

from juse.referee.core.message import tr
from juse.vision.sources.frames import Frame, SourceError
from juse.web.cameras.feeds import open_feed
from juse.web.views.pictures import Preview

# A camera is let go when no page has asked for this long: more than a slow check takes.
IDLE_SECONDS = 8.0
_SWEEP_SECONDS = 1.0


class Viewfinder:
    """Of a video it shows the first frame, where the cards lie as dealt."""

    def __init__(self, source: str) -> None:
        self.preview = Preview()
        self.asked_at = time.monotonic()
        self._newest: Frame | SourceError | None = None
        self._stop = Event()
        self._thread = Thread(target=self._watch, args=[source], name="viewfinder", daemon=True)
        self._thread.start()

    def frame(self) -> Frame | None:
        """None while it connects. Raises `SourceError` while the camera gives no picture."""
        if isinstance(newest := self._newest, SourceError):
            raise SourceError(str(newest))
        return newest

    def close(self) -> None:
        self._stop.set()
        self._thread.join(IDLE_SECONDS)

    def _watch(self, source: str) -> None:
        try:
            with closing(open_feed(source, wait=False)) as feed:
                for arrival in feed.play(self._stop):
                    if isinstance(arrival, Frame):
                        self.preview.show(arrival)
                    self._newest = arrival
                    if feed.is_video:
                        return
        except SourceError as problem:
            self._newest = problem


class Viewfinders:
    """Opens each when it is first asked for, and closes it once nobody looks."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._open: dict[str, Viewfinder] = {}
        self._closed = Event()
        Thread(target=self._sweep, name="viewfinders", daemon=True).start()

    def of(self, source: str) -> Viewfinder:
        with self._lock:
            if self._closed.is_set():
                raise SourceError(tr("Juse is stopping."))
            if source not in self._open:
                self._open[source] = Viewfinder(source)
            self._open[source].asked_at = time.monotonic()
            return self._open[source]

    def close(self) -> None:
        self._closed.set()
        self._close_unasked_since(float("inf"))

    def _sweep(self) -> None:
        while not self._closed.wait(_SWEEP_SECONDS):
            self._close_unasked_since(time.monotonic() - IDLE_SECONDS)

    def _close_unasked_since(self, moment: float) -> None:
        with self._lock:
            idle = [source for source, each in self._open.items() if each.asked_at < moment]
            unwanted = [self._open.pop(source) for source in idle]
        for viewfinder in unwanted:
            viewfinder.close()
