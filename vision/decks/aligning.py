"""Lays the picture of a card over a known one, however the finder has misplaced its corners.

A *view* is a card's outline warped flat, with wide margins. A *placing* is the homography from a
known card, which runs from -0.5 to 0.5 each way, to the pixels of a view.
"""

from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from juse.vision.detection.reader import flattened
from juse.vision.geometry import Polygon, as_array, polygon
from juse.vision.sources.frames import Pixels

Floats = NDArray[Any]

VIEW_SIZE, VIEW_MARGIN = (108, 150), 0.2  # the outline is then 65 by 90 pixels
SATURATION = 0.6  # share of colour that is kept, since cameras differ more in that than in grey
PAPER_REACH = 0.45  # card widths within which some bare paper is taken to show
RIM = 0.045  # of each side, left out: the table and the cut edge show there
GLANCE, ROUGH, CLOSE = (14, 20), (22, 31), (44, 62)  # cells across and down, at each level
MISFIT = 2.4  # times a print's contrast: a cell that differs by more pulls no harder
STEPS = 8  # of alignment at each level: most need three
SETTLED = 0.002  # correlation: a step that gains less is the last
UNIT_CARD = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]], np.float32)
HALF_TURN = np.diag([-1.0, -1.0, 1.0])

_ACROSS, _DOWN = np.array(VIEW_SIZE) * (1 - 2 * VIEW_MARGIN)
AS_OUTLINED = np.array(
    [[_ACROSS, 0, (VIEW_SIZE[0] - 1) / 2], [0, _DOWN, (VIEW_SIZE[1] - 1) / 2], [0, 0, 1]]
)
"""The placing of a card whose outline is exact."""


class AlignedView:
    def __init__(self, picture: Pixels, outline: Polygon) -> None:
        self.outline = outline
        self.colours = flattened(picture, outline, VIEW_SIZE, VIEW_MARGIN).astype(np.float32) + 4
        small = cv2.resize(self.colours, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        reach = round(PAPER_REACH * _ACROSS / 2) | 1
        # Closing wipes out the print, and keeps the edge of a shadow where it is.
        paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8))
        inks = self.colours / cv2.resize(paper, VIEW_SIZE)
        self.inks: Floats = cv2.transform(inks, SATURATION * np.eye(3) + (1 - SATURATION) / 3)
        """Each colour as a share of the paper's nearby, which undoes the room's light."""
        grey = cv2.transform(inks, np.array([[0.3, 0.55, 0.15]]))  # Red ink is dark too.
        self._grey = {
            cells: cv2.GaussianBlur(grey, (0, 0), 0.55 * _ACROSS / cells[0])
            for cells in (GLANCE, ROUGH, CLOSE)
        }

    def grey(self, placing: Floats, cells: tuple[int, int]) -> Floats:
        return sampled(self._grey[cells], placing, cells)

    def corners(self, placing: Floats) -> Polygon:
        """Where a placed card's corners are in the picture."""
        outlined = cv2.getPerspectiveTransform(UNIT_CARD, as_array(self.outline))
        into_picture = outlined @ np.linalg.inv(AS_OUTLINED) @ placing
        return polygon(cv2.perspectiveTransform(UNIT_CARD[None], into_picture)[0])

    def glances(self, guesses: "Guesses") -> Floats:
        """A row for each guess at the placing."""
        grey = self._grey[GLANCE]
        rows = cv2.remap(
            grey, guesses.whole, guesses.fraction, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )
        return _standardised(rows, GLANCE)


class Guesses:
    """Placings that are spread as the finder's errors are, up to `error` of a card's side."""

    def __init__(self, count: int, error: float) -> None:
        rng = np.random.default_rng(count)
        # Each side is misplaced as a whole, and mostly inwards. Then the outline is twisted.
        sides = rng.normal((0.1, 0.3, 0.1, 0.3), 0.55, (count, 4)) * error
        twists = rng.normal(0, (0.5, 0.18), (count, 2)) * error
        sides[0], twists[0] = 0, 0
        placings = []
        for (left, top, right, bottom), twist in zip(sides, twists, strict=True):
            moves = np.array([(-left, -top), (right, -top), (right, bottom), (-left, bottom)])
            corners = UNIT_CARD + moves + UNIT_CARD[:, ::-1] * twist
            placings.append(cv2.getPerspectiveTransform(UNIT_CARD, corners.astype(np.float32)))
        self.placings: Floats = AS_OUTLINED @ np.array(placings)
        points = self.placings @ np.vstack([*_middles(GLANCE), np.ones(np.prod(GLANCE))])
        xs, ys = (points[:, :2] / points[:, 2:]).astype(np.float32).transpose(1, 0, 2)
        self.whole, self.fraction = cv2.convertMaps(xs, ys, cv2.CV_16SC2)


class Pattern:
    """A known card's print, ready to have views aligned with it."""

    def __init__(self, view: AlignedView) -> None:
        self.glance = _standardised(view.grey(AS_OUTLINED, GLANCE).ravel(), GLANCE)
        self._levels = {cells: _Level(view, cells) for cells in (ROUGH, CLOSE)}

    def align(
        self, view: AlignedView, placing: Floats, cells: tuple[int, int]
    ) -> tuple[float, Floats]:
        """The correlation that Lucas-Kanade steps from `placing` reach, and where they end."""
        level, best = self._levels[cells], (-1.0, placing)
        for _ in range(STEPS):
            seen = _standardised(view.grey(placing, cells).ravel(), cells)
            likeness = float(seen @ level.grey)
            gained = likeness - best[0]
            if gained > 0:
                best = likeness, placing
            if gained < SETTLED:
                break
            misfit = (seen / max(likeness, 0.3) - level.grey).clip(-level.limit, level.limit)
            step = np.append(level.solver @ misfit, 0).reshape(3, 3)
            placing = placing @ (np.eye(3) - step)
        return best


class _Level:
    def __init__(self, view: AlignedView, cells: tuple[int, int]) -> None:
        grey = view.grey(AS_OUTLINED, cells)
        self.grey = _standardised(grey.ravel(), cells)
        self.limit = MISFIT / np.sqrt(grey.size)
        contrast = max(float(self.grey @ grey.ravel()), 1e-3)
        dy, dx = (
            slope.ravel() * count / (1 - 2 * RIM) / contrast
            for slope, count in zip(np.gradient(grey), grey.shape, strict=True)
        )
        x, y = _middles(cells)
        outward = -(x * dx + y * dy)
        moves = np.array([x * dx, y * dx, dx, x * dy, y * dy, dy, x * outward, y * outward])
        moves -= moves @ _shading(cells).T @ _shading(cells)
        moves -= np.outer(moves @ self.grey, self.grey)
        # A sparse print fixes few of the eight freedoms, and the damping holds the others still.
        stiffness = moves @ moves.T
        damping = np.trace(stiffness) * 5e-4 * np.diag([1, 1, 1, 1, 1, 1, 2, 2]) + 1e-3 * np.eye(8)
        self.solver = np.linalg.solve(stiffness + damping, moves).astype(np.float32)


def sampled(image: Floats, placing: Floats, cells: tuple[int, int]) -> Floats:
    """The part of a view's image that a placed card covers, less its rim."""
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(
        image, placing @ _grid(cells), cells, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )


@cache
def _grid(cells: tuple[int, int]) -> Floats:
    across, down = (1 - 2 * RIM) / np.array(cells)
    left, top = RIM - 0.5 + across / 2, RIM - 0.5 + down / 2
    return np.array([[across, 0, left], [0, down, top], [0, 0, 1]])


def _middles(cells: tuple[int, int]) -> Floats:
    rows, columns = np.indices(cells[::-1]).reshape(2, -1)
    middles: Floats = (_grid(cells) @ [columns, rows, np.ones(len(rows))])[:2]
    return middles


@cache
def _shading(cells: tuple[int, int]) -> Floats:
    """Orthonormal rows that span the gentle slopes of light over a card."""
    x, y = _middles(cells)
    slopes = np.array([x**0, x, y, x * y, x * x, y * y])
    return np.ascontiguousarray(np.linalg.qr(slopes.T)[0].T, np.float32)


def _standardised(rows: Floats, cells: tuple[int, int]) -> Floats:
    """Rows without their shading, and of unit length."""
    level = rows - rows @ _shading(cells).T @ _shading(cells)
    length = np.sqrt(np.einsum("...i,...i", level, level))[..., None]
    standard: Floats = level / (length + 1e-6)
    return standard
