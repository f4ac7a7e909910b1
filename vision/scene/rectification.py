"""Works out the table's plane from cards' outlines, since cards are rectangles of one size."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from juse.vision.geometry import CARD_SHAPE, Matrix, Polygon, projected

LEVEL = 1.5  # card widths: cards that are closer together than this show little of a slant
SQUARE_ON = 0.02  # weight, against each card's, of the belief that the view is not squeezed
USUAL_SHAPE = 0.1  # the same for the belief that cards have `CARD_SHAPE`
ODD = 0.12  # error, in card widths, from which an outline is of something else


def rectifying(outlines: Sequence[Polygon]) -> Matrix:
    """From the outlines' plane to one in which they are alike, in card widths from their middle."""
    corners = np.array(outlines, float)
    matrix = _fitted(corners)
    errors = distortions(projected(corners, matrix))
    alike = errors < max(ODD, 1.5 * np.median(errors))
    return matrix if alike.all() else _fitted(corners[alike])


def distortions(corners: NDArray[Any]) -> NDArray[Any]:
    """How far each outline is from a square-cornered card of width 1, and of the others' shape."""
    across, down = _sides(corners)
    width, length = np.linalg.norm(across, axis=1), np.linalg.norm(down, axis=1)
    skew = (across * down).sum(axis=1) / (width * length)
    shape = np.log(length / width)
    errors: NDArray[Any] = np.linalg.norm(
        [np.log(_widths(corners)), skew / 2, (shape - np.median(shape)) / 2], axis=0
    )
    return errors


def _fitted(corners: NDArray[Any]) -> Matrix:
    unit, (x, y) = np.median(_widths(corners)), corners.mean(axis=(0, 1))
    matrix = np.array([[1, 0, -x], [0, 1, -y], [0, 0, unit]]) / unit
    matrix = _unslanting(projected(corners, matrix)) @ matrix
    matrix = _squaring(projected(corners, matrix)) @ matrix
    unit = np.median(_widths(projected(corners, matrix)))
    return np.asarray(np.diag([1 / unit, 1 / unit, 1]) @ matrix)


def _unslanting(corners: NDArray[Any]) -> Matrix:
    """The cube root of a card's area falls evenly towards the horizon, and so shows it."""
    places, nearness = corners.mean(axis=1), _widths(corners) ** (2 / 3)
    spread = places.T @ places + np.eye(2) * LEVEL**2
    slope = np.linalg.solve(spread, places.T @ (nearness / nearness.mean() - 1))
    return np.array([[1, 0, 0], [0, 1, 0], [*slope, 1]])


def _squaring(corners: NDArray[Any]) -> Matrix:
    """Undo the squeeze, so that corners are square and all cards have one width and one length.

    The unknowns are the three numbers of the table's measure of length, and a card's length.
    """

    def product(one: NDArray[Any], other: NDArray[Any], length: float) -> NDArray[Any]:
        (a, b), (c, d) = one.T, other.T
        return np.column_stack([a * c, a * d + b * c, b * d, np.full(len(one), length)])

    across, down = _sides(corners)
    beliefs = np.array([[1, 0, -1, 0], [0, 2, 0, 0], [0, 0, 0, 1]]) * np.sqrt(
        [[SQUARE_ON], [SQUARE_ON], [USUAL_SHAPE]]
    )
    rows = product(across, across, 0), product(down, down, -1) / 2, product(across, down, 0)
    wanted = np.r_[
        np.ones(len(across)), np.zeros(2 * len(across) + 2), beliefs[2, 3] * CARD_SHAPE**2
    ]
    xx, xy, yy, _ = np.linalg.lstsq(np.concatenate([*rows, beliefs]), wanted)[0]
    squares, axes = np.linalg.eigh([[xx, xy], [xy, yy]])
    matrix = np.eye(3)
    matrix[:2, :2] = axes @ np.diag(np.sqrt(squares.clip(squares.max() / 9))) @ axes.T
    return matrix


def _sides(corners: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    first, second, third, fourth = corners.swapaxes(0, 1)
    return (second - first + third - fourth) / 2, (fourth - first + third - second) / 2


def _widths(corners: NDArray[Any]) -> NDArray[Any]:
    (a, b), (c, d) = (side.T for side in _sides(corners))
    widths: NDArray[Any] = np.sqrt(np.abs(a * d - b * c) / CARD_SHAPE).clip(1e-6)
    return widths
