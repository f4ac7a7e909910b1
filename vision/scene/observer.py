"""Turns looks at a picture into observations of the table."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from juse.vision.detection.sightings import Bounds, Look
from juse.vision.geometry import Point, Polygon, moved
from juse.vision.scene.hands import Hands
from juse.vision.scene.membership import Membership
from juse.vision.scene.observations import News, Showing, Site, View
from juse.vision.scene.plane import Plane
from juse.vision.scene.sites import BESIDE, Sites

DECIDE_EVERY = 1.0  # seconds between decisions on the play area, while no pile changes
LONGEST_STEP = 0.3  # seconds that one look can vouch for
STILL_LOOKS = 8


@dataclass(frozen=True, slots=True)
class Observations:
    """What one look has shown of the play area. Places are in card widths."""

    time: float
    news: Sequence[News]
    left_out: frozenset[Site]
    """Sites that were reported, and turn out to be no part of the game."""
    views: Mapping[Site, View]
    """What each site showed when it was last in sight."""
    hidden: Mapping[Site, float]
    blind: Sequence[tuple[float, float]]
    """From when to when most of the table was out of sight, the last few times."""
    places: Mapping[Site, Point]
    handled: frozenset[Site] = frozenset()
    """Sites that have fingers on them."""


class PlayArea(NamedTuple):
    """In the pixels of the latest picture."""

    outline: Polygon = ()
    """Empty until there are cards."""
    left_out: tuple[Polygon, ...] = ()
    """The cards and lookalikes that are no part of the game."""
    bounds: Bounds = Bounds()


class Observer:
    def __init__(self) -> None:
        self._plane, self._hands, self._area = Plane(), Hands(), Membership()
        self._time = self._decided_at = -math.inf
        self._sites = Sites()
        self._shown: dict[Site, View] = {}

    def observe(self, look: Look) -> Observations:
        on_table, correction = self._plane.place(look)
        sites, area = self._sites, self._area
        if correction is not None:
            sites.move(correction)
            area.bounds = area.bounds.moved(correction)
        if look.bounds:
            area.bounds, self._decided_at = look.bounds.moved(self._plane.from_picture), -math.inf
        news, was_outside = sites.update(self._hands.update(on_table)), area.outside
        places = sites.places
        area.note_hands(self._hands.arms, places, min(look.time - self._time, LONGEST_STEP))
        self._time = look.time
        mistaken = set[Site]()
        for view in (clue for clue, _ in news if isinstance(clue, View) and not clue.same):
            if view.showing is not Showing.NOTHING:
                self._shown[view.site], self._decided_at = view, -math.inf
            elif self._was_the_cloth(view):
                mistaken.add(view.site)
        for site in mistaken:
            del self._shown[site]
        if look.time >= self._decided_at + DECIDE_EVERY:
            self._decided_at = look.time
            bare = {site for site, view in sites.views.items() if view.showing is Showing.NOTHING}
            area.decide(self._shown, places, bare)
        views = {site: view for site, view in sites.views.items() if site not in area.outside}
        taken_in = [
            (self._as_news(views[site]), None) for site in sorted(was_outside & views.keys())
        ]
        left = was_outside | area.outside | mistaken
        return Observations(
            look.time,
            [*taken_in, *(each for each in news if each[0].site not in left)],
            area.outside - was_outside | mistaken,
            views,
            {site: since for site, since in sites.hidden.items() if site not in area.outside},
            sites.blind,
            places,
            sites.handled,
        )

    def _was_the_cloth(self, bare: View) -> bool:
        """What seemed a back under a hand has gone, and has given no card to a pile beside it."""
        was, places = self._shown.get(bare.site), bare.scene.places
        if bare.has_shown or was is None or was.odds:
            return False
        laid = (v for v in self._shown.values() if v.odds and v.arms and v.time > bare.hidden_from)
        return all(math.dist(places[bare.site], places[v.site]) > BESIDE for v in laid)

    def _as_news(self, view: View) -> View:
        return replace(view, time=round(self._time, 2), scene=self._sites.scene())

    def in_picture(self, site: Site) -> Polygon:
        """Where the top card of a site is in the latest picture."""
        return self._plane.in_picture(self._sites.corners(site))

    def on_table(self, pixels: Sequence[Point]) -> Polygon:
        return moved(pixels, self._plane.from_picture) if pixels else ()

    @property
    def bounds(self) -> Bounds:
        """What users have said, in the latest picture."""
        return self._area.bounds.moved(self._plane.to_picture)

    @property
    def play_area(self) -> PlayArea:
        places, views, outside = self._sites.places, self._sites.views, self._area.outside
        outline = self._area.outline(places[site] for site in self._shown.keys() - outside)
        left_out = (site for site in sorted(outside) if views[site].showing is not Showing.NOTHING)
        return PlayArea(
            outline and self._plane.in_picture(outline),
            tuple(map(self.in_picture, left_out)),
            self.bounds,
        )


def play_area_in(still: Look) -> PlayArea:
    """As if the table stayed like this for a second or two."""
    observer = Observer()
    for step in range(STILL_LOOKS):
        observer.observe(replace(still, time=step * LONGEST_STEP))
    return observer.play_area
