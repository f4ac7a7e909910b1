"""Writes frames to one video file that stays readable if the process is killed."""

from collections import deque
from fractions import Fraction
from pathlib import Path

import av
from av.video.frame import PictureType
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from juse.vision.sources.frames import Frame
from juse.vision.sources.playable import fitted_for_h264

# Half of 1080p. At 1280, encoding would be a third of a table's work.
LONGEST_SIDE_PIXELS = 960
# A clip or a seek can begin only at a key frame.
KEY_FRAME_SECONDS = 2.0
MAX_KILOBITS_PER_SECOND = 1500

_TICK = Fraction(1, 1000)
# Each frame is a fragment, written through at once. Plain MP4 is unreadable without its ending.
_CRASH_SAFE = {"movflags": "empty_moov+default_base_moof+frag_every_frame", "flush_packets": "1"}
# Arithmetic coding, deblocking and noise reduction cost the fastest preset almost no time, and
# take a noisy webcam's video down by over a third.
_ENCODING = {
    "preset": "ultrafast",
    "tune": "zerolatency",
    "crf": "26",
    "x264-params": "cabac=1:deblock=0,0:nr=400:keyint=infinite:colormatrix=smpte170m"
    f":vbv-maxrate={MAX_KILOBITS_PER_SECOND}:vbv-bufsize={2 * MAX_KILOBITS_PER_SECOND}",
}


class StretchWriter:
    """H.264 in fragmented MP4, whose second 0 is the time of `first`.

    Its methods raise `OSError` or `av.FFmpegError`.
    """

    def __init__(self, path: Path, first: Frame) -> None:
        self.start, self.frame_size = first.time, first.size
        width, height = fitted_for_h264(first.size, LONGEST_SIDE_PIXELS)
        self._container = av.open(f"file:{path}", "w", format="mp4", options=_CRASH_SAFE)
        self._stream = self._container.add_stream("libx264", rate=8, options=_ENCODING)
        self._stream.width, self._stream.height, self._stream.pix_fmt = width, height, "yuv420p"
        self._stream.codec_context.time_base = _TICK
        self._stream.codec_context.thread_count = 1
        self._scaler, self._next_key_frame = VideoReformatter(), first.time
        self._newest_times = deque([first.time], maxlen=3)

    @property
    def end(self) -> float:
        return self._newest_times[-1]

    @property
    def on_disk_until(self) -> float:
        """The muxer holds up to two frames back, to learn how long they are shown."""
        return self._newest_times[0]

    def write(self, frame: Frame) -> None:
        picture = self._scaler.reformat(
            frame.for_ffmpeg(),
            self._stream.width,
            self._stream.height,
            "yuv420p",
            dst_colorspace=Colorspace.ITU601,
            dst_color_range=ColorRange.MPEG,
            threads=1,
        )
        picture.pts, picture.time_base = round((frame.time - self.start) / _TICK), _TICK
        picture.pict_type = PictureType.NONE
        if frame.time >= self._next_key_frame:
            picture.pict_type = PictureType.I
            self._next_key_frame = frame.time + KEY_FRAME_SECONDS
        self._container.mux(self._stream.encode(picture))
        self._newest_times.append(frame.time)

    def close(self) -> None:
        self._container.close()
