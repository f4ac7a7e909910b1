"""The pictures of cards that are kept, and what makes one clear enough to keep."""

import math

import cv2
import numpy as np

from juse.vision.decks.aligning import UNIT_CARD, AlignedView
from juse.vision.detection.reader import flattened
from juse.vision.geometry import Polygon, polygon
from juse.vision.sources.frames import Pixels

SIZE = (200, 280)  # twice what today's reading needs, so that a later release has more to use
MARGIN = 0.1  # of a crop, round the card. Every stored crop has this one, so it can never change.
NARROWEST = 48  # pixels across a card: below this, a club and a spade run together
SOFTEST = 0.022  # card widths of blur: with more, cards that differ in a small mark look alike


def crop_of(picture: Pixels, corners: Polygon) -> Pixels:
    return flattened(picture, corners, SIZE, MARGIN)


def outline_in(crop: Pixels) -> Polygon:
    return polygon((UNIT_CARD * (1 - 2 * MARGIN) + 0.5) * crop.shape[1::-1] - 0.5)


def view_of(crop: Pixels) -> AlignedView:
    return AlignedView(crop, outline_in(crop))


def upright(corners: Polygon) -> Polygon:
    """The same corners, beginning with a short side."""
    sides = [math.dist(corners[side - 1], corners[side]) for side in range(4)]
    return corners if sides[1] + sides[3] <= sides[0] + sides[2] else corners[1:] + corners[:1]


def shortest_side(corners: Polygon) -> float:
    return min(math.dist(corners[side - 1], corners[side]) for side in range(4))


def is_whole(picture: Pixels, corners: Polygon) -> bool:
    height, width = picture.shape[:2]
    return all(0 <= x < width and 0 <= y < height for x, y in corners)


def softness(crop: Pixels) -> float:
    """The deviation of the blur, in card widths, in the direction that has more.

    Blurring a sharp edge again flattens it far more than it does a soft one.
    """
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY).astype(np.float32)
    fine, coarse = 1.5, 4.0
    blurs = []
    for axis in (0, 1):
        steep, gentle = (
            np.percentile(abs(np.diff(cv2.GaussianBlur(grey, (0, 0), blur), axis=axis)), 99.5)
            for blur in (fine, coarse)
        )
        ratio = max(float((steep / (gentle + 1e-6)) ** 2), 1.01)
        blurs.append(math.sqrt(max(0, (coarse**2 - ratio * fine**2) / (ratio - 1))))
    return max(blurs) / (int(crop.shape[1]) * (1 - 2 * MARGIN))
