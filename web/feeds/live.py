"""One reader's share of a live camera."""

import time
from collections.abc import Iterator
from threading import Event

from juse.vision.sources.frames import Frame, SourceError
from juse.web.feeds.lines import Line

# How soon a reader that is told to stop does so, while no frame comes.
HEED_SECONDS = 0.1
# A loss is repeated this often, so that its reader gets on with other work meanwhile.
REMIND_SECONDS = 1.0


class LiveFeed:
    """Gives a camera's newest frame, and says so for as long as the camera is lost."""

    is_video = False

    def __init__(self, line: Line) -> None:
        self.name = line.name
        self._line = line
        self._closed = False
        line.hold(self)

    def wait_for_picture(self) -> None:
        """Raises `SourceError` if the camera's first answer is not one."""
        while (news := self._line.news(None, HEED_SECONDS)) is None and not self._line.has_ended:
            pass
        if isinstance(news, SourceError):
            raise news

    def play(self, stop: Event, start: float = 0.0) -> Iterator[Frame | SourceError]:
        if not self._closed:
            self._line.hold(self)  # A recording that has ended plays again.
        origin: float | None = None
        last: Frame | SourceError | None = None
        told = 0.0
        while not (stop.is_set() or self._closed or self._line.has_ended):
            news = self._line.news(last, HEED_SECONDS)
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
        self._line.release(self)
