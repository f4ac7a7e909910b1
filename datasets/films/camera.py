"""The camera above the table: what it sees at each moment, and how well."""

import cv2
import numpy as np

from juse.datasets.optics import add_noise
from juse.datasets.shapes import Image, Points, Rng, heading

SLANT = (0.3, 0.5)  # radians from straight down: a phone propped above one side of the table
HEIGHT = 1.6  # picture widths from the camera to the table
KNOCK = 0.35  # card widths that a knock moves the picture: enough to matter, and no pile is lost
KNOCK_TURN = 0.025  # radians
SHAKING = 0.4  # seconds until a knocked camera is still again
EXPOSURE_SWING = 0.16  # share of the brightness that automatic exposure hunts by
EXPOSURE_PERIODS = (9.0, 31.0)  # seconds
NOISE = 3.5  # grey levels: a webcam in a living room


class Camera:
    """It looks straight down, and never moves."""

    def __init__(self, size: tuple[int, int], span: Points) -> None:
        self.size = size
        self.card_width = size[0] / float(span[0])
        self._view = self._framing(np.zeros(2), 0.0)

    def view(self, time: float) -> Points:
        """The homography from the table, in card widths, to the picture."""
        return self._view

    def develop(self, picture: Image, time: float) -> Image:
        return picture

    def _framing(self, shift: Points, angle: float) -> Points:
        cos, sin = heading(angle) * self.card_width
        x, y = np.divide(self.size, 2) + shift * self.card_width
        return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


class RoughCamera(Camera):
    """It is slanted, noisy and hunts for its exposure, and somebody knocks it once."""

    def __init__(self, rng: Rng, size: tuple[int, int], span: Points, seconds: float) -> None:
        super().__init__(size, span)
        self._rng = rng
        slant, side = rng.uniform(*SLANT), rng.choice((-1, 1))
        nearing = side * np.sin(slant) / (HEIGHT * span[0])
        backing_off = 1 + abs(nearing) * span[1] / 2  # keeps the near side in the picture
        self._tilt = np.array([[1, 0, 0], [0, np.cos(slant), 0], [0, nearing, backing_off]])
        self._knocked_at = seconds * rng.uniform(0.3, 0.7)
        self._knock = heading(rng.uniform(0, 2 * np.pi)) * KNOCK
        self._phases = rng.uniform(0, 2 * np.pi, len(EXPOSURE_PERIODS))

    def view(self, time: float) -> Points:
        since = np.clip((time - self._knocked_at) / SHAKING, 0, 1)
        moved = 1 - (1 - since) * np.cos(since * 4 * np.pi)
        view: Points = self._framing(self._knock * moved, KNOCK_TURN * moved) @ self._tilt
        return view

    def develop(self, picture: Image, time: float) -> Image:
        swing = np.sin(2 * np.pi * time / np.array(EXPOSURE_PERIODS) + self._phases).mean()
        exposed = cv2.convertScaleAbs(picture, alpha=0.9 + EXPOSURE_SWING * swing)
        return add_noise(self._rng, exposed, NOISE)
