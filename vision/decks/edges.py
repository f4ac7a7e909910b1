"""Moves a finder's outline onto the edges of a card that lies clear of all others."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from juse.vision.detection.reader import flattened
from juse.vision.geometry import Polygon, as_array, polygon
from juse.vision.sources.frames import Pixels

SIZE, MARGIN = (180, 252), 0.22  # a strange print can draw an outline a quarter of a card inwards
FILLED = 0.96  # of its four-sided outline, by a card with round corners
CONTRASTS = (0.5, 0.33, 0.7)  # of the card's with the table: the edge is sought at each in turn
AREAS = (0.6, 1.6)  # times the finder's outline, beyond which the patch is something else


def snapped(picture: Pixels, corners: Polygon, cards: Sequence[Polygon]) -> Polygon:
    """The outline of the patch that differs from the table, or `corners` if there is none."""
    flat = cv2.GaussianBlur(flattened(picture, corners, SIZE, MARGIN), (0, 0), 1.0)
    near, far = MARGIN, 1 - MARGIN
    inner = as_array([(near, near), (far, near), (far, far), (near, far)]) * SIZE - 0.5
    into_flat = cv2.getPerspectiveTransform(as_array(corners), inner.astype(np.float32))
    taken = np.zeros(flat.shape[:2], np.uint8)
    for card in cards:
        outline = cv2.perspectiveTransform(as_array(card)[None], into_flat)
        cv2.fillConvexPoly(taken, outline.clip(-1e4, 1e4).astype(np.int32), 1)
    if taken.all():
        return corners
    unlike_table = np.linalg.norm(flat - np.median(flat[taken == 0], axis=0), axis=2)
    (left, top), (right, bottom) = inner[[0, 2]].astype(int)
    within = unlike_table[top:bottom, left:right]
    for share in CONTRASTS:
        found = _card_among(unlike_table > share * np.median(within), within.size)
        if found is not None:
            return polygon(cv2.perspectiveTransform(found[None], np.linalg.inv(into_flat))[0])
    return corners


def _card_among(marked: NDArray[Any], expected_area: float) -> NDArray[Any] | None:
    """The corners of a four-sided patch of about that area, clockwise from the top left."""
    patches = cv2.morphologyEx(marked.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    for patch in cv2.findContours(patches, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        area, hull = cv2.contourArea(patch), cv2.convexHull(patch)
        if AREAS[0] < area / expected_area < AREAS[1] and len(hull) >= 4:
            found = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
            if len(found) == 4 and area > FILLED * cv2.contourArea(found):
                return np.roll(found, -found.sum(axis=1).argmin(), axis=0)
    return None
