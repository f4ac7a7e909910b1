"""Finds the outlines of top cards, and hands and arms, in one part of a picture at one scale."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from juse import models
from juse.models.runtime import Network
from juse.vision.detection.sightings import Hand
from juse.vision.geometry import Box, Polygon, area, overlap, polygon
from juse.vision.sources.frames import Pixels, shrink

CARD_FROM = 0.2  # a low score is enough, since the reader throws out what is no card
HAND_FROM = 0.3
SAME_HAND = 0.35  # of the union of two boxes
SAME_CARD = 0.6  # overlap from which two outlines are of one card
AGREE = 0.08  # of an outline's size: corners that are nearer than this are averaged
_TURNS = [np.roll(range(4), turn) for turn in range(4)]


@dataclass(frozen=True, slots=True)
class Outline:
    corners: Polygon
    face_up: bool
    score: float


class FoundHand(NamedTuple):
    hand: Hand
    score: float


@dataclass(frozen=True, slots=True)
class Findings:
    """Positions are in the whole picture's pixels."""

    outlines: list[Outline]
    hands: list[FoundHand]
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
        small = shrink(cut, (width, height), cv2.INTER_LINEAR)
        more_rows, more_columns = (-side % models.FINDER_STRIDE for side in (height, width))
        padded = cv2.copyMakeBorder(small, 0, more_rows, 0, more_columns, cv2.BORDER_REPLICATE)
        found = self._network.run(padded[None])

        # The network measures from the picture's outer edge, and we from its first pixel's centre.
        stretch = np.divide(cut.shape[1::-1], (width, height))
        origin = np.array([left, top]) - 0.5
        anchors = found["boxes"][0]
        likely = anchors[:, anchors[4:7].max(axis=0) > CARD_FROM].T
        boxes, scores, keypoints = likely[:, :4], likely[:, 4:7], likely[:, 7:]
        keypoints = keypoints.reshape(-1, 2, 4, 3)
        keypoints[..., :2] = keypoints[..., :2] * stretch + origin
        boxes[:, :2] = (boxes[:, :2] - boxes[:, 2:] / 2) * stretch + origin
        boxes[:, 2:] *= stretch
        rows, columns = (math.ceil(side / models.LIMB_CELL) for side in (height, width))
        return Findings(
            _outlines(scores[:, :2], keypoints),
            _hands(scores[:, 2], boxes, keypoints[:, 0, :2], picture.shape[1::-1]),
            found["limbs"][0, 0, :rows, :columns],
        )


def _outlines(scores: NDArray[Any], keypoints: NDArray[Any]) -> list[Outline]:
    """One outline a card: the weighted mean of those that the anchors on it give."""
    best = scores.max(axis=1)
    anchors = np.flatnonzero(best > CARD_FROM)
    anchors = anchors[np.argsort(-best[anchors], kind="stable")]
    listings = keypoints[anchors, keypoints[anchors, :, :, 2].sum(axis=2).argmax(axis=1), :, :2]
    turns = listings[:, _TURNS]
    weights = best[anchors] ** 2
    is_left, outlines = np.ones(len(anchors), bool), list[Outline]()
    for number, anchor in enumerate(anchors.tolist()):
        if not is_left[number]:
            continue
        corners = tuple(map(tuple, listings[number].tolist()))
        if not cv2.isContourConvex(listings[number]) or area(corners) < 1:
            continue
        if any(overlap(corners, first.corners) > SAME_CARD for first in outlines):
            continue
        errors = np.abs(turns - listings[number]).sum(axis=(2, 3)) / 8
        agree = is_left & (errors.min(axis=1) < AGREE * math.sqrt(area(corners)))
        is_left &= ~agree
        turned = turns[agree, errors[agree].argmin(axis=1)].reshape(-1, 8)
        mean = (weights[agree] @ turned / weights[agree].sum()).reshape(4, 2)
        face_up = bool(scores[anchor, 0] >= scores[anchor, 1])
        outlines.append(Outline(polygon(mean.tolist()), face_up, float(best[anchor])))
    return outlines


def _hands(
    scores: NDArray[Any], boxes: NDArray[Any], arms: NDArray[Any], size: tuple[int, ...]
) -> list[FoundHand]:
    """`arms` are each anchor's fingertips and point up the arm, with their visibility."""
    hands = []
    for best in cv2.dnn.NMSBoxes(boxes.tolist(), scores.tolist(), HAND_FROM, SAME_HAND):
        near, far = boxes[best, :2], boxes[best, :2] + boxes[best, 2:]
        fingertip, elbow = arms[best, :, :2]
        if arms[best, :, 2].max() < 0.5:  # Trained on boxes alone, it knows nothing of arms.
            (x, y), (width, height) = (near + far) / 2, size
            edges = np.array([(0, y), (width, y), (x, 0), (x, height)])
            elbow = edges[np.abs(edges - (x, y)).sum(axis=1).argmin()]
            fingertip = np.clip((x, y) + 100 * np.sign((x, y) - elbow), near, far)
        (left, top), (right, bottom), *arm = polygon([near, far, fingertip, elbow])
        hands.append(FoundHand(Hand((left, top, right, bottom), *arm), float(scores[best])))
    return hands
