"""Tells a deck's back from its faces by colour and busyness, where no print can be matched.

The network takes a plain back for no card, and a strange face for a back.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from juse.vision.decks.aligning import AS_OUTLINED, AlignedView, Floats, sampled
from juse.vision.decks.crops import view_of
from juse.vision.decks.deck import Example
from juse.vision.sources.frames import Pixels

PLAIN = 0.06  # deviation of brightness over its mean, below which a card has no print to speak of
TINT = (0.2, 0.35)  # log colour ratio by which light strays, and the share by which cameras do
BUSYNESS = 0.4  # log ratio by which blur and glare change it
ALIKE = 2.0  # of those strayings, within which two pictures may be of one side


class Backs:
    def __init__(self, examples: Sequence[Example]) -> None:
        self._looks = np.array([_look(view_of(example.crop)) for example in examples])
        self._is_back = np.array([example.side == "back" for example in examples])
        self._allowed = TINT[0] + TINT[1] * abs(self._looks)
        self._allowed[:, 2] = BUSYNESS
        self._plain = has_plain_back(examples)

    def judge(self, view: AlignedView) -> tuple[bool, bool]:
        """Whether it is this deck's plain back, and whether it is far more like a face."""
        apart = np.linalg.norm((self._looks - _look(view)) / self._allowed, axis=1)
        back, face = (apart[side].min(initial=np.inf) for side in (self._is_back, ~self._is_back))
        return self._plain and back < min(ALIKE, face), face < min(ALIKE, back - 1)


def has_plain_back(examples: Sequence[Example]) -> bool:
    return any(_is_plain(example.crop) for example in examples if example.side == "back")


def _is_plain(crop: Pixels) -> bool:
    """Judged on the stored crop, since a fine pattern looks plain from further off."""
    height, width = crop.shape[:2]
    mean, spread = cv2.meanStdDev(crop[height // 4 : -height // 4, width // 4 : -width // 4])
    return bool(spread.sum() < PLAIN * mean.sum())


def _look(view: AlignedView) -> Floats:
    """Blue and red against green, and how busy the middle of the card is, all as logarithms."""
    middle = cv2.blur(sampled(view.colours, AS_OUTLINED, (56, 80)), (4, 4))[8:-8, 6:-6]
    (blue, green, red), spread = (part.ravel() for part in cv2.meanStdDev(middle))
    return np.log([blue / green, red / green, spread.sum() / (blue + green + red) + PLAIN])
