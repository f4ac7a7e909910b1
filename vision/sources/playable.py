"""A copy of any video that every browser plays: upright H.264 in ordinary colours, with sound."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from types import TracebackType

import av
import numpy as np
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc, VideoReformatter

from juse.vision.sources.hdr import is_hdr, tone_mapped
from juse.vision.sources.orientation import AS_STORED, Orientation
from juse.vision.sources.video import Picture, VideoFile

LONGEST_SIDE = 1280  # pixels: it fills half a screen, and close-ups come from the original
SHORTEST_STEP = 1 / 65  # seconds between frames: slow motion is thinned to what a screen shows
KEY_FRAME_EVERY = 2.0  # seconds: the most that a browser decodes in order to seek
SOUND_RATE = 48_000
SOUND_SLIP = 0.1  # seconds of sound that must be missing before the rest is placed anew
_TICK = Fraction(1, 90_000)
_X264 = {"preset": "superfast", "crf": "26", "bf": "0", "forced-idr": "1"}


class PlayableCopy:
    """Takes a video's pictures from `first` on. Each keeps its own time, less that of `first`.

    The file is whole once the `with` block ends. `end` is then its end on the video's clock.
    """

    def __init__(self, video: VideoFile, first: Picture, path: Path) -> None:
        self.start = self.end = first.time
        self._last = self._last_key = -np.inf
        self._scaler, self._packer = VideoReformatter(), VideoReformatter()
        self._file = av.open(path, "w", "mp4", options={"movflags": "faststart"})
        self._pictures = self._file.add_stream("libx264", rate=30, options=_X264)
        encoder = self._pictures.codec_context
        self._size = fitted_for_h264(first.frame().size, LONGEST_SIDE)
        encoder.width, encoder.height = self._size
        encoder.pix_fmt, encoder.time_base, encoder.thread_count = "yuv420p", _TICK, 1
        encoder.colorspace, encoder.color_range = Colorspace.ITU709, ColorRange.MPEG
        encoder.color_trc, encoder.color_primaries = ColorTrc.BT709, ColorPrimaries.BT709
        self._sound = _Sound(video.sound(first.time), self._file, first.time)

    def __enter__(self) -> "PlayableCopy":
        return self

    def __exit__(self, kind: object, error: object, _: TracebackType | None) -> None:
        with self._file:
            if error is None:
                self._file.mux(self._pictures.encode())
                self._sound.finish(self.end)

    def add(self, picture: Picture) -> None:
        if picture.time - self._last < SHORTEST_STEP:
            return
        small = self._ordinary(picture.decoded)
        small.pts, small.time_base = round((picture.time - self.start) / _TICK), _TICK
        small.pict_type = av.video.frame.PictureType.NONE
        if picture.time - self._last_key >= KEY_FRAME_EVERY:
            small.pict_type, self._last_key = av.video.frame.PictureType.I, picture.time
        self._file.mux(self._pictures.encode(small))
        self._last, self.end = picture.time, picture.time + SHORTEST_STEP
        self._sound.copy_until(picture.time)

    def _ordinary(self, decoded: av.VideoFrame) -> av.VideoFrame:
        orientation = Orientation.of(decoded)
        if orientation != AS_STORED or is_hdr(decoded):
            width, height = orientation.turned(self._size)
            scaled = self._scaler.reformat(decoded, width, height, "bgr24", threads=1)
            image = orientation.shown(np.ascontiguousarray(scaled.to_ndarray(), np.uint8))
            if is_hdr(decoded):
                image = tone_mapped(image, decoded.color_trc)
            decoded = av.VideoFrame.from_ndarray(image, "bgr24")
        return self._packer.reformat(
            decoded,
            *self._size,
            "yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            threads=1,
        )


class _Sound:
    """Copies the sound in step with the pictures. Sound that cannot be copied is left out."""

    def __init__(
        self,
        pieces: Iterator[tuple[float, av.AudioFrame]],
        file: av.container.OutputContainer,
        start: float,
    ) -> None:
        self._pieces, self._file, self._start = pieces, file, start
        self._next = next(pieces, None)
        self._track = file.add_stream("aac", rate=SOUND_RATE, layout="mono") if self._next else None
        self._resampler = av.AudioResampler("fltp", "mono", SOUND_RATE)
        self._samples = 0

    def copy_until(self, time: float) -> None:
        while self._next and self._next[0] < time:
            (at, piece), self._next = self._next, next(self._pieces, None)
            missing = round((at - self._start) * SOUND_RATE) - self._samples
            if missing > SOUND_SLIP * SOUND_RATE:
                self._keep_silent(missing)
            piece.pts = None
            with suppress(av.FFmpegError, ValueError):  # Its layout or rate has changed.
                for resampled in self._resampler.resample(piece):
                    self._write(resampled)

    def finish(self, end: float) -> None:
        self.copy_until(end)
        if self._track:
            self._file.mux(self._track.encode())

    def _keep_silent(self, samples: int) -> None:
        for left in range(samples, 0, -SOUND_RATE):
            nothing = np.zeros((1, min(left, SOUND_RATE)), np.float32)
            silence = av.AudioFrame.from_ndarray(nothing, "fltp", "mono")
            silence.sample_rate = SOUND_RATE
            self._write(silence)

    def _write(self, piece: av.AudioFrame) -> None:
        assert self._track
        piece.pts, piece.time_base = self._samples, Fraction(1, SOUND_RATE)
        self._samples += piece.samples
        self._file.mux(self._track.encode(piece))


def fitted_for_h264(size: tuple[int, int], longest_side: int) -> tuple[int, int]:
    """It needs even sides."""
    scale = min(1, longest_side / max(size))
    width, height = (max(2, round(side * scale) // 2 * 2) for side in size)
    return width, height
