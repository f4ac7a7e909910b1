"""Remembers faces that were seen on the move, which may be all that is ever seen of them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from juse.referee import Card
from juse.vision.detection.sightings import Hand, Look, Odds, Sighting
from juse.vision.geometry import Point, middle
from juse.vision.scene.reach import Cover, hand_at
from juse.vision.scene.readings import READINGS_POOLED, pooled

NAMED = 0.5  # the chance from which a reading in mid-air is worth keeping
LEGIBLE = 0.85  # the chance that it is one of two cards, from which it may stand for a move
MEMORY = 12.0  # seconds: longer than a hand stays over a pile in quick play
ONE_TRACK = 1.5  # seconds out of sight, after which a card is on another
NEAR = 2.2  # card widths from its pile at which a card may vanish under a hand
AFAR = 1.0  # card widths that a card must come to have been brought, and not just nudged
GRIP = 1.25  # card widths from a card's middle to the fingertips that may hold it
ONE_CARD = (0.35, 1.5)  # seconds and card widths, within which no hand swaps one card for another
LANDS_IN = 0.35  # seconds from the last sight of a card to its being let go


class TrackPoint(NamedTuple):
    time: float
    at: Point
    hand: Hand | None


@dataclass(eq=False)
class CardTrack:
    card: Card
    readings: list[Odds] = field(default_factory=list)
    path: list[TrackPoint] = field(default_factory=list)

    @property
    def odds(self) -> Odds:
        return pooled(self.readings[-READINGS_POOLED:])

    @property
    def is_legible(self) -> bool:
        return sum(islice(self.odds.values(), 2)) > LEGIBLE

    @property
    def carrier(self) -> Hand | None:
        """The first hand that was seen to hold it."""
        return next((step.hand for step in self.path if step.hand), None)

    def nearest(self, place: Point) -> TrackPoint:
        return min(self.path, key=lambda step: math.dist(step.at, place))

    def is_part_of(self, other: "CardTrack") -> bool:
        """Whether it was only that card, misread for a moment under the fingers."""
        time, at, _ = self.path[-1]
        return len(self.path) <= len(other.path) and any(
            abs(time - step.time) < ONE_CARD[0] and math.dist(at, step.at) < ONE_CARD[1]
            for step in other.path
        )

    def came_to(self, place: Point) -> bool:
        start, end = (math.dist(step.at, place) for step in (self.path[0], self.nearest(place)))
        return start > AFAR and end < min(NEAR, start - AFAR / 2)


class Glimpses:
    def __init__(self) -> None:
        self._tracks: list[CardTrack] = []

    def add(self, sightings: Iterable[Sighting], look: Look) -> None:
        now = look.time
        for seen in sightings:
            card = max(seen.odds, key=seen.odds.__getitem__)
            at = middle(seen.corners)
            hand = hand_at(look, at, GRIP)
            if seen.confidence < NAMED or not (hand or Cover(look.motion).reaches(seen.corners)):
                continue
            going = (each for each in self._tracks if each.path[-1].time >= now - ONE_TRACK)
            track = next((each for each in going if each.card == card), None)
            if track is None:
                self._tracks.append(track := CardTrack(card))
            track.readings.append(seen.odds)
            track.path.append(TrackPoint(now, at, hand))
        if self._tracks and self._tracks[0].path[-1].time < now - MEMORY:
            del self._tracks[0]

    def land(self, seen: Sighting, look: Look) -> None:
        """A card in the fingers that lies like the old top may be its twin, arriving."""
        at = middle(seen.corners)
        for track in self.since(look.time - 2 * LANDS_IN):
            if track.card == seen.card and (hand := hand_at(look, at)):
                track.path.append(TrackPoint(look.time, at, hand))

    def since(self, time: float) -> list[CardTrack]:
        return [track for track in self._tracks if track.path[-1].time >= time]

    def claim(self, tracks: Iterable[CardTrack]) -> None:
        """It is known where they ended."""
        ended = set(tracks)
        self._tracks = [track for track in self._tracks if track not in ended]
