"""Reads cards by the pictures that a user has taught, where the network alone would fail."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from juse import models
from juse.referee import Card
from juse.vision.decks.aligning import AlignedView
from juse.vision.decks.backs import Backs
from juse.vision.decks.crops import outline_in, view_of
from juse.vision.decks.deck import Deck, Example, Side
from juse.vision.decks.gallery import Gallery, GalleryMatch
from juse.vision.detection.reader import LISTED_FROM, Reader, Reading
from juse.vision.geometry import Polygon, as_array, polygon
from juse.vision.sources.frames import Pixels

# Likeness at which a picture is as likely to be of the deck as not: bare, and in the fingers.
ONE_OF_OURS = (0.85, 0.79)
LIKENESS_STEP = 0.016  # likeness that multiplies the odds of that by e
PLAIN_BACK = 0.9  # belief in a back that has nothing but its colour to show
NO_BACK = 0.9  # share of the network's belief in a back that goes, where the colours are a face's
WHOLE_CARD = 1.6  # widths long: what an outline of part of a card is lengthened to
PROMISING = 0.65  # correlation at a glance, from which such an outline is worth reading
# Lead that multiplies the odds of one card against another by e: in a perfect picture, and what
# each hundredth of likeness that is missing adds, since a spoilt picture misleads more.
LEAD_STEP = (4.0, 5.0)
SECONDED = 0.9  # belief in a held card that the network names too: too low for a call
SUREST = 0.9995  # no picture is proof
CORRECTED_ODDS = 0.95  # too low for a call, since the card's lookalikes have not been taught
NETWORK_SURE = 0.9  # confidence in another card than the one mistaken, which a correction leaves


def reader_for(deck: Deck, cards: Collection[Card] = (), weights: Path = models.READER) -> Reader:
    """A reader of `deck` that names only `cards`, if any are given."""
    named = [card for card in deck.cards if not cards or card in cards]
    if deck.lesson:
        return _LearnedReader(deck, named, weights)
    return _CorrectedReader(deck, named, weights) if deck.corrections else Reader(named, weights)


class _TaughtReader(Reader):
    def __init__(self, deck: Deck, cards: Sequence[Card], weights: Path) -> None:
        super().__init__(cards, weights)
        self._cards = frozenset(cards)
        self._examples = _standing(deck)
        self._gallery = Gallery([view_of(example.crop) for example in self._examples])


class _LearnedReader(_TaughtReader):
    """The pictures name the card. The network says what else it is, and whether it is held."""

    def __init__(self, deck: Deck, cards: Sequence[Card], weights: Path) -> None:
        super().__init__(deck, cards, weights)
        self._backs = Backs(self._examples)

    def read(self, picture: Pixels, corners: Polygon) -> Reading:
        reading = super().read(picture, corners)
        if reading.confidence > 0.5:
            return reading
        # The finder may take a frame in a strange print for the edge, and outline half a card.
        views = [AlignedView(picture, longer) for longer in _lengthened(corners)]
        promise, view = max(((self._gallery.promise(v), v) for v in views), key=lambda p: p[0])
        if promise < PROMISING:
            return reading
        return max(reading, self._read_view(picture, view), key=lambda r: r.confidence)

    def _read_upright(self, picture: Pixels, corners: Polygon) -> Reading:
        return self._read_view(picture, AlignedView(picture, corners))

    def _read_view(self, picture: Pixels, view: AlignedView) -> Reading:
        match = self._gallery.match(view)
        fits = match is not None and match.comparison.likeness > ONE_OF_OURS[1]
        corners = view.corners(match.placing) if match and fits else view.outline
        network = super()._read_upright(picture, corners)
        face, back = network.face, network.back
        is_plain_back, is_no_back = self._backs.judge(view)
        if is_plain_back:
            face, back = face * (1 - PLAIN_BACK), max(back, PLAIN_BACK)
        elif is_no_back:
            face, back = face + back * NO_BACK, back * (1 - NO_BACK)
        if match is None:
            return replace(network, face=face, back=back, odds={})
        needed = ONE_OF_OURS[0] + network.held * (ONE_OF_OURS[1] - ONE_OF_OURS[0])
        ours = SUREST / (1 + math.exp((needed - match.comparison.likeness) / LIKENESS_STEP))
        chances = self._chances(match)
        # Fingers spoil a match more than they do the network, so there the two may back each other.
        agreed = sum(chances.get(card, 0.0) * odds for card, odds in network.odds.items())
        ours = max(ours, SECONDED * agreed * network.held * network.face)
        turned_down = chances.get("back", 0.0)
        face += ours * (1 - turned_down - face)
        back += ours * (turned_down - back)
        odds = {
            side: round(ours * chance, 5)
            for side, chance in sorted(chances.items(), key=lambda item: -item[1])
            if side != "back" and side in self._cards and ours * chance >= LISTED_FROM
        }
        return replace(network, face=face, back=back, odds=odds)

    def _chances(self, match: GalleryMatch) -> dict[Side, float]:
        step = LEAD_STEP[0] + LEAD_STEP[1] * 100 * (1 - match.comparison.likeness)
        best = min(match.leads.values())
        weights: dict[Side, float] = {}
        for number, lead in match.leads.items():
            side = self._examples[number].side
            weights[side] = max(weights.get(side, 0.0), math.exp((best - lead) / step))
        total = sum(weights.values())
        return {side: weight / total for side, weight in weights.items()}


class _CorrectedReader(_TaughtReader):
    """The network names the card, unless it is the very one that a user has corrected."""

    def __init__(self, deck: Deck, cards: Sequence[Card], weights: Path) -> None:
        super().__init__(deck, cards, weights)
        read = super()._read_upright
        readings = (read(example.crop, outline_in(example.crop)) for example in self._examples)
        self._mistakes = [reading.sighting(held=False).card for reading in readings]

    def _read_upright(self, picture: Pixels, corners: Polygon) -> Reading:
        network = super()._read_upright(picture, corners)
        match = self._gallery.match(AlignedView(picture, corners))
        if match is None or not match.is_exact:
            return network
        named, side = network.sighting(held=False).card, self._examples[match.number].side
        if network.confidence > NETWORK_SURE and named != self._mistakes[match.number]:
            return network
        if side == "back":
            return replace(network, face=1 - CORRECTED_ODDS, back=CORRECTED_ODDS)
        odds = {card: (1 - CORRECTED_ODDS) * chance for card, chance in network.odds.items()}
        if side in self._cards:
            odds[side] = odds.get(side, 0.0) + CORRECTED_ODDS
        return replace(network, face=1.0, back=0.0, odds=odds)


def _lengthened(corners: Polygon) -> Iterator[Polygon]:
    """The outlines of the longer cards that have one of this outline's sides for an end."""
    for turn in range(4):
        left, right, *far = np.roll(as_array(corners), -turn, axis=0)
        down = np.array(far) - (right, left)
        times = WHOLE_CARD * math.dist(left, right) / max(1.0, math.hypot(*down.mean(axis=0)))
        if times < 2.6:  # A smaller part than that is a pip or a picture.
            yield polygon([left, right, *((right, left) + down * max(times, 1.3))])


def _standing(deck: Deck) -> list[Example]:
    """The deck's examples, less those that a later correction gives another name."""
    examples = [*deck.lesson, *deck.corrections]
    if not deck.corrections:
        return examples
    gallery = Gallery([view_of(example.crop) for example in examples])
    overruled = {
        earlier
        for number in range(len(deck.lesson), len(examples))
        for earlier in gallery.repeats(number)
        if earlier < number and examples[earlier].side != examples[number].side
    }
    return [example for number, example in enumerate(examples) if number not in overruled]
