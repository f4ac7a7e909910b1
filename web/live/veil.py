"""Where players have hands, a live table shows and keeps only a blur with the centre's cards in it.

Painting over the cards that are seen in a hand would show every one that the models miss.
"""

from collections.abc import Iterable

import cv2
import numpy as np

from juse.vision.geometry import Polygon
from juse.vision.sources.frames import Frame, Pixels, shrink

CELLS = 16  # along the picture's longer side: each is about as large as a card
MARGIN = 1.1  # times a card's size, since its outline is not exact


def veiled(picture: Pixels, lying: Iterable[Polygon]) -> Pixels:
    height, width = picture.shape[:2]
    cells = [max(1, round(CELLS * side / max(width, height))) for side in (width, height)]
    blur = cv2.resize(shrink(picture, (cells[0], cells[1])), (width, height))
    clear = np.zeros((height, width), np.uint8)
    for corners in map(np.array, lying):
        middle = corners.mean(axis=0)
        cv2.fillConvexPoly(clear, (middle + (corners - middle) * MARGIN).astype(np.int32), 1)
    return np.asarray(cv2.copyTo(picture, clear, blur), np.uint8)


def veiled_frame(frame: Frame, lying: Iterable[Polygon]) -> Frame:
    return Frame.from_bgr(veiled(frame.bgr(), lying), frame.time)
