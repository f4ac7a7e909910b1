"""Finds a deck's plain backs, which the network has learned to pass over with phones and tiles."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from juse import models
from juse.referee import Card
from juse.vision.decks.backs import has_plain_back
from juse.vision.decks.deck import Deck
from juse.vision.decks.edges import FILLED
from juse.vision.decks.reading import reader_for
from juse.vision.detection.detector import Detector
from juse.vision.detection.finder import SAME_CARD, Finder, Findings, Outline
from juse.vision.detection.weights import Weights
from juse.vision.geometry import CARD_SHAPE, Box, overlap, polygon
from juse.vision.sources.frames import Pixels, shrink

EDGE = 14  # levels of any colour between neighbouring pixels: more than noise or a fold makes
AREAS = (0.35, 2.8)  # times that of a card at the finder's scale
SHAPES = (1.1, 2.1)  # length over width
SCORE = 0.6  # enough to be read: the deck's own reader knows the colour


def detector_for(deck: Deck, cards: Collection[Card], weights: Weights, every: float) -> Detector:
    """Only `cards` are named."""
    return Detector(
        finder_for(deck, weights.finder), reader_for(deck, cards, weights.reader), every
    )


def finder_for(deck: Deck, weights: Path = models.FINDER) -> Finder:
    return PlainBackFinder(weights) if has_plain_back(deck.lesson) else Finder(weights)


class PlainBackFinder(Finder):
    """It also outlines each patch of one colour that has a card's size and shape."""

    def find(self, picture: Pixels, scale: float, part: Box | None = None) -> Findings:
        found = super().find(picture, scale, part)
        left, top, right, bottom = map(int, part or (0, 0, picture.shape[1], picture.shape[0]))
        cut = picture[top:bottom, left:right]
        width, height = (max(1, round(side * scale)) for side in cut.shape[1::-1])
        patches = _plain_patches(shrink(cut, (width, height), cv2.INTER_LINEAR))
        plain = [
            Outline(corners, False, SCORE)
            for corners in (polygon((patch + 0.5) / scale - 0.5 + (left, top)) for patch in patches)
            if all(overlap(corners, outline.corners) < SAME_CARD for outline in found.outlines)
        ]
        return replace(found, outlines=found.outlines + plain)


def _plain_patches(picture: Pixels) -> Iterator[NDArray[Any]]:
    steps = cv2.morphologyEx(cv2.blur(picture, (2, 2)), cv2.MORPH_GRADIENT, np.ones((3, 3)))
    count, patches, sizes, _ = cv2.connectedComponentsWithStats(
        (steps.max(axis=2) < EDGE).astype(np.uint8), connectivity=4
    )
    shares = sizes[:, cv2.CC_STAT_AREA] / (CARD_SHAPE * models.FINDER_CARD_WIDTH**2)
    for number in (n for n in range(1, count) if AREAS[0] < shares[n] < AREAS[1]):
        patch = cv2.dilate((patches == number).astype(np.uint8), np.ones((5, 5)))
        hull = cv2.convexHull(cv2.findNonZero(patch))
        corners = cv2.approxPolyN(hull, 4).reshape(-1, 2) if len(hull) >= 4 else hull[:0]
        short, long = sorted(cv2.minAreaRect(hull)[1])
        is_filled = len(corners) == 4 and patch.sum() > FILLED * cv2.contourArea(corners)
        if is_filled and SHAPES[0] * short < long < SHAPES[1] * short:
            yield corners
