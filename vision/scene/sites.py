"""Finds the places where cards lie, and reports each time that one comes back into sight."""

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from statistics import median
from typing import NamedTuple

from juse.vision.detection.sightings import Look, Sighting
from juse.vision.geometry import SIDE_BY_SIDE, Matrix, Point, Polygon, middle, moved, overlap, shift
from juse.vision.scene.arrivals import Arrivals
from juse.vision.scene.glimpses import GRIP, Glimpses
from juse.vision.scene.hands import FIDGET
from juse.vision.scene.observations import News, Scene, Showing, Site, View, Visit
from juse.vision.scene.plane import EVERYWHERE
from juse.vision.scene.reach import AT_HAND, Cover, Reach, hand_at
from juse.vision.scene.readings import DOUBTFUL, SAME_POSE, Top, differ

SAME_SITE = 0.75  # card widths between middles: piles that lie side by side are over 1 apart
STILL_FOR = 0.1  # seconds in one pose that show a card to be lying, with no hand near
STILL_UNDER_HAND = 0.7  # the same with a hand over it, which may be about to move it on
BRIEF = 0.3  # seconds: a card that is in sight for less may never have been let go
BARE_FOR = 0.35  # seconds of quiet with no card that show a site to be empty
VISIT_SETTLES = 1.0  # seconds after a hand leaves a draw pile by which a card beside it would show
BESIDE = 2.0  # card widths within which a hand at one pile can seem to be at another
LOST_FRAMES = 0.7  # seconds between looks in which a quick hand can make a move
BURIED_FOR = 1.0  # seconds under something that is not a hand at work there
TOUCHES_KEPT = 4  # more than a player makes between two sights of their pile
GAPS_KEPT = 4
UNFOUND_FOR = 0.5  # seconds for which a waiting hand may be missed
JOLT = 0.3  # card widths by which a passing arm can put a card's outline out
LEANS_ON = 0.06  # overlap from which a neighbour's card can hide a top from the finder


class _Rest(NamedTuple):
    """Fingertips that have stayed on a pile."""

    fingertip: Point
    since: float
    until: float


@dataclass(slots=True)
class _Place:
    centre: Point
    corners: Polygon
    first_seen: float
    was_bare: bool
    top: Top | None = None
    view: View | None = None
    """The latest, once the site has been reported at all."""
    newcomer: Top | None = None
    covered: list[Polygon] = field(default_factory=list)
    """The poses of the last few tops, whose edges may still show."""
    hidden_from: float | None = None
    bare_from: float | None = None
    stirred_from: float | None = None
    doubted: bool = False
    """Another clue has come while it was hidden, so a hypothesis may have moved its cards."""
    visited: float | None = None
    rest: _Rest | None = None
    has_shown: bool = False
    """A card has been in plain sight here."""
    at_rest: Sighting | None = None
    """A clear sighting of the top that has nothing more to tell, however often it is repeated."""


class Sites:
    def __init__(self) -> None:
        self._places: dict[Site, _Place] = {}
        self._last_site = 0
        self._reach, self._glimpses = Reach(), Glimpses()
        self._touches: dict[Site, tuple[float, ...]] = {}
        self._stirred: dict[Site, float] = {}
        self._buried: dict[Site, float] = {}
        self._visits: list[Visit] = []
        self.blind: deque[tuple[float, float]] = deque(maxlen=GAPS_KEPT)
        """From when to when most of the table was out of sight, the last few times."""

    @property
    def views(self) -> dict[Site, View]:
        """What each site showed when it was last in sight."""
        return {site: place.view for site, place in self._places.items() if place.view}

    @property
    def hidden(self) -> dict[Site, float]:
        places = self._places.items()
        return {site: place.hidden_from for site, place in places if place.hidden_from is not None}

    @property
    def handled(self) -> frozenset[Site]:
        return frozenset(site for site, place in self._places.items() if place.visited is not None)

    @property
    def places(self) -> dict[Site, Point]:
        return {site: place.centre for site, place in self._places.items()}

    def move(self, correction: Matrix) -> None:
        """The table's plane is now known better."""
        for place in self._places.values():
            [place.centre] = moved([place.centre], correction)
            place.corners, *place.covered = (
                moved(corners, correction) for corners in (place.corners, *place.covered)
            )
            place.at_rest = None
            for top in {id(top): top for top in (place.top, place.newcomer) if top}.values():
                top.corners = moved(top.corners, correction)

    def corners(self, site: Site) -> Polygon:
        return self._places[site].corners

    def scene(self) -> Scene:
        places = self._places.items()
        return Scene(
            self.places,
            self.hidden,
            frozenset(site for site, place in places if place.top is None),
            {site: card for site, at in places if (card := at.view and at.view.sure_card)},
            dict(self._touches),
            dict(self._stirred),
            dict(self._buried),
            {site: place.rest.since for site, place in places if place.rest},
        )

    def update(self, look: Look) -> list[News]:
        if (last := self._reach.now) is not None and look.time - last > LOST_FRAMES:
            for time in (last + 0.01, look.time - 0.01):
                self._update(Look(time, limbs=(EVERYWHERE,)))
        return self._update(look)

    def _update(self, look: Look) -> list[News]:
        now = look.time
        stir, limbs = self._reach.add(look), Cover(look.limbs)
        sightings, moving = self._assign(look)
        self._glimpses.add(moving, look)
        watched: dict[Site, _Place] = {}
        settled = []
        for site, place in self._places.items():
            stirred = stir.reaches(place.corners)
            if look.hands and hand_at(look, place.centre):
                self._note_touch(site, place, now)
            self._note_rest(place, look)
            if stirred:
                self._note_stir(site, place, now)
            else:
                place.stirred_from = None
            seen = _as_on(place, sightings.get(site))
            clear = (
                seen is not None and not seen.held and not (stirred and limbs.reaches(seen.corners))
            )
            place.has_shown = place.has_shown or (clear and not hand_at(look, place.centre, GRIP))
            if clear and place.top and seen is place.at_rest:
                place.top.until = now
                continue
            watched[site] = place
            if seen is None and place.top and not stirred:
                stirred = self._is_leant_on(place, look)
            if self._watch(place, seen, now, stirred=stirred, clear=clear):
                settled.append(site)
        self._note_blindness(now)
        news: list[News] = [*_better_readings(watched.values())]
        for site in sorted(settled, key=lambda site: self._since(watched[site], now)):
            news += [(view, None) for view in self._report(site, now)]
        news += [(visit, None) for visit in self._finished_visits(look)]
        for site, place in watched.items():
            if not (place.view or place.newcomer):
                del self._places[site]
        return news

    # Which card lies where

    def _assign(self, look: Look) -> tuple[dict[Site, Sighting], list[Sighting]]:
        """Each site's top card, and the faces that are not yet known to lie anywhere.

        A card that lies at no site opens one.
        """
        unmoved = {place.top.corners: site for site, place in self._places.items() if place.top}
        found: defaultdict[Site, list[Sighting]] = defaultdict(list)
        others: list[Sighting] = []
        for seen in look.sightings:
            (found[site] if (site := unmoved.get(seen.corners)) else others).append(seen)
        moving = []
        nearest = [(*self._nearest(seen), seen) for seen in others]
        for _, site, seen in sorted(nearest, key=lambda choice: (choice[2].held, choice[0])):
            top = self._places[site].top if site else None
            if seen.odds and not (top and self._is_top_again(top, seen)):
                moving.append(seen)
            elif seen.odds and seen.held:
                self._glimpses.land(seen, look)
            if site and self._shares_a_pile(seen, self._places[site], found.get(site, ())):
                found[site].append(seen)
            elif not seen.held:
                self._last_site += 1
                was_bare = self._reach.was_bare(seen.corners)
                place = _Place(middle(seen.corners), seen.corners, look.time, was_bare)
                self._places[self._last_site] = place
                found[self._last_site].append(seen)
        tops = {
            site: self._uppermost(site, there) if len(there) > 1 else there[0]
            for site, there in found.items()
        }
        return tops, moving

    def _is_top_again(self, top: Top, seen: Sighting) -> bool:
        """Fingers on a card put its outline out a little."""
        is_alike = top.card is not None and seen.odds.get(top.card, 0) > 0.2
        return shift(seen.corners, top.corners) < (JOLT if is_alike else SAME_POSE)

    def _shares_a_pile(self, seen: Sighting, place: _Place, others: Iterable[Sighting]) -> bool:
        """Two new piles can lie on either side of a bare site. One cannot lie on an old pile."""
        if all(overlap(seen.corners, other.corners) > SIDE_BY_SIDE for other in others):
            return True
        return place.top is not None and overlap(seen.corners, place.corners) > SIDE_BY_SIDE

    def _nearest(self, seen: Sighting) -> tuple[float, Site | None]:
        """How far off the nearest site is, and that site if the card lies on it."""
        centre = middle(seen.corners)
        distances = (
            (min(math.dist(centre, place.centre), math.dist(centre, middle(place.corners))), site)
            for site, place in self._places.items()
            if math.dist(centre, place.centre) < BESIDE
        )
        distance, site = min(distances, default=(math.inf, 0))
        lies_on = distance < SAME_SITE or (
            site and overlap(seen.corners, self._places[site].corners) > 2 * SIDE_BY_SIDE
        )
        return distance, site if lies_on else None

    def _uppermost(self, site: Site, several: list[Sighting]) -> Sighting:
        """Of two cards that both show on an untidy pile, the later one is on top."""
        place = self._places[site]

        def depth(seen: Sighting) -> tuple[bool, int, float]:
            poses = enumerate([place.corners, *place.covered], start=1)
            known = (n for n, pose in poses if shift(seen.corners, pose) < SAME_POSE)
            return seen.held, next(known, 0), -seen.confidence

        return min(several, key=depth)

    def _is_leant_on(self, place: _Place, look: Look) -> bool:
        """Whether a neighbouring pile has spread over this one."""
        return any(overlap(seen.corners, place.corners) > LEANS_ON for seen in look.sightings)

    # What has become of each site

    def _note_touch(self, site: Site, place: _Place, now: float) -> None:
        earlier = self._touches.get(site, ())
        earlier = earlier[-TOUCHES_KEPT:] if place.visited is None else earlier[:-1]
        self._touches[site] = (*earlier, now)
        place.visited = now

    def _note_rest(self, place: _Place, look: Look) -> None:
        """A hand that waits on a pile has taken nothing from it, until it moves away."""
        hand = hand_at(look, place.centre, 2 * AT_HAND) if look.hands else None
        if rest := place.rest:
            if hand and math.dist(hand.fingertip, rest.fingertip) < FIDGET:
                place.rest = rest._replace(until=look.time)
            elif hand or look.time > rest.until + UNFOUND_FOR:
                place.rest = None
        if hand and not place.rest and place.visited == look.time:
            place.rest = _Rest(hand.fingertip, look.time, look.time)

    def _note_stir(self, site: Site, place: _Place, now: float) -> None:
        self._stirred[site] = now
        if place.stirred_from is None or place.hidden_from is None:
            place.stirred_from = now
        elif now - place.stirred_from > BURIED_FOR:
            self._buried[site] = now

    def _note_blindness(self, now: float) -> None:
        if now not in self._buried.values():
            return
        piles = [site for site, place in self._places.items() if place.top]
        buried = [self._places[site] for site in piles if self._buried.get(site) == now]
        if 3 * len(buried) > 2 * len(piles) > 2:
            since = median(place.stirred_from or now for place in buried)
            if self.blind and self.blind[-1][1] >= since:
                since, _ = self.blind.pop()
            self.blind.append((since, now))

    def _watch(
        self, place: _Place, seen: Sighting | None, now: float, *, stirred: bool, clear: bool
    ) -> bool:
        """Take in one look. True if the site was hidden, and now shows something steady."""
        was_hidden = place.hidden_from is not None
        place.at_rest = None
        if seen and place.top and place.top.is_seen_in(seen, may_be_new=was_hidden):
            if not seen.held:
                known = place.top.odds
                place.top.add(seen, now, clear=clear)
                place.newcomer, place.corners = place.top, place.top.corners
                place.bare_from = None
                if clear and not was_hidden and place.top.odds is known:
                    place.at_rest = seen
                return was_hidden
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
        is_new = place.newcomer is place.top and not seen.held
        if is_new or not (place.newcomer and place.newcomer.is_seen_in(seen)):
            place.newcomer = Top(seen.corners, seen.face_up, now)
        assert place.newcomer
        place.newcomer.add(seen, now, clear=clear)
        needed = STILL_FOR if clear else STILL_UNDER_HAND
        return not seen.held and now - place.newcomer.since >= needed

    def _since(self, place: _Place, now: float) -> float:
        if place.newcomer and place.newcomer is not place.top:
            return place.newcomer.since
        return place.bare_from or now

    def _report(self, site: Site, now: float) -> list[View]:
        """Accept what a site now shows. There is no clue in one that nobody had reason to doubt."""
        place = self._places[site]
        old, new, time = place.top, place.newcomer, round(self._since(place, now), 2)
        hidden_from, doubted = place.hidden_from or 0.0, place.doubted
        centre = middle(new.corners) if new else place.centre
        arrivals = Arrivals(self._glimpses, self._reach, centre)
        arm = self._reach.arm_at(centre, time)
        same = new is old
        if old and new and old.card and old.card == new.card:
            is_untouched = arm is None and shift(old.corners, new.corners) < JOLT
            same = (same or is_untouched) and not arrivals.has_come_again(old.card, hidden_from)
        elif not (old or new):
            same = not arrivals.has_come_and_gone(hidden_from, now)
        place.top, place.hidden_from, place.doubted = new, None, False
        place.corners, was_at = new.corners if new else place.corners, place.corners
        if same and not doubted:
            return []
        has_moved = not (old and new) or shift(old.corners, new.corners) > SAME_POSE
        if new and not same:
            place.covered = [was_at, *place.covered[:3]] if old else []
            place.centre = middle([centre, *[place.centre] * (2 if old else 0)])
        if arm is not None and place.view is None:  # The hand left before there was a site.
            self._touches[site] = (time,)
        showing = Showing.NOTHING if not new else Showing.FACE if new.face_up else Showing.BACK
        odds = new.odds if new else {}
        view = View(site, showing, odds, hidden_from, time, has_moved, same, arm, self._doubt())
        if same:
            return [view]
        view = replace(view, was=old.odds if old else {}, tint=new.tint if new else None)
        view = replace(
            view, has_shown=place.has_shown, first_seen=place.first_seen, was_bare=place.was_bare
        )
        views = arrivals.views(
            view, old.card if old else None, now, was_face=not old or old.face_up
        )
        if new and new.face_up and not views[-1].arms:
            way = self._reach.stirred_from(new.corners, views[-1].time)
            views[-1] = replace(views[-1], carrier=None if way is None else (centre, way))
        place.view = views[-1]
        return views

    def _doubt(self) -> Scene:
        for site in self.hidden:
            self._places[site].doubted = True
        return self.scene()

    def _finished_visits(self, look: Look) -> Iterator[Visit]:
        for site, place in self._places.items():
            if place.visited is not None and place.visited < look.time - 2 * STILL_FOR:
                time, place.visited = place.visited, None
                if not (place.top and place.top.face_up):
                    arm = self._reach.arm_at(place.centre, time)
                    if arm is not None:
                        self._visits.append(Visit(site, round(time, 2), arm, self.scene()))
        while self._visits and self._visits[0].time < look.time - VISIT_SETTLES:
            visit, views = self._visits.pop(0), self.views
            if visit.site in views and not any(
                view.showing is Showing.FACE
                and abs(view.time - visit.time) < VISIT_SETTLES * 0.7
                and math.dist(self._places[site].centre, self._places[visit.site].centre) < BESIDE
                for site, view in views.items()
            ):
                yield replace(visit, scene=replace(visit.scene, places=self.scene().places))


def _as_on(place: _Place, seen: Sighting | None) -> Sighting | None:
    """A picture that cannot be named, on a face-down pile, is the picture on the deck's back."""
    if seen and seen.face_up and seen.confidence < DOUBTFUL and place.top and not place.top.face_up:
        return replace(seen, face_up=False, odds={})
    return seen


def _better_readings(places: Iterable[_Place]) -> Iterator[tuple[View, View]]:
    for place in places:
        if (old := place.view) and (top := place.top):
            brief = place.hidden_from is not None and top.until - top.since < BRIEF
            if brief != old.brief or differ(old.odds, top.odds):
                place.view = replace(old, odds=top.odds, brief=brief)
                yield place.view, old
