"""Where an arm comes from. Places are in card widths."""

import cmath
import math

from juse.vision.geometry import Point


def side_of(at: Point, arm: float, centre: Point, shoulders: float) -> complex:
    """The direction from the table's `centre` to the owner of an arm whose hand is `at`.

    The players' shoulders are taken to lie on a circle of the given radius.
    """
    hand, along = complex(*at) - complex(*centre), cmath.rect(1, arm)
    ahead = (hand * along.conjugate()).real
    reach = -ahead + math.sqrt(max(0, ahead**2 + shoulders**2 - abs(hand) ** 2))
    return cmath.rect(1, cmath.phase(hand + along * max(reach, 0)))
