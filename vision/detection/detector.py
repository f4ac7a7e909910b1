"""Turns frames into looks at the table, once it has found how large the cards are."""

import math
from statistics import median
from typing import Any

from numpy.typing import NDArray

from juse.vision.detection import motion
from juse.vision.detection.finder import Finder
from juse.vision.detection.incremental import Watch
from juse.vision.detection.mirror import EitherWay
from juse.vision.detection.reader import Reader
from juse.vision.detection.sightings import Look, Sighting
from juse.vision.detection.survey import survey
from juse.vision.geometry import card_width
from juse.vision.sources.frames import Frame

LOOK_EVERY = 0.12  # seconds: a quick hand leaves a card in view for about three times this
SURVEY_EVERY = 2.0  # seconds between searches at all scales, while no card is in sight


class Detector:
    """It looks at a frame if `every` seconds have passed since the last look."""

    def __init__(self, finder: Finder, reader: Reader, every: float = LOOK_EVERY) -> None:
        self._finder, self._reader, self._every = finder, EitherWay(reader), every
        self._watch: Watch | None = None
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
            self._watch = Watch(self._finder, self._reader, frame, width)
        self._due = frame.time + self._every
        return self._watch.look(frame)

    def _survey(self, frame: Frame) -> list[Sighting]:
        """It is slow, so an empty table is not searched again until something changes."""
        grey, empty = motion.grey_of(frame), self._empty_grey
        if (
            empty is not None
            and empty.shape == grey.shape
            and not motion.changed(empty, grey).any()
        ):
            return []
        cards = survey(frame.bgr(), self._finder, self._reader)
        self._empty_grey = None if cards else grey
        return cards
