"""Where the camera stands in a room, and how it moves. Lengths are card widths on the table."""

import cmath
import math
from collections.abc import Collection

import numpy as np

from juse.datasets.films.conditions import Condition
from juse.datasets.films.layout import Layout
from juse.datasets.films.performance import eased
from juse.datasets.shapes import Points, Rng, ellipse, pick, project

SHELF_SLANT = (45.0, 55.0)  # degrees from straight down
SHELF_DISTANCE = (1.35, 1.8)  # picture heights: the far cards are about 2/3 of the near ones' width
ASKEW = 0.2  # radians by which a camera that is put down by eye misses square
SWAY = (0.3, 0.5)  # card widths each way, for someone who tries to hold a phone still
SWAY_TURN, SWAY_ZOOM = 0.04, 0.04  # radians, and share of the size, each way
SWAY_PERIODS = np.array([11.0, 4.3, 1.7])  # seconds: the body, the breath and the wrist
SWAY_SHARES = np.array([0.55, 0.33, 0.12])  # of the sway, at each of those periods
CARRIED_FOR = (1.0, 1.8)  # seconds between picking the camera up and putting it down
CARRIED_ASIDE = 4.0  # card widths by which it looks away meanwhile
FURTHER = (0.8, 0.92)  # the cards' size from the higher of its two places, as a share
AROUND_A_PILE = 1.3  # card widths that stay in view: an untidy pile, and the fingers on it
NEXT_TABLE_SHARE = (0.27, 0.33)  # of the picture's width: a gap, and one player's piles
SQUARE_SHARE = 0.68  # of the picture's width, for a game that must also fit when turned a quarter


class Framing:
    """It is made before the seating, which must keep to `share` of the picture, and then aimed."""

    def __init__(self, rng: Rng, conditions: Collection[Condition]) -> None:
        self._rng, self._conditions = rng, conditions
        self._quarters = pick(rng, (-1, 1, -2, 2)) * (Condition.TURNED in conditions)
        self._beside = rng.uniform(*NEXT_TABLE_SHARE) * (Condition.NEXT_TABLE in conditions)
        self.share = np.array([min(1 - self._beside, SQUARE_SHARE ** (self._quarters % 2)), 1])
        sway = rng.uniform(*SWAY)
        self._sways = np.array([sway, sway, SWAY_TURN, SWAY_ZOOM])
        self._sways *= Condition.HAND_HELD in conditions
        self._rates = math.tau / SWAY_PERIODS * rng.uniform(0.75, 1.3, (4, len(SWAY_PERIODS)))
        self._phases = rng.uniform(0, math.tau, self._rates.shape)
        self._carried_for = rng.uniform(*CARRIED_FOR)
        self._aside = cmath.rect(CARRIED_ASIDE, rng.uniform(0, math.tau))

    def aim(self, layout: Layout, view: Points, size: tuple[int, int], midway: float) -> None:
        """`view` is that of a camera which looks at the middle of the game."""
        rng, seen = self._rng, layout.span / self.share
        self._lens, self._size, self._midway = view, size, midway
        places = [pose.centre for pose in layout.piles.values()]
        places = [place for place in places if (abs(place) < layout.span / 2).all()]
        self.side = 1 if max(places, key=lambda place: abs(place[0]))[0] > 0 else -1
        """Where any next table is: on the right or the left, beyond the seat furthest out."""
        self._middle = self.side * self._beside * seen[0] / 2
        if self._beside:
            places.append(np.array([self._middle + self.side * (seen[0] / 2 - AROUND_A_PILE), 0]))
        self._kept = np.concatenate([ellipse(place, AROUND_A_PILE) for place in places])
        first = 0j
        if Condition.FROM_A_SHELF in self._conditions:
            slant = math.radians(rng.uniform(*SHELF_SLANT))
            nearing = math.sin(slant) / (rng.uniform(*SHELF_DISTANCE) * seen[1])
            width, (x, y) = size[0] / seen[0], np.divide(size, 2)
            tilt = np.array([[1, 0, 0], [0, math.cos(slant), 0], [0, -nearing, 1]])
            self._lens = np.array([[width, 0, x], [0, width, y], [0, 0, 1]]) @ tilt
            first = self._fitted(rng.uniform(-ASKEW, ASKEW))
        self._stands = [first, first]
        if self._quarters:
            angle = first.imag + self._quarters * math.pi / 2 + rng.uniform(-ASKEW, ASKEW)
            higher = self._fitted(angle, math.exp(first.real) * rng.uniform(*FURTHER))
            self._stands[rng.integers(2)] = higher

    def view(self, time: float) -> Points:
        """The homography from the table to the picture."""
        before, after = self._stands
        stand = before + (after - before) * eased((time - self._midway) / self._carried_for)
        x, y, turn, zoom = np.sin(self._rates * time + self._phases) @ SWAY_SHARES * self._sways
        shift = complex(x, y) + self._aside * self.carried(time)
        return self._view(stand + complex(zoom, turn), shift)

    def carried(self, time: float) -> float:
        """How fast the camera is being carried, from 0 to 1."""
        progress = (time - self._midway) / self._carried_for
        return math.sin(math.pi * progress) if self._quarters and 0 < progress < 1 else 0.0

    def _view(self, stand: complex, shift: complex = 0j) -> Points:
        """A `stand` is the logarithm of the table's scale, and its angle as the imaginary part."""
        factor = cmath.exp(stand)
        shift -= factor * self._middle
        rows = [[factor.real, -factor.imag, shift.real], [factor.imag, factor.real, shift.imag]]
        view: Points = self._lens @ np.array([*rows, [0, 0, 1]])
        return view

    def _fitted(self, angle: float, scale: float = 1.0) -> complex:
        """The stand at this angle from which the whole game is in view, at `scale` or less."""
        while True:
            stand = complex(math.log(scale), angle)
            pixels = project(self._kept, self._view(stand))
            if ((pixels > 0) & (pixels < self._size)).all():
                return stand
            scale *= 0.98
