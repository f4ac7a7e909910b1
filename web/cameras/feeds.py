"""Where a table's frames come from, at the pace of the game."""

from collections.abc import Iterator
from pathlib import Path
from threading import Event
from typing import Protocol

from juse.referee.core.message import tr
from juse.vision.sources.camera import camera_address, camera_name
from juse.vision.sources.frames import Frame, SourceError
from juse.vision.sources.video import VideoFile
from juse.web.cameras.connections import camera_connection, phone_connection, phone_named
from juse.web.cameras.live_feed import LiveFeed
from juse.web.cameras.video_feed import VideoFeed, video_name

__all__ = ["Feed", "is_file", "open_feed", "source_name"]


class Feed(Protocol):
    name: str
    is_video: bool

    def play(self, stop: Event, start: float = 0.0) -> Iterator[Frame | SourceError]:
        """Frames until they end or `stop` is set.

        A camera's are timed from 0. A video's keep the file's times, and begin at `start`.

        An error that may pass is yielded, and one that will not is raised.
        """

    def close(self) -> None:
        """Let go of the source, from any thread."""


def open_feed(source: str, *, wait: bool = True) -> Feed:
    """Open a camera, a stream, a phone or a video file, as a user names it. Raises `SourceError`.

    Any number of feeds can have one camera. Without `wait`, a camera that gives no picture is not
    an error, but is lost until it does. A phone is never waited for.
    """
    if (phone := phone_named(source)) is not None:
        return LiveFeed(phone_connection(phone))
    if (address := camera_address(source)) is None:
        video = VideoFile(source)
        video.check_whole()
        return VideoFeed(video)
    feed = LiveFeed(camera_connection(address))
    try:
        if wait:
            feed.wait_for_picture()
    except BaseException:  # Ctrl-C too, since the caller has nothing to close yet.
        feed.close()
        raise
    return feed


def is_file(source: str) -> bool:
    """Whether it is a video, and not live. Raises `SourceError` for what can be neither."""
    return phone_named(source) is None and camera_address(source) is None


def source_name(source: str) -> str:
    """What to call a source in front of people. It never holds a password."""
    try:
        if (phone := phone_named(source)) is not None:
            return phone_connection(phone).name
        address = camera_address(source)
    except SourceError:
        return tr("An unknown source")
    return video_name(Path(source)) if address is None else camera_name(address)
