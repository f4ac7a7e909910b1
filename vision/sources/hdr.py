"""High dynamic range video, which phones make by default, brought to ordinary colours.

Taken as it stands, such a picture is grey and pale, and a red pip is nearly brown.
"""

from functools import cache

import cv2
import numpy as np
from av import VideoFrame
from av.video.reformatter import ColorTrc
from numpy.typing import NDArray

from juse.vision.sources.frames import Frame, Pixels

PAPER_WHITE = 203.0  # nits at which ITU-R BT.2408 puts a white card
HLG_PEAK = 1000.0  # nits of the display that HLG is graded for
KNEE = 0.6  # of paper white: brighter light is squeezed, so that no highlight is cut off
DISPLAY_GAMMA = 2.4

# From BT.2020's primaries to BT.709's, in linear light and in the order blue, green, red.
_TO_ORDINARY_PRIMARIES = np.array(
    [[1.1187, -0.1006, -0.0182], [-0.0083, 1.1329, -0.1246], [-0.0728, -0.5876, 1.6605]], np.float32
)


def is_hdr(picture: VideoFrame) -> bool:
    return picture.color_trc in (ColorTrc.SMPTE2084, ColorTrc.ARIB_STD_B67)


def tone_mapped(coded: Pixels, transfer: int) -> Pixels:
    """A BGR picture with an HDR `transfer` curve, as an ordinary screen should show it."""
    light = cv2.transform(cv2.LUT(coded, _squared_levels(transfer)), _TO_ORDINARY_PRIMARIES)
    np.sqrt(np.maximum(light, 0, out=light), out=light)
    return np.asarray(cv2.convertScaleAbs(light, alpha=255), np.uint8)


class HdrFrame(Frame):
    """A decoded HDR picture, which is tone-mapped only if somebody asks for its colours."""

    def __init__(self, picture: VideoFrame, time: float) -> None:
        self._coded, self._transfer = Frame.from_decoded(picture, time), picture.color_trc
        self._bgr: Pixels | None = None
        super().__init__(time, self._coded.size)

    def bgr(self) -> Pixels:
        if self._bgr is None:
            self._bgr = tone_mapped(self._coded.bgr(), self._transfer)
        return self._bgr

    def _grey(self, width: int) -> Pixels:
        levels = (255 * np.sqrt(_squared_levels(self._transfer))).round().astype(np.uint8)
        return levels[self._coded.thumbnail(width)]


@cache
def _squared_levels(transfer: int) -> NDArray[np.float32]:
    """For each coded level, the square of the ordinary one.

    That is near enough to linear light to mix colours in, and a square root is cheap to take.
    """
    signal = np.linspace(0, 1, 256)
    light = (_pq_nits if transfer == ColorTrc.SMPTE2084 else _hlg_nits)(signal) / PAPER_WHITE
    above = np.maximum(light - KNEE, 0) / (1 - KNEE)
    squeezed = np.minimum(light, KNEE) + (1 - KNEE) * above / (1 + above)
    return np.asarray(squeezed ** (2 / DISPLAY_GAMMA), np.float32)


def _pq_nits(signal: NDArray[np.float64]) -> NDArray[np.float64]:
    """The perceptual quantiser of ITU-R BT.2100."""
    root = signal ** (1 / 78.84375)
    ratio = np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)
    return np.asarray(10_000 * ratio ** (1 / 0.1593017578125))


def _hlg_nits(signal: NDArray[np.float64]) -> NDArray[np.float64]:
    """The hybrid log-gamma curve of ITU-R BT.2100."""
    bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    return np.asarray(HLG_PEAK * np.where(signal <= 0.5, signal**2 / 3, bright) ** 1.2)
