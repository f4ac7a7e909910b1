"""What every explanation of one view has in common."""

import math
from collections.abc import Iterator
from functools import cached_property

from juse.referee import Card, DiscardPile, Place, Shows, Source, legal_plays
from juse.vision.geometry import Point
from juse.vision.scene.observations import Showing, Site, View
from juse.vision.tracking.hypotheses import costs, weights
from juse.vision.tracking.hypotheses.hypothesis import Cause, Hypothesis
from juse.vision.tracking.hypotheses.shortlist import Shortlist
from juse.vision.tracking.shedding import acts

JUST_BEFORE = 0.5  # seconds before a view at which an act that nobody saw is dated
IN_THE_HAND = 5.0  # seconds for which a card that has been lifted is seldom kept


class SheddingExplainer:
    """Collects the ways in which `hypothesis` could go on so as to explain `view`."""

    def __init__(self, hypothesis: Hypothesis, view: View, shortlist: Shortlist) -> None:
        self.hypothesis, self.view, self.site, self.scene = hypothesis, view, view.site, view.scene
        self.admits = shortlist.admits
        self._shortlist = shortlist
        self.least = math.inf
        """What the likeliest lawful way so far has added to the hypothesis's cost."""

    @cached_property
    def draw_piles(self) -> tuple[Point, ...]:
        return self.hypothesis.seats_at(self.scene.places)

    def offer(self, hypothesis: Hypothesis | None, cost: float = 0.0) -> None:
        """Propose a hypothesis. Cards hardly ever move at a site that stayed in sight."""
        if hypothesis is None or not self.admits(hypothesis.cost + cost):
            return
        hidden = self.scene.hidden
        for site in hypothesis.unchecked:
            in_sight = site != self.site and site not in hidden
            if in_sight and hypothesis.pile_at(site)[-1:] != self.hypothesis.pile_at(site)[-1:]:
                hypothesis, cost = hypothesis.lapsing(self.view.time), cost + weights.UNNOTICED
        if hypothesis.lifted - self.hypothesis.lifted:
            hypothesis = hypothesis._replace(lifted_at=self.view.time)
        elif hypothesis.lifted and self.view.time > hypothesis.lifted_at + IN_THE_HAND:
            cost += weights.LONG_LIFTED * (not self.view.same)
        unchecked = hypothesis.unchecked & (hidden.keys() | self.hypothesis.unchecked) - {self.site}
        if not hypothesis.has_fouled_since(self.hypothesis):
            self.least = min(self.least, hypothesis.cost + cost - self.hypothesis.cost)
        self._shortlist.add(hypothesis._replace(cost=hypothesis.cost + cost, unchecked=unchecked))

    def offer_lapse(
        self, hypothesis: Hypothesis | None, cost: float, cause: Cause = Cause.UNEXPLAINED
    ) -> None:
        """Propose a hypothesis that does not account for the view."""
        if hypothesis and self.admits(hypothesis.cost + cost):
            self.offer(hypothesis.lapsing(self.view.time, cause), cost)

    def offer_as_seen(self, hypothesis: Hypothesis | None, cost: float = 0.0) -> None:
        """Propose a hypothesis that should already have the site as it now looks."""
        if hypothesis is None or not self.admits(
            hypothesis.cost + (cost := cost + self.misfit(hypothesis))
        ):
            return
        card, site = self.view.sure_card, self.site
        if card and hypothesis.pile_at(site)[-1:] == (None,) and site not in hypothesis.lifted:
            named = acts.name_top(hypothesis, site, card)
            if named is None and site in hypothesis.discards:
                named = hypothesis.then(
                    Shows(hypothesis.discards.index(site), card, time=self.view.time)
                )
            hypothesis = named or hypothesis
            cost += weights.UNCOVERS_BROUGHT * self.view.brought
        elif self.view.showing is Showing.NOTHING and site in hypothesis.discards:
            hypothesis = acts.emptied(hypothesis, hypothesis.discards.index(site), self.view.time)
        self.offer(hypothesis, cost)

    def misfit(self, hypothesis: Hypothesis) -> float:
        """The cost of the view, if the hypothesis has the table right."""
        pile = hypothesis.pile_at(self.site)
        if self.view.showing is Showing.FACE:
            if not pile:
                return 0.0 if self.site in hypothesis.aside and not self.view.brought else math.inf
            return costs.rereading(pile[-1], self.view.odds)
        if self.site in hypothesis.discards:
            pile = pile[hypothesis.position.seats[hypothesis.discards.index(self.site)].deep :]
        return math.inf if pile else 0.0

    def within_reach(self, hypothesis: Hypothesis, site: Site | None) -> bool:
        """Whether a site's top card can have been taken, as far as anyone has seen."""
        return site == self.site or site in self.scene.hidden or site in hypothesis.lifted

    def unseen_plays(self, hypothesis: Hypothesis, seat: int) -> Iterator[Hypothesis]:
        """A discard top has gone where the rules allow, and was not seen to land."""
        if not self.admits(hypothesis.cost + weights.UNSEEN_PLAY):
            return
        has_gone, time = (
            hypothesis.discards[seat] in hypothesis.lifted,
            self.view.time - JUST_BEFORE,
        )
        card: Card | None = hypothesis.position.seats[seat].discard_top
        for play in legal_plays(hypothesis.position):
            if isinstance(play, Place) and play.seat == seat and play.to != DiscardPile(seat):
                site = acts.site_of(hypothesis, play.to)
                if site and (has_gone or site == self.site or site in self.scene.hidden):
                    unseen = hypothesis.costing(weights.UNSEEN_PLAY)
                    if played := acts.place(unseen, seat, card, Source.DISCARD, site, time):
                        yield played
