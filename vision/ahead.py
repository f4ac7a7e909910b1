"""Decodes a video in the background, ahead of the models that look at it."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from juse.vision import motion
from juse.vision.frames import Frame
from juse.vision.video import VideoFile

LONGEST_GAP = 0.14  # seconds between looks: every other frame of 15 a second, every fourth of 30
# The models have much to do during a move and none between moves, and this store evens that out.
PIXELS_AHEAD = 12 * 1920 * 1080


def frames_to_look_at(video: VideoFile) -> Iterator[Frame]:
    """Raises what `VideoFile.frames` does, and at the same place."""
    frames = _prepared(video.frames(gap=LONGEST_GAP))
    frame = next(frames, None)
    count = 1 + PIXELS_AHEAD // (frame.size[0] * frame.size[1]) if frame else 0
    decoder = ThreadPoolExecutor(1, "decoder")
    try:
        coming = deque(decoder.submit(next, frames, None) for _ in range(count))
        while frame:
            yield frame
            coming.append(decoder.submit(next, frames, None))
            frame = coming.popleft().result()
    finally:
        decoder.shutdown(cancel_futures=True)


def _prepared(frames: Iterator[Frame]) -> Iterator[Frame]:
    """A frame keeps its conversions. Colours will be asked for where something has moved."""
    before = None
    for frame in frames:
        grey = motion.grey_of(frame)
        if (
            before is not None
            and before.shape == grey.shape
            and motion.differing(before, grey).any()
        ):
            frame.bgr()
        before = grey
        yield frame
