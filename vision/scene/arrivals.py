"""Ties a view to the cards that were seen on their way to its site."""

import math
from dataclasses import replace

from juse.referee import Card
from juse.vision.geometry import Point, bearing
from juse.vision.scene.glimpses import AFAR, LANDS_IN, NEAR, CardTrack, Glimpses
from juse.vision.scene.observations import Showing, View
from juse.vision.scene.reach import Reach

JUST_BEFORE = 0.3  # seconds before a site is hidden, at which a card may be last seen nearing it
STILL_FLYING = 0.45  # seconds since its last glimpse, within which a card may yet land elsewhere
ON_THE_PILE = 0.3  # card widths: a card that was this near may have been lying there already
CARRIED_OFF = 5.0  # seconds that a card may lie on another before the two are taken away


class Arrivals:
    """What has come to one site."""

    def __init__(self, glimpses: Glimpses, reach: Reach, centre: Point) -> None:
        self._glimpses, self._reach, self._centre = glimpses, reach, centre

    def has_come_again(self, card: Card | None, hidden_from: float) -> bool:
        """Whether a card like the old top was brought here, and so may lie exactly on it."""
        tracks = self._glimpses.since(hidden_from - JUST_BEFORE)
        return any(j.card == card and self._ends_here(j) and self._came(j) for j in tracks)

    def has_come_and_gone(self, hidden_from: float, now: float) -> bool:
        """Whether a card was last seen here, where there was and is none: it was turned down."""
        ends = (track.path[-1] for track in self._glimpses.since(hidden_from))
        return any(
            end.time < now - STILL_FLYING and self._distance(end.at) < AFAR * 0.7 for end in ends
        )

    def views(self, view: View, old: Card | None, now: float, *, was_face: bool) -> list[View]:
        """A view, after one for each card that came here and was never seen lying."""
        if view.showing is Showing.FACE:
            recent = self._glimpses.since(view.hidden_from - JUST_BEFORE)
            own = [track for track in recent if track.card == view.card]
            ended = (
                j for j in recent if j.path[-1].time < now - STILL_FLYING and self._ends_here(j)
            )
            earlier = [j for j in ended if j.card not in (view.card, old) and view.card != old]
            view = self._after(own[-1], view) if own else view
        elif view.showing is Showing.NOTHING and was_face:
            recent = self._glimpses.since(view.hidden_from - CARRIED_OFF)
            own = [j for j in recent if self._distance(j.path[0].at) < AFAR and j.card == old]
            earlier = [j for j in recent if j not in own and self._was_left_here(j, view, old)]
        else:
            return [view]
        self._glimpses.claim([*own, *earlier])
        earlier = [j for j in earlier if j.is_legible and not any(map(j.is_part_of, own))]
        glimpsed = (self._glimpsed(track, view) for track in earlier)
        return [*sorted(glimpsed, key=lambda each: each.time), view]

    def _distance(self, at: Point) -> float:
        return math.dist(at, self._centre)

    def _ends_here(self, track: CardTrack) -> bool:
        return self._distance(track.path[-1].at) < NEAR

    def _came(self, track: CardTrack) -> bool:
        return track.came_to(self._centre)

    def _was_left_here(self, track: CardTrack, view: View, old: Card | None) -> bool:
        time, at, _ = track.nearest(self._centre)
        if time < view.hidden_from - JUST_BEFORE:
            return self._distance(track.path[-1].at) < AFAR or track.card == old
        is_over = track.path[-1].time < view.time - STILL_FLYING
        return self._came(track) or self._distance(at) < AFAR or is_over

    def _glimpsed(self, track: CardTrack, view: View) -> View:
        time = round(min(track.nearest(self._centre).time + LANDS_IN, view.time - 0.05), 2)
        face = replace(view, showing=Showing.FACE, odds=track.odds, moved=True, brought=True)
        face = replace(face, hidden_from=min(view.hidden_from, time), glimpses=len(track.path))
        return self._carried(track, self._at(time, face))

    def _after(self, track: CardTrack, view: View) -> View:
        """A card that went in under a hand was let go then, and not when the hand left."""
        before = [step for step in track.path if step.time < view.time - 0.01]
        if before and self._distance(before[-1].at) < NEAR:
            time = round(max(view.hidden_from, before[-1].time) + 2 * LANDS_IN, 2)
            view = self._at(time, view) if time < view.time else view
        there = (step.time for step in track.path if self._distance(step.at) < ON_THE_PILE)
        view = replace(view, hidden_from=min(view.hidden_from, next(there, math.inf)))
        return self._carried(track, replace(view, brought=self._came(track)))

    def _at(self, time: float, view: View) -> View:
        return replace(view, time=time, arm=self._reach.arm_at(self._centre, time))

    def _carried(self, track: CardTrack, view: View) -> View:
        view = replace(view, came_from=track.path[0][:2] if view.brought else None)
        if (hand := track.carrier) is None:
            return view
        return replace(view, carrier=(hand.fingertip, bearing(hand.fingertip, hand.elbow)))
