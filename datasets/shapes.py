"""The types and plane geometry that the generators share.

Pictures are BGR. A quad lists a card's corners clockwise from its top left.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]
Points = NDArray[Any]
Colour = tuple[int, int, int]
Rng = np.random.Generator
T = TypeVar("T")

SUBPIXEL_BITS = 4  # OpenCV draws on fixed-point coordinates with this many fractional bits


def pick(rng: Rng, choices: Sequence[T]) -> T:
    return choices[int(rng.integers(len(choices)))]


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def any_colour(rng: Rng) -> Colour:
    return vary(rng, (128, 128, 128), 128)


def vary(rng: Rng, colour: Colour, spread: float) -> Colour:
    blue, green, red = np.clip(np.add(colour, rng.uniform(-spread, spread, 3)), 0, 255)
    return int(blue), int(green), int(red)


def heading(angle: float) -> Points:
    return np.array([np.cos(angle), np.sin(angle)])


def turn(points: Points, angle: float) -> Points:
    turned: Points = points @ np.array([heading(angle), heading(angle + np.pi / 2)])
    return turned


def rectangle(centre: Points, width: float, height: float, angle: float = 0.0) -> Points:
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (width / 2, height / 2)
    placed: Points = turn(corners, angle) + centre
    return placed


def outline(width: int, height: int) -> Points:
    """The outer edge of a picture, whose pixels have whole-numbered centres."""
    return rectangle(np.array([width - 1, height - 1]) / 2, width, height)


def homography(source: Points, target: Points) -> Points:
    return np.asarray(
        cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))
    )


def project(points: Points, matrix: Points) -> Points:
    projected: Points = cv2.perspectiveTransform(points.astype(np.float64)[None], matrix)[0]
    return projected


def fixed_point(points: Points) -> Points:
    scaled: Points = np.round(points * 2**SUBPIXEL_BITS).astype(np.int32)
    return scaled


def fill(image: Image, polygon: Points, colour: Colour) -> None:
    cv2.fillPoly(image, [fixed_point(polygon)], colour, cv2.LINE_AA, SUBPIXEL_BITS)


def stroke(image: Image, path: Points, colour: Colour, width: float, closed: bool = False) -> None:
    thickness = max(1, round(width))
    cv2.polylines(image, [fixed_point(path)], closed, colour, thickness, cv2.LINE_AA, SUBPIXEL_BITS)


def ellipse(centre: Points | tuple[float, float], radii: float | tuple[float, float]) -> Points:
    ring: Points = heading(np.linspace(0, 2 * np.pi, 28, endpoint=False)).T  # type: ignore[arg-type]
    placed: Points = ring * radii + centre
    return placed


def smooth_noise(rng: Rng, width: int, height: int, cells: int) -> Image:
    """A float picture of gentle hills, mostly between -1 and 1."""
    coarse = rng.normal(0, 0.5, (cells, cells)).astype(np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
