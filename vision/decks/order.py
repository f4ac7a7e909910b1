"""Which cards of a lesson lie in the place of another.

A strange deck is misread in many ways, so one card's evidence is never enough: the cards must
point at each other, or many must point to places that no other card claims.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from statistics import median
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from juse.referee import Card
from juse.referee.core.cards import JACK, Suit
from juse.vision.detection.reader import Reading
from juse.vision.sources.frames import Pixels

SURE = 0.95  # the reader's belief in a name, from which it is hardly ever wrong
LIKELY = 0.5  # belief from which a name is the reader's answer
FLOOR = 0.005  # added to each belief, since the reader rules out too much on a strange deck
RING_ODDS = 2_000  # by which a ring of cards must fit each other's places better than their own
MANY = 3  # cards surely read as ones that are seen nowhere else, as when a row comes too early

INKS_APART = 0.08  # between two suits' shares of blue, green and red ink: red to black is 0.2
SAME_INK = 1 / 3  # of the way between two suits' inks, within which a card has one of them
MOST_STRAYS = 2  # in a row: with more, the deck's colours do not go by suit


class LaidCard(NamedTuple):
    place: Card
    """The card that belongs there."""
    beliefs: Mapping[Card, float]
    ink: NDArray[Any]

    @staticmethod
    def of(place: Card, crop: Pixels, reading: Reading) -> "LaidCard":
        beliefs = {card: reading.face * odds for card, odds in reading.odds.items()}
        return LaidCard(place, beliefs, _ink(crop))

    def named(self, belief: float) -> Card | None:
        return next((card for card, mine in self.beliefs.items() if mine > belief), None)

    def odds_on(self, card: Card) -> float:
        """That it is `card`, against its being the one that belongs there."""
        return (self.beliefs.get(card, 0) + FLOOR) / (self.beliefs.get(self.place, 0) + FLOOR)


def misplaced(laid: Sequence[LaidCard], deck: Sequence[Card]) -> dict[Card, Card | Suit]:
    """For each place that seems to hold another card, that card or else its suit."""
    found: dict[Card, Card | Suit] = dict(_by_ink(laid))
    for ring in _rings(laid):
        pairs = [*zip(ring, [*ring[1:], ring[0]], strict=True)]
        odds = [card.odds_on(other.place) for card, other in pairs]
        if min(odds) >= 1 and math.prod(odds) >= RING_ODDS:
            found |= {card.place: other.place for card, other in pairs}
    unclaimed = _unclaimed(laid, deck)
    return found | unclaimed if found or len(unclaimed) >= MANY else {}


def _rings(laid: Sequence[LaidCard]) -> Iterator[list[LaidCard]]:
    """Cards that may each be the one that belongs in the place of the next."""
    at: dict[Card | None, LaidCard] = {card.place: card for card in laid}
    for first in laid:
        ring = [first]
        while (card := at.get(ring[-1].named(LIKELY))) and all(card is not c for c in ring):
            ring.append(card)
        if len(ring) > 1:
            yield ring if card is first else ring[:2]


def _unclaimed(laid: Sequence[LaidCard], deck: Sequence[Card]) -> dict[Card, Card]:
    """In a deck that the reader knows, the sure names that it gives in the wrong place alone."""
    if median(max(card.beliefs.values(), default=0) for card in laid) < SURE:
        return {}
    answers = [card.named(LIKELY) for card in laid]
    return {
        card.place: name
        for card in laid
        if (name := card.named(SURE)) and name != card.place
        if name in deck and answers.count(name) == 1
    }


def _by_ink(laid: Sequence[LaidCard]) -> Iterator[tuple[Card, Suit]]:
    """Number cards of two suits that each have an ink of their own, and have the other's."""
    numbers = [card for card in laid if card.place.rank < JACK]
    rows = {suit: [card for card in numbers if card.place.suit is suit] for suit in Suit}
    inks = {suit: np.median([c.ink for c in row], axis=0) for suit, row in rows.items() if row}
    for one, other in combinations(inks, 2):
        apart = math.dist(inks[one], inks[other])
        near = {
            card.place: suit
            for card in rows[one] + rows[other]
            for suit in (one, other)
            if math.dist(card.ink, inks[suit]) < SAME_INK * apart
        }
        strays = {place: suit for place, suit in near.items() if place.suit is not suit}
        counts = [[*strays.values()].count(suit) for suit in (one, other)]
        is_by_suit = apart >= INKS_APART and len(near) == len(rows[one] + rows[other])
        if is_by_suit and 0 < min(counts) <= max(counts) <= MOST_STRAYS:
            yield from strays.items()


def _ink(crop: Pixels) -> NDArray[Any]:
    """The shares of blue, green and red in the light that the card's print takes from its paper."""
    pixels = cv2.resize(crop, (50, 70), interpolation=cv2.INTER_AREA)[10:-10, 8:-8].reshape(-1, 3)
    taken = np.clip(1 - pixels / (np.percentile(pixels, 90, axis=0) + 1), 0, 1)
    ink = taken.max(axis=1) ** 2 @ taken + 1e-9
    return np.asarray(ink / ink.sum())
