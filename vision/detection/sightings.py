"""What the camera saw at one moment. This is all that the later stages get of the pictures."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from juse.referee import Card, UnreadableError
from juse.vision.geometry import Box, Matrix, Point, Polygon, box_round, moved, polygon

LOOK_FORMAT = 1
NAMED_FROM = 0.85  # below this confidence, a name is too often wrong to give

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
    tint: tuple[float, float] | None = None
    """Of a back: its blue and its red against its green, as logarithms."""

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

    def moved(self, matrix: Matrix) -> "Hand":
        left, top, right, bottom = self.box
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        fingertip, elbow, *box = moved((self.fingertip, self.elbow, *corners), matrix)
        return Hand(box_round(tuple(box)), fingertip, elbow)


@dataclass(frozen=True, slots=True)
class Bounds:
    """What a user has said of the play area."""

    outline: Polygon = ()
    """Empty, if it is to be found."""
    left_out: Polygon = ()
    """A point on each thing that is no part of the game."""

    def moved(self, matrix: Matrix) -> "Bounds":
        return Bounds(*(part and moved(part, matrix) for part in (self.outline, self.left_out)))

    def scaled(self, across: float, down: float) -> "Bounds":
        return self.moved(np.diag([across, down, 1.0]))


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
    sway: tuple[float, ...] | None = None
    """Once the camera has moved: the homography from this picture to the first, row by row."""
    bounds: Bounds | None = None
    """They hold from this look on."""

    def moved(self, matrix: Matrix) -> "Look":
        """The same in another plane."""
        return Look(
            self.time,
            tuple(replace(seen, corners=moved(seen.corners, matrix)) for seen in self.sightings),
            tuple(hand.moved(matrix) for hand in self.hands),
            tuple(moved(outline, matrix) for outline in self.limbs),
            tuple(moved(outline, matrix) for outline in self.motion),
        )

    def to_json(self) -> dict[str, Any]:
        bounds = self.bounds and {name: polygon(part) for name, part in asdict(self.bounds).items()}
        optional = {"sway": self.sway, "bounds": bounds}
        return {name: part for name, part in optional.items() if part} | {
            "format": LOOK_FORMAT,
            "time": self.time,
            "sightings": [
                {
                    "corners": polygon(seen.corners),
                    "face_up": seen.face_up,
                    "odds": {str(card): chance for card, chance in seen.odds.items()},
                    "confidence": seen.confidence,
                    "held": seen.held,
                    **({"tint": seen.tint} if seen.tint else {}),
                }
                for seen in self.sightings
            ],
            "hands": [
                {"box": hand.box, "fingertip": hand.fingertip, "elbow": hand.elbow}
                for hand in self.hands
            ],
            "limbs": [*map(polygon, self.limbs)],
            "motion": [*map(polygon, self.motion)],
        }

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Look":
        if stored.get("format") != LOOK_FORMAT:
            raise UnreadableError(  # Not for readers
                f"this is not a look of format {LOOK_FORMAT}: a newer Juse may have saved it"
            )
        sightings = tuple(
            Sighting(
                polygon(seen["corners"]),
                seen["face_up"],
                {Card.parse(name): chance for name, chance in seen["odds"].items()},
                seen["confidence"],
                seen["held"],
                tuple(seen["tint"]) if "tint" in seen else None,
            )
            for seen in stored["sightings"]
        )
        hands = tuple(
            Hand(tuple(hand["box"]), tuple(hand["fingertip"]), tuple(hand["elbow"]))
            for hand in stored["hands"]
        )
        limbs, motion = (tuple(map(polygon, stored[part])) for part in ("limbs", "motion"))
        sway = tuple(map(float, stored["sway"])) if "sway" in stored else None
        said = stored.get("bounds")
        bounds = said and Bounds(polygon(said["outline"]), polygon(said["left_out"]))
        return Look(stored["time"], sightings, hands, limbs, motion, sway, bounds)
