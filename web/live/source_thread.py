"""The thread that brings a table its frames."""

from __future__ import annotations

from collections.abc import Callable
from threading import Event, Thread, current_thread
from time import monotonic

from juse.vision.sources.frames import Frame, SourceError
from juse.web.cameras.feeds import Feed, open_feed, source_name

REOPEN_SECONDS = 2.0  # Between tries at a source that would not open.
LOAD_SECONDS, OVERLOADED = 10.0, 0.9  # A span, and the share of it that is spent on frames.


Arrival = Frame | SourceError | None
"""A frame, the reason why there is none for now, or the end of a video."""


class SourceThread:
    """Plays one source to `take`. Without a `feed`, it keeps trying to open the source."""

    def __init__(
        self, source: str, feed: Feed | None, take: Callable[[SourceThread, Arrival], None]
    ) -> None:
        self.name = source_name(source)
        self._source, self._feed, self._take = source, feed, take
        self._stop, self._rolling = Event(), Event()
        self._thread: Thread | None = None
        self._busy_seconds, self._counted_from = 0.0, monotonic()
        self.is_overloaded = False
        """A camera's frames come faster than they are taken, so some are passed over."""

    @property
    def is_video(self) -> bool:
        return self._feed is not None and self._feed.is_video

    def start(self, video_time: float) -> None:
        """Begin, unless it has begun. A video plays from `video_time`."""
        if self._thread is None and not self._stop.is_set():
            self._thread = Thread(target=self._run, args=[video_time], name="table", daemon=True)
            self._thread.start()

    def hold(self, *, is_held: bool) -> None:
        """A video stands still while it is held. A camera's picture goes on."""
        if is_held:
            self._rolling.clear()
        else:
            self._rolling.set()

    def stop(self) -> None:
        """It waits for `take` to return, so hold no lock that `take` needs."""
        self._stop.set()
        self._rolling.set()
        if self._thread and self._thread is not current_thread():
            self._thread.join()
        if self._feed:
            self._feed.close()

    def _note_work(self, seconds: float) -> None:
        self._busy_seconds += seconds
        if (passed := monotonic() - self._counted_from) > LOAD_SECONDS:
            self.is_overloaded = not self.is_video and self._busy_seconds > OVERLOADED * passed
            self._busy_seconds, self._counted_from = 0.0, monotonic()

    def _run(self, video_time: float) -> None:
        while not self._stop.is_set():
            try:
                self._feed = self._feed or open_feed(self._source, wait=False)
                for arrival in self._feed.play(self._stop, video_time):
                    if self.is_video:
                        self._rolling.wait()
                    began = monotonic()
                    self._take(self, arrival)
                    self._note_work(monotonic() - began)
                break
            except SourceError as loss:
                self._take(self, loss)
                if self.is_video:  # It is damaged from here on.
                    return
                self._stop.wait(REOPEN_SECONDS)
        if not self._stop.is_set():
            self._take(self, None)
