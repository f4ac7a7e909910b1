"""Writing pictures as an H.264 MP4."""

from collections.abc import Iterable
from pathlib import Path

import av
import cv2

from juse.datasets.shapes import Image

QUALITY = 23  # x264's rate factor: indices stay sharp, at about 2 MB a minute of calm 720p
KEYFRAME_INTERVAL = 10  # seconds: the most that a seek has to decode


def write_video(path: Path, pictures: Iterable[Image], size: tuple[int, int], fps: int) -> None:
    """The file appears only once it is whole."""
    unfinished = path.with_name(path.name + ".part")
    options = {"crf": str(QUALITY), "preset": "veryfast", "g": str(KEYFRAME_INTERVAL * fps)}
    try:
        with av.open(unfinished, "w", format="mp4", options={"movflags": "faststart"}) as video:
            stream = video.add_stream("libx264", rate=fps, options=options)
            stream.width, stream.height = size
            stream.pix_fmt = "yuv420p"
            stream.codec_context.thread_count = 1  # Drawing sets the pace, and needs the rest.
            for picture in pictures:
                planes: Image = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420)
                video.mux(stream.encode(av.VideoFrame.from_ndarray(planes, format="yuv420p")))
            video.mux(stream.encode())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
