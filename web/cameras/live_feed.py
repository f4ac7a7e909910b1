"""One reader's share of a live camera."""

import time
from collections.abc import Iterator
from threading import Event

from juse.vision.sources.frames import Frame, SourceError
from juse.web.cameras.connections import Connection

# How soon a reader that is told to stop does so, while no frame comes.
HEED_SECONDS = 0.1
# A loss is repeated this often, so that its reader gets on with other work meanwhile.
REMIND_SECONDS = 1.0


class LiveFeed:
    """Gives a camera's newest frame, and says so for as long as the camera is lost."""

    is_video = False

    def __init__(self, connection: Connection) -> None:
        self.name = connection.name
        self._connection = connection
        self._closed = False
        connection.hold(self)

    def wait_for_picture(self) -> None:
        """Raises `SourceError` if the camera's first answer is not one."""
        while (
            news := self._connection.news(None, HEED_SECONDS)
        ) is None and not self._connection.has_ended:
            pass
        if isinstance(news, SourceError):
            raise news

    def play(self, stop: Event, start: float = 0.0) -> Iterator[Frame | SourceError]:
        if not self._closed:
            self._connection.hold(self)  # A recording that has ended plays again.
        origin: float | None = None
        last: Frame | SourceError | None = None
        told = 0.0
        while not (stop.is_set() or self._closed or self._connection.has_ended):
            news = self._connection.news(last, HEED_SECONDS)
            if isinstance(news, Frame) and news is not last:
                origin = news.time if origin is None else origin
                yield news.at(news.time - origin)
            elif isinstance(news, SourceError) and (
                news is not last or time.monotonic() > told + REMIND_SECONDS
            ):
                told = time.monotonic()
                yield news
            last = news

    def close(self) -> None:
        self._closed = True
        self._connection.release(self)
