"""Decides which piles belong to the game, again and again as the evidence grows."""

import cmath
import math
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from statistics import median

import cv2
import numpy as np

from juse.vision.detection.sightings import Bounds
from juse.vision.geometry import Point, Polygon, as_array, depth
from juse.vision.scene.hands import Arm
from juse.vision.scene.observations import Showing, Site, View

TOUCHES = 0.9  # card widths from a pile's middle to fingertips on it
TENDS = 3.0  # the same, to the hand that rests beside it
CLEAR_OF_MIDDLE = 3.0  # card widths from the middle, within which no pile is a seat's
ONE_SEAT = 2.6  # card widths within which two piles may be one player's
OFF_THE_RING = 2.0  # card widths further from the middle than the other seats
BEHIND = (2.8, math.radians(22))  # card widths beyond a seat's pile, and how far to its side
BACK_TURNED = -0.4  # cosine of the angle between an arm and the way to the middle
SETTLED = 0.8  # seconds in sight, before which a hand may have reached across unseen
WATCHED_FOR = 0.4  # seconds more beside a pile, which show whose it is
LONG_WATCHED = 10.0  # seconds, which outweigh any later lie of the piles
ARMS_KEPT = 8
BEFORE = 1.0  # seconds by which one thing must be seen before another, to have been there first
ONE_ROUND = 4.0  # seconds of dealing, in which the first piles may not be seen to come
SAME_BACK, OTHER_BACK = 0.15, 0.4  # between tints: light does not change one by the larger
MARGIN = 1.3  # card widths of table round the outermost piles' middles
LEFT_OUT_WITHIN = 0.9  # card widths from where a user tapped


@dataclass(slots=True)
class _Signs:
    homes: dict[int, Point] = field(default_factory=dict)
    """Where the last few arms that touched it had reached from, by their numbers."""
    tended: float = 0.0
    """Seconds with a hand beside it that has not reached from afar."""
    back: complex = 0j
    """The way up those arms, times the seconds."""


class Membership:
    def __init__(self) -> None:
        self.bounds = Bounds()
        self.outside: frozenset[Site] = frozenset()
        self._neighbours: set[Site] = set()
        self._evidence: defaultdict[Site, _Signs] = defaultdict(_Signs)

    def note_hands(self, arms: Sequence[Arm], places: Mapping[Site, Point], seconds: float) -> None:
        for arm, (site, at) in product(arms, places.items()):
            if (distance := math.dist(arm.fingertip, at)) > TENDS:
                continue
            evidence = self._evidence[site]
            if math.dist(arm.home, at) < 2 * TENDS and arm.until - arm.since > SETTLED:
                evidence.tended += seconds
                evidence.back += arm.back * seconds
            if distance < TOUCHES:
                evidence.homes[arm.number] = arm.home
                if len(evidence.homes) > ARMS_KEPT:
                    del evidence.homes[min(evidence.homes)]

    def decide(
        self, views: Mapping[Site, View], places: Mapping[Site, Point], bare: Container[Site]
    ) -> None:
        """`views` are what each site last showed that was not bare table, as `bare` ones now do."""
        inside = {site: places[site] for site in views if self._is_allowed(places[site])}
        if not self.bounds.outline:  # Within an outline that a user has drawn, everything counts.
            for site in [*self._other_backs(views), *self._from_before_the_deal(views)]:
                inside.pop(site, None)
            while far := self._beside_neighbours(inside) or self._of_another_table(
                inside, views, bare
            ):
                self._neighbours |= {s for s in far if self._evidence[s].tended > LONG_WATCHED}
                inside = {site: at for site, at in inside.items() if site not in far}
        self.outside = frozenset(views.keys() - inside)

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

    def _beside_neighbours(self, places: Mapping[Site, Point]) -> list[Site]:
        """The piles of a seat that has long been watched as another table's stay that table's."""
        theirs = [places[site] for site in self._neighbours if site in places]
        return [s for s, at in places.items() if any(math.dist(at, it) < ONE_SEAT for it in theirs)]

    def _untouched(self, views: Mapping[Site, View]) -> list[Site]:
        return [
            site
            for site, view in views.items()
            if not (view.sure_card or self._evidence[site].homes)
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
        began = min(view.first_seen for view in views.values())
        before = max(min(began + BEFORE, min(dealt) - BEFORE), min(dealt) - ONE_ROUND)
        return [site for site in self._untouched(views) if views[site].first_seen < before]

    def _of_another_table(
        self, places: Mapping[Site, Point], views: Mapping[Site, View], bare: Container[Site]
    ) -> list[Site]:
        """The furthest few piles that lie together outside the ring of seats."""
        backs = [site for site in places if views[site].showing is Showing.BACK]
        if len(backs) < 3:
            return []
        centre = _geometric_median([complex(*at) for at in places.values()])
        ways = {site: complex(*at) - centre for site, at in places.items()}
        began = min(view.first_seen for view in views.values())
        # A deck that has been dealt out lay behind its dealer's pile, and is no seat further out.
        lying = (way for site, way in ways.items() if not (site in bare and site in backs))
        for way in sorted(lying, key=abs, reverse=True):
            group = [site for site in ways if abs(ways[site] - way) < ONE_SEAT]
            ring = [ways[s] for s in backs if s not in group and abs(ways[s]) > CLEAR_OF_MIDDLE]
            if len(ring) < 2 or abs(way) < median(map(abs, ring)) + OFF_THE_RING:
                continue
            evidence = [self._evidence[site] for site in group]
            homes = (complex(*home) - centre for each in evidence for home in each.homes.values())
            if any(_along(home, way) < abs(way) - 2 * TENDS for home in homes):
                continue  # A player has reached it from across the table.
            if (tended := sum(each.tended for each in evidence)) > WATCHED_FOR:
                is_outside = _along(sum(e.back for e in evidence) / tended, way) < BACK_TURNED
            else:
                was_dealt = all(views[site].first_seen > began + BEFORE for site in group)
                is_outside = not was_dealt and any(_is_behind(way, seat) for seat in ring)
            if is_outside:
                return group
        return []


def _along(step: complex, way: complex) -> float:
    return (step * way.conjugate()).real / abs(way)


def _is_behind(way: complex, seat: complex) -> bool:
    """Each is the way from the middle of the table."""
    return abs(way) > abs(seat) + BEHIND[0] and abs(cmath.phase(way / seat)) < BEHIND[1]


def _geometric_median(points: list[complex]) -> complex:
    """Unlike a mean, a few far points hardly move it."""
    centre = sum(points) / len(points)
    for _ in range(8):
        weights = [1 / max(1.0, abs(point - centre)) for point in points]
        centre = sum(w * p for w, p in zip(weights, points, strict=True)) / sum(weights)
    return centre


_ROUND = [(MARGIN * math.cos(a), MARGIN * math.sin(a)) for a in np.arange(16) * math.tau / 16]
