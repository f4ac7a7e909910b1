"""Keeps up with a table, running the models only where the picture has changed."""

import math
from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from juse import models
from juse.vision.detection.finder import Finder, Outline
from juse.vision.detection.motion import CELLS_ACROSS, LONG_QUIET, Mask, Motion, boxes_round, grown
from juse.vision.detection.obstacles import Obstacles
from juse.vision.detection.reader import SURE, Reading, Reads, tinted
from juse.vision.detection.sightings import Hand, Look, Sighting
from juse.vision.detection.sizes import CardSizes
from juse.vision.detection.survey import ONE_PILE, read_closely, seconded, top_cards
from juse.vision.geometry import (
    SIDE_BY_SIDE,
    Box,
    Point,
    Polygon,
    as_array,
    card_width,
    inside,
    middle,
    outlines_of,
    overlap,
)
from juse.vision.sources.frames import Frame, Pixels

Cells = NDArray[np.intp]
"""Counted row by row, as `take` and `put` do."""

WHOLE_EVERY = 12.0  # seconds between looks at everything, which mend what a part missed
CONTEXT = 0.7  # card widths round a change that the finder is shown too
SIZES = (0.7, 1.6)  # of a card's width there: a lifted card is nearer the camera
# By looks since a change. What still moves is looked at coarsely, and a doubt gets second opinions.
ZOOMS = (0.7, 1.0, 1.35, 0.8, 1.15)
UNDER_A_HAND = 0.3  # share of a card that limbs cover, from which it may well be held
GRIPPED = 0.1  # the same for a back, which is not worth a reading while fingers are on it
IN_A_FIST = 0.62  # share of a card that limbs cover, from which too little shows to read
HELD_FROM = 0.4  # the finder's score from which it alone vouches for a card in a hand
SURE_UNAIDED = (0.6, 0.9)  # the reader's confidence that keeps a back, or a face, the finder lost
HIDDEN_KEPT = 16  # more cards than every arm at a table can hide


class IncrementalDetector:
    """What is remembered from look to look, for as long as the picture stays where it is."""

    def __init__(self, finder: Finder, reader: Reads, frame: Frame, sizes: CardSizes) -> None:
        self._finder, self._reader, self.sizes = finder, reader, sizes
        self._size = frame.size
        self._cell = frame.size[0] / CELLS_ACROSS
        self._motion = Motion(frame)
        # Each part as it was when the models last saw it: the rest need not be converted.
        self._picture = frame.bgr().copy()
        self.limbs: Mask = np.zeros(self._motion.grey.shape, bool)
        self._obstacles = Obstacles(self._motion.grey)
        self._doubts: list[Polygon] = []
        self._sightings: list[Sighting] = []
        self._hidden_cards: list[Sighting] = []
        """Those that went out of sight, whose places have not since been seen at rest."""
        self._hands: list[Hand] = []
        self._whole_due = -math.inf

    def look(self, frame: Frame, *, is_swaying: bool) -> Look:
        self._motion.update(frame, is_swaying=is_swaying)
        whole = frame.time >= self._whole_due
        if whole:
            self._whole_due = frame.time + WHOLE_EVERY

        due = self._due_cells()
        wanted = grown(due, CONTEXT * self.sizes.usual / self._cell) | whole
        for part, cells in [self._renew(frame, box) for box in boxes_round(wanted)]:
            zoom = 1.0 if whole else ZOOMS[min(self._motion.quiet[cells].min(), len(ZOOMS) - 1)]
            self._look_at(self._picture, part, zoom, cells, due)
        if whole and sum(not seen.held for seen in self._sightings) > 1:
            self.sizes = CardSizes.of(self._sightings) or self.sizes
        return Look(
            frame.time,
            tuple(self._sightings),
            tuple(self._hands),
            outlines_of(self._hidden(), self._cell),
            outlines_of(grown(self._motion.moving, 1), self._cell),
        )

    def _renew(
        self, frame: Frame, box: tuple[int, int, int, int]
    ) -> tuple[Box, tuple[slice, slice]]:
        """Take a box of cells from this frame. Returns it in pixels, and as slices of cells."""
        cells = np.s_[box[1] : box[3], box[0] : box[2]]
        self._motion.note_seen(cells)
        left, top, right, bottom = (round(edge * self._cell) for edge in box)
        right, bottom = min(right, self._size[0]), min(bottom, self._size[1])
        frame.paint(self._picture, slice(top, bottom), slice(left, right))
        return (left, top, right, bottom), cells

    def _due_cells(self) -> Mask:
        """What is changing, what has just stopped and is free of blur, and what is in doubt."""
        quiet = self._motion.quiet
        stopped, recent = quiet == 1, quiet < LONG_QUIET
        due: Mask = (quiet == 0) | (stopped & self.limbs)
        self._doubts = [corners for corners in self._doubts if self._share(recent, corners)]
        for corners in self._doubts:
            due.put(self._cells_of(corners), True)
        stirred = due | stopped
        for seen in self._sightings if stirred.any() else ():
            if self._share(stirred, seen.corners):
                due.put(self._cells_of(seen.corners), True)
        return due

    def _look_at(
        self, picture: Pixels, part: Box, zoom: float, cells: tuple[slice, slice], due: Mask
    ) -> None:
        width = self.sizes.at(middle([part[:2], part[2:]]))
        found = self._finder.find(picture, zoom * models.FINDER_CARD_WIDTH / width, part)
        self.limbs[cells] = cv2.resize(found.limbs, self.limbs[cells].shape[::-1]) > 0.5
        self._renew_hands([each.hand for each in found.hands], part)
        kept: list[Sighting] = []
        lost: list[Sighting] = []
        for seen in self._sightings:
            is_due = inside(middle(seen.corners), part) and self._share(due, seen.corners)
            (lost if is_due else kept).append(seen)
        lost = [seen for seen in lost if not seen.held]
        news = [outline for outline in found.outlines if self._is_news(outline, kept)]
        in_hand = [each for each in news if self._is_in_hand(each)]
        lying = [each for each in news if each not in in_hand]

        whole = (outline for outline in lying if not self._is_cut(outline, part))
        readings = (
            (each.score, seconded(self._read(picture, each.corners), each)) for each in whole
        )
        sized = [pair for pair in readings if self._may_be_a_card(pair[1].corners)]
        kept += map(self._sighting, top_cards(sized, kept))
        for old in [*lost, *self._uncovered(part)]:
            kept += self._found_again(picture, old, kept)
        self._hidden_cards = [
            old
            for old in [*lost, *self._hidden_cards][:HIDDEN_KEPT]
            if all(overlap(old.corners, seen.corners) < ONE_PILE for seen in kept)
        ]
        kept += [self._held(picture, outline) for outline in in_hand if outline.score > HELD_FROM]
        self._sightings = kept
        self._renew_doubts(part, [seen.corners for seen in lost] + [each.corners for each in lying])

    def _renew_hands(self, found: list[Hand], part: Box) -> None:
        """Fingers outside the part have not moved, whatever the finder makes of the rest."""
        kept = [hand for hand in self._hands if not inside(self._in_view(hand.fingertip), part)]
        self._hands = kept + [
            hand
            for hand in found
            if not any(inside(middle([hand.box[:2], hand.box[2:]]), old.box) for old in kept)
        ]

    def _in_view(self, point: Point) -> Point:
        return min(max(point[0], 0), self._size[0] - 1), min(max(point[1], 0), self._size[1] - 1)

    def _is_in_hand(self, outline: Outline) -> bool:
        covered = self._share(self.limbs, outline.corners)
        return covered > (UNDER_A_HAND if outline.face_up else GRIPPED)

    def _uncovered(self, part: Box) -> list[Sighting]:
        """Take out the hidden cards whose places now lie still and in the open."""
        uncovered = [
            old
            for old in self._hidden_cards
            if inside(middle(old.corners), part)
            and self._motion.quiet.take(self._cells_of(old.corners)).min(initial=1) > 0
            and self._share(self.limbs, old.corners) < UNDER_A_HAND
        ]
        self._hidden_cards = [old for old in self._hidden_cards if old not in uncovered]
        return uncovered

    def _found_again(self, picture: Pixels, old: Sighting, kept: list[Sighting]) -> list[Sighting]:
        """The reader may still know a card that the finder has missed."""
        is_missed = all(overlap(old.corners, seen.corners) < SIDE_BY_SIDE for seen in kept)
        if not is_missed or self._share(self.limbs, old.corners) >= UNDER_A_HAND:
            return []
        again = self._sighting(reading := self._read(picture, old.corners))
        is_known = again.confidence > SURE_UNAIDED[old.face_up] and again.face_up == old.face_up
        return [again] if is_known and top_cards([(1.0, reading)], kept) else []

    def _held(self, picture: Pixels, outline: Outline) -> Sighting:
        """A face in the fingers is read, since it may never be seen any better."""
        if outline.face_up and self._share(self.limbs, outline.corners) < IN_A_FIST:
            reading = self._reader.read(picture, outline.corners)
            if reading.face > 0.5:
                return replace(reading.sighting(held=True), corners=outline.corners)
        return Sighting(outline.corners, outline.face_up, {}, outline.score, held=True)

    def _renew_doubts(self, part: Box, looked_at: list[Polygon]) -> None:
        """A place stays in doubt until a card there is read beyond it."""
        earlier = [corners for corners in self._doubts if inside(middle(corners), part)]
        self._doubts = [corners for corners in self._doubts if corners not in earlier]
        settled = [s.corners for s in self._sightings if s.confidence > SURE and not s.held]
        for corners in (*earlier, *looked_at):
            if all(overlap(corners, other) < ONE_PILE for other in (*settled, *self._doubts)):
                self._doubts.append(corners)

    def _hidden(self) -> Mask:
        cards = np.zeros_like(self.limbs)
        for x, y in (middle(seen.corners) for seen in self._sightings if not seen.held):
            row, column = (max(0, int(edge / self._cell)) for edge in (y, x))
            cards[row : row + 1, column : column + 1] = True
        width = self.sizes.usual / self._cell
        return self.limbs | self._obstacles.find(self._motion, self.limbs, cards, width)

    def _may_be_a_card(self, corners: Polygon) -> bool:
        """One that is mostly out of the picture would never be looked at again."""
        is_sized = SIZES[0] <= card_width(corners) / self.sizes.at(middle(corners)) <= SIZES[1]
        return is_sized and inside(middle(corners), (0, 0, *self._size))

    def _is_news(self, outline: Outline, known: list[Sighting]) -> bool:
        return self._may_be_a_card(outline.corners) and all(
            overlap(outline.corners, seen.corners) < ONE_PILE for seen in known
        )

    def _is_cut(self, outline: Outline, part: Box) -> bool:
        """Whether it runs over an edge of the part, beyond which there is more to see."""
        margin = 0.1 * self.sizes.usual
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
        if self._motion.quiet.take(self._cells_of(corners)).min(initial=LONG_QUIET) == 1:
            return read_closely(picture, self._reader, corners)
        return self._reader.read(picture, corners)

    def _sighting(self, reading: Reading) -> Sighting:
        under_limb = self._share(self.limbs, reading.corners)
        held = under_limb > UNDER_A_HAND or (under_limb > 0 and reading.held > 0.5)
        return tinted(self._picture, reading.sighting(held=held))

    def _share(self, mask: Mask, corners: Polygon) -> float:
        """How much of a card lies on marked cells."""
        marked = mask.take(self._cells_of(corners))
        return int(np.count_nonzero(marked)) / max(1, len(marked))

    def _cells_of(self, corners: Polygon) -> Cells:
        return _cells_under(corners, self._cell, self.limbs.shape)


@lru_cache(maxsize=256)
def _cells_under(corners: Polygon, cell: float, shape: tuple[int, ...]) -> Cells:
    points = (as_array(corners) / cell).astype(np.int32)
    left, top = np.maximum(points.min(axis=0), 0)
    right, bottom = np.minimum(points.max(axis=0) + 1, shape[::-1])
    card = np.zeros((max(1, bottom - top), max(1, right - left)), np.uint8)
    if right > left and bottom > top:
        cv2.fillConvexPoly(card, points - (left, top), 1)
    rows, columns = np.nonzero(card)
    cells: Cells = (rows + top) * shape[1] + columns + left
    return cells
