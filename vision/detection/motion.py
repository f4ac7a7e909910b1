"""Where a picture has changed, judged on small grey copies of it."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from juse.vision.sources.frames import Frame

Mask = NDArray[np.bool_]

CELLS_ACROSS = 240  # a card then spans 5 cells or more
LEAST_CHANGE = 7.0  # grey levels: a dark hand on dark wood differs by little more
NOISE_TIMES = 6.0  # a change must stand this far above the median one, which is the camera's noise
SHIMMER = 0.3  # share of an edge's contrast by which it changes, in a picture that was steadied
LONG_QUIET = 5  # looks


class Motion:
    """Compares each frame with the last, and with each cell as the models last saw it."""

    def __init__(self, frame: Frame) -> None:
        self.grey = grey_of(frame)
        self._seen = self.grey.copy()
        self.moving: Mask = np.zeros(self.grey.shape, bool)
        self.slack: Any = 0.0
        """Grey levels by which each cell may differ, with nothing having changed."""
        self.quiet = np.zeros(self.grey.shape, np.uint8)
        """Looks since each cell last differed from what the models saw, up to `LONG_QUIET`."""

    def update(self, frame: Frame, *, is_swaying: bool) -> None:
        last, self.grey = self.grey, grey_of(frame)
        edges = is_swaying and cv2.morphologyEx(self.grey, cv2.MORPH_GRADIENT, np.ones((3, 3)))
        self.slack = slack = SHIMMER * edges
        self.moving = _differing(exposed_like(last, self.grey), self.grey, slack)
        self._seen = exposed_like(self._seen, self.grey)
        news = _differing(self._seen, self.grey, slack)
        self.quiet = (self.quiet + (self.quiet < LONG_QUIET)) * ~news

    def note_seen(self, cells: tuple[slice, slice]) -> None:
        self._seen[cells] = self.grey[cells]


def grey_of(frame: Frame) -> NDArray[Any]:
    return frame.thumbnail(CELLS_ACROSS).astype(np.float32)


def exposed_like(before: NDArray[Any], after: NDArray[Any]) -> NDArray[Any]:
    """The earlier picture, brightened by as much as most of the later one has."""
    factor = _median((after[::4, ::4] + 8) / (before[::4, ::4] + 8))
    return before if factor == 1 else np.asarray(before * factor + 8 * (factor - 1))


def changed(before: NDArray[Any], after: NDArray[Any]) -> Mask:
    """The cells that differ by more than noise or a change of exposure explains."""
    return _differing(exposed_like(before, after), after)


def _differing(before: NDArray[Any], after: NDArray[Any], slack: Any = 0.0) -> Mask:
    """The cells that differ by more than noise and their `slack` explain."""
    difference = cv2.absdiff(after, before)
    threshold = max(LEAST_CHANGE, NOISE_TIMES * _median(difference[::4, ::4]))
    above: NDArray[np.uint8] = (difference > threshold + slack).view(np.uint8)
    if not cv2.hasNonZero(above):
        return above.view(np.bool_)
    in_company = cv2.boxFilter(above, -1, (3, 3), normalize=False) >= 3
    mask: Mask = in_company & (above > 0)
    return mask


def grown(mask: Mask, cells: float) -> Mask:
    if not mask.any():
        return mask
    side = 2 * round(cells) + 1
    return np.asarray(cv2.dilate(mask.astype(np.uint8), np.ones((side, side), np.uint8)) > 0)


def boxes_round(mask: Mask) -> list[tuple[int, int, int, int]]:
    """Boxes (left, top, right, bottom) that hold every marked cell, and do not overlap."""
    filled = mask.astype(np.uint8)
    while cv2.hasNonZero(filled):
        patches, _ = cv2.findContours(filled, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        boxes = [
            (x, y, x + across, y + down) for x, y, across, down in map(cv2.boundingRect, patches)
        ]
        marked = np.count_nonzero(filled)
        for left, top, right, bottom in boxes:
            filled[top:bottom, left:right] = 1
        if np.count_nonzero(filled) == marked:
            return boxes[::-1]
    return []


def _median(values: NDArray[Any]) -> float:
    """Sorting is up to ten times as fast as NumPy's median, where most values are equal."""
    return float(np.sort(values, axis=None)[values.size // 2])
