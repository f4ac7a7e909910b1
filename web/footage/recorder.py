"""Records one game in a thread of its own, so that the table never waits for the disk."""

import logging
import math
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Condition, Thread
from time import monotonic

import av

from juse.referee.core.message import tr
from juse.vision.sources.frames import Frame
from juse.web.footage.allowance import Allowance
from juse.web.footage.cutting import make_seekable, playable_seconds
from juse.web.footage.index import FootageIndex, Stretch
from juse.web.footage.writer import StretchWriter
from juse.web.storage.database import StorageError

# Every other frame of 15 a second, and every third of 30: enough to follow a hand.
FRAME_SPACING_SECONDS = 0.09
# The same while nothing moves. A longer wait would hold up a call's clip.
STILL_SPACING_SECONDS = 0.35
# Old video is deleted a stretch at a time. Most games fit in one or two.
STRETCH_SECONDS = 600.0
# After a pause or a lost camera, a new stretch begins, so that the gap is not shown as a still.
GAP_SECONDS = 10.0
# How often free space is looked at, and a disk that failed is tried again.
DISK_CHECK_SECONDS = 5.0
# With no frame for this long, the table is paused or its camera is lost.
STOPPED_SECONDS = 1.0
# About two seconds of them. Beyond that, a slow disk loses frames and not memory.
MAX_WAITING_FRAMES = 16

_DISK_FAULTS = (OSError, av.FFmpegError, StorageError)
_log = logging.getLogger(__name__)


class Recorder:
    def __init__(self, game: int, index: FootageIndex, allowance: Allowance) -> None:
        self.game = game
        self._index, self._allowance = index, allowance
        self._changed = Condition()
        self._waiting: deque[Frame] = deque(maxlen=MAX_WAITING_FRAMES)
        self._taken_at = self._checked_at = self._done_until = -math.inf
        self._advanced_at = monotonic()
        self._may_write = True
        self._open: tuple[Stretch, StretchWriter] | None = None
        self.is_closed = False
        self._thread = Thread(target=self._run, name="recorder", daemon=True)
        self._thread.start()

    def add(self, frame: Frame, *, is_decoded: bool = True, is_still: bool = False) -> None:
        """Never waits, and never raises. A frame that comes too soon after the last is left out."""
        spacing = STILL_SPACING_SECONDS if is_still else FRAME_SPACING_SECONDS
        spacing += 0 if is_decoded else FRAME_SPACING_SECONDS  # Decoding is half the work.
        if self.is_closed or frame.time < self._taken_at + spacing:
            return
        self._taken_at = frame.time
        with self._changed:
            self._waiting.append(frame)
            self._changed.notify_all()

    def close(self) -> None:
        """Returns at once. The frames that are waiting are still written."""
        with self._changed:
            self.is_closed = True
            self._changed.notify_all()

    @property
    def is_done(self) -> bool:
        return not self._thread.is_alive()

    def join(self) -> None:
        self._thread.join()

    def wait_until(self, time: float, timeout_seconds: float) -> None:
        """Wait for all that comes before `time` to be on disk, for as long as frames come."""
        deadline = monotonic() + timeout_seconds
        with self._changed:
            while self._done_until < time and monotonic() < deadline:
                if not self._waiting and monotonic() > self._advanced_at + STOPPED_SECONDS:
                    return
                self._changed.wait(min(STOPPED_SECONDS, deadline - monotonic()))

    def _run(self) -> None:
        try:
            while frame := self._next_frame():
                with self._surviving_the_disk():
                    self._record(frame)
                self._advance(self._open[1].on_disk_until if self._open else frame.time)
        finally:
            with self._surviving_the_disk():
                self._finish_stretch()
            self._advance(math.inf)

    @contextmanager
    def _surviving_the_disk(self) -> Iterator[None]:
        try:
            yield
        except _DISK_FAULTS as fault:
            reason = getattr(fault, "strerror", None) or tr("the list of videos cannot be written")
            failure = tr("the disk refuses it ({reason})", reason=reason)
            if failure != self._allowance.failure:
                _log.warning("No video is being recorded, because %s.", failure)  # Not for readers
            self._allowance.failure, self._may_write = failure, False
            with suppress(*_DISK_FAULTS):
                self._finish_stretch()

    def _next_frame(self) -> Frame | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self.is_closed)
            return self._waiting.popleft() if self._waiting else None

    def _advance(self, time: float) -> None:
        with self._changed:
            self._done_until, self._advanced_at = time, monotonic()
            self._changed.notify_all()

    def _record(self, frame: Frame) -> None:
        if frame.time >= self._checked_at + DISK_CHECK_SECONDS:
            self._checked_at, self._may_write = frame.time, self._allowance.has_room()
        if self._open and not (self._may_write and _continues(self._open[1], frame)):
            self._finish_stretch()
        if not self._may_write:
            return
        if self._open is None:
            stretch = self._index.begin(self.game, frame.time)
            try:
                stretch.path.parent.mkdir(parents=True, exist_ok=True)
                self._open = stretch, StretchWriter(stretch.path, frame)
            except BaseException:
                seal(stretch, self._index)
                raise
        self._open[1].write(frame)
        self._allowance.failure = None

    def _finish_stretch(self) -> None:
        if self._open is None:
            return
        (stretch, writer), self._open = self._open, None
        with suppress(OSError, av.FFmpegError):  # What did reach the disk is kept.
            writer.close()
        seal(stretch, self._index)


def seal(stretch: Stretch, index: FootageIndex) -> None:
    """Finish a stretch with whatever its file holds, whether its recorder closed it or died."""
    if seconds := playable_seconds(stretch.path):
        make_seekable(stretch.path)
        index.finish(stretch, stretch.start + seconds)
    else:
        index.remove(stretch)


def _continues(writer: StretchWriter, frame: Frame) -> bool:
    return (
        frame.size == writer.frame_size
        and frame.time < writer.start + STRETCH_SECONDS
        and frame.time < writer.end + GAP_SECONDS
    )
