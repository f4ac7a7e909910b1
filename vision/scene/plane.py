"""Keeps the table's plane steady and in card widths, whatever the camera does."""

import math
from collections import deque
from dataclasses import replace
from statistics import median_low
from typing import NamedTuple

import numpy as np

from juse.vision.detection.sightings import Look, Sighting
from juse.vision.geometry import Matrix, Point, Polygon, card_width, middle, moved, projected, shift
from juse.vision.scene.rectification import distortions, rectifying
from juse.vision.scene.registration import FEWEST_CARDS, register

FIRST_GUESS = 80.0  # pixels to a card's width, until a card is seen
SURE = 0.5  # confidence from which a back is a landmark
TRUSTED = 0.9  # confidence that print seldom reaches
UNMOVED = 0.07  # card widths
ONE_PILE = 0.7  # card widths between the middles of a landmark and the card that replaces it
REMEMBERED = 20.0  # seconds for which a landmark may be out of sight while others are in it
LOST_FOR = 3.0  # seconds for which a table of strange cards may be the old one, seen from elsewhere
SAMPLES = 24  # outlines that the plane is fitted to
REFIT_EVERY = 2.0  # seconds: longer than a card is held still in the air
GOOD_ENOUGH = 0.04  # card widths of distortion, which the outlines' own errors make
BETTER_BY = 0.02  # card widths of distortion: less is noise, and not worth moving every pile for
LYING_SIZES = (0.7, 1.45)  # card widths, beyond which a thing is no card of this deck
OTHER_SIZE = 1.6  # times a named card's width, from which a back says nothing of the plane
EVERYWHERE: Polygon = ((-1e4, -1e4), (1e4, -1e4), (1e4, 1e4), (-1e4, 1e4))


class Placed(NamedTuple):
    look: Look
    """In card widths on the table."""
    correction: Matrix | None = None
    """If the plane is now known better: from the old card widths to the new."""


class Plane:
    def __init__(self) -> None:
        self._from_steady: Matrix = np.diag([1 / FIRST_GUESS, 1 / FIRST_GUESS, 1])
        self.from_picture, self.to_picture = self._from_steady, np.linalg.inv(self._from_steady)
        self._sway: tuple[float, ...] | None = None
        self._landmarks: list[tuple[Sighting, float]] = []
        """The cards that lie on the table, and when each was last seen."""
        self._placed: dict[Polygon, tuple[Sighting, Sighting]] = {}
        self._lying: list[Sighting] = []
        self._lying_then: list[Sighting] = []
        """At the last fitting."""
        self._samples: deque[Sighting] = deque(maxlen=SAMPLES)
        """Cards that have lain still from one fitting to the next."""
        self._lost_at: float | None = None
        self._refit_due = -math.inf

    def in_picture(self, outline: Polygon) -> Polygon:
        return moved(outline, self.to_picture)

    def place(self, look: Look) -> Placed:
        if look.sway != self._sway:
            self._sway = look.sway
            self._set(self._from_steady)
        sightings, correction = self._on_table(look), None
        if (lying := _lying(sightings)) != self._lying or self._lost_at is not None:
            before = self.from_picture
            if not self._is_found(look, lying):
                return Placed(Look(look.time, limbs=(EVERYWHERE,)))
            self._lying = lying if self.from_picture is before else _lying(self._on_table(look))
            self._note_landmarks(look.time)
            correction = self._refit(look.time)
            sightings = sightings if self.from_picture is before else self._on_table(look)
        sized = (seen for seen in sightings if seen.held or _is_card_sized(seen))
        rest = Look(look.time, (), look.hands, look.limbs, look.motion).moved(self.from_picture)
        return Placed(
            Look(look.time, tuple(sized), rest.hands, rest.limbs, rest.motion), correction
        )

    def _on_table(self, look: Look) -> list[Sighting]:
        """A sighting that is repeated stays one and the same object."""
        before, self._placed, sightings = self._placed, {}, []
        for seen in look.sightings:
            old, placed = before.get(seen.corners, (None, seen))
            if old != seen:
                corners = placed.corners if old else moved(seen.corners, self.from_picture)
                placed = replace(seen, corners=corners)
            self._placed[seen.corners] = seen, placed
            sightings.append(placed)
        return sightings

    def _is_found(self, look: Look, lying: list[Sighting]) -> bool:
        """Whether it is known how this picture lies on the table. The cards may show it."""
        known = [seen for seen, _ in self._landmarks]
        outlines = {seen.corners for seen in known}
        unmoved = sum(_is_among(seen.corners, outlines) for seen in lying)
        is_strange = len(known) >= FEWEST_CARDS and len(lying) > max(1, 2 * unmoved)
        if is_strange and (found := register(known, _lying(list(look.sightings)))) is not None:
            self._set(found @ np.linalg.inv(self._sway_matrix()))
        elif is_strange and not unmoved and _shares_cards(lying, known):
            self._lost_at = look.time if self._lost_at is None else self._lost_at
            if look.time < self._lost_at + LOST_FOR:
                return False
            self._landmarks = []
            self._samples.clear()
        self._lost_at = None
        return True

    def _note_landmarks(self, now: float) -> None:
        places = [middle(seen.corners) for seen in self._lying]
        since = now - REMEMBERED if len(places) >= FEWEST_CARDS else -math.inf
        lying = {seen.corners for seen in self._lying}
        self._landmarks = [(seen, now) for seen in self._lying] + [
            (old, time)
            for old, time in self._landmarks
            if time > since and old.corners not in lying and _is_clear_of(old.corners, places)
        ]

    def _refit(self, now: float) -> Matrix | None:
        """A scale that was taken from print on an empty table gives way when real cards come."""
        sized = [_is_card_sized(seen) for seen in self._lying if seen.card]
        if is_urgent := 2 * sum(sized) < len(sized):
            self._samples.clear()
        if not self._lying or (now < self._refit_due and not is_urgent):
            return None
        self._refit_due, earlier, self._lying_then = (
            now + REFIT_EVERY,
            self._lying_then,
            self._lying,
        )
        stayed, sampled = (
            {seen.corners for seen in earlier},
            {seen.corners for seen in self._samples},
        )
        self._samples.extend(
            seen
            for seen in self._lying
            if _is_among(seen.corners, stayed) and not _is_among(seen.corners, sampled)
        )
        cards = list(self._samples)
        if len(cards) < FEWEST_CARDS or not any(seen.card for seen in cards):
            cards += self._lying
        cards = [seen for seen in cards if seen.confidence >= TRUSTED] or cards
        named = [seen for seen in cards if seen.card] or cards
        usual = median_low(card_width(seen.corners) for seen in named)
        outlines = [
            seen.corners
            for seen in cards
            if 1 / OTHER_SIZE < card_width(seen.corners) / usual < OTHER_SIZE
        ]
        if (before := _distortion(outlines, np.eye(3))) < GOOD_ENOUGH:
            return None
        correction: Matrix = rectifying(outlines)
        x, y = np.mean(outlines, axis=(0, 1))  # The cards' middle stays where it is.
        correction = np.asarray(np.array([[1, 0, x], [0, 1, y], [0, 0, 1]]) @ correction)
        if before < _distortion(outlines, correction) + BETTER_BY:
            return None
        self._set(correction @ self._from_steady)
        self._landmarks = [
            (replace(seen, corners=moved(seen.corners, correction)), time)
            for seen, time in self._landmarks
        ]
        self._samples = deque(
            (replace(seen, corners=moved(seen.corners, correction)) for seen in self._samples),
            SAMPLES,
        )
        return correction

    def _sway_matrix(self) -> Matrix:
        return np.eye(3) if self._sway is None else np.reshape(self._sway, (3, 3))

    def _set(self, from_steady: Matrix) -> None:
        self._from_steady, self._placed = from_steady, {}
        self.from_picture = from_steady @ self._sway_matrix()
        self.to_picture = np.linalg.inv(self.from_picture)


def _distortion(outlines: list[Polygon], matrix: Matrix) -> float:
    """Of most of them: a few outlines are always of something else."""
    return float(np.sort(distortions(projected(outlines, matrix)))[len(outlines) * 7 // 10])


def _lying(sightings: list[Sighting]) -> list[Sighting]:
    return [s for s in sightings if not s.held and (s.card if s.face_up else s.confidence >= SURE)]


def _shares_cards(lying: list[Sighting], known: list[Sighting]) -> bool:
    """Known cards in other places mean that the camera has moved. A new deal has new cards."""
    names = {seen.card for seen in lying if seen.card}
    return 2 * len(names & {seen.card for seen in known}) > len(names)


def _is_among(corners: Polygon, outlines: set[Polygon]) -> bool:
    near = (other for other in outlines if math.dist(other[0], corners[0]) < 2)
    return corners in outlines or any(shift(other, corners) < UNMOVED for other in near)


def _is_clear_of(corners: Polygon, places: list[Point]) -> bool:
    centre = middle(corners)
    return all(math.dist(centre, place) > ONE_PILE for place in places)


def _is_card_sized(seen: Sighting) -> bool:
    return LYING_SIZES[0] <= card_width(seen.corners) <= LYING_SIZES[1]
