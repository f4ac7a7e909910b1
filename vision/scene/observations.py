"""What the scene reports. Places are in card widths, and times in seconds."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from juse.referee import Card
from juse.vision.detection.sightings import Odds
from juse.vision.geometry import Point

__all__ = ["News", "Odds", "Scene", "Showing", "Site", "View", "Visit"]

BEYOND_DOUBT = 0.98

Site = int
"""A place on the table where a card has lain. They are numbered from 1."""


class Showing(Enum):
    FACE = auto()
    BACK = auto()
    NOTHING = auto()


@dataclass(frozen=True, slots=True)
class Scene:
    """The rest of the table at the moment of a clue."""

    places: Mapping[Site, Point]
    hidden: Mapping[Site, float]
    """The sites at which anything may have happened, and since when."""
    bare: frozenset[Site]
    faces: Mapping[Site, Card]
    """The cards that were read beyond doubt, when their sites were last in sight."""
    touches: Mapping[Site, tuple[float, ...]]
    """When fingers left each site, the last few times."""
    stirred: Mapping[Site, float]
    """When anything last passed over each site."""
    buried: Mapping[Site, float]
    """When each site was last covered for so long that fingers could have come and gone unseen."""
    waiting: Mapping[Site, float]
    """Since when a hand has been waiting on each site that has one."""

    def touched(self, site: Site) -> float:
        return self.touches.get(site, (-math.inf,))[-1]


@dataclass(frozen=True, slots=True, eq=False)
class View:
    """A site has come back into sight."""

    site: Site
    showing: Showing
    odds: Odds
    hidden_from: float
    time: float
    """When it first looked like this, which is about when the hand let go."""
    moved: bool
    """The top card does not lie exactly where the last one did."""
    same: bool
    """It looks as it did before it was hidden, so it is no second opinion on the card."""
    arm: float | None
    """The bearing from the hand that was here to its elbow."""
    scene: Scene
    was: Odds = field(default_factory=dict)
    """How the card that lay here before was read."""
    brief: bool = False
    """It has since gone out of sight, having lasted only a moment."""
    brought: bool = False
    """This card was seen on its way here from elsewhere."""
    came_from: tuple[float, Point] | None = None
    """When and where it was first seen."""
    carrier: tuple[Point, float] | None = None
    """Where the first hand that was seen to hold it was, and the bearing of that arm.

    If no hand was found at all, the bearing is that of what moved there.
    """
    glimpses: int = 0
    """For a card that was never seen lying here: the looks in which it was seen on its way."""
    late: float = 0.0
    """Seconds by which it came into sight after `time`, if it is taken to precede other views."""
    tint: tuple[float, float] | None = None
    """Of a back."""
    first_seen: float = 0.0
    """When anything first lay at this site."""
    has_shown: bool = True
    """A card has been in plain sight at this site, and not only half hidden by a hand."""
    was_bare: bool = False
    """Before that, the table here had been seen to be bare."""
    player: int | None = None
    """Who played it, if a user has said."""
    struck: bool = False
    """A user has said that it was no move."""

    @property
    def card(self) -> Card | None:
        """The likeliest."""
        return next(iter(self.odds), None)

    @property
    def arms(self) -> list[tuple[Point, float]]:
        """The place of each hand that may be the player's, and the bearing of its arm."""
        here = [] if self.arm is None else [(self.scene.places[self.site], self.arm)]
        return [*here, self.carrier] if self.carrier else here

    @property
    def sure_card(self) -> Card | None:
        for card, chance in self.odds.items():
            if chance > BEYOND_DOUBT:
                return card
        return None

    @property
    def is_new_face(self) -> bool:
        return self.showing is Showing.FACE and not self.same


@dataclass(frozen=True, slots=True, eq=False)
class Visit:
    """A hand has been to a face-down pile, and no face nearby has changed."""

    site: Site
    time: float
    arm: float
    scene: Scene


News = tuple[View | Visit, View | None]
"""Beside a view that only reads a card better is the one that it replaces."""
