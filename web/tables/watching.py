"""The thread that brings a table its frames, and what turns them into moves."""

from __future__ import annotations

from collections.abc import Callable
from threading import Event, Thread, current_thread
from typing import TYPE_CHECKING, Protocol

from juse.referee import GameLog
from juse.vision.frames import Frame, SourceError
from juse.vision.pipeline import Update
from juse.web.feeds import Feed, VideoFeed, open_feed

if TYPE_CHECKING:
    from juse.web.tables.table import Table

REOPEN_SECONDS = 2.0  # Between tries at a source that would not open.


class Watcher(Protocol):
    """Turns frames into entries of a log, as `juse.vision.pipeline.Pipeline` does."""

    def feed(self, frame: Frame, /) -> Update: ...

    def finish(self) -> Update:
        """No more frames will come. It is called again after each later correction."""


WatcherFactory = Callable[[GameLog, "Table"], Watcher]
Arrival = Frame | SourceError | None
"""A frame, the reason why there is none for now, or the end."""


class Watch:
    """Plays one source to `take`. Without a `feed`, it keeps trying to open the source."""

    def __init__(
        self, source: str, feed: Feed | None, take: Callable[[Watch, Arrival], None]
    ) -> None:
        self._source, self._feed, self._take = source, feed, take
        self._stop = Event()
        self._thread = Thread(target=self._run, name="table", daemon=True)

    @property
    def name(self) -> str:
        """Never with a password."""
        return self._feed.name if self._feed else "The camera"

    @property
    def is_video(self) -> bool:
        return isinstance(self._feed, VideoFeed)

    def start(self) -> None:
        if self._thread.ident is None and not self._stop.is_set():
            self._thread.start()

    def stop(self) -> None:
        """It waits for `take` to return, so hold no lock that `take` needs."""
        self._stop.set()
        if self._feed:
            self._feed.close()
        if self._thread.is_alive() and self._thread is not current_thread():
            self._thread.join()

    def _run(self) -> None:
        while not self._stop.is_set():
            try:
                self._feed = self._feed or open_feed(self._source)
                for arrival in self._feed.play(self._stop):
                    self._take(self, arrival)
            except SourceError as loss:
                self._take(self, loss)
                if self.is_video:
                    break
                self._stop.wait(REOPEN_SECONDS)
            else:
                if not self._stop.is_set():
                    self._take(self, None)
                break
        if self._feed:
            self._feed.close()
