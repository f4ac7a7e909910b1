"""Finds and names the cards in a picture whose scale is not known."""

from collections.abc import Iterator

import numpy as np

from juse import models
from juse.vision.finder import Finder, Outline
from juse.vision.frames import Pixels
from juse.vision.geometry import area, card_width, middle, overlap
from juse.vision.reader import Reader, Reading
from juse.vision.sightings import Sighting

# The picture's longer side, as the finder is shown it. Between them these find cards from a
# fiftieth of that side to over half of it.
SIDES = (1280, 800, 500, 320, 200, 128)
TRUSTED_WIDTHS = (24, 104)  # the finder's pixels: it was trained on cards of about these widths
CLOSE_LOOK = 1.3  # times the finder's usual scale, at which it places corners best
CLOSE_REACH = 2.0  # card widths round a card's middle that a close look takes in
SURE_FROM = 0.35  # the finder's score times the reader's belief that it is a card
ONE_PILE = 0.45  # overlap from which only one of two cards can be on top


def survey(picture: Pixels, finder: Finder, reader: Reader) -> list[Sighting]:
    """Every top card, from left to right."""
    candidates: list[tuple[float, Reading]] = []
    looked_at: list[Outline] = []
    for outline in sorted(_outlines(picture, finder), key=lambda outline: -outline.score):
        if any(_same(outline, other) for other in looked_at):
            continue
        looked_at.append(outline)
        for version in (outline, *_closer(picture, finder, outline)):
            reading = reader.read(picture, version.corners)
            if version.score * reading.is_card >= SURE_FROM:
                candidates.append((version.score * (reading.is_card + reading.confidence), reading))

    kept: list[Reading] = []
    for _, reading in sorted(candidates, key=lambda candidate: -candidate[0]):
        if all(overlap(reading.corners, other.corners) < ONE_PILE for other in kept):
            kept.append(reading)
    kept.sort(key=lambda reading: middle(reading.corners))
    return [reading.sighting(held=reading.held > 0.5) for reading in kept]


def _outlines(picture: Pixels, finder: Finder) -> Iterator[Outline]:
    longer = max(picture.shape[:2])
    for side in SIDES:
        scale = side / longer
        if scale <= 1.5:  # Enlarging further would only find cards too small to read.
            for outline in finder.find(picture, scale).outlines:
                if TRUSTED_WIDTHS[0] <= card_width(outline.corners) * scale <= TRUSTED_WIDTHS[1]:
                    yield outline


def _closer(picture: Pixels, finder: Finder, outline: Outline) -> list[Outline]:
    """The same card, found again at the best scale for it."""
    width, centre = card_width(outline.corners), np.array(middle(outline.corners))
    limits = picture.shape[1::-1]
    left, top = np.clip(centre - CLOSE_REACH * width, 0, np.subtract(limits, 1)).tolist()
    right, bottom = np.clip(centre + CLOSE_REACH * width, 1, limits).tolist()
    scale = CLOSE_LOOK * models.FINDER_CARD_WIDTH / width
    found = finder.find(picture, scale, (left, top, right, bottom)).outlines
    return [other for other in found if overlap(other.corners, outline.corners) > 0.6][:1]


def _same(one: Outline, other: Outline) -> bool:
    sizes = sorted((area(one.corners), area(other.corners)))
    return overlap(one.corners, other.corners) * sizes[0] > 0.85 * sizes[1]
