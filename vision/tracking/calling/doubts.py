"""How sure the tracker is of each move and pile, and what it would ask to become sure."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from juse.referee import Capture, Card, DiscardPile, Place, Question
from juse.referee.log.entries import SAME_MOMENT
from juse.referee.rules.capturing import rank
from juse.vision.scene.observations import Site, View
from juse.vision.tracking.hypotheses.hypothesis import Hypothesis

Play = Place | Capture

RECENT_EVENTS = 8  # among which hypotheses are compared
SETTLED = 0.9  # the chance from which a pile's top is not marked as doubtful
MOST_OPTIONS = 4
NEGLIGIBLE = (
    6.0  # the cost by which a hypothesis is so unlikely as to change no chance that is shown
)


def weighed(hypotheses: Sequence[Hypothesis]) -> list[tuple[Hypothesis, float]]:
    """Each hypothesis's share of the belief."""
    near = [
        hypothesis for hypothesis in hypotheses if hypothesis.cost < hypotheses[0].cost + NEGLIGIBLE
    ]
    weights = [math.exp(hypotheses[0].cost - hypothesis.cost) for hypothesis in near]
    total = sum(weights)
    return [(hypothesis, weight / total) for hypothesis, weight in zip(near, weights, strict=True)]


def gist(play: Play) -> Hashable:
    """What a person would say of a play."""
    if isinstance(play, Capture):
        return play.seat, play.card, play.takes
    return play.seat, play.card, play.to if isinstance(play.to, DiscardPile) else None


class Accounts:
    """What each of the likely hypotheses says of the last few moves."""

    def __init__(self, hypotheses: Sequence[Hypothesis]) -> None:
        self._plays = [
            (hypothesis.plays(RECENT_EVENTS + 4), share)
            for hypothesis, share in weighed(hypotheses)
        ]

    def of(self, play: Play, site: Site | None) -> list[tuple[Play, float]]:
        """Each account of the move at that time and site, with its chance, the likeliest first."""
        chances: defaultdict[Hashable, float] = defaultdict(float)
        accounts: dict[Hashable, Play] = {}
        for near, share in self._near(play, site):
            other = min(near, key=lambda other: (gist(other) != gist(play), _apart(other, play)))
            accounts.setdefault(gist(other), other)
            chances[gist(other)] += share
        return sorted(
            ((accounts[key], chances[key]) for key in accounts), key=lambda pair: -pair[1]
        )

    def confidence(self, play: Play, site: Site | None) -> float:
        said = gist(play)
        return sum(share for near, share in self._near(play, site) if said in map(gist, near))

    def _near(self, play: Play, site: Site | None) -> Iterator[tuple[list[Play], float]]:
        """The plays that each hypothesis has at about that time and site, and its share."""
        for plays, share in self._plays:
            near = [
                other
                for other, told in plays
                if told.site == site and _apart(other, play) <= 2 * SAME_MOMENT
            ]
            if near:
                yield near, share


def _apart(one: Play, other: Play) -> float:
    return abs((one.time or 0) - (other.time or 0))


def question_about(
    play: Play, accounts: Sequence[tuple[Play, float]], view: View | None, deck: Sequence[Card]
) -> Question | None:
    """There is nothing to ask without two answers to choose from."""
    options = {gist(other): other for other, _ in accounts if other.card}
    if view and (play.card is None or len(options) < 2):
        others = (replace(play, card=card) for card in view.odds)
        options |= {gist(other): other for other in others if gist(other) not in options}
    options = dict(islice(options.items(), MOST_OPTIONS))
    if isinstance(play, Capture) and (taken := play.takes) and not (play.card or options):
        # The score needs its card, which is of the taken one's rank if the move was lawful.
        fitting = (replace(play, card=card) for card in (taken, *deck) if rank(card) == rank(taken))
        options = {gist(other): other for other in fitting}
    timed = [replace(option, time=play.time) for option in options.values()]
    return Question(play.time or 0, tuple(timed)) if len(timed) > 1 else None


def sure_top(
    hypothesis: Hypothesis, site: Site, shares: Sequence[tuple[Hypothesis, float]]
) -> Card | None:
    """A pile's top, if nearly all likely hypotheses agree on it and on whose pile it is."""

    def account(each: Hypothesis) -> Hashable:
        return each.pile_at(site)[-1:], each.discards.index(site) if site in each.discards else None

    told = account(hypothesis)
    agreed = sum(share for other, share in shares if account(other) == told)
    pile = hypothesis.pile_at(site)
    return pile[-1] if pile and agreed >= SETTLED else None
