"""A film with no pixels: what imperfect models would report of it, look by look.

The tuples have the fields of those in `juse.vision.detection.sightings`, in the same order.
"""

import cmath
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from juse.datasets.films.cover import ARM, HEAD, Visibility, showing
from juse.datasets.films.film import Film
from juse.datasets.films.performance import FilmMoment, Lying, Mover, point, towards
from juse.datasets.films.rendering import NEARNESS
from juse.referee import Card

Point = tuple[float, float]
Polygon = tuple[Point, ...]

LOOKS_A_SECOND = 5  # the slowest camera that the referee takes
WIDTH = 100.0  # pixels to a card's width
SHAPE = (-0.5 - 0.71j, 0.5 - 0.71j, 0.5 + 0.71j, -0.5 + 0.71j)
CORNER_ERROR = 0.012  # card widths
FINGERTIP_ERROR = 0.15  # card widths
BEARING_ERROR = 0.12  # radians
HAND_MISSED = 0.08  # of looks
HELD_FROM = 0.15  # share of a card under an arm from which it seems to be held
FOUND_UP_TO = 0.55  # share of a card that may be hidden, and it is still outlined
COVERED_WITHIN = 0.85  # card widths between the middles of two tops, of which one is then lost
SURE = 0.999
BEFORE_A_MOVE, AFTER_A_MOVE = 0.6, 0.5  # seconds that are lost with a move that is unseen


@dataclass(frozen=True)
class Noise:
    misread: float = 0.02
    """The share of cards that are always read as 0.6 a wrong card, and 0.3 the true one."""
    unseen: float = 0.02
    """The share of moves during which no look comes."""
    phantoms: float = 0.01
    """The share of looks with a card that is not there."""


class SimulatedSighting(NamedTuple):
    corners: Polygon
    face_up: bool
    odds: dict[Card, float]
    confidence: float
    held: bool


class SimulatedHand(NamedTuple):
    box: tuple[float, float, float, float]
    fingertip: Point
    elbow: Point


class SimulatedLook(NamedTuple):
    time: float
    sightings: tuple[SimulatedSighting, ...]
    hands: tuple[SimulatedHand, ...]
    limbs: tuple[Polygon, ...]
    motion: tuple[Polygon, ...]


class Onlooker:
    def __init__(self, film: Film, noise: Noise, seed: int) -> None:
        self._film, self._noise, self._random = film, noise, Random(seed)
        self._span, self._deck = point(film.layout.span), sorted(set(film.game.deck(frozenset())))
        self._odds = {card: self._reading_of(card) for card in self._deck}
        self.gaps = film.camera.lost + [
            (taken - BEFORE_A_MOVE, let_go + AFTER_A_MOVE)
            for taken, let_go in film.show.plays.values()
            if self._random.random() < noise.unseen
        ]
        """From when to when no look comes."""
        self._drift = (1 + 0j, 0j)
        self._outlines: dict[Lying, Polygon] = {}
        self._was_moving: dict[int, tuple[complex, Polygon]] = {}

    def looks(self) -> Iterator[tuple[FilmMoment, SimulatedLook]]:
        times = self._film.camera.times(LOOKS_A_SECOND)
        times = [time for time in times if not any(a <= time < b for a, b in self.gaps)]
        for moment in self._film.show.moments(times):
            yield moment, self._look(moment)

    def pixel(self, at: complex) -> Point:
        turn, shift = self._drift
        seen = at * turn + shift
        seen = (-seen.conjugate() if self._film.camera.mirrored else seen) + self._span / 2
        return seen.real * WIDTH, seen.imag * WIDTH

    def _reading_of(self, card: Card) -> dict[Card, float]:
        if self._random.random() >= self._noise.misread:
            return {card: SURE}
        alike = (c for c in self._deck if c.rank == card.rank or c.suit == card.suit)
        return {self._random.choice([other for other in alike if other != card]): 0.6, card: 0.3}

    def _look(self, moment: FilmMoment) -> SimulatedLook:
        drift = self._film.camera.drift(moment.time)
        if abs(drift[1] - self._drift[1]) > CORNER_ERROR:
            self._drift, self._outlines = drift, {}
        views = [view for view in showing(moment, self._span) if _is_found(view)]
        lying = [view.card.centre for view in views if not view.flying]
        sightings = [
            self._sighting(view)
            for view in views
            if view.flying or not _is_under_another(view.card.centre, lying)
        ]
        if self._random.random() < self._noise.phantoms:
            sightings.append(self._phantom())
        hands, limbs = [], []
        moving: dict[int, tuple[complex, Polygon]] = {}
        for mover, key in moment.movers:
            if mover.kind != "mug":
                limbs.append(self._limb(mover, key.at))
                moving[id(mover)] = key.at, limbs[-1]
            if mover.kind == "arm" and self._is_hand_found(key.at, moment):
                hands.append(self._hand(mover, key.at))
        for flight in moment.flights:
            card = flight.at(moment.time)[-1]
            moving[id(flight)] = card.centre, self._outline(card)
        both = [*moving.items(), *self._was_moving.items()]
        still = {n for n in moving.keys() & self._was_moving if moving[n] == self._was_moving[n]}
        self._was_moving = moving
        motion = tuple(outline for n, (_, outline) in both if n not in still)
        return SimulatedLook(moment.time, tuple(sightings), tuple(hands), tuple(limbs), motion)

    def _sighting(self, view: Visibility) -> SimulatedSighting:
        card = view.card
        if view.flying:
            corners = self._outline(card)
        elif (known := self._outlines.get(card)) is None:
            corners = self._outlines[card] = self._outline(card, CORNER_ERROR)
        else:
            corners = known
        is_read = card.face_up and view.is_legible
        odds = self._odds[card.card] if is_read and card.card else {}
        confidence = max(odds.values(), default=0.0) if card.face_up else SURE
        return SimulatedSighting(
            corners, card.face_up, odds, confidence, view.under_arms > HELD_FROM
        )

    def _phantom(self) -> SimulatedSighting:
        uniform, span = self._random.uniform, self._span
        at = complex(uniform(-0.45, 0.45) * span.real, uniform(-0.45, 0.45) * span.imag)
        card, chance = self._random.choice(self._deck), uniform(0.5, SURE)
        corners = self._outline(Lying(card, True, at, uniform(0, cmath.pi)))
        return SimulatedSighting(corners, True, {card: chance}, chance, False)

    def _outline(self, card: Lying, error: float = 0.0) -> Polygon:
        turn = cmath.rect(1 + NEARNESS * card.height, card.angle)
        corners = [card.centre + corner * turn for corner in SHAPE]
        if error:
            corners = [corner + self._slip(error) for corner in corners]
        return tuple(map(self.pixel, corners))

    def _limb(self, mover: Mover, at: complex) -> Polygon:
        back, half = towards(at, mover.shoulder), ARM if mover.kind == "arm" else HEAD
        ahead = 0 if mover.kind == "arm" else HEAD
        steps = (-ahead + half * 0.5j, half - ahead + half * 1j, 20 + half * 1j)
        outline = (*steps, *(step.conjugate() for step in reversed(steps)))
        return tuple(self.pixel(at + back * step) for step in outline)

    def _is_hand_found(self, at: complex, moment: FilmMoment) -> bool:
        in_view = abs(at.real) < self._span.real / 2 and abs(at.imag) < self._span.imag / 2
        heads = (key.at for mover, key in moment.movers if mover.kind == "head")
        is_hidden = any(abs(at - head) < 1.3 * HEAD for head in heads)
        return in_view and not is_hidden and self._random.random() >= HAND_MISSED

    def _hand(self, mover: Mover, at: complex) -> SimulatedHand:
        back = towards(at, mover.shoulder) * cmath.rect(3, self._random.gauss(0, BEARING_ERROR))
        at += self._slip(FINGERTIP_ERROR)
        (x, y), reach = self.pixel(at + back / 3), 1.2 * WIDTH
        box = x - reach, y - reach, x + reach, y + reach
        return SimulatedHand(box, self.pixel(at), self.pixel(at + back))

    def _slip(self, error: float) -> complex:
        return complex(self._random.gauss(0, error), self._random.gauss(0, error))


def _is_found(view: Visibility) -> bool:
    return view.under_arms + view.under_things <= FOUND_UP_TO and view.card.breadth > 0.5


def _is_under_another(centre: complex, tops: list[complex]) -> bool:
    """The tops are in the order in which they were laid."""
    return any(abs(centre - other) < COVERED_WITHIN for other in tops[tops.index(centre) + 1 :])
