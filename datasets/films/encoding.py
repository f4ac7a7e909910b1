"""Writing a film as H.264 video, with its truth beside it."""

import json
from collections.abc import Iterable
from fractions import Fraction
from itertools import chain, groupby
from pathlib import Path
from typing import Any

import av
import cv2

from juse.datasets.films.conditions import Condition
from juse.datasets.films.film import Film
from juse.datasets.films.props import Props
from juse.datasets.shapes import Image

QUALITY = 23  # x264's rate factor: indices stay sharp, at about 2 MB a minute of calm 720p
KEYFRAME_INTERVAL = 10  # seconds: the most that a seek has to decode


def write_film(path: Path, film: Film, props: Props) -> dict[str, Any]:
    """Returns the truth."""
    write_video(path, film.pictures(props), film.camera.fps)
    truth = film.truth() | {"never_shown": film.cards_never_shown()}
    one_entry_a_line = json.dumps(truth).replace("[{", "[\n{").replace("}, {", "},\n{")
    path.with_suffix(".json").write_text(one_entry_a_line + "\n", encoding="utf-8")
    return truth


def suffix_for(film: Film) -> str:
    """An MP4 has one size throughout, whereas an MPEG transport stream can change it."""
    return ".ts" if Condition.RESIZED in film.conditions else ".mp4"


def write_video(path: Path, pictures: Iterable[tuple[float, Image]], fps: int) -> None:
    """Each picture comes with its time. The file appears only once it is whole."""
    unfinished, is_stream = path.with_name(path.name + ".part"), path.suffix.lower() == ".ts"
    options = {"crf": str(QUALITY), "preset": "veryfast", "g": str(KEYFRAME_INTERVAL * fps)}
    if is_stream:
        options["bf"] = "0"  # With no frame out of order, one size can follow another.
    kind, flags = ("mpegts", {}) if is_stream else ("mp4", {"movflags": "faststart"})
    try:
        with av.open(unfinished, "w", format=kind, options=flags) as video:
            stream = video.add_stream("libx264", rate=fps)
            runs = groupby(pictures, lambda each: each[1].shape[:2])
            for number, (shape, run) in enumerate(runs):
                encoder = av.CodecContext.create("libx264", "w") if number else stream.codec_context
                assert isinstance(encoder, av.VideoCodecContext)
                encoder.height, encoder.width = shape
                encoder.pix_fmt, encoder.options = "yuv420p", dict(options)
                encoder.framerate, encoder.time_base = Fraction(fps), Fraction(1, fps)
                encoder.thread_count = 1  # Drawing sets the pace, and needs the rest.
                for frame in chain((_frame(*each, fps) for each in run), [None]):
                    for packet in encoder.encode(frame):
                        packet.stream = stream
                        video.mux(packet)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _frame(time: float, picture: Image, fps: int) -> av.VideoFrame:
    planes: Image = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420)
    frame = av.VideoFrame.from_ndarray(planes, format="yuv420p")
    frame.pts = round(time * fps)
    return frame
