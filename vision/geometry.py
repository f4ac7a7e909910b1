"""Points and outlines, in a picture's pixels or in card widths on the table."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Point = tuple[float, float]
Polygon = tuple[Point, ...]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
Matrix = NDArray[Any]
"""A homography, which takes points from one plane to another."""

SIDE_BY_SIDE = 0.15  # overlap below which two outlines are of different piles
CARD_SHAPE = 1.42  # length over width: between a poker card's 1.40 and a bridge card's 1.56


def polygon(points: Iterable[Iterable[float]]) -> Polygon:
    """Plain floats, to a tenth of a pixel."""
    return tuple((round(float(x), 1), round(float(y), 1)) for x, y in points)


def as_array(outline: Sequence[Point]) -> NDArray[Any]:
    return np.array(outline, np.float32)


@lru_cache(maxsize=64)
def contour(outline: Polygon) -> NDArray[Any]:
    """For OpenCV to read. The array is shared, since making it costs more than most uses of it."""
    points = np.fromiter(chain.from_iterable(outline), np.float32).reshape(-1, 2)
    points.setflags(write=False)
    return points


def middle(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


@lru_cache(maxsize=256)
def area(outline: Polygon) -> float:
    return float(cv2.contourArea(contour(outline)))


@lru_cache(maxsize=256)
def card_width(corners: Polygon) -> float:
    """The width of an ordinary card of this area, which a slanted view changes little."""
    return math.sqrt(area(corners) / CARD_SHAPE)


@lru_cache(maxsize=256)
def box_round(outline: Polygon) -> Box:
    xs, ys = zip(*outline, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def overlap(one: Polygon, other: Polygon) -> float:
    """The share of the smaller of two convex outlines that lies in the larger."""
    (left, top, right, bottom), box = box_round(one), box_round(other)
    if left > box[2] or top > box[3] or right < box[0] or bottom < box[1]:
        return 0.0
    shared, _ = cv2.intersectConvexConvex(contour(one), contour(other))
    return max(0.0, shared) / max(1e-3, min(area(one), area(other)))


def shift(one: Polygon, other: Polygon) -> float:
    """How far a card's corners have moved on average, whichever corner each list begins with."""
    twice_round = other + other
    return min([sum(map(math.dist, one, twice_round[turn:])) for turn in range(4)]) / 4


def depth(point: Point, outlines: Iterable[Polygon]) -> float:
    """How far inside any of the outlines a point is. Outside, minus the distance to the nearest."""
    depths = (cv2.pointPolygonTest(as_array(outline), point, True) for outline in outlines)
    return max(depths, default=-math.inf)


def bearing(origin: Point, target: Point) -> float:
    """The direction in radians. It grows clockwise, since y runs down a picture."""
    return math.atan2(target[1] - origin[1], target[0] - origin[0])


def angle_between(one: float, other: float) -> float:
    return abs(math.remainder(one - other, math.tau))


def inside(point: Point, box: Box) -> bool:
    return box[0] <= point[0] < box[2] and box[1] <= point[1] < box[3]


def scaling(times: float) -> Matrix:
    """For a picture that is resized, whose pixels' centres are at whole numbers."""
    return np.array([[times, 0, (times - 1) / 2], [0, times, (times - 1) / 2], [0, 0, 1]])


def projected(points: ArrayLike, matrix: Matrix) -> NDArray[Any]:
    array = np.asarray(points, float)
    return np.reshape(cv2.perspectiveTransform(array.reshape(-1, 1, 2), matrix), array.shape)


def moved(outline: Sequence[Point], matrix: Matrix) -> Polygon:
    """To a thousandth of a unit, which is fine enough for card widths too."""
    a, b, c, d, e, f, g, h, i = matrix.ravel().tolist()
    points = []
    for x, y in outline:  # `round` to decimal places is slow.
        scale = 1000 / (g * x + h * y + i or 1e-9)
        across, down = (a * x + b * y + c) * scale, (d * x + e * y + f) * scale
        points.append(((across + 0.5) // 1 / 1000, (down + 0.5) // 1 / 1000))
    return tuple(points)


def outlines_of(mask: NDArray[Any], cell: float) -> tuple[Polygon, ...]:
    """The patches of a coarse mask, each of whose cells is `cell` pixels across."""
    if not mask.any():
        return ()
    patches, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    simplified = (cv2.approxPolyDP(patch, 0.8, True)[:, 0] for patch in patches)
    scaled = (np.round((points + 0.5) * cell).tolist() for points in simplified)
    return tuple(tuple(map(tuple, points)) for points in scaled)
