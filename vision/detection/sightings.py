"""What the camera saw at one moment. This is all that the tracker ever gets of the pictures."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from juse.referee import Card, UnreadableError
from juse.vision.geometry import Box, Point, Polygon, polygon

LOOK_FORMAT = 1
NAMED_FROM = 0.8  # below this confidence, a name is about as often wrong as right

Odds = Mapping[Card, float]
"""Each card's probability. What is missing from 1 belongs to cards too unlikely to list."""


@dataclass(frozen=True, slots=True)
class Sighting:
    """The top card of a pile, or a card on its own."""

    corners: Polygon
    """Clockwise, from either end of the card."""
    face_up: bool
    odds: Odds = field(default_factory=dict)
    confidence: float = 1.0
    """That this is a card, and the likeliest one if it is face up."""
    held: bool = False

    @property
    def card(self) -> Card | None:
        """`None` for a back, and for a face that could not be read."""
        likeliest = max(self.odds, key=self.odds.__getitem__, default=None)
        return likeliest if self.confidence >= NAMED_FROM else None


@dataclass(frozen=True, slots=True)
class Hand:
    box: Box
    fingertip: Point
    elbow: Point
    """A point further up the arm, which shows where it reaches from."""


@dataclass(frozen=True, slots=True)
class Look:
    """The whole table. Where the picture has not changed, it repeats the look before."""

    time: float
    sightings: tuple[Sighting, ...] = ()
    hands: tuple[Hand, ...] = ()
    limbs: tuple[Polygon, ...] = ()
    """Where hands, arms and larger things hide the table."""
    motion: tuple[Polygon, ...] = ()
    """Where anything has moved since the look before."""

    def to_json(self) -> dict[str, Any]:
        return {
            "format": LOOK_FORMAT,
            "time": self.time,
            "sightings": [
                {
                    "corners": seen.corners,
                    "face_up": seen.face_up,
                    "odds": {str(card): chance for card, chance in seen.odds.items()},
                    "confidence": seen.confidence,
                    "held": seen.held,
                }
                for seen in self.sightings
            ],
            "hands": [
                {"box": hand.box, "fingertip": hand.fingertip, "elbow": hand.elbow}
                for hand in self.hands
            ],
            "limbs": self.limbs,
            "motion": self.motion,
        }

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Look":
        if stored.get("format") != LOOK_FORMAT:
            raise UnreadableError(
                f"this is not a look of format {LOOK_FORMAT}: a newer Juse may have saved it"
            )
        sightings = tuple(
            Sighting(
                polygon(seen["corners"]),
                seen["face_up"],
                {Card.parse(name): chance for name, chance in seen["odds"].items()},
                seen["confidence"],
                seen["held"],
            )
            for seen in stored["sightings"]
        )
        hands = tuple(
            Hand(tuple(hand["box"]), tuple(hand["fingertip"]), tuple(hand["elbow"]))
            for hand in stored["hands"]
        )
        limbs, motion = (tuple(map(polygon, stored[part])) for part in ("limbs", "motion"))
        return Look(stored["time"], sightings, hands, limbs, motion)
