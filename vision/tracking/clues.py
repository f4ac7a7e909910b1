"""What the tracker has to explain. Places are in card widths, and times in seconds."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from juse.referee import Card
from juse.vision.geometry import Point
from juse.vision.sightings import Odds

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
    touched: Mapping[Site, float]
    """When fingers were last on each site."""
    stirred: Mapping[Site, float]
    """When anything last passed over each site."""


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
    brief: bool = False
    """It has since gone out of sight, having lasted only a moment."""

    @property
    def sure_card(self) -> Card | None:
        return next((card for card, chance in self.odds.items() if chance > BEYOND_DOUBT), None)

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


Clue = View | Visit
