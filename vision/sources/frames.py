"""One picture from a video or a camera, converted only as far as someone asks."""

import io
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import cache, partial

import cv2
import numpy as np
from av import CodecContext, FFmpegError, Packet, VideoFrame
from av.video.plane import VideoPlane
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray
from PIL import JpegImagePlugin

from juse.referee.core.errors import JuseError
from juse.referee.core.message import tr
from juse.vision.sources.orientation import AS_STORED, Orientation

Pixels = NDArray[np.uint8]

# Pictures here are small and the other cores are busy, so OpenCV's own threads only burn time.
cv2.setNumThreads(1)

# Pixel formats whose first plane is nothing but one byte of luma for each pixel.
_PLAIN_LUMA = ("yuv420p", "yuv422p", "yuv444p", "yuvj420p", "yuvj422p", "yuvj444p", "nv12", "gray")
# Those with two more planes, and how many rows share a row of them. Most cameras' are so.
_CHROMA_ROWS = {"yuv420p": 2, "yuvj420p": 2, "yuv422p": 1, "yuvj422p": 1}
LONGEST_SIDE = 8192  # pixels of a camera's JPEG: more than 8K


class SourceError(JuseError):
    """A video, camera or picture cannot be used. The message names it and the cause."""


class OversizeError(SourceError):
    """A camera's picture has too many pixels, as its next will too."""


def check_side(size: tuple[int, int]) -> None:
    if max(size) > LONGEST_SIDE:
        raise OversizeError(
            tr("The camera's picture is over {limit} pixels across.", limit=LONGEST_SIDE)
        )


class Frame(ABC):
    """A picture and its moment.

    `time` is in seconds from the source's first frame. `size` is (width, height) when upright.
    """

    jpeg: bytes | None = None
    """The picture as its source compressed it, if that was as a JPEG."""

    def __init__(self, time: float, size: tuple[int, int]) -> None:
        self.time = time
        self.size = size
        self._thumbnails: dict[int, Pixels] = {}

    def at(self, time: float) -> "Frame":
        """The same picture, on another clock."""
        moved = copy(self)
        moved.time = time
        return moved

    @staticmethod
    def from_jpeg(jpeg: bytes, time: float) -> "Frame":
        """Wrap a camera's JPEG, reading only its header. Raises `SourceError`.

        One that is damaged further on is decoded as far as it goes, or else is all black.
        """
        return _JpegFrame(jpeg, time)

    @staticmethod
    def from_bgr(image: Pixels, time: float) -> "Frame":
        """Wrap an upright BGR image, without copying it."""
        return _ColourFrame(image, time)

    @staticmethod
    def from_decoded(picture: VideoFrame, time: float) -> "Frame":
        """Wrap a decoder's output, without converting it."""
        return _DecodedFrame(picture, time, Orientation.of(picture))

    @abstractmethod
    def bgr(self) -> Pixels:
        """The upright colour picture. Every caller gets the same array: copy it to draw on it."""

    def paint(self, canvas: Pixels, rows: slice, columns: slice) -> None:
        """Copy a part of the colour picture, and perhaps a little round it, onto one as large."""
        canvas[rows, columns] = self.bgr()[rows, columns]

    def reduced(self, size: tuple[int, int]) -> Pixels:
        """The upright colour picture at a `size` that is no larger. Copy it to draw on it."""
        image = self.bgr()
        return image if image.shape[1::-1] == size else shrink(image, size)

    def for_ffmpeg(self) -> VideoFrame:
        """The upright picture, in whichever pixel format it is at hand."""
        return VideoFrame.from_ndarray(self.bgr(), "bgr24")

    def packed(self) -> Callable[[], Pixels]:
        """For keeping: it gives the colour picture, and holds only what that is made from."""
        return self.bgr

    def thumbnail(self, width: int) -> Pixels:
        """An upright grey picture `width` pixels wide, each the mean of those that it replaces.

        Grey levels are the source's own, so compare thumbnails only within one source.
        """
        if width not in self._thumbnails:
            self._thumbnails[width] = self._grey(width)
        return self._thumbnails[width]

    @abstractmethod
    def _grey(self, width: int) -> Pixels: ...

    def scaled_to(self, width: int) -> tuple[int, int]:
        return width, max(1, round(width * self.size[1] / self.size[0]))


class _ColourFrame(Frame):
    def __init__(self, image: Pixels, time: float) -> None:
        super().__init__(time, (image.shape[1], image.shape[0]))
        self._image = image

    def bgr(self) -> Pixels:
        return self._image

    def _grey(self, width: int) -> Pixels:
        small = shrink(self._image, self.scaled_to(width))
        return np.asarray(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), np.uint8)


class _JpegFrame(Frame):
    jpeg: bytes

    def __init__(self, jpeg: bytes, time: float) -> None:
        try:
            size = JpegImagePlugin.JpegImageFile(io.BytesIO(jpeg)).size
        except (OSError, SyntaxError, ValueError):
            raise SourceError(tr("The camera sent something that is not a JPEG picture.")) from None
        check_side(size)
        super().__init__(time, size)
        self.jpeg = jpeg
        self._decoded = cache(partial(_decoded_jpeg, jpeg, size))

    def bgr(self) -> Pixels:
        return self._decoded().bgr()

    def paint(self, canvas: Pixels, rows: slice, columns: slice) -> None:
        self._decoded().paint(canvas, rows, columns)

    def reduced(self, size: tuple[int, int]) -> Pixels:
        return self._decoded().reduced(size)

    def for_ffmpeg(self) -> VideoFrame:
        return self._decoded().for_ffmpeg()

    def packed(self) -> Callable[[], Pixels]:
        jpeg, size = self.jpeg, self.size
        return lambda: _decoded_jpeg(jpeg, size).bgr()

    def _grey(self, width: int) -> Pixels:
        return self._decoded().thumbnail(width)


def _decoded_jpeg(jpeg: bytes, size: tuple[int, int]) -> Frame:
    """Once, and only to its planes: turning those into colour would take as long again."""
    decoder = CodecContext.create("mjpeg", "r")
    decoder.thread_count, decoder.options = 1, {"max_pixels": str(2 * LONGEST_SIDE**2)}
    with suppress(FFmpegError):
        for picture in decoder.decode(Packet(jpeg)):
            if (picture.width, picture.height) == size:
                return _DecodedFrame(picture, 0, AS_STORED)
    return _ColourFrame(np.zeros((*size[::-1], 3), np.uint8), 0)


class _DecodedFrame(Frame):
    def __init__(self, picture: VideoFrame, time: float, orientation: Orientation) -> None:
        self._picture, self._orientation = picture, orientation
        self._bgr: Pixels | None = None
        super().__init__(time, self._orientation.turned((picture.width, picture.height)))

    def bgr(self) -> Pixels:
        if self._bgr is None:
            colour = _converted(self._picture, "bgr24").to_ndarray()
            self._bgr = self._orientation.shown(np.ascontiguousarray(colour, np.uint8))
        return self._bgr

    def paint(self, canvas: Pixels, rows: slice, columns: slice) -> None:
        whole = self._picture
        is_plain = whole.format.name in _CHROMA_ROWS and whole.width % 2 == whole.height % 2 == 0
        if self._bgr is not None or self._orientation != AS_STORED or not is_plain:
            super().paint(canvas, rows, columns)
            return
        left, top = columns.start // 2 * 2, rows.start // 2 * 2
        right, bottom = columns.stop + columns.stop % 2, rows.stop + rows.stop % 2
        part = VideoFrame(right - left, bottom - top, whole.format.name)
        part.colorspace, part.color_range = whole.colorspace, whole.color_range
        steps = (1, 1), *[(_CHROMA_ROWS[whole.format.name], 2)] * 2
        for source, target, (down, across) in zip(whole.planes, part.planes, steps, strict=True):
            there = np.s_[top // down : bottom // down, left // across : right // across]
            _bytes_of(target)[:] = _bytes_of(source)[there]
        canvas[top:bottom, left:right] = _converted(part, "bgr24").to_ndarray()

    def reduced(self, size: tuple[int, int]) -> Pixels:
        small = _converted(self._picture, "bgr24", self._orientation.turned(size)).to_ndarray()
        return self._orientation.shown(np.ascontiguousarray(small, np.uint8))

    def for_ffmpeg(self) -> VideoFrame:
        return self._picture if self._orientation == AS_STORED else super().for_ffmpeg()

    def packed(self) -> Callable[[], Pixels]:
        picture, orientation = self._picture, self._orientation
        return lambda: _DecodedFrame(picture, 0, orientation).bgr()

    def _grey(self, width: int) -> Pixels:
        size = self._orientation.turned(self.scaled_to(width))
        return self._orientation.shown(shrink(self._luma(), size))

    def _luma(self) -> Pixels:
        plain = self._picture.format.name in _PLAIN_LUMA
        return _bytes_of((self._picture if plain else _converted(self._picture, "gray")).planes[0])


def _converted(
    picture: VideoFrame, pixel_format: str, size: tuple[int, int] | None = None
) -> VideoFrame:
    # A reformatter of its own, since the frame's shared one is not safe across threads.
    width, height = size or (None, None)
    return VideoReformatter().reformat(picture, width, height, pixel_format, threads=1)


def _bytes_of(plane: VideoPlane) -> Pixels:
    rows = np.frombuffer(memoryview(plane), np.uint8).reshape(plane.height, plane.line_size)
    return rows[:, : plane.width]


def shrink(image: Pixels, size: tuple[int, int], last_step: int = cv2.INTER_AREA) -> Pixels:
    """A copy of `image` averaged down to `size` (width, height).

    It halves for as long as it can, because OpenCV vectorises area averaging only for a factor of
    two: from 1080p that is 6 to 13 times faster than one step. `last_step` does what is left.
    """
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        height, width = image.shape[0] // 2, image.shape[1] // 2
        image = _resized(image[: 2 * height, : 2 * width], (width, height), cv2.INTER_AREA)
    return _resized(image, size, last_step)


def _resized(image: Pixels, size: tuple[int, int], way: int) -> Pixels:
    return np.asarray(cv2.resize(image, size, interpolation=way), np.uint8)
