"""What every explanation of one view has in common."""

import math
from collections.abc import Iterator
from functools import cached_property

from juse.referee import Card, DiscardPile, Place, Shows, Source, legal_plays
from juse.vision.geometry import Point
from juse.vision.scene.observations import Showing, Site, View
from juse.vision.tracking import costs, weights
from juse.vision.tracking.shedding import acts
from juse.vision.tracking.shortlist import Shortlist
from juse.vision.tracking.story import Cause, Story

JUST_BEFORE = 0.5  # seconds before a view at which an act that nobody saw is dated
IN_THE_HAND = 5.0  # seconds for which a card that has been lifted is seldom kept


class Inquiry:
    """Collects the ways in which `story` could go on so as to explain `view`."""

    def __init__(self, story: Story, view: View, shortlist: Shortlist) -> None:
        self.story, self.view, self.site, self.scene = story, view, view.site, view.scene
        self.admits = shortlist.admits
        self._shortlist = shortlist
        self.least = math.inf
        """What the likeliest lawful way so far has added to the story's cost."""

    @cached_property
    def draw_piles(self) -> tuple[Point, ...]:
        return self.story.seats_at(self.scene.places)

    def offer(self, story: Story | None, cost: float = 0.0) -> None:
        """Propose a story. Cards hardly ever move at a site that stayed in sight."""
        if story is None or not self.admits(story.cost + cost):
            return
        hidden = self.scene.hidden
        for site in story.unchecked:
            in_sight = site != self.site and site not in hidden
            if in_sight and story.pile_at(site)[-1:] != self.story.pile_at(site)[-1:]:
                story, cost = story.lapsing(self.view.time), cost + weights.UNNOTICED
        if story.lifted - self.story.lifted:
            story = story._replace(lifted_at=self.view.time)
        elif story.lifted and self.view.time > story.lifted_at + IN_THE_HAND:
            cost += weights.LONG_LIFTED * (not self.view.same)
        unchecked = story.unchecked & (hidden.keys() | self.story.unchecked) - {self.site}
        if not story.has_fouled_since(self.story):
            self.least = min(self.least, story.cost + cost - self.story.cost)
        self._shortlist.add(story._replace(cost=story.cost + cost, unchecked=unchecked))

    def offer_lapse(
        self, story: Story | None, cost: float, cause: Cause = Cause.UNEXPLAINED
    ) -> None:
        """Propose a story that does not account for the view."""
        if story and self.admits(story.cost + cost):
            self.offer(story.lapsing(self.view.time, cause), cost)

    def offer_as_seen(self, story: Story | None, cost: float = 0.0) -> None:
        """Propose a story that should already have the site as it now looks."""
        if story is None or not self.admits(story.cost + (cost := cost + self.misfit(story))):
            return
        card, site = self.view.sure_card, self.site
        if card and story.pile_at(site)[-1:] == (None,) and site not in story.lifted:
            named = acts.name_top(story, site, card)
            if named is None and site in story.discards:
                named = story.then(Shows(story.discards.index(site), card, time=self.view.time))
            story = named or story
            cost += weights.UNCOVERS_BROUGHT * self.view.brought
        elif self.view.showing is Showing.NOTHING and site in story.discards:
            story = acts.emptied(story, story.discards.index(site), self.view.time)
        self.offer(story, cost)

    def misfit(self, story: Story) -> float:
        """The cost of the view, if the story has the table right."""
        pile = story.pile_at(self.site)
        if self.view.showing is Showing.FACE:
            if not pile:
                return 0.0 if self.site in story.aside and not self.view.brought else math.inf
            return costs.rereading(pile[-1], self.view.odds)
        if self.site in story.discards:
            pile = pile[story.position.seats[story.discards.index(self.site)].deep :]
        return math.inf if pile else 0.0

    def within_reach(self, story: Story, site: Site | None) -> bool:
        """Whether a site's top card can have been taken, as far as anyone has seen."""
        return site == self.site or site in self.scene.hidden or site in story.lifted

    def unseen_plays(self, story: Story, seat: int) -> Iterator[Story]:
        """A discard top has gone where the rules allow, and was not seen to land."""
        if not self.admits(story.cost + weights.UNSEEN_PLAY):
            return
        has_gone, time = story.discards[seat] in story.lifted, self.view.time - JUST_BEFORE
        card: Card | None = story.position.seats[seat].discard_top
        for play in legal_plays(story.position):
            if isinstance(play, Place) and play.seat == seat and play.to != DiscardPile(seat):
                site = acts.site_of(story, play.to)
                if site and (has_gone or site == self.site or site in self.scene.hidden):
                    unseen = story.costing(weights.UNSEEN_PLAY)
                    if played := acts.place(unseen, seat, card, Source.DISCARD, site, time):
                        yield played
