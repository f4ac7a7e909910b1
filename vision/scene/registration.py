"""Notices that the camera has been knocked: every card has moved, and all in the same way."""

import math
from collections.abc import Callable, Sequence

from juse.vision.detection.sightings import Sighting
from juse.vision.geometry import Polygon, middle, polygon

UNMOVED = 0.06  # card widths
AGREES = 0.4  # card widths by which a knock that also turns the camera departs from a plain shift
FEWEST_CARDS = 3  # two cards can move together by chance


def find_knock(
    before: Sequence[Sighting], after: Sequence[Sighting], width: float
) -> Callable[[Polygon], Polygon] | None:
    """What carries an outline from the old picture into the new one, if there has been a knock."""
    pairs = [
        (complex(*middle(old.corners)), complex(*middle(new.corners)))
        for old in before
        for new in after
        if old.face_up == new.face_up and old.card == new.card and not new.held
    ]
    unmoved = sum(abs(new - old) < UNMOVED * width for old, new in pairs)
    if 3 * unmoved > len(before):
        return None
    groups = (
        [(old, new) for old, new in pairs if abs(new - old - (end - begin)) < AGREES * width]
        for begin, end in pairs
    )
    agreed = max(groups, key=len, default=[])
    if len(agreed) < max(FEWEST_CARDS, math.ceil(0.6 * len(before)), 2 * unmoved + 1):
        return None

    # The least-squares turn, scale and shift. As complex numbers, the first two are one factor.
    origin, target = (sum(points) / len(points) for points in zip(*agreed, strict=True))
    spread = sum(abs(old - origin) ** 2 for old, _ in agreed)
    factor = sum((new - target) * (old - origin).conjugate() for old, new in agreed) / spread

    def carry(outline: Polygon) -> Polygon:
        points = ((complex(*point) - origin) * factor + target for point in outline)
        return polygon((point.real, point.imag) for point in points)

    return carry
