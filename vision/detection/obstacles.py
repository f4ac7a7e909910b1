"""Finds what hides the table and is no hand or arm: a head, a child, a tray."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from juse.vision.detection.motion import Mask, Motion

BROAD = 2.2  # card widths: no pile, arm or mug is this broad every way
PATCHY = 0.8  # card widths of an obstacle that may happen to look like the table beneath
UNLIKE, UNLIKE_SHARE = 8.0, 0.12  # grey levels, and share of the brightness: more than a shadow
STONE_STILL = 80  # looks, or ten seconds: no person keeps so still, so it is part of the table
SETTLES = 6  # looks for which a cell must stay the same to become part of the table


class Obstacles:
    """Compares each look with the table as it last lay in the open."""

    def __init__(self, grey: NDArray[Any]) -> None:
        self._table = grey.copy()
        self._quiet = np.zeros(grey.shape, np.uint8)

    def find(self, motion: Motion, limbs: Mask, cards: Mask, width: float) -> Mask:
        """`cards` are the middles of those in plain sight, and `width` is a card's, in cells."""
        grey = motion.grey
        self._quiet = (self._quiet + (self._quiet < STONE_STILL)) * ~motion.moving
        differs = (
            cv2.absdiff(grey, self._table) > UNLIKE + UNLIKE_SHARE * self._table + 2 * motion.slack
        )
        found: Mask = np.zeros_like(differs)
        if np.count_nonzero(differs & ~limbs) > (BROAD * width) ** 2:
            solid = _morphed(differs, cv2.MORPH_CLOSE, PATCHY * width)
            _, patches = cv2.connectedComponents(
                _morphed(solid, cv2.MORPH_OPEN, BROAD * width).view(np.uint8)
            )
            # Where a card still shows, it is the light or the camera that has changed.
            deep = _morphed(patches > 0, cv2.MORPH_ERODE, BROAD * width / 2)
            found = (patches > 0) & ~np.isin(patches, patches[cards & deep])
            lively = np.unique(patches[self._quiet < STONE_STILL])
            found &= np.isin(patches, lively)
        settled = (self._quiet >= SETTLES) & ~limbs & ~found
        np.copyto(self._table, grey, where=settled)
        return found


def _morphed(mask: Mask, operation: int, cells: float) -> Mask:
    side = 2 * round(cells / 2) + 1
    return np.asarray(
        cv2.morphologyEx(mask.view(np.uint8), operation, np.ones((side, side), np.uint8)) > 0
    )
