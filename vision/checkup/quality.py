"""Measures how well a camera shows the cards that were found in its picture."""

import math
from collections.abc import Sequence
from statistics import median
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from juse import models
from juse.vision.detection.reader import flattened
from juse.vision.detection.sightings import Sighting
from juse.vision.geometry import CARD_SHAPE, Polygon, area, as_array, card_width, outlines_of
from juse.vision.sources.frames import Pixels, shrink

# Length over width, from a poker card's to a bridge card's, and on to the narrowest Italian one's.
USUAL_SHAPES = (1.38, 1.58)
ANY_SHAPES = (1.38, 1.95)
_MARGIN = 0.12  # of a crop, so that it holds the card's edge, which is sharp on any card
_PROBE_BLUR = 1.5  # pixels of a crop, which is added to see how much the edges have left to lose
_INSIDE = (np.s_[18:-18], np.s_[13:-13])  # of a crop: the card without its edge
_CELLS_PER_CARD = 8  # across, in the coarse picture in which glare is looked for
_BLOWN_OUT = 245  # in every colour: a card under such a reflection has no ink left
_LEAST_GLARE = 2.5  # card areas: anything smaller may be a card that was not found


class Quality(NamedTuple):
    """Each is the median over the cards, except the last two."""

    card_pixels: float
    """Across a card."""
    blur: float
    """The deviation of a Gaussian that would do as much, in card widths."""
    paper: float
    """The grey level of a card's white, from 0 to 255."""
    slant: float
    """Degrees from straight down, at the least."""
    washed: tuple[float, ...]
    """For each card, how bright its darkest ink is beside its white, from 0 to 1."""
    blown_out: tuple[Polygon, ...]
    """Patches of pure white among the piles, in which a card may be lying unseen."""


def measure(
    picture: Pixels, cards: Sequence[Sighting], shapes: tuple[float, float] = USUAL_SHAPES
) -> Quality:
    """`cards` must not be empty. `shapes` bounds their true length over their width."""
    crops = [flattened(picture, _upright(seen.corners), margin=_MARGIN) for seen in cards]
    papers = [float(np.percentile(crop[_INSIDE].max(axis=2), 95)) for crop in crops]
    # Red ink is as bright as paper in one colour, so each pixel's darkest colour counts.
    inks = [float(np.percentile(crop[_INSIDE].min(axis=2), 0.5)) for crop in crops]
    width = median(card_width(seen.corners) for seen in cards)
    return Quality(
        width,
        median(map(_blur, crops)),
        _paper(papers, cards),
        _slant([seen.corners for seen in cards], shapes),
        tuple(ink / max(paper, 1) for ink, paper in zip(inks, papers, strict=True)),
        _blown_out(picture, cards, width),
    )


def _blown_out(picture: Pixels, cards: Sequence[Sighting], width: float) -> tuple[Polygon, ...]:
    """White over most of the table is its cloth."""
    cell = max(1.0, width / _CELLS_PER_CARD)
    rows, columns = (max(1, round(side / cell)) for side in picture.shape[:2])
    white = (shrink(picture, (columns, rows)).min(axis=2) >= _BLOWN_OUT).astype(np.uint8)
    among = np.zeros_like(white)
    outlines = [(as_array(seen.corners) / cell).round().astype(np.int32) for seen in cards]
    cv2.fillConvexPoly(among, cv2.convexHull(np.concatenate(outlines)), 1)
    cv2.fillPoly(among, outlines, 0)
    white &= among
    if 2 * int(white.sum()) > int(among.sum()):
        return ()
    solid = cv2.morphologyEx(white, cv2.MORPH_OPEN, np.ones((_CELLS_PER_CARD,) * 2, np.uint8))
    least = _LEAST_GLARE * CARD_SHAPE * width**2
    return tuple(patch for patch in outlines_of(solid, cell) if area(patch) > least)


def _paper(papers: Sequence[float], cards: Sequence[Sighting]) -> float:
    """A back may have no white on it, so faces count if there are any."""
    faces = [paper for paper, seen in zip(papers, cards, strict=True) if seen.face_up]
    return median(faces) if faces else max(papers)


def _upright(corners: Polygon) -> Polygon:
    is_upright = math.dist(*corners[:2]) <= math.dist(*corners[1:3])
    return corners if is_upright else corners[1:] + corners[:1]


def _blur(crop: Pixels) -> float:
    """More blur flattens a sharp edge a lot, and a blurred one little, whatever its contrast."""
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY).astype(np.float32)
    flattening = _steepest(grey) / _steepest(cv2.GaussianBlur(grey, (0, 0), _PROBE_BLUR))
    pixels = _PROBE_BLUR / math.sqrt(max(flattening**2 - 1, 0.01))
    return pixels / (models.CROP_SIZE[0] * (1 - 2 * _MARGIN))


def _steepest(grey: NDArray[Any]) -> float:
    slopes = np.hypot(cv2.Sobel(grey, -1, 1, 0), cv2.Sobel(grey, -1, 0, 1))
    return max(float(np.percentile(slopes, 99)), 1e-3)


def _slant(outlines: Sequence[Polygon], shapes: tuple[float, float]) -> float:
    """A slant shortens the table one way, by its cosine. The kindest card shape is assumed."""
    sides = []
    for corners in outlines:
        first, second, third, fourth = as_array(corners)
        sides.append(
            np.column_stack([second - first + third - fourth, fourth - first + third - second])
        )

    def shortening(shape: float) -> float:
        stretches = np.linalg.svd(np.array(sides)[:, None] / [[[1, shape]], [[shape, 1]]])[1]
        return float(np.median((stretches[..., 1] / stretches[..., 0]).max(axis=1)))

    return math.degrees(math.acos(max(map(shortening, np.linspace(*shapes, 12)))))
