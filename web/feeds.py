"""Where a table's frames come from, at the pace of the game."""

import time
from collections.abc import Iterator
from threading import Event
from typing import Protocol

from juse.vision.camera import Camera, camera_address
from juse.vision.frames import Frame, SourceError
from juse.vision.video import VideoFile

# A video that falls further behind than this goes on from there, and does not race to catch up.
MAX_LAG_SECONDS = 1.0
# Between tries at a lost camera: soon enough for a replugged cable, rare enough to cost nothing.
RETRY_SECONDS = 2.0


class Feed(Protocol):
    name: str

    def play(self, stop: Event) -> Iterator[Frame | SourceError]:
        """Frames, timed from 0, until they end or `stop` is set.

        An error that may pass is yielded, and one that will not is raised.
        """

    def close(self) -> None:
        """Let go of the source, from any thread."""


def open_feed(source: str) -> Feed:
    """Open a camera, a stream or a video file, as a user names it. Raises `SourceError`."""
    address = camera_address(source)
    if address is not None:
        return CameraFeed(Camera(address))
    video = VideoFile(source)
    video.check_whole()
    return VideoFeed(video)


class VideoFeed:
    """Plays a file from its start, in real time.

    On a machine that cannot keep up it slows down and drops nothing, so a video is refereed the
    same way everywhere.
    """

    def __init__(self, video: VideoFile) -> None:
        self.name = video.path.name.encode(errors="replace").decode()
        self._video = video

    def play(self, stop: Event) -> Iterator[Frame]:
        began = time.monotonic()
        for frame in self._video.frames():
            began = max(began, time.monotonic() - frame.time - MAX_LAG_SECONDS)
            if stop.wait(began + frame.time - time.monotonic()):
                return
            yield frame

    def close(self) -> None:
        """A file is open only while it plays."""


class CameraFeed:
    """Gives a camera's newest frame, and keeps trying a camera that is lost."""

    def __init__(self, camera: Camera) -> None:
        self.name = camera.name
        self._camera = camera

    def play(self, stop: Event) -> Iterator[Frame | SourceError]:
        origin: float | None = None
        while not stop.is_set():
            try:
                frame = self._camera.read()
            except SourceError as loss:
                yield loss
                stop.wait(RETRY_SECONDS)
                continue
            if frame is None:
                return
            if origin is None:
                origin = frame.time
            yield Frame.from_bgr(frame.bgr(), frame.time - origin)

    def close(self) -> None:
        self._camera.close()
