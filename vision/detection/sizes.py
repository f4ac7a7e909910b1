"""A card's width in each part of a picture, since a slanted camera sees far ones small."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from juse.vision.detection.sightings import Sighting
from juse.vision.geometry import Point, card_width, middle

ALIKE = 1.2  # times as wide, within which the finder does as well at either scale
STEEPEST = 1.6  # times the usual width that a slant makes of a card, either way
LEVEL = 2.0  # card widths: cards that are closer together than this show little of a slant


@dataclass(frozen=True, slots=True)
class CardSizes:
    usual: float
    centre: Point = (0.0, 0.0)
    growth: Point = (0.0, 0.0)
    """Pixels of width for each pixel across and down from `centre`."""

    @staticmethod
    def of(sightings: Sequence[Sighting]) -> "CardSizes | None":
        """A card with a name is surely a card, so it rules out others far from its size."""
        lying = [seen for seen in sightings if not seen.held]
        if not lying:
            return None
        usual = median(card_width(s.corners) for s in [s for s in lying if s.card] or lying)
        cards = [
            s.corners for s in lying if 1 / STEEPEST <= card_width(s.corners) / usual <= STEEPEST
        ]
        places = np.array([middle(corners) for corners in cards]).reshape(-1, 2)
        widths = np.array([card_width(corners) for corners in cards])
        if len(cards) < 3:
            return CardSizes(usual)
        centre, usual = places.mean(axis=0), float(widths.mean())
        spread = (places - centre).T @ (places - centre) + np.eye(2) * (LEVEL * usual) ** 2
        growth = np.linalg.solve(spread, (places - centre).T @ (widths - usual))
        return CardSizes(usual, tuple(centre.tolist()), tuple(growth.tolist()))

    def at(self, point: Point) -> float:
        (x, y), (across, down) = self.centre, self.growth
        width = self.usual + across * (point[0] - x) + down * (point[1] - y)
        return min(max(width, self.usual / STEEPEST), self.usual * STEEPEST)

    def is_like(self, other: "CardSizes") -> bool:
        return 1 / ALIKE < self.usual / other.usual < ALIKE
