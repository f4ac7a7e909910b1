"""A video file, played as if it were a camera."""

import math
import time
from collections.abc import Iterator
from pathlib import Path
from threading import Event

from juse.vision.pipeline.video_looks import LONGEST_GAP
from juse.vision.sources.frames import Frame
from juse.vision.sources.video import VideoFile

# A video that falls further behind than this goes on from there, and does not race to catch up.
MAX_LAG_SECONDS = 1.0


def video_name(path: Path) -> str:
    return path.name.encode(errors="replace").decode()


class VideoFeed:
    """Plays a file in real time.

    It gives the frames that `juse analyze` looks at. On a machine that cannot keep up it slows down
    and drops none, so a video has one verdict.
    """

    is_video = True

    def __init__(self, video: VideoFile) -> None:
        self.name = video_name(video.path)
        self._video = video

    def play(self, stop: Event, start: float = 0.0) -> Iterator[Frame]:
        began = -math.inf
        for frame in self._video.frames(start, LONGEST_GAP):
            lag = MAX_LAG_SECONDS if began > -math.inf else 0
            began = max(began, time.monotonic() - frame.time - lag)
            if stop.wait(began + frame.time - time.monotonic()):
                return
            yield frame

    def close(self) -> None:
        """A file is open only while it plays."""
