"""Decides which piles belong to the game. No decision is final."""

import cmath
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median

import cv2
import numpy as np

from juse.vision.detection.sightings import Bounds
from juse.vision.geometry import Point, Polygon, as_array, depth
from juse.vision.scene.hands import Arm
from juse.vision.scene.observations import Showing, Site, View

FEWEST_PILES = 3  # that are left, whatever is taken for another table's
TOUCHES = 0.9  # card widths from a pile's middle to fingertips on it
TENDS = 3.0  # the same, to the hand that rests beside it
CLEAR_OF_MIDDLE = 3.0  # card widths from the middle, within which no pile is a seat's
ONE_SEAT = 2.6  # card widths within which two piles may be one player's
OFF_THE_RING = 2.0  # card widths further from the middle than the other seats
BEHIND = (2.8, math.radians(22))  # card widths beyond a seat's pile, and how far to its side
BACK_TURNED = -0.4  # cosine of the angle between an arm and the way to the middle
WATCHED_FOR = 0.6  # seconds of a hand beside a pile, which show whose it is
SAME_BACK, OTHER_BACK = 0.15, 0.4  # between tints: light does not change one by the larger
MARGIN = 1.3  # card widths of table round the outermost piles' middles
LEFT_OUT_WITHIN = 0.9  # card widths from where a user tapped


@dataclass(slots=True)
class _Evidence:
    arms: set[int] = field(default_factory=set)
    """The last few that touched it."""
    tended: float = 0.0
    """Seconds with a hand beside it."""
    back: complex = 0j
    """The way up those arms, times the seconds."""


class Membership:
    def __init__(self) -> None:
        self.bounds = Bounds()
        self.outside: frozenset[Site] = frozenset()
        self._evidence: dict[Site, _Evidence] = {}

    def note_hands(self, arms: Sequence[Arm], places: Mapping[Site, Point], seconds: float) -> None:
        for site, at in places.items() if arms else ():
            arm = min(arms, key=lambda arm: math.dist(arm.fingertip, at))
            if (distance := math.dist(arm.fingertip, at)) < TENDS:
                evidence = self._evidence.setdefault(site, _Evidence())
                evidence.tended += seconds
                evidence.back += arm.back * seconds
                if distance < TOUCHES and arm.number not in evidence.arms:
                    evidence.arms = {*sorted(evidence.arms)[-7:], arm.number}

    def decide(self, views: Mapping[Site, View], places: Mapping[Site, Point]) -> None:
        """`views` are what each site last showed that was not bare table."""
        places = {site: places[site] for site in views}
        inside = {site: at for site, at in places.items() if self._is_allowed(at)}
        for site in [*self._other_backs(views), *self._from_before_the_deal(views)]:
            inside.pop(site, None)
        if not self.bounds.outline:
            backs = {site for site, view in views.items() if view.showing is Showing.BACK}
            while len(inside) > FEWEST_PILES and (far := self._of_another_table(inside, backs)):
                del inside[far]
        self.outside = frozenset(places.keys() - inside)

    def outline(self, places: Iterable[Point]) -> Polygon:
        """The user's, or else one round the given piles."""
        ring = [(x + dx, y + dy) for x, y in places for dx, dy in _ROUND]
        if self.bounds.outline or not ring:
            return self.bounds.outline
        return tuple(map(tuple, cv2.convexHull(as_array(ring))[:, 0].tolist()))

    def _is_allowed(self, at: Point) -> bool:
        outline, left_out = self.bounds.outline, self.bounds.left_out
        is_within = not outline or depth(at, [outline]) >= 0
        return is_within and all(math.dist(at, point) > LEFT_OUT_WITHIN for point in left_out)

    def _untouched(self, views: Mapping[Site, View]) -> list[Site]:
        return [
            site
            for site, view in views.items()
            if not (view.sure_card or self._evidence.get(site, _Evidence()).arms)
        ]

    def _other_backs(self, views: Mapping[Site, View]) -> list[Site]:
        """A spare pack or the deck's box is unlike the backs that agree with each other."""
        tints = {site: view.tint for site, view in views.items() if view.tint}
        usual = [
            tint
            for tint in tints.values()
            if 2 * sum(math.dist(tint, other) < SAME_BACK for other in tints.values()) > len(tints)
        ]
        return [
            site
            for site in self._untouched(views)
            if site in tints
            and usual
            and min(math.dist(tints[site], t) for t in usual) > OTHER_BACK
        ]

    def _from_before_the_deal(self, views: Mapping[Site, View]) -> list[Site]:
        """Once several piles have been dealt face down, what lay there already is none of them."""
        backs = [view for view in views.values() if view.showing is Showing.BACK]
        dealt = [view.first_seen for view in backs if view.was_bare]
        faces = [view.first_seen for view in views.values() if view.sure_card]
        if len(dealt) < 2 or min(faces, default=math.inf) < sorted(dealt)[1]:
            return []
        return [site for site in self._untouched(views) if not views[site].was_bare]

    def _of_another_table(self, places: Mapping[Site, Point], backs: set[Site]) -> Site | None:
        """The furthest pile that lies outside the ring of seats."""
        centre = _geometric_median([complex(*at) for at in places.values()])
        ways = {site: complex(*at) - centre for site, at in places.items()}
        seats = {
            site: ways[site] for site in backs & ways.keys() if abs(ways[site]) > CLEAR_OF_MIDDLE
        }
        for site in sorted(ways, key=lambda site: -abs(ways[site])):
            beside = [other for other in ways if abs(ways[other] - ways[site]) < ONE_SEAT]
            ring = [way for other, way in seats.items() if other not in beside]
            if len(ring) > 1 and self._is_outside(ways[site], ring, beside, ways):
                return site
        return None

    def _is_outside(
        self, way: complex, ring: list[complex], beside: list[Site], ways: Mapping[Site, complex]
    ) -> bool:
        """Ways are from the middle of the table. Hands outweigh the lie of the piles."""
        radius = median(map(abs, ring))
        if abs(way) < radius + OFF_THE_RING:
            return False
        evidence = [self._evidence[site] for site in beside if site in self._evidence]
        if (tended := sum(each.tended for each in evidence)) < WATCHED_FOR:
            return any(
                abs(way) > abs(seat) + BEHIND[0] and abs(cmath.phase(way / seat)) < BEHIND[1]
                for seat in ring
            )
        back = sum(each.back for each in evidence) / tended
        arms = {arm for each in evidence for arm in each.arms}
        has_reached_across = any(
            arms & self._evidence[other].arms
            for other in ways.keys() & self._evidence
            if (ways[other] * way.conjugate()).real / abs(way) < CLEAR_OF_MIDDLE
        )
        return (back * way.conjugate()).real / abs(way) < BACK_TURNED and not has_reached_across


def _geometric_median(points: list[complex]) -> complex:
    """Unlike a mean, a few far points hardly move it."""
    centre = sum(points) / len(points)
    for _ in range(8):
        weights = [1 / max(1.0, abs(point - centre)) for point in points]
        centre = sum(w * p for w, p in zip(weights, points, strict=True)) / sum(weights)
    return centre


_ROUND = [(MARGIN * math.cos(a), MARGIN * math.sin(a)) for a in np.arange(16) * math.tau / 16]
