"""Finds the outlines of top cards, and hands and arms, in one part of a picture at one scale."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from juse import models
from juse.models.runtime import Network
from juse.vision.frames import Pixels, shrink
from juse.vision.geometry import Box, Polygon, area, as_array, overlap, polygon

CARD_FROM = 0.2  # a low score is enough, since the reader throws out what is no card
HAND_FROM = 0.3
SAME_CARD = 0.6  # overlap from which two outlines are of one card


@dataclass(frozen=True, slots=True)
class Outline:
    corners: Polygon
    face_up: bool
    score: float


@dataclass(frozen=True, slots=True)
class Findings:
    """Positions are in the whole picture's pixels."""

    outlines: list[Outline]
    hands: list[Box]
    limbs: NDArray[Any]
    """The chance of a hand or an arm, in coarse cells that cover just the part looked at."""


class Finder:
    def __init__(self, weights: Path = models.FINDER) -> None:
        self._network = Network(weights)

    def find(self, picture: Pixels, scale: float, part: Box | None = None) -> Findings:
        """Look at `part`, scaled so that its cards are near `models.FINDER_CARD_WIDTH` wide."""
        left, top, right, bottom = map(int, part or (0, 0, picture.shape[1], picture.shape[0]))
        cut = picture[top:bottom, left:right]
        width, height = (max(1, round(side * scale)) for side in cut.shape[1::-1])
        small = shrink(cut, (width, height)) if scale < 1 else cv2.resize(cut, (width, height))
        more_rows, more_columns = (-side % models.FINDER_STRIDE for side in (height, width))
        padded = cv2.copyMakeBorder(small, 0, more_rows, 0, more_columns, cv2.BORDER_REPLICATE)
        found = self._network.run(padded[None])

        # The network measures from the picture's outer edge, and we from its first pixel's centre.
        stretch = np.divide(cut.shape[1::-1], (width, height))
        origin = np.array([left, top]) - 0.5
        boxes, scores, keypoints = np.split(found["boxes"][0].T, [4, 7], axis=1)
        keypoints = keypoints.reshape(-1, 2, 4, 3)
        keypoints[..., :2] = keypoints[..., :2] * stretch + origin
        boxes = np.c_[(boxes[:, :2] - boxes[:, 2:] / 2) * stretch + origin, boxes[:, 2:] * stretch]
        rows, columns = (math.ceil(side / models.LIMB_CELL) for side in (height, width))
        return Findings(
            _outlines(scores[:, :2], keypoints),
            _hands(scores[:, 2], boxes),
            found["limbs"][0, 0, :rows, :columns],
        )


def _outlines(scores: NDArray[Any], keypoints: NDArray[Any]) -> list[Outline]:
    """One outline a card: the weighted mean of those that the anchors on it give."""
    groups: list[tuple[Outline, list[NDArray[Any]], list[float]]] = []
    best = scores.max(axis=1)
    for anchor in sorted(np.flatnonzero(best > CARD_FROM), key=lambda anchor: -best[anchor]):
        listing = keypoints[anchor, keypoints[anchor, :, :, 2].sum(axis=1).argmax(), :, :2]
        corners = polygon(listing)
        if not cv2.isContourConvex(as_array(corners)) or area(corners) < 1:
            continue
        for first, listings, weights in groups:
            if overlap(corners, first.corners) > SAME_CARD:
                turns = np.array([np.roll(listing, turn, axis=0) for turn in range(4)])
                errors = np.abs(turns - listings[0]).mean(axis=(1, 2))
                if errors.min() < 0.08 * math.sqrt(area(corners)):
                    listings.append(turns[errors.argmin()])
                    weights.append(best[anchor] ** 2)
                break
        else:
            face_up = bool(scores[anchor, 0] >= scores[anchor, 1])
            outline = Outline(corners, face_up, float(best[anchor]))
            groups.append((outline, [listing], [best[anchor] ** 2]))
    return [
        Outline(polygon(np.average(listings, axis=0, weights=weights)), first.face_up, first.score)
        for first, listings, weights in groups
    ]


def _hands(scores: NDArray[Any], boxes: NDArray[Any]) -> list[Box]:
    likely = scores > HAND_FROM
    scores, boxes = scores[likely], boxes[likely].round()
    kept = cv2.dnn.NMSBoxes(boxes.tolist(), scores.tolist(), HAND_FROM, 0.35)
    return [(x, y, x + width, y + height) for x, y, width, height in boxes[list(kept)].tolist()]
