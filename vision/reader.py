"""Names the card inside an outline."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from juse import models
from juse.models.runtime import Network
from juse.referee import FULL_DECK, Card
from juse.vision.frames import Pixels, shrink
from juse.vision.geometry import Polygon, as_array, card_width
from juse.vision.sightings import Odds, Sighting

NEARLY_SQUARE = 1.22  # length over width, below which a slanted view may have swapped the two
LISTED_FROM = 2e-4  # a card less likely than this is left out of the odds
_NAMES = [Card.parse(rank + suit) for rank in models.RANKS for suit in models.SUITS]


@dataclass(frozen=True, slots=True)
class Reading:
    """The reader's probabilities for one outline."""

    corners: Polygon
    face: float
    """That it is a face, a joker's included."""
    back: float
    held: float
    odds: Odds
    """Which card it is, if it is a face."""

    @property
    def is_card(self) -> float:
        return self.face + self.back

    @property
    def confidence(self) -> float:
        if self.back > self.face:
            return self.back
        return self.face * max(self.odds.values(), default=0.0)

    def sighting(self, *, held: bool) -> Sighting:
        face_up = self.face >= self.back
        odds = self.odds if face_up else {}
        return Sighting(self.corners, face_up, odds, round(self.confidence, 4), bool(held))


class Reader:
    """Reads the cards of one `deck`, and never names any other."""

    def __init__(self, deck: Sequence[Card] = FULL_DECK, weights: Path = models.READER) -> None:
        self._network = Network(weights)
        self._in_deck = np.array([card in deck for card in _NAMES])

    def read(self, picture: Pixels, corners: Polygon) -> Reading:
        across, down = (
            math.dist(corners[side], corners[side + 1])
            + math.dist(corners[side + 2], corners[(side + 3) % 4])
            for side in (0, 1)
        )
        ways = [corners] if down * NEARLY_SQUARE > across else []
        if across * NEARLY_SQUARE >= down:
            ways.append(corners[1:] + corners[:1])
        return max((self._read_upright(picture, way) for way in ways), key=lambda r: r.confidence)

    def _read_upright(self, picture: Pixels, corners: Polygon) -> Reading:
        crop = flattened(picture, corners)
        logits = self._network.run(np.stack([crop, crop[::-1, ::-1]]))
        rank, suit, kind = (
            _chances(logits[head].mean(axis=0)) for head in ("rank", "suit", "kind")
        )
        face, back, joker, _ = kind.tolist()
        cards = np.outer(rank, suit).ravel() * self._in_deck
        cards *= face / max(face + joker, 1e-9) / max(cards.sum(), 1e-9)
        listed = sorted(np.flatnonzero(cards >= LISTED_FROM), key=lambda number: -cards[number])
        odds = {_NAMES[number]: round(float(cards[number]), 5) for number in listed}
        held = (1 + math.tanh(logits["held"].mean() / 2)) / 2
        return Reading(corners, face + joker, back, held, odds)


def flattened(
    picture: Pixels,
    corners: Polygon,
    crop_size: tuple[int, int] = models.CROP_SIZE,
    margin: float = models.CROP_MARGIN,
) -> Pixels:
    """The card as the reader is shown it: upright, with a margin."""
    size = np.array(crop_size)
    near, far = margin, 1 - margin
    # A large card is warped large and then averaged down, or its fine print would turn to noise.
    times = min(6, math.ceil(card_width(corners) / (1.2 * size[0]))) or 1
    target = np.array([[near, near], [far, near], [far, far], [near, far]]) * size * times - 0.5
    warp = cv2.getPerspectiveTransform(as_array(corners), target.astype(np.float32))
    width, height = (size * times).tolist()
    flat = cv2.warpPerspective(picture, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)
    return shrink(np.asarray(flat, np.uint8), crop_size)


def _chances(logits: NDArray[Any]) -> NDArray[Any]:
    """Softmax, less the share that label smoothing taught the network to give every answer."""
    chances = np.exp(logits.astype(float) - logits.max())
    chances /= chances.sum()
    chances = np.maximum(chances - models.SMOOTHING / len(chances), chances / 20)
    scaled: NDArray[Any] = chances / chances.sum()
    return scaled
