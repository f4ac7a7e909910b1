"""Finds cards that are laid out in rows, and puts them in reading order.

The reader has no part in this, since it may take a strange face for a back or for nothing.
"""

import math
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from juse import models
from juse.referee.core.message import tr
from juse.vision.decks.aligning import UNIT_CARD
from juse.vision.decks.crops import is_whole, upright
from juse.vision.decks.deck import DeckError
from juse.vision.decks.edges import snapped
from juse.vision.detection.finder import Finder, Outline
from juse.vision.geometry import Point, Polygon, as_array, card_width, middle, overlap, polygon
from juse.vision.sources.frames import Pixels, shrink

FIRST_SIDES = (1280, 800, 500)  # the picture's longer side, while the cards' size is not known
LONGEST_SIDE = 2600  # the finder's pixels: more would only find cards too small to learn
# Times the finder's usual scale, and quarter turns. A card that one look misses, another finds.
LOOKS = ((0.8, 0), (1.0, 1), (1.15, 2), (1.3, 3), (1.5, 0))
FOUND_FROM = 0.7  # the finder's scores for one card, added over those looks
SIZES = (0.65, 1.5)  # of the usual card's width: a slanted photo's near row is larger
APART = 0.25  # overlap below which two outlines are of two cards
PITCH = 1.22  # card sides from one card to the next, with a finger's gap between
SAME_SHAPE = 0.15  # share by which a side may differ from that of the next card
ROW_REACH = (3.3, 0.4)  # card widths and lengths between neighbours in a row, over one gap
MARKER_REACH = (1.0, 2.4)  # the same, from the first card to the face-down one above it


def laid_out(picture: Pixels, finder: Finder) -> list[Polygon]:
    """Every card's corners, beginning with a short side."""
    width = _usual_width(picture, finder)
    if width is None:
        return []
    groups: list[list[Outline]] = []
    for outline in sorted(_looks(picture, finder, width), key=lambda outline: -outline.score):
        if SIZES[0] <= card_width(outline.corners) / width <= SIZES[1]:
            same = (group for group in groups if _agree(outline.corners, group[0].corners, width))
            if group := next(same, None):
                group.append(outline)
            else:
                groups.append([outline])
    cards: list[Polygon] = []
    for group in sorted(groups, key=_support, reverse=True):
        corners = _mean(group)
        if _support(group) >= FOUND_FROM and all(overlap(corners, c) < APART for c in cards):
            cards.append(corners)
    cards = [snapped(picture, corners, cards) for corners in cards]
    for card in cards[:]:
        for place in _places_beside(card):
            if missed := _card_at(picture, place, cards):
                cards.append(missed)
    return cards


def in_rows(cards: Sequence[Polygon]) -> tuple[Polygon, list[list[Polygon]]]:
    """The face-down card that marks the start, and the rows below it. Strays are left out."""
    groups = _neighbours(cards)
    rows = [group for group in groups if len(group) > 2]
    if not rows:
        raise DeckError(
            tr(
                "No rows of cards were found. Lay them side by side, with a finger's gap "
                "between them, on a plain surface of another colour."
            )
        )
    readings = [
        (group[0], ordered)
        for group in groups
        if len(group) == 1 and (ordered := _below(group[0], rows))
    ]
    if len(readings) != 1:
        raise DeckError(
            tr(
                "The start of the rows cannot be told. Keep the rows straight and apart, lay "
                "one card face down above the first card of the top row, and clear other "
                "cards away."
            )
        )
    return readings[0]


def seen_from(card: Polygon, point: Point) -> NDArray[Any]:
    """Where a point is from a card's middle, in its widths and lengths, whatever the slant."""
    flat = cv2.getPerspectiveTransform(as_array(card), UNIT_CARD)
    steps = cv2.perspectiveTransform(as_array([middle(card)])[None] + np.eye(3, 2), flat)[0]
    offset: NDArray[Any] = np.subtract(point, middle(card)) @ (steps[:2] - steps[2])
    return offset


def _places_beside(card: Polygon) -> Iterator[Polygon]:
    corners = as_array(card)
    for end in (1, 3):
        for way in (PITCH, -PITCH):
            yield polygon(corners + way * (corners[end] - corners[0]))


def _card_at(picture: Pixels, place: Polygon, cards: Sequence[Polygon]) -> Polygon | None:
    """A card that the finder missed, as it may a plain back, known by its shape alone."""
    if not is_whole(picture, place) or any(overlap(place, card) > APART for card in cards):
        return None
    found = snapped(picture, place, [place, *cards])
    if found == place or any(overlap(found, card) > APART for card in cards):
        return None
    sides = np.array([list(map(math.dist, c, c[1:] + c[:1])) for c in (found, place)])
    return found if (abs(sides[0] / sides[1] - 1) < SAME_SHAPE).all() else None


def _usual_width(picture: Pixels, finder: Finder) -> float | None:
    """The width of the cards at whichever scale the finder is surest of the most."""
    longer = max(picture.shape[:2])
    found = (finder.find(picture, min(side / longer, 2)).outlines for side in FIRST_SIDES)
    best = max(found, key=lambda outlines: sum(outline.score**3 for outline in outlines))
    surest = sorted(best, key=lambda outline: -outline.score)[: len(best) // 2 + 1]
    return median(card_width(outline.corners) for outline in surest) if surest else None


def _looks(picture: Pixels, finder: Finder, width: float) -> Iterator[Outline]:
    size = np.array(picture.shape[1::-1])
    for times, turns in LOOKS:
        scale = min(times * models.FINDER_CARD_WIDTH / width, LONGEST_SIDE / size.max())
        across, down = np.maximum(1, size * scale).astype(int).tolist()
        turned = np.ascontiguousarray(np.rot90(shrink(picture, (across, down)), turns))
        for outline in finder.find(turned, 1).outlines:
            shares = (as_array(outline.corners) + 0.5) / turned.shape[1::-1]
            for _ in range(turns):
                shares = np.c_[1 - shares[:, 1], shares[:, 0]]
            yield Outline(upright(polygon(shares * size - 0.5)), outline.face_up, outline.score)


def _agree(one: Polygon, other: Polygon, width: float) -> bool:
    return bool(np.abs(_from_same_end(one, other) - other).mean() < 0.1 * width)


def _from_same_end(corners: Polygon, other: Polygon) -> NDArray[Any]:
    same_end = math.dist(corners[0], other[0]) < math.dist(corners[2], other[0])
    return as_array(corners if same_end else corners[2:] + corners[:2])


def _support(group: Sequence[Outline]) -> float:
    return sum(outline.score for outline in group)


def _mean(group: Sequence[Outline]) -> Polygon:
    listings = [_from_same_end(outline.corners, group[0].corners) for outline in group]
    return polygon(np.average(listings, axis=0, weights=[outline.score**2 for outline in group]))


def _neighbours(cards: Sequence[Polygon]) -> list[list[Polygon]]:
    """The cards, in groups that lie side by side."""

    def beside(one: Polygon, other: Polygon) -> bool:
        apart = abs(seen_from(one, middle(other))) + abs(seen_from(other, middle(one)))
        return bool((apart / 2 < ROW_REACH).all())

    groups: list[list[Polygon]] = []
    for card in cards:
        joined = [group for group in groups if any(beside(card, other) for other in group)]
        groups = [group for group in groups if group not in joined]
        groups.append([card, *(other for group in joined for other in group)])
    return groups


def _below(marker: Polygon, rows: list[list[Polygon]]) -> list[list[Polygon]] | None:
    """The rows in reading order, if `marker` lies above the first card of the first."""
    start = np.array(middle(marker))
    first = min((card for row in rows for card in row), key=lambda c: math.dist(middle(c), start))
    if (abs(seen_from(first, middle(marker))) > MARKER_REACH).any():
        return None
    row = next(row for row in rows if first in row)
    last = max(row, key=lambda card: math.dist(middle(card), middle(first)))
    right = np.subtract(middle(last), middle(first))
    down = np.array([-right[1], right[0]])
    ordered = [sorted(row, key=lambda card: float(right @ middle(card))) for row in rows]
    ordered.sort(key=lambda row: float(down @ middle([middle(card) for card in row])))
    return ordered if ordered[0][0] == first and down @ (middle(first) - start) > 0 else None
