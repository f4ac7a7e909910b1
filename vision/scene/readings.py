"""Several readings of one card, made into one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from juse.referee import Card
from juse.vision.detection.sightings import NAMED_FROM, Odds, Sighting
from juse.vision.geometry import Polygon, shift

SAME_POSE = 0.07  # card widths that corners shift by from look to look, with the card at rest
READINGS_POOLED = 8  # more readings of one card in one pose tell nothing new
DOUBTFUL = 0.45  # confidence
SURER = 0.3  # a change of confidence that suggests another card, which is easily taken for this
ALIKE = 0.05  # the chance that two readings name the same card, below which they are of two
SHARPENING = 1.4  # a power: the reader is right far more often than its last 2% of doubt says
UNLISTED = 2e-5  # the chance that a reading gives to a card that it does not list


@dataclass(slots=True)
class Top:
    """One card in one pose, and the readings of it."""

    corners: Polygon
    face_up: bool
    since: float
    until: float = 0.0
    clear: list[Odds] = field(default_factory=list)
    obstructed: list[Odds] = field(default_factory=list)
    odds: Odds = field(default_factory=dict)
    tint: tuple[float, float] | None = None

    @property
    def card(self) -> Card | None:
        """The likeliest."""
        return next(iter(self.odds), None)

    def add(self, seen: Sighting, time: float, *, clear: bool) -> None:
        self.until = time
        if clear:  # This follows a camera that sags.
            self.corners, self.tint = seen.corners, seen.tint
        readings = self.clear if clear else self.obstructed
        if len(readings) < READINGS_POOLED and seen.odds not in readings[-1:]:
            readings.append(seen.odds)
            self.odds = pooled(self.clear or self.obstructed)

    def lies_as(self, seen: Sighting) -> bool:
        if seen.face_up != self.face_up:
            return False
        return seen.corners is self.corners or shift(seen.corners, self.corners) <= SAME_POSE

    def is_seen_in(self, seen: Sighting, *, may_be_new: bool = False) -> bool:
        """Where a hand has been, a doubtful reading is enough to show another card."""
        if not self.lies_as(seen):
            return False
        if not (self.clear and self.odds) or seen.confidence < (
            DOUBTFUL if may_be_new else NAMED_FROM
        ):
            return True
        if may_be_new and abs(seen.confidence - max(self.odds.values())) > SURER:
            return False
        agreement = sum(chance * self.odds.get(card, 0) for card, chance in seen.odds.items())
        return agreement > ALIKE or not seen.odds


def pooled(readings: Sequence[Odds]) -> Odds:
    """The geometric mean: readings of one card share their errors, so do not add up.

    The likeliest card comes first.
    """
    if not (readings := [odds for odds in readings if odds]):
        return {}
    cards = dict.fromkeys(card for odds in readings for card in odds)
    unread = [max(UNLISTED, 1 - sum(odds.values())) for odds in readings]
    means = {card: _mean([odds.get(card, UNLISTED) for odds in readings]) for card in cards}
    total = sum(means.values()) + _mean(unread)
    ranked = sorted(means.items(), key=lambda item: -item[1])
    return {card: mean / total for card, mean in ranked if mean / total > UNLISTED}


def _mean(chances: list[float]) -> float:
    return float(math.prod(chances) ** (SHARPENING / len(chances)))


def differ(one: Odds, other: Odds) -> bool:
    """Whether the likeliest card has changed, or the doubt in it has halved or doubled."""
    if one is other or not (one and other):
        return bool(one) != bool(other)
    (card, chance), (other_card, other_chance) = next(iter(one.items())), next(iter(other.items()))
    return card != other_card or not 0.5 < (1.003 - chance) / (1.003 - other_chance) < 2
