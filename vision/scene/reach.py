"""Remembers where hands have lately been, and where they reached from."""

import cmath
import math
from collections import deque
from collections.abc import Iterable

import cv2

from juse.vision.detection.sightings import Hand, Look
from juse.vision.geometry import Point, Polygon, bearing, box_round, contour, middle, overlap

MEMORY = 12.0  # seconds: longer than a player holds a card that they have drawn
AT_HAND = 0.95  # card widths from a card's middle within which fingertips are on it
LETTING_GO = 0.25  # seconds for which a hand stays at a card that has landed
LAST_REACH = 0.9  # seconds before a card is let go in which the hand at it is the one placing it
LOPSIDED = 0.35  # card widths to one side that motion must lie, to show where it came from
ON_IT = 0.6  # overlap from which two outlines may be of one card
BARE_LOOKS = 2  # one may have missed the card


class Cover:
    """Outlines that lie over the table."""

    def __init__(self, outlines: Iterable[Polygon]) -> None:
        self._outlines = [(box_round(outline), outline) for outline in outlines]

    def reaches(self, corners: Polygon) -> bool:
        """Whether any of them reaches well onto a card."""
        if not self._outlines:
            return False
        left, top, right, bottom = box_round(corners)
        for box, outline in self._outlines:
            is_near = box[0] <= right and left <= box[2] and box[1] <= bottom and top <= box[3]
            if is_near and _reaches(outline, corners):
                return True
        return False


def _reaches(outline: Polygon, corners: Polygon) -> bool:
    """Whether it holds a card's middle, or a point most of the way from there to a corner."""
    (x0, y0), _, (x2, y2), _ = corners
    x, y = (x0 + x2) / 2, (y0 + y2) / 2
    edge = contour(outline)
    depth = cv2.pointPolygonTest(edge, (x, y), True)
    if depth > 0:
        return True
    if -depth >= 0.75 * math.hypot(x0 - x, y0 - y):
        return False
    probes = (((3 * across + x) / 4, (3 * down + y) / 4) for across, down in corners)
    return any(cv2.pointPolygonTest(edge, probe, False) > 0 for probe in probes)


class Reach:
    def __init__(self) -> None:
        self._looks: deque[tuple[Look, Cover]] = deque()

    @property
    def now(self) -> float | None:
        return self._looks[-1][0].time if self._looks else None

    def add(self, look: Look) -> Cover:
        """Returns all that stirs in it."""
        self._looks.append((look, stir := Cover(look.limbs + look.motion)))
        while len(self._looks) > 3 and self._looks[0][0].time < look.time - MEMORY:
            self._looks.popleft()
        return stir

    def arm_at(self, place: Point, until: float) -> float | None:
        """The mean bearing of the arm whose hand was at `place` just before `until`."""
        x = y = 0.0
        for look, _ in reversed(self._looks):
            if look.time < until - LAST_REACH:
                break
            if look.time <= until + LETTING_GO and (hand := hand_at(look, place)):
                x, y = x + hand.elbow[0] - hand.fingertip[0], y + hand.elbow[1] - hand.fingertip[1]
        return bearing((0, 0), (x, y)) if x or y else None

    def stirred_from(self, corners: Polygon, until: float) -> float | None:
        """The bearing of what moved over a card just before `until`, where no hand was found."""
        ways = [
            complex(*middle(outline)) - complex(*middle(corners))
            for look, _ in self._looks
            if until - LAST_REACH <= look.time <= until + LETTING_GO
            for outline in look.motion
            if _reaches(outline, corners)
        ]
        return cmath.phase(sum(ways)) if abs(sum(ways)) > LOPSIDED * len(ways) else None

    def was_bare(self, corners: Polygon) -> bool:
        """Whether the table here has lately been in plain sight with no card, and then stirred."""
        is_stirred, bare_looks = False, 0
        for look, stir in reversed(self._looks):
            if stir.reaches(corners):
                is_stirred = True
            elif is_stirred and all(overlap(s.corners, corners) < ON_IT for s in look.sightings):
                bare_looks += 1
                if bare_looks >= BARE_LOOKS:
                    return True
        return False

    def covered_since(self, corners: Polygon, until: float) -> float:
        """When the table here was last in plain sight, before `until`."""
        for look, stir in reversed(self._looks):
            if look.time < until and not stir.reaches(corners):
                return look.time
        return self._looks[0][0].time


def hand_at(look: Look, place: Point, within: float = AT_HAND) -> Hand | None:
    nearest, least = None, within
    for hand in look.hands:
        if (distance := math.dist(hand.fingertip, place)) < least:
            nearest, least = hand, distance
    return nearest
