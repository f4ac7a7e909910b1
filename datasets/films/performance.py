"""Where every card, hand and thing is at any moment. Times are seconds, and lengths card widths."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from juse.datasets.films.actions import FilmPile
from juse.datasets.shapes import Points
from juse.referee import Card

OPEN, HOLDING = 0.1, 0.45  # how far the fingers curl
TURNING = (0.1, 0.75)  # the part of a flight in which a card is turned


class Lying(NamedTuple):
    """A card on the table, or `height` above it. A face with no `card` is a joker."""

    card: Card | None
    face_up: bool
    centre: complex
    angle: float
    height: float = 0.0
    breadth: float = 1.0
    """How much of its width shows while it is being turned."""


Cards = tuple[Lying, ...]
"""From the bottom to the top."""


class Key(NamedTuple):
    """Where a hand or a thing is at one moment. Between keys it eases from one to the next."""

    time: float
    at: complex
    curl: float = OPEN


@dataclass
class Mover:
    """An arm, which swings about its `shoulder`, a head that leans in from there, or a mug."""

    kind: Literal["arm", "head", "mug"]
    seat: int
    shoulder: complex
    keys: list[Key]
    stays: bool = False
    """Whether it rests on the table, and not out of the picture."""

    @property
    def time(self) -> float:
        """When it has done all that it has been given."""
        return self.keys[-1].time

    def at(self, time: float) -> Key:
        passed = bisect_right(self.keys, time, key=lambda key: key.time)
        if passed == len(self.keys):
            return self.keys[-1]
        last, coming = self.keys[passed - 1], self.keys[passed]
        along = eased((time - last.time) / (coming.time - last.time))
        curl = last.curl + (coming.curl - last.curl) * along
        return Key(time, last.at + (coming.at - last.at) * along, curl)


class Flight(NamedTuple):
    """Cards on their way."""

    start: float
    end: float
    cards: tuple[tuple[Lying, Lying], ...]
    """Each as it was and as it will be, bottom first."""
    arc: float = 0.0
    """How much higher they are half way."""
    over: Cards = ()
    """The pile that they slide out from under, or in beneath."""

    def at(self, time: float) -> list[Lying]:
        progress = (time - self.start) / (self.end - self.start)
        along, lift = eased(progress), self.arc * math.sin(math.pi * progress)
        turned = eased((progress - TURNING[0]) / (TURNING[1] - TURNING[0]))
        flips = self.cards[0][0].face_up != self.cards[0][1].face_up
        breadth = max(abs(math.cos(math.pi * turned)), 0.05) if flips else 1.0
        flying = []
        for was, will in self.cards[:: -1 if flips and turned >= 0.5 else 1]:
            # A card looks the same either way up, so it swings by the shorter way to its new angle.
            swing = math.remainder(will.angle - was.angle, math.pi)
            angle = was.angle + swing * along if turned < 0.5 else will.angle - swing * (1 - along)
            centre = was.centre + (will.centre - was.centre) * along
            height = was.height + (will.height - was.height) * along + lift
            card, face_up, *_ = was if turned < 0.5 else will
            flying.append(Lying(card, face_up, centre, angle, height, breadth))
        return flying


class FilmMoment(NamedTuple):
    time: float
    piles: dict[FilmPile, Cards]
    """In the order in which they last changed. It is the same object until one does."""
    flights: list[Flight]
    movers: list[tuple[Mover, Key]]
    """Those that are not at rest out of the picture."""


@dataclass
class Performance:
    movers: list[Mover]
    changes: list[tuple[float, FilmPile, Cards]] = field(default_factory=list)
    flights: list[Flight] = field(default_factory=list)
    plays: dict[tuple[int, int], tuple[float, float]] = field(default_factory=dict)
    """When each card was taken and let go, by the game's number and the index in its record."""
    seconds: float = 0.0

    def moments(self, times: Iterable[float]) -> Iterator[FilmMoment]:
        """`times` must rise."""
        changes = sorted(self.changes, key=lambda change: change[0])[::-1]
        waiting = sorted(self.flights, key=lambda flight: -flight.start)
        movers = [mover for mover in self.movers if mover.stays or len(mover.keys) > 1]
        piles: dict[FilmPile, Cards] = {}
        flights: list[Flight] = []
        for time in times:
            while changes and changes[-1][0] <= time:
                _, pile, cards = changes.pop()
                piles = {other: lying for other, lying in piles.items() if other != pile}
                piles[pile] = cards
            while waiting and waiting[-1].start <= time:
                flights.append(waiting.pop())
            flights = [flight for flight in flights if flight.end > time]
            keys = ((mover, mover.at(time)) for mover in movers)
            about = [(each, key) for each, key in keys if each.stays or key.at != each.keys[0].at]
            yield FilmMoment(time, piles, flights[:], about)


def point(xy: Points) -> complex:
    return complex(xy[0], xy[1])


def towards(origin: complex, target: complex) -> complex:
    """A step of one card width."""
    return cmath.rect(1, cmath.phase(target - origin))


def eased(progress: float) -> float:
    """From 0 to 1, starting and stopping gently."""
    progress = min(max(progress, 0.0), 1.0)
    return progress * progress * (3 - 2 * progress)
