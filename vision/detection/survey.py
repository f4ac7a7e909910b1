"""Finds and names the cards, and finds the hands, in a picture whose scale is not known."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2

from juse.vision.detection.finder import SAME_HAND, Finder, FoundHand, Outline
from juse.vision.detection.reader import Reading, Reads
from juse.vision.detection.sightings import Sighting
from juse.vision.geometry import Polygon, area, as_array, card_width, middle, overlap, polygon
from juse.vision.sources.frames import Pixels

# The picture's longer side, as the finder is shown it. Between them these find cards from a
# fiftieth of that side to over half of it.
SIDES = (1280, 800, 500, 320, 200, 128)
TRUSTED_WIDTHS = (24, 104)  # the finder's pixels: it was trained on cards of about these widths
HAND_LENGTHS = (36, 330)  # the same for the longer side of a hand's box
SURE_HAND = 0.5  # the finder's score: it has six scales at which to be mistaken
SURE_FROM = 0.2  # the finder's score times the reader's belief that it is a card, and on top
SURE_UNNAMED = 0.5  # the same in a photo, for a back or an unread face: much else looks like one
SURELY_A_CARD = 0.86  # the finder's score, which print and clutter do not reach
IN_DOUBT = 0.93  # confidence below which the outline may be at fault
TOP_OF_PILE = 0.85  # of the width of a whole untidy pile
PART = 0.7  # of a card's area: an outline that is this small, and inside it, is of a part of it
OTHER_SIZE = 1.55  # times as wide: more than a slant makes of two cards on one table
ONE_PILE = 0.45  # overlap from which only one of two cards can be on top


class Survey(NamedTuple):
    cards: list[Sighting]
    """Every top card, from left to right."""
    hands: list[FoundHand]


def survey(picture: Pixels, finder: Finder, reader: Reads) -> Survey:
    outlines, hands = _at_every_scale(picture, finder)
    readings: list[tuple[float, Reading]] = []
    looked_at: list[Outline] = []
    for outline in sorted(outlines, key=lambda outline: -outline.score):
        if not any(_same(outline, other) for other in looked_at):
            looked_at.append(outline)
            reading = read_closely(picture, reader, outline.corners)
            readings.append((outline.score, seconded(reading, outline)))
    readings = [
        (score, reading)
        for score, reading in readings
        if reading.sighting(held=False).card or score * reading.is_card >= SURE_UNNAMED
    ]
    tops = sorted(top_cards(readings), key=lambda reading: middle(reading.corners))
    return Survey(
        _of_one_size([top.sighting(held=top.held > 0.5) for top in tops]), _distinct(hands)
    )


def _of_one_size(sightings: list[Sighting]) -> list[Sighting]:
    """A card with a name shows how large the deck is, and so rules out a book or a brick."""
    widths = [card_width(seen.corners) for seen in sightings if seen.card]
    least, most = min(widths, default=0) / OTHER_SIZE, max(widths, default=math.inf) * OTHER_SIZE
    return [seen for seen in sightings if least <= card_width(seen.corners) <= most]


def read_closely(picture: Pixels, reader: Reads, corners: Polygon) -> Reading:
    """If the card is in doubt, also try each corner of the outline.

    White on white shows little edge, so the finder may have outlined a whole untidy pile.
    """
    best = reader.read(picture, corners)
    if best.face > 0.5 and best.held < 0.5 and best.covered < 0.5:
        for corner in corners:
            if best.confidence > IN_DOUBT:
                break
            smaller = polygon(corner + (as_array(corners) - corner) * TOP_OF_PILE)
            other = reader.read(picture, smaller)
            if other.confidence * (1 - other.covered) > IN_DOUBT:
                best = other
    return best


def seconded(reading: Reading, outline: Outline) -> Reading:
    """Where the reader can make nothing of a card, the finder says which side is up."""
    if reading.confidence > 0.5:
        return reading
    if not outline.face_up:
        return replace(reading, face=0.0, back=reading.is_card * outline.score, odds={})
    is_strange = outline.score > SURELY_A_CARD and reading.is_card < 0.7
    return replace(reading, face=outline.score, back=0.0, odds={}) if is_strange else reading


def top_cards(
    readings: Iterable[tuple[float, Reading]], known: Sequence[Sighting] = ()
) -> list[Reading]:
    """The best reading of each pile that is not yet `known`. Each comes with the finder's score."""
    weighed = [
        (score * reading.is_card * (1 - reading.covered), reading) for score, reading in readings
    ]
    sure = [top for belief, top in weighed if belief >= SURE_FROM and top.confidence > IN_DOUBT]
    weighed = [pair for pair in weighed if not any(_is_part_of(pair[1], top) for top in sure)]
    kept: list[Reading] = []
    for belief, reading in sorted(weighed, key=lambda pair: -pair[0] * (1 + pair[1].confidence)):
        others = [seen.corners for seen in known] + [top.corners for top in kept]
        if belief >= SURE_FROM and all(
            overlap(reading.corners, other) < ONE_PILE for other in others
        ):
            kept.append(reading)
    return kept


def _is_part_of(part: Reading, whole: Reading) -> bool:
    """Four pips of a 7 make a convincing 4."""
    is_smaller = area(part.corners) < PART * area(whole.corners)
    return is_smaller and whole.face > whole.back and overlap(part.corners, whole.corners) > 0.85


def _at_every_scale(picture: Pixels, finder: Finder) -> tuple[list[Outline], list[FoundHand]]:
    outlines, hands = list[Outline](), list[FoundHand]()
    for scale in (side / max(picture.shape[:2]) for side in SIDES):
        if scale > 1.5:  # Enlarging further would only find cards too small to read.
            continue
        found = finder.find(picture, scale)
        outlines += [
            outline
            for outline in found.outlines
            if TRUSTED_WIDTHS[0] <= card_width(outline.corners) * scale <= TRUSTED_WIDTHS[1]
        ]
        hands += [
            each
            for each in found.hands
            if HAND_LENGTHS[0] <= max(_sized(each)[2:]) * scale <= HAND_LENGTHS[1]
        ]
    return outlines, hands


def _sized(found: FoundHand) -> tuple[float, float, float, float]:
    left, top, right, bottom = found.hand.box
    return left, top, right - left, bottom - top


def _distinct(hands: list[FoundHand]) -> list[FoundHand]:
    boxes, scores = [_sized(each) for each in hands], [each.score for each in hands]
    kept = (hands[best] for best in cv2.dnn.NMSBoxes(boxes, scores, SURE_HAND, SAME_HAND))
    return sorted(kept, key=lambda each: each.hand.box)


def _same(one: Outline, other: Outline) -> bool:
    sizes = sorted((area(one.corners), area(other.corners)))
    return overlap(one.corners, other.corners) * sizes[0] > 0.85 * sizes[1]
