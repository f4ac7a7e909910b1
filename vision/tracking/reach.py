"""Remembers where hands have lately been, and where they reached from."""

import math
from collections import deque

from juse.vision.geometry import Point, Polygon, bearing, depth, middle
from juse.vision.sightings import Hand, Look

MEMORY = 12.0  # seconds: longer than a player holds a card that they have drawn
AT_HAND = 0.95  # card widths from a card's middle within which fingertips are on it
LAST_REACH = 0.9  # seconds before a card is let go in which the hand at it is the one placing it


class Reach:
    def __init__(self) -> None:
        self._looks: deque[Look] = deque()

    @property
    def now(self) -> float:
        return self._looks[-1].time

    def add(self, look: Look) -> None:
        self._looks.append(look)
        while self._looks[0].time < look.time - MEMORY:
            self._looks.popleft()

    def arm_at(self, place: Point, width: float, until: float) -> float | None:
        """The mean bearing of the arm whose hand was at `place` just before `until`."""
        x = y = 0.0
        for look in self._looks:
            if until - LAST_REACH <= look.time <= until and (hand := hand_at(look, place, width)):
                x, y = x + hand.elbow[0] - hand.fingertip[0], y + hand.elbow[1] - hand.fingertip[1]
        return bearing((0, 0), (x, y)) if x or y else None

    def covered_since(self, corners: Polygon, until: float) -> float:
        """When the table here was last in plain sight, before `until`."""
        earlier = [look for look in self._looks if look.time < until]
        quiet = (look.time for look in reversed(earlier) if not stirs(look, corners))
        return next(quiet, earlier[0].time if earlier else until)


def hand_at(look: Look, place: Point, width: float) -> Hand | None:
    hand = min(look.hands, key=lambda hand: math.dist(hand.fingertip, place), default=None)
    return hand if hand and math.dist(hand.fingertip, place) < AT_HAND * width else None


def covers(outlines: tuple[Polygon, ...], corners: Polygon) -> bool:
    """Whether any of the outlines reaches well onto a card."""
    if not outlines:
        return False
    centre = middle(corners)
    probes = (middle([corner, corner, corner, centre]) for corner in corners)
    return any(depth(probe, outlines) > 0 for probe in (centre, *probes))


def stirs(look: Look, corners: Polygon) -> bool:
    return covers(look.motion + look.limbs, corners)
