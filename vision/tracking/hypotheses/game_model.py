"""What the tracker must be told about a kind of game."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product
from typing import Protocol

from juse.referee import Card, Foul, FoulKind, Game
from juse.referee.core.ring import turned
from juse.referee.engine.names import is_stand_in
from juse.vision.geometry import Point
from juse.vision.scene.observations import Site, View, Visit
from juse.vision.tracking.hypotheses import costs
from juse.vision.tracking.hypotheses.clues import Clue, InSight
from juse.vision.tracking.hypotheses.hypothesis import Hypothesis
from juse.vision.tracking.hypotheses.shortlist import Shortlist
from juse.vision.tracking.hypotheses.thinking_time import ThinkingTime

LANDED_FOR = 0.25  # seconds that a card must lie, since a player may only be hesitating over a pile
LONGEST_WAIT = 4.0  # seconds that a call waits for hands to uncover what could excuse it
OF_TURNS = (FoulKind.OUT_OF_TURN, FoulKind.EXTRA_DRAW, FoulKind.DREW_TOO_SOON)
NAMINGS = 4  # ways to name the opening cards that are kept
DOUBTFUL = 4.0  # the greatest cost at which another is


@dataclass(frozen=True)
class GameTerms:
    """What is known before the camera starts."""

    game: Game
    names: Sequence[str] = ()
    """In order of play from the first to move. They may be fewer than the players."""
    options: frozenset[str] = frozenset()
    thinking_time: ThinkingTime = field(default_factory=ThinkingTime)

    def for_next_deal(self, players: Sequence[str]) -> "GameTerms":
        """The deal moves on one seat, and so does the first move. P1 is always the first."""
        if not all(map(is_stand_in, players)):
            return replace(self, names=turned(players))
        return self if self.game.rules.has_draw_piles else replace(self, names=players)

    def players(self, seats: int) -> tuple[str, ...]:
        spare = (f"P{number}" for number in range(len(self.names) + 1, 2 * seats + 1))
        return (*self.names, *(name for name in spare if name not in self.names))[:seats]


class GameModel(Protocol):
    def is_dealt(
        self, view: View, opening: Mapping[Site, View], hypothesis: Hypothesis | None
    ) -> bool:
        """Whether a change is part of the deal, given the likeliest hypothesis so far."""

    def was_there(self, view: View, opening: Mapping[Site, View], hypothesis: Hypothesis) -> bool:
        """Whether a new site, found after the first move, had only been hidden until now."""

    def openings(self, opening: Mapping[Site, View], early: Sequence[Clue]) -> list[Hypothesis]:
        """A hypothesis for each way in which the game may have begun. None, if it has not."""

    def reseat(self, view: View, before: Sequence[Hypothesis], after: Sequence[Hypothesis]) -> bool:
        """Consider other seats in the light of an early view. True if the openings are now more."""

    def seats(self, hypothesis: Hypothesis, places: Mapping[Site, Point]) -> Sequence[Point | None]:
        """Where each player sits, as far as that is known."""

    def may_be_a_move(self, view: View) -> bool: ...

    def explain(self, hypothesis: Hypothesis, clue: View | Visit, shortlist: Shortlist) -> None:
        """Add to the shortlist each way in which the hypothesis could go on to explain a clue."""

    def is_ripe(self, foul: Foul, hypothesis: Hypothesis, table: InSight, now: float) -> bool:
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
