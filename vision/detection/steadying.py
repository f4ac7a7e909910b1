"""Holds a swaying or knocked camera's picture still, by following what stands still in it."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from juse.vision.detection.motion import CELLS_ACROSS, LEAST_CHANGE, Mask, exposed_like
from juse.vision.geometry import Matrix, projected, scaling
from juse.vision.sources.frames import Frame, Pixels, shrink

CORNERS = 60  # that are followed: enough to outvote those on an arm
SHARP = 0.05  # of the sharpest corner: a weaker one may lie on a stripe, and slide along it
FEWEST_CORNERS = 8  # that must agree, for the camera to have moved
WELL_SPREAD = (20, 0.2)  # corners, and the share of the picture, that can show a tilt too
LEAST_SPREAD = 0.06  # share of the picture that corners must span: more than a hand's do
UNMOVED = 0.15  # cells: less than changes any cell's grey
AGREES = 0.4  # cells: the errors of a fit, so a still camera must move by more to be swaying
STILL_SHARE = 0.4  # of the corners: with so many unmoved, it is the others that have moved
RENEW_EVERY = 2.0  # seconds, in which few of the cards that the corners are on have changed


class Steadier:
    """`sway` takes the latest frame's pixels to the first's. It is `None` until they differ."""

    def __init__(self, frame: Frame) -> None:
        self.sway: Matrix | None = None
        self.moved_at = frame.time
        self._to_cells = scaling(CELLS_ACROSS / frame.size[0])
        self._renew(frame, None)

    def steadied(self, frame: Frame, limbs: Mask) -> Frame:
        """Corners are not taken from `limbs`."""
        if len(self._corners) >= FEWEST_CORNERS:
            self._follow(frame)
        if frame.time > self._renewed_at + RENEW_EVERY:
            self._renew(frame, limbs)
        return frame if self.sway is None else _SteadyFrame(frame, self.sway)

    def _renew(self, frame: Frame, limbs: Mask | None) -> None:
        self._grey, self._renewed_at = frame.thumbnail(CELLS_ACROSS), frame.time
        clear = None if limbs is None else cv2.erode((~limbs).view(np.uint8), np.ones((9, 9)))
        found = cv2.goodFeaturesToTrack(self._grey, CORNERS, SHARP, 4, mask=clear)
        self._corners = np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)
        self._expected = self._corners
        """Where they are in the latest frame."""
        self._sway_then = np.eye(3) if self.sway is None else self.sway

    def _follow(self, frame: Frame) -> None:
        grey = frame.thumbnail(CELLS_ACROSS)
        if self.sway is None:  # Most cameras never move, and following the corners takes time.
            columns, rows = self._corners.astype(int).T
            differences = cv2.dilate(cv2.absdiff(grey, self._grey), np.ones((3, 3), np.uint8))
            if np.mean(differences[rows, columns] < LEAST_CHANGE) > STILL_SHARE:
                return
        before = exposed_like(self._grey.astype(np.float32), grey.astype(np.float32))
        found, status, _ = cv2.calcOpticalFlowPyrLK(
            cv2.convertScaleAbs(before),
            grey,
            self._corners,
            self._expected.copy(),
            winSize=(11, 11),
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.02),
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        is_found = status.ravel() > 0
        unmoved = is_found & (np.linalg.norm(found - self._expected, axis=1) < UNMOVED)
        if np.count_nonzero(unmoved) > STILL_SHARE * len(found):
            return
        moved = _motion(self._corners[is_found], found[is_found], grey.size)
        if moved is None:
            return
        expected = projected(self._corners, moved).astype(np.float32)
        if self.sway is not None or np.median(np.hypot(*(expected - self._corners).T)) > AGREES:
            self._expected = expected
            back = np.linalg.inv(moved @ self._to_cells)
            self.sway, self.moved_at = self._sway_then @ back @ self._to_cells, frame.time


def _motion(before: NDArray[Any], after: NDArray[Any], area: int) -> Matrix | None:
    """The one motion of most of the points, if it is of the picture and not of a thing in it."""
    if len(before) < FEWEST_CORNERS:
        return None
    plain, agree = cv2.estimateAffinePartial2D(before, after, ransacReprojThreshold=3 * AGREES)
    agreed = before[agree.ravel() > 0]
    if plain is None or len(agreed) < max(FEWEST_CORNERS, len(before) / 2):
        return None
    spread = cv2.contourArea(cv2.convexHull(agreed)) / area
    if len(agreed) >= WELL_SPREAD[0] and spread > WELL_SPREAD[1]:
        return cv2.findHomography(agreed, after[agree.ravel() > 0], cv2.RANSAC, AGREES)[0]
    return np.vstack([plain, [0, 0, 1]]) if spread > LEAST_SPREAD else None


class _SteadyFrame(Frame):
    def __init__(self, frame: Frame, sway: Matrix) -> None:
        super().__init__(frame.time, frame.size)
        self._frame, self._sway = frame, sway

    def bgr(self) -> Pixels:
        return _warped(self._frame.bgr(), self._sway, self.size)

    def paint(self, canvas: Pixels, rows: slice, columns: slice) -> None:
        shift = np.array([[1, 0, -columns.start], [0, 1, -rows.start], [0, 0, 1]])
        size = columns.stop - columns.start, rows.stop - rows.start
        canvas[rows, columns] = _warped(self._frame.bgr(), shift @ self._sway, size)

    def _grey(self, width: int) -> Pixels:
        """Warped at twice the size, or its edges would shimmer."""
        grey, scale = self._frame.thumbnail(2 * width), scaling(2 * width / self.size[0])
        steady = _warped(grey, scale @ self._sway @ np.linalg.inv(scale), self.scaled_to(2 * width))
        return shrink(steady, self.scaled_to(width))


def _warped(picture: Pixels, matrix: Matrix, size: tuple[int, int]) -> Pixels:
    warped = cv2.warpPerspective(picture, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(warped, np.uint8)
