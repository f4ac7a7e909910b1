"""Turns frames into looks at the table. It finds the cards' size, and steadies the picture."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from juse.vision.detection import motion
from juse.vision.detection.finder import Finder
from juse.vision.detection.incremental import IncrementalDetector
from juse.vision.detection.mirror import EitherWay
from juse.vision.detection.reader import Reader
from juse.vision.detection.sightings import Look
from juse.vision.detection.sizes import CardSizes
from juse.vision.detection.steadying import Steadier
from juse.vision.detection.survey import survey
from juse.vision.geometry import Matrix, projected, scaling
from juse.vision.sources.frames import Frame

LOOK_EVERY = 0.12  # seconds: a quick hand leaves a card in view for about three times this
SURVEY_EVERY = 2.0  # seconds between searches at all scales, while no card can be named
USUAL_WIDTHS = 11  # card widths up a picture's shorter side, until a card shows otherwise
FURTHEST_SWAY = 0.08  # of the picture's length, beyond which too much of it is out of the frame
AT_REST = 3.0  # seconds without sway, after which the picture is taken as it now is


class Detector:
    """It looks at a frame if `every` seconds have passed since the last look."""

    def __init__(self, finder: Finder, reader: Reader, every: float = LOOK_EVERY) -> None:
        self._finder, self._reader, self._every = finder, EitherWay(reader), every
        self._size: tuple[int, int] | None = None
        self._due = self._survey_due = -math.inf
        self._surveyed: NDArray[Any] | None = None
        self._earlier_sway: Matrix | None = None
        """From the picture that is now held still to the first."""

    def look(self, frame: Frame) -> Look | None:
        """What is on the table now, or `None` between looks."""
        if frame.time < self._due:
            return None
        self._due = frame.time + self._every
        if self._size is None:
            self._begin(frame, self._survey(frame) or CardSizes(min(frame.size) / USUAL_WIDTHS))
        elif frame.size != self._size:
            times = frame.size[0] / self._size[0]
            self._earlier_sway = _after(self._sway(), scaling(1 / times))
            self._begin(frame, CardSizes(self._detector.sizes.usual * times))
        steady = self._steadier.steadied(frame, self._detector.limbs)
        sizes = self._survey(frame) if frame.time >= self._survey_due else None
        if (sizes and not sizes.is_like(self._detector.sizes)) or self._has_settled(frame):
            self._earlier_sway, steady = self._sway(), frame
            self._begin(frame, sizes or self._detector.sizes)
        look = self._detector.look(steady, is_swaying=steady is not frame)
        if any(seen.card for seen in look.sightings):
            self._survey_due = frame.time + SURVEY_EVERY
        if (sway := self._steadier.sway) is not None:
            look = look.moved(np.linalg.inv(sway))
        whole = self._sway()
        return look if whole is None else replace(look, sway=tuple(whole.ravel().tolist()))

    def _begin(self, frame: Frame, sizes: CardSizes) -> None:
        self._size, self._steadier = frame.size, Steadier(frame)
        self._detector = IncrementalDetector(self._finder, self._reader, frame, sizes)

    def _sway(self) -> Matrix | None:
        return _after(self._earlier_sway, self._steadier.sway)

    def _has_settled(self, frame: Frame) -> bool:
        """Whether the camera has come to rest elsewhere, or has gone far."""
        if self._steadier.sway is None:
            return False
        corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]) * frame.size
        gone = np.abs(projected(corners, self._steadier.sway) - corners).max() / max(frame.size)
        return bool(gone > FURTHEST_SWAY) or frame.time > self._steadier.moved_at + AT_REST

    def _survey(self, frame: Frame) -> CardSizes | None:
        """It is slow, so a table is not searched again until something changes."""
        self._survey_due = frame.time + SURVEY_EVERY
        grey, before = motion.grey_of(frame), self._surveyed
        is_alike = before is not None and before.shape == grey.shape
        if before is not None and is_alike and not motion.changed(before, grey).any():
            return None
        self._surveyed = grey
        return CardSizes.of(survey(frame.bgr(), self._finder, self._reader).cards)


def _after(second: Matrix | None, first: Matrix | None) -> Matrix | None:
    return second if first is None else first if second is None else second @ first
