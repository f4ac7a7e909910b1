"""Names the card inside an outline."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

from juse import models
from juse.models.runtime import Network
from juse.referee import FULL_DECK, Card
from juse.vision.detection.sightings import Odds, Sighting
from juse.vision.geometry import Polygon, as_array, card_width, polygon
from juse.vision.sources.frames import Pixels, shrink

MOST_SQUASHED = 1.8  # width over length of a card seen at 66°: below it, the two may be swapped
MOST_READINGS = 3  # of one outline, each from the corners that the last one gave
NEAR_ENOUGH = 0.03  # card widths: corners that are out by less do not change the reading
NEAR_ENOUGH_IF_SURE = 0.08  # card widths: from there, one correction finds the corners
NO_CARD = 0.1  # belief in a card below which its corners mean nothing
PLAINLY_NO_CARD = 0.02  # belief in a card below which it is not read the other way up
SURE = 0.985  # the confidence from which another reading could add nothing
CLEAR = 0.1  # belief that a card is held or covered, below which it lies in the open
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
    covered: float = 0.0
    """That another card lies on it."""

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


class Reads(Protocol):
    def read(self, picture: Pixels, corners: Polygon) -> Reading: ...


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
        turned = corners[1:] + corners[:1]
        likelier, other = (corners, turned) if down >= across else (turned, corners)
        reading = self._read_upright(picture, likelier)
        if reading.confidence > SURE or max(across, down) > MOST_SQUASHED * min(across, down):
            return reading
        return max(reading, self._read_upright(picture, other), key=lambda r: r.confidence)

    def _read_upright(self, picture: Pixels, corners: Polygon) -> Reading:
        """The network also says where the corners really are, so read again from there."""
        for _ in range(MOST_READINGS):
            reading, slips = self._read_crop(flattened(picture, corners), corners)
            if reading.is_card < NO_CARD:
                break
            corners = _corrected(corners, slips)
            near_enough = NEAR_ENOUGH_IF_SURE if reading.confidence > SURE else NEAR_ENOUGH
            if np.abs(slips).max() < near_enough or reading.held > 0.5:
                return replace(reading, corners=corners)
        return reading

    def _read_crop(self, crop: Pixels, corners: Polygon) -> tuple[Reading, NDArray[Any]]:
        """The reading, and each corner's slip. In any doubt, the crop is read upside down too."""
        upright = self._network.run(crop[None])
        reading = self._understand(upright, corners)
        is_sure = reading.confidence > SURE and reading.covered < CLEAR
        if is_sure or reading.is_card < PLAINLY_NO_CARD:
            return reading, upright["corners"][0]
        turned = self._network.run(crop[None, ::-1, ::-1])
        both = {head: (logits + turned[head]) / 2 for head, logits in upright.items()}
        slips = (upright["corners"][0] - np.roll(turned["corners"][0], 2, axis=0)) / 2
        return self._understand(both, corners), slips

    def _understand(self, logits: dict[str, NDArray[Any]], corners: Polygon) -> Reading:
        rank, suit, kind = (_chances(logits[head][0]) for head in ("rank", "suit", "kind"))
        face, back, joker, _ = kind.tolist()
        cards = np.outer(rank, suit).ravel() * self._in_deck
        cards *= face / max(face + joker, 1e-9) / max(cards.sum(), 1e-9)
        listed = np.argsort(-cards, kind="stable")[: np.count_nonzero(cards >= LISTED_FROM)]
        odds = {_NAMES[number]: round(cards.item(number), 5) for number in listed.tolist()}
        held, covered = (
            (1 + math.tanh(logits[head].item() / 2)) / 2 for head in ("held", "covered")
        )
        return Reading(corners, face + joker, back, held, odds, covered)


def _corrected(corners: Polygon, slips: NDArray[Any]) -> Polygon:
    """Move each corner by its slip, which is in card widths across and down the flattened card."""
    length = models.CROP_SIZE[1] / models.CROP_SIZE[0]
    flat = np.array([[0, 0], [1, 0], [1, length], [0, length]], np.float32)
    back_again = cv2.getPerspectiveTransform(flat, as_array(corners))
    moved = polygon(cv2.perspectiveTransform((flat + slips)[None], back_again)[0].tolist())
    return moved if cv2.isContourConvex(as_array(moved)) else corners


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


def tinted(picture: Pixels, seen: Sighting) -> Sighting:
    """A back that lies in the open gets its colour, which tells one pack from another."""
    if seen.face_up or seen.held:
        return seen
    blue, green, red, _ = np.add(cv2.mean(flattened(picture, seen.corners, (20, 28), -0.15)), 8)
    return replace(seen, tint=(round(math.log(blue / green), 2), round(math.log(red / green), 2)))


def _chances(logits: NDArray[Any]) -> NDArray[Any]:
    """Softmax, less the share that label smoothing taught the network to give every answer."""
    chances = np.exp(logits.astype(float) - logits.max())
    chances /= chances.sum()
    chances = np.maximum(chances - models.SMOOTHING / len(chances), chances / 20)
    scaled: NDArray[Any] = chances / chances.sum()
    return scaled
