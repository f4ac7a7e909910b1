"""What the tracker must be told about a family of games."""

import math
from collections.abc import Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple, Protocol

from juse.referee import Card, Foul, Game
from juse.referee.ring import turned
from juse.vision.geometry import Point
from juse.vision.scene.observations import Site, View, Visit
from juse.vision.tracking import costs
from juse.vision.tracking.clues import Clue, InSight
from juse.vision.tracking.patience import Patience
from juse.vision.tracking.shortlist import Shortlist
from juse.vision.tracking.story import Story

NAMINGS = 4  # ways to name the opening cards that are kept
DOUBTFUL = 4.0  # the greatest cost at which another is


class Terms(NamedTuple):
    """What is known before the camera starts."""

    game: Game
    names: Sequence[str]
    """In order of play from the first to move. They may be fewer than the players."""
    options: frozenset[str]
    patience: Patience

    def for_next_deal(self, seats: int) -> "Terms":
        """The deal moves on one seat, and so does the first move. P1 is always the first."""
        players = self.players(seats)
        if set(self.names) - set(self._replace(names=()).players(seats)):
            return self._replace(names=turned(players))
        return self._replace(names=players) if self.game.hand_size else self

    def players(self, seats: int) -> tuple[str, ...]:
        spare = (f"P{number}" for number in range(len(self.names) + 1, 2 * seats + 1))
        return (*self.names, *(name for name in spare if name not in self.names))[:seats]


class Family(Protocol):
    def is_dealt(self, view: View, opening: Mapping[Site, View], story: Story | None) -> bool:
        """Whether a change is part of the deal, given the likeliest story so far."""

    def was_there(self, view: View, opening: Mapping[Site, View], story: Story) -> bool:
        """Whether a new site, found after the first move, had only been hidden until now."""

    def openings(self, opening: Mapping[Site, View], early: Sequence[Clue]) -> list[Story]:
        """A story for each way in which the game may have begun. None, if it has not."""

    def reseat(self, view: View, before: Sequence[Story], after: Sequence[Story]) -> bool:
        """Consider other seats in the light of an early view. True if the openings are now more."""

    def seats(self, story: Story, places: Mapping[Site, Point]) -> Sequence[Point | None]:
        """Where each player sits, as far as that is known."""

    def may_be_a_move(self, view: View) -> bool: ...

    def explain(self, story: Story, clue: View | Visit, shortlist: Shortlist) -> None:
        """Add to the shortlist each way in which the story could go on so as to explain a clue."""

    def is_ripe(self, foul: Foul, story: Story, table: InSight, now: float) -> bool:
        """Whether nothing that is about to be seen could still explain the foul away."""


def likely_names(views: Mapping[Site, View]) -> list[tuple[dict[Site, Card | None], float]]:
    """The likeliest few ways to name the cards, with their costs."""
    ways: list[tuple[dict[Site, Card | None], float]] = [({}, 0.0)]
    for site, view in views.items():
        options: dict[Card | None, float] = dict(islice(view.odds.items(), 2))
        options[None] = (max(0, 1 - sum(options.values())) + costs.MISREAD) / 3
        longer = (
            ({**cards, site: card}, cost - math.log(chance))
            for (cards, cost), (card, chance) in product(ways, options.items())
        )
        ways = sorted(longer, key=lambda way: way[1])[:NAMINGS]
    return [(cards, cost - ways[0][1]) for cards, cost in ways if cost < ways[0][1] + DOUBTFUL]
