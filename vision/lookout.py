"""Turns frames into looks at the table, running the models only where the picture has changed."""

import math
from statistics import median
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from juse import models
from juse.vision import motion
from juse.vision.finder import Finder, Outline
from juse.vision.frames import Frame, Pixels
from juse.vision.geometry import (
    SIDE_BY_SIDE,
    Box,
    Polygon,
    as_array,
    card_width,
    inside,
    middle,
    outlines_of,
    overlap,
)
from juse.vision.hands import hand_in
from juse.vision.motion import Mask
from juse.vision.reader import Reader, Reading
from juse.vision.sightings import Hand, Look, Sighting
from juse.vision.survey import ONE_PILE, read_closely, survey, top_cards

CELLS_ACROSS = 240  # a card then spans 5 cells or more
LOOK_EVERY = 0.12  # seconds: a quick hand leaves a card in view for about three times this
WHOLE_EVERY = 6.0  # seconds between looks at everything, which mend what a part missed
SURVEY_EVERY = 2.0  # seconds between searches at all scales, while no card is in sight
CONTEXT = 0.7  # card widths round a change that the finder is shown too
SIZES = (0.7, 1.6)  # of the usual card width: a lifted card is nearer the camera
ZOOMS = (1.0, 1.0, 1.35, 0.8, 1.15)  # by looks since a change: a doubt gets second opinions
SETTLED = 0.985  # the confidence from which a card needs no second opinion
UNDER_A_HAND = 0.3  # share of a card that limbs cover, from which it may well be held
HELD_FROM = 0.5  # the finder's score from which it alone vouches for a card in a hand
SURE_UNAIDED = 0.9  # the reader's confidence that keeps a card which the finder has lost


class Lookout:
    def __init__(self, finder: Finder, reader: Reader) -> None:
        self._finder, self._reader = finder, reader
        self._watch: _Watch | None = None
        self._due = -math.inf
        self._empty_grey: NDArray[Any] | None = None

    def look(self, frame: Frame) -> Look | None:
        """What is on the table now, or `None` between looks."""
        if frame.time < self._due:
            return None
        if self._watch is None or not self._watch.suits(frame):
            self._watch = None
            cards = self._survey(frame)
            if not cards:
                self._due = frame.time + SURVEY_EVERY
                return Look(frame.time)
            width = median(card_width(seen.corners) for seen in cards)
            self._watch = _Watch(self._finder, self._reader, frame, width)
        self._due = frame.time + LOOK_EVERY
        return self._watch.look(frame)

    def _survey(self, frame: Frame) -> list[Sighting]:
        """It is slow, so an empty table is not searched again until something changes."""
        grey, empty = _grey(frame), self._empty_grey
        if (
            empty is not None
            and empty.shape == grey.shape
            and not motion.changed(empty, grey).any()
        ):
            return []
        cards = survey(frame.bgr(), self._finder, self._reader)
        self._empty_grey = None if cards else grey
        return cards


class _Watch:
    """What is remembered from look to look, once the size of the cards is known."""

    def __init__(self, finder: Finder, reader: Reader, frame: Frame, width: float) -> None:
        self._finder, self._reader, self._width = finder, reader, width
        self._size = frame.size
        self._cell = frame.size[0] / CELLS_ACROSS
        self._last_grey = _grey(frame)
        # Each cell as it was when the models last saw it, so that slow changes add up.
        self._seen_grey = self._last_grey.copy()
        self._limbs: Mask = np.zeros(self._last_grey.shape, bool)
        self._quiet = np.zeros(self._limbs.shape, int)  # looks since each cell last changed
        self._doubts: list[Polygon] = []
        self._sightings: list[Sighting] = []
        self._hand_boxes: list[Box] = []
        self._whole_due = -math.inf
        self._last_card_seen = frame.time

    def suits(self, frame: Frame) -> bool:
        """False once the camera has changed, or has moved so far that no card can be found."""
        return frame.size == self._size and frame.time - self._last_card_seen < WHOLE_EVERY

    def look(self, frame: Frame) -> Look:
        grey = _grey(frame)
        moving = motion.changed(self._last_grey, grey)
        news = motion.changed(self._seen_grey, grey)
        self._seen_grey = (self._seen_grey + 8) * motion.exposure_change(self._seen_grey, grey) - 8
        self._last_grey = grey
        whole = frame.time >= self._whole_due
        if whole:
            self._whole_due = frame.time + WHOLE_EVERY

        due = self._due_cells(news)
        wanted = motion.grown(due, CONTEXT * self._width / self._cell) | whole
        for left, top, right, bottom in motion.boxes_round(wanted):
            cells = np.s_[top:bottom, left:right]
            self._seen_grey[cells] = grey[cells]
            left, top, right, bottom = (round(n * self._cell) for n in (left, top, right, bottom))
            part = left, top, min(right, self._size[0]), min(bottom, self._size[1])
            zoom = 1.0 if whole else ZOOMS[min(self._quiet[cells].min(), len(ZOOMS) - 1)]
            self._look_at(frame.bgr(), part, zoom, cells, due)
        if len(self._sightings) > 1:  # One alone may be something else, of another size.
            self._last_card_seen = frame.time
            if whole:
                self._width = median(card_width(seen.corners) for seen in self._sightings)
        return Look(
            frame.time,
            tuple(self._sightings),
            tuple(self._hands()),
            outlines_of(self._limbs, self._cell),
            outlines_of(motion.grown(moving, 1), self._cell),
        )

    def _due_cells(self, news: Mask) -> Mask:
        """What is changing, what has just stopped and is now free of blur, and what is in doubt."""
        self._quiet = np.where(news, 0, np.minimum(self._quiet + 1, len(ZOOMS)))
        due: Mask = self._quiet <= 1
        self._doubts = [
            corners for corners in self._doubts if self._share(self._quiet < len(ZOOMS), corners)
        ]
        for corners in self._doubts:
            due |= self._cells_of(corners)
        disturbed = [seen.corners for seen in self._sightings if self._share(due, seen.corners)]
        for corners in disturbed:
            due |= self._cells_of(corners)
        return due

    def _hands(self) -> list[Hand]:
        return [hand for box in self._hand_boxes if (hand := hand_in(box, self._limbs, self._cell))]

    def _look_at(
        self, picture: Pixels, part: Box, zoom: float, cells: tuple[slice, slice], due: Mask
    ) -> None:
        found = self._finder.find(picture, zoom * models.FINDER_CARD_WIDTH / self._width, part)
        self._limbs[cells] = cv2.resize(found.limbs, self._limbs[cells].shape[::-1]) > 0.5
        self._hand_boxes = found.hands + [
            box for box in self._hand_boxes if not inside(middle([box[:2], box[2:]]), part)
        ]
        doubts = [corners for corners in self._doubts if inside(middle(corners), part)]
        self._doubts = [corners for corners in self._doubts if corners not in doubts]
        kept: list[Sighting] = []
        lost: list[Sighting] = []
        for seen in self._sightings:
            if not (inside(middle(seen.corners), part) and self._share(due, seen.corners)):
                kept.append(seen)
            elif not seen.held:
                doubts.append(seen.corners)
                lost.append(seen)

        readings, in_hand = [], []
        for outline in found.outlines:
            corners = outline.corners
            if not self._is_news(outline, kept):
                continue
            if self._share(self._limbs, corners) > UNDER_A_HAND:  # Nothing would rest on its name.
                in_hand.append(Sighting(corners, outline.face_up, {}, outline.score, held=True))
                continue
            doubts.append(corners)
            if not self._is_cut(outline, part):
                readings.append((outline.score, self._read(picture, corners)))
        readings = [pair for pair in readings if self._has_card_size(pair[1].corners)]
        kept += map(self._sighting, top_cards(readings, kept))
        for old in lost:  # The reader may still know a card that the finder has missed.
            is_missed = all(overlap(old.corners, seen.corners) < SIDE_BY_SIDE for seen in kept)
            if is_missed and self._share(self._limbs, old.corners) < UNDER_A_HAND:
                again = self._sighting(reading := self._read(picture, old.corners))
                if again.confidence > SURE_UNAIDED and again.face_up == old.face_up:
                    kept += map(self._sighting, top_cards([(1.0, reading)], kept))
        kept += [seen for seen in in_hand if seen.confidence > HELD_FROM]
        self._sightings = kept
        settled = [seen.corners for seen in kept if seen.confidence > SETTLED and not seen.held]
        for corners in doubts:
            if all(overlap(corners, other) < ONE_PILE for other in (*settled, *self._doubts)):
                self._doubts.append(corners)

    def _has_card_size(self, corners: Polygon) -> bool:
        return SIZES[0] <= card_width(corners) / self._width <= SIZES[1]

    def _is_news(self, outline: Outline, known: list[Sighting]) -> bool:
        return self._has_card_size(outline.corners) and all(
            overlap(outline.corners, seen.corners) < ONE_PILE for seen in known
        )

    def _is_cut(self, outline: Outline, part: Box) -> bool:
        """Whether it runs over an edge of the part, beyond which there is more to see."""
        margin = 0.1 * self._width
        left, top, right, bottom = part
        within = (
            left + margin if left else -math.inf,
            top + margin if top else -math.inf,
            right - margin if right < self._size[0] else math.inf,
            bottom - margin if bottom < self._size[1] else math.inf,
        )
        return not all(inside(corner, within) for corner in outline.corners)

    def _read(self, picture: Pixels, corners: Polygon) -> Reading:
        """A card gets the slow reading once, just after it has come to rest."""
        if self._quiet[self._cells_of(corners)].min(initial=len(ZOOMS)) == 1:
            return read_closely(picture, self._reader, corners)
        return self._reader.read(picture, corners)

    def _sighting(self, reading: Reading) -> Sighting:
        under_limb = self._share(self._limbs, reading.corners)
        held = under_limb > UNDER_A_HAND or (under_limb > 0 and reading.held > 0.5)
        return reading.sighting(held=held)

    def _share(self, mask: Mask, corners: Polygon) -> float:
        """How much of a card lies on marked cells."""
        card = self._cells_of(corners)
        return int(np.count_nonzero(card & mask)) / max(1, int(np.count_nonzero(card)))

    def _cells_of(self, corners: Polygon) -> Mask:
        card = np.zeros(self._limbs.shape, np.uint8)
        cv2.fillConvexPoly(card, (as_array(corners) / self._cell).astype(np.int32), 1)
        return card.view(bool)


def _grey(frame: Frame) -> NDArray[Any]:
    return frame.thumbnail(CELLS_ACROSS).astype(np.float32)
