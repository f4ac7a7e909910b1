"""Where a picture has changed, judged on small grey copies of it."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]

LEAST_CHANGE = 7.0  # grey levels: a dark hand on dark wood differs by little more
NOISE_TIMES = 6.0  # a change must stand this far above the median one, which is the camera's noise


def exposed_like(before: NDArray[Any], after: NDArray[Any]) -> NDArray[Any]:
    """The earlier picture, brightened by as much as most of the later one has."""
    factor = _median((after[::4, ::4] + 8) / (before[::4, ::4] + 8))
    return np.asarray((before + 8) * factor - 8)


def changed(before: NDArray[Any], after: NDArray[Any]) -> Mask:
    """The cells that differ by more than noise or a change of exposure explains."""
    return differing(exposed_like(before, after), after)


def differing(before: NDArray[Any], after: NDArray[Any]) -> Mask:
    """The cells that differ by more than noise explains."""
    difference = np.abs(after - before)
    threshold = max(LEAST_CHANGE, NOISE_TIMES * _median(difference[::4, ::4]))
    above = (difference > threshold).astype(np.uint8)
    in_company = cv2.boxFilter(above, -1, (3, 3), normalize=False) >= 3
    mask: Mask = in_company & (above > 0)
    return mask


def grown(mask: Mask, cells: float) -> Mask:
    side = 2 * round(cells) + 1
    return np.asarray(cv2.dilate(mask.astype(np.uint8), np.ones((side, side), np.uint8)) > 0)


def boxes_round(mask: Mask) -> list[tuple[int, int, int, int]]:
    """Boxes (left, top, right, bottom) that hold every marked cell, and do not overlap."""
    while mask.any():
        _, _, patches, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
        boxes = [(x, y, x + across, y + down) for x, y, across, down, _ in patches[1:].tolist()]
        filled = np.zeros_like(mask)
        for left, top, right, bottom in boxes:
            filled[top:bottom, left:right] = True
        if np.array_equal(filled, mask):
            return boxes
        mask = filled
    return []


def _median(values: NDArray[Any]) -> float:
    """Several times faster than NumPy's own, on so few values."""
    return float(np.partition(values, values.size // 2, axis=None)[values.size // 2])
