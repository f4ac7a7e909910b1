"""Spares the reader a card that it has read before, and that lies and looks just as it did."""

from collections import deque
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from juse.vision.detection.reader import CLEAR, SURE, Reading, Reads, flattened
from juse.vision.geometry import Polygon, card_width, overlap, shift
from juse.vision.sources.frames import Pixels

CARDS_KEPT = 48  # more than lie on any table
NEAR = 0.15  # card widths by which the finder's outline of one card varies
# Of the contrast of ink on paper. A stroke of an index changes the spots that it crosses by half.
SAME_SPOT = 0.2
SPOTS = (40, 56)


class ReadingCache:
    """A hand that passes over a table makes the finder outline the same cards again and again."""

    def __init__(self, reader: Reads) -> None:
        self._reader = reader
        self._known: deque[tuple[Reading, NDArray[Any]]] = deque(maxlen=CARDS_KEPT)

    def read(self, picture: Pixels, corners: Polygon) -> Reading:
        near = NEAR * card_width(corners)
        there = [
            number
            for number, (old, _) in enumerate(self._known)
            if overlap(old.corners, corners) and shift(old.corners, corners) < near
        ]
        for number in there:
            reading, spots = self._known[number]
            if cv2.norm(_spots(picture, reading.corners), spots, cv2.NORM_INF) < SAME_SPOT:
                return reading
        reading = self._reader.read(picture, corners)
        if reading.confidence > SURE and max(reading.held, reading.covered) < CLEAR:
            for number in there[::-1]:
                del self._known[number]
            self._known.append((reading, _spots(picture, reading.corners)))
        return reading


def _spots(picture: Pixels, corners: Polygon) -> NDArray[Any]:
    """The card and its rim in coarse spots, from 0 for the darkest to 1, whatever the exposure."""
    spots = flattened(picture, corners, SPOTS)
    darkest, lightest = float(spots.min()), float(spots.max())
    return (spots.astype(np.float32) - darkest) / max(1.0, lightest - darkest)
