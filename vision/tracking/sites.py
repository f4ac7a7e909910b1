"""Finds the places where cards lie, and reports each time that one comes back into sight."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from statistics import median

from juse.referee import Card
from juse.vision.geometry import SIDE_BY_SIDE, Point, Polygon, card_width, middle, overlap, shift
from juse.vision.sightings import Look, Odds, Sighting
from juse.vision.tracking.clues import Clue, Scene, Showing, Site, View, Visit
from juse.vision.tracking.knocks import find_knock
from juse.vision.tracking.reach import Reach, covers, hand_at, stirs

SAME_SITE = 0.75  # card widths between middles: piles that lie side by side are over 1 apart
SAME_POSE = 0.07  # card widths that corners shift by from look to look, with the card at rest
STILL_FOR = 0.1  # seconds in one pose that show a card to be lying, with no hand near
STILL_UNDER_HAND = 0.7  # the same with a hand over it, which may be about to move it on
BRIEF = 0.3  # seconds: a card that is in sight for less may never have been let go
BARE_FOR = 0.35  # seconds of quiet with no card that show a site to be empty
VISIT_SETTLES = 1.0  # seconds after a hand leaves a draw pile by which a card beside it would show
BESIDE = 2.0  # card widths within which a hand at one pile can seem to be at another
READINGS_POOLED = 8  # more readings of one card in one pose tell nothing new
UNLISTED = 2e-5  # the chance that a reading gives to a card that it does not list


@dataclass
class _Top:
    """One card in one pose, and the readings of it."""

    corners: Polygon
    face_up: bool
    since: float
    until: float = 0.0
    clear: list[Odds] = field(default_factory=list)
    obstructed: list[Odds] = field(default_factory=list)
    odds: Odds = field(default_factory=dict)

    def add(self, seen: Sighting, time: float, *, clear: bool) -> None:
        self.until = time
        readings = self.clear if clear else self.obstructed
        if len(readings) < READINGS_POOLED and seen.odds not in readings[-1:]:
            readings.append(seen.odds)
            self.odds = _pooled(self.clear or self.obstructed)

    def is_seen_in(self, seen: Sighting, width: float) -> bool:
        if seen.face_up != self.face_up or shift(seen.corners, self.corners) > SAME_POSE * width:
            return False
        is_another = seen.card and seen.confidence > 0.8 and self.odds.get(seen.card, 0) < 0.05
        return not (self.clear and is_another)


@dataclass
class _Place:
    centre: Point
    corners: Polygon
    top: _Top | None = None
    view: View | None = None
    """The latest, once the site has been reported at all."""
    newcomer: _Top | None = None
    covered: list[Polygon] = field(default_factory=list)
    """The poses of the last few tops, whose edges may still show."""
    hidden_from: float | None = None
    bare_from: float | None = None
    doubted: bool = False
    """Another clue has come while it was hidden, so a story may have moved its cards."""
    visited: float | None = None


class Sites:
    def __init__(self) -> None:
        self._places: dict[Site, _Place] = {}
        self._last_site = 0
        self._reach = Reach()
        self._touched: dict[Site, float] = {}
        self._stirred: dict[Site, float] = {}
        self._visits: list[Visit] = []
        self._width = 1.0

    @property
    def views(self) -> dict[Site, View]:
        """What each site showed when it was last in sight."""
        return {site: place.view for site, place in self._places.items() if place.view}

    @property
    def hidden(self) -> dict[Site, float]:
        places = self._places.items()
        return {site: place.hidden_from for site, place in places if place.hidden_from is not None}

    def corners(self, site: Site) -> Polygon:
        return self._places[site].corners

    def scene(self) -> Scene:
        return Scene(
            {
                site: (place.centre[0] / self._width, place.centre[1] / self._width)
                for site, place in self._places.items()
            },
            self.hidden,
            frozenset(site for site, place in self._places.items() if place.top is None),
            dict(self._touched),
            dict(self._stirred),
        )

    def update(self, look: Look) -> list[tuple[Clue, View | None]]:
        """The new clues. Beside one that only reads a card better is the view that it replaces."""
        self._reach.add(look)
        if len(look.sightings) > 1 or (look.sightings and not self._places):
            self._width = median(card_width(seen.corners) for seen in look.sightings)
        self._follow_knock(look)
        sightings = self._assign(look)
        settled = [
            site
            for site, place in self._places.items()
            if self._watch(site, place, sightings.get(site), look)
        ]
        settled.sort(key=lambda site: self._since(self._places[site]))
        clues: list[tuple[Clue, View | None]] = [*self._better_readings()]
        clues += [(view, None) for site in settled if (view := self._report(site))]
        clues += [(visit, None) for visit in self._finished_visits(look)]
        self._places = {
            site: place for site, place in self._places.items() if place.view or place.newcomer
        }
        return clues

    def _follow_knock(self, look: Look) -> None:
        tops = [place.top for place in self._places.values() if place.top]
        before = [Sighting(top.corners, top.face_up, top.odds) for top in tops]
        if carry := find_knock(before, look.sightings, self._width):
            for place in self._places.values():
                place.centre, place.corners = carry((place.centre,))[0], carry(place.corners)
                place.covered = [carry(corners) for corners in place.covered]
            for top in tops:
                top.corners = carry(top.corners)

    def _assign(self, look: Look) -> dict[Site, Sighting]:
        """Each site's top card. A card that lies at no site opens one."""
        found: defaultdict[Site, list[Sighting]] = defaultdict(list)
        nearest = [(*self._nearest(seen), seen) for seen in look.sightings]
        for _, site, seen in sorted(nearest, key=lambda choice: (choice[2].held, choice[0])):
            if site and self._shares_a_pile(seen, self._places[site], found.get(site, ())):
                found[site].append(seen)
            elif not seen.held:
                self._last_site += 1
                self._places[self._last_site] = _Place(middle(seen.corners), seen.corners)
                found[self._last_site].append(seen)
        return {
            site: min(several, key=lambda seen: self._depth_in(self._places[site], seen))
            for site, several in found.items()
        }

    def _shares_a_pile(self, seen: Sighting, place: _Place, others: Iterable[Sighting]) -> bool:
        """Two new piles can lie on either side of a bare site. One cannot lie on an old pile."""
        return bool(place.top and overlap(seen.corners, place.corners) > SIDE_BY_SIDE) or all(
            overlap(seen.corners, other.corners) > SIDE_BY_SIDE for other in others
        )

    def _nearest(self, seen: Sighting) -> tuple[float, Site | None]:
        """How far off the nearest site is, and that site if the card lies on it."""
        centre = middle(seen.corners)
        distances = (
            (min(math.dist(centre, place.centre), math.dist(centre, middle(place.corners))), site)
            for site, place in self._places.items()
        )
        distance, site = min(distances, default=(math.inf, 0))
        lies_on = distance < SAME_SITE * self._width or (
            site and overlap(seen.corners, self._places[site].corners) > 2 * SIDE_BY_SIDE
        )
        return distance, site if lies_on else None

    def _depth_in(self, place: _Place, seen: Sighting) -> tuple[bool, int, float]:
        """Of two cards that both show on an untidy pile, the later one is on top."""
        poses = enumerate([place.corners, *place.covered], start=1)
        known = (n for n, pose in poses if shift(seen.corners, pose) < SAME_POSE * self._width)
        return seen.held, next(known, 0), -seen.confidence

    def _watch(self, site: Site, place: _Place, seen: Sighting | None, look: Look) -> bool:
        """Take in one look. True if the site was hidden, and now shows something steady."""
        now, stirred = look.time, stirs(look, place.corners)
        if stirred:
            self._stirred[site] = now
        if hand_at(look, place.centre, self._width):
            self._touched[site] = place.visited = now
        clear = seen is not None and not seen.held and not covers(look.limbs, seen.corners)
        if seen and place.top and place.top.is_seen_in(seen, self._width):
            if not seen.held:
                place.top.add(seen, now, clear=clear)
                place.newcomer, place.bare_from = place.top, None
                return place.hidden_from is not None
        elif not (seen or place.top or stirred) and place.hidden_from is None:
            place.newcomer = None
            return False

        if place.hidden_from is None:
            place.hidden_from = self._reach.covered_since(place.corners, now)
        if seen is None:
            place.newcomer = None
            if stirred or place.bare_from is None:
                place.bare_from = now
            return place.view is not None and now - place.bare_from >= BARE_FOR
        place.bare_from = None
        if not (place.newcomer and place.newcomer.is_seen_in(seen, self._width)):
            place.newcomer = _Top(seen.corners, seen.face_up, now)
        place.newcomer.add(seen, now, clear=clear)
        return not seen.held and now - place.newcomer.since >= (
            STILL_FOR if clear else STILL_UNDER_HAND
        )

    def _since(self, place: _Place) -> float:
        if place.newcomer and place.newcomer is not place.top:
            return place.newcomer.since
        return place.bare_from or self._reach.now

    def _report(self, site: Site) -> View | None:
        """Accept what a site now shows. There is no clue in one that nobody had reason to doubt."""
        place = self._places[site]
        old, new, time = place.top, place.newcomer, round(self._since(place), 2)
        hidden_from, doubted = place.hidden_from or 0.0, place.doubted
        place.top, place.hidden_from, place.doubted = new, None, False
        if new is old and not doubted:
            return None
        moved = not (old and new) or shift(old.corners, new.corners) > SAME_POSE * self._width
        if new and new is not old:
            place.covered = [place.corners, *place.covered[:3]] if old else []
            place.corners = new.corners
            place.centre = middle([middle(new.corners), *[place.centre] * (2 if old else 0)])
        showing = Showing.NOTHING if not new else Showing.FACE if new.face_up else Showing.BACK
        arm = self._reach.arm_at(place.centre, self._width, time)
        if arm is not None and place.view is None:  # The hand left before there was a site.
            self._touched[site] = time
        odds = new.odds if new else {}
        view = View(site, showing, odds, hidden_from, time, moved, new is old, arm, self._doubt())
        if new is not old:
            place.view = view
        return view

    def _doubt(self) -> Scene:
        for site in self.hidden:
            self._places[site].doubted = True
        return self.scene()

    def _better_readings(self) -> Iterator[tuple[View, View]]:
        for place in self._places.values():
            if (old := place.view) and (top := place.top):
                brief = place.hidden_from is not None and top.until - top.since < BRIEF
                if brief != old.brief or _differ(old.odds, top.odds):
                    place.view = replace(old, odds=top.odds, brief=brief)
                    yield place.view, old

    def _finished_visits(self, look: Look) -> Iterator[Visit]:
        for site, place in self._places.items():
            if place.visited is not None and place.visited < look.time - 2 * STILL_FOR:
                time, place.visited = place.visited, None
                arm = self._reach.arm_at(place.centre, self._width, time)
                if arm is not None and not (place.top and place.top.face_up):
                    self._visits.append(Visit(site, round(time, 2), arm, self.scene()))
        while self._visits and self._visits[0].time < look.time - VISIT_SETTLES:
            visit = self._visits.pop(0)
            if visit.site in self.views and not any(
                view.showing is Showing.FACE
                and abs(view.time - visit.time) < VISIT_SETTLES * 0.7
                and math.dist(self._places[site].centre, self._places[visit.site].centre)
                < BESIDE * self._width
                for site, view in self.views.items()
            ):
                yield replace(visit, scene=replace(visit.scene, places=self.scene().places))


def _pooled(readings: list[Odds]) -> Odds:
    """The geometric mean: readings of one card in one pose share their errors, so do not add up."""
    cards = dict.fromkeys(card for odds in readings for card in odds)
    unread = [max(UNLISTED, 1 - sum(odds.values())) for odds in readings]
    means = {card: _mean([odds.get(card, UNLISTED) for odds in readings]) for card in cards}
    total = sum(means.values()) + _mean(unread)
    ranked = sorted(means.items(), key=lambda item: -item[1])
    return {card: mean / total for card, mean in ranked if mean / total > 5 * UNLISTED}


def _mean(chances: list[float]) -> float:
    return float(math.prod(chances) ** (1 / len(chances)))


def _differ(one: Mapping[Card, float], other: Mapping[Card, float]) -> bool:
    """Whether the likeliest card has changed, or the doubt in it has halved or doubled."""
    if one is other or not (one and other):
        return bool(one) != bool(other)
    (card, chance), (other_card, other_chance) = next(iter(one.items())), next(iter(other.items()))
    return card != other_card or not 0.5 < (1.003 - chance) / (1.003 - other_chance) < 2
