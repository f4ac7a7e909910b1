"""Writing a film as an H.264 MP4, with its truth beside it."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import av
import cv2

from juse.datasets.films.film import Film
from juse.datasets.films.props import Props
from juse.datasets.shapes import Image

QUALITY = 23  # x264's rate factor: indices stay sharp, at about 2 MB a minute of calm 720p
KEYFRAME_INTERVAL = 10  # seconds: the most that a seek has to decode


def write_film(path: Path, film: Film, props: Props) -> dict[str, Any]:
    """Returns the truth."""
    write_video(path, film.pictures(props), film.camera.size, film.camera.fps)
    truth = film.truth() | {"never_shown": film.cards_never_shown()}
    one_entry_a_line = json.dumps(truth).replace("[{", "[\n{").replace("}, {", "},\n{")
    path.with_suffix(".json").write_text(one_entry_a_line + "\n", encoding="utf-8")
    return truth


def write_video(
    path: Path, pictures: Iterable[tuple[float, Image]], size: tuple[int, int], fps: int
) -> None:
    """Each picture comes with its time. The file appears only once it is whole."""
    unfinished = path.with_name(path.name + ".part")
    options = {"crf": str(QUALITY), "preset": "veryfast", "g": str(KEYFRAME_INTERVAL * fps)}
    try:
        with av.open(unfinished, "w", format="mp4", options={"movflags": "faststart"}) as video:
            stream = video.add_stream("libx264", rate=fps, options=options)
            stream.width, stream.height = size
            stream.pix_fmt = "yuv420p"
            stream.codec_context.thread_count = 1  # Drawing sets the pace, and needs the rest.
            for time, picture in pictures:
                planes: Image = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420)
                frame = av.VideoFrame.from_ndarray(planes, format="yuv420p")
                frame.pts = round(time * fps)
                video.mux(stream.encode(frame))
            video.mux(stream.encode())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
