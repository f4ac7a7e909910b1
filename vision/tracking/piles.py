"""Says whose each pile is, and which of them are in doubt."""

from collections.abc import Container, Iterator, Sequence
from typing import Literal, NamedTuple

from juse.referee import Card
from juse.vision.scene.observations import Showing, Site
from juse.vision.tracking import doubts
from juse.vision.tracking.clues import InSight
from juse.vision.tracking.fit import Fit
from juse.vision.tracking.story import Story
from juse.vision.tracking.suspicions import wrong_piles

Role = Literal["draw", "discard", "centre", "unknown"]


class KnownPile(NamedTuple):
    site: Site
    role: Role
    seat: int | None = None
    top: Card | None = None
    doubtful: bool = False
    """It is face up, and its top card or its owner is not known for sure."""


class Piles:
    """Keeps its last answer, since most looks change nothing."""

    def __init__(self) -> None:
        self._basis: object = None
        self._held: object = None
        self._piles: tuple[KnownPile, ...] = ()

    def told_by(
        self, story: Story, stories: Sequence[Story], table: InSight, fit: Fit
    ) -> tuple[KnownPile, ...]:
        """While the story fits poorly, every face is in doubt."""
        # Comparing stories would walk their whole past. Holding them keeps their ids their own.
        basis = id(story), id(stories), table.views, table.hidden.keys(), tuple(table.blind)
        if basis != self._basis:
            self._basis, self._held = basis, (story, stories)
            is_muddled = fit.is_poor(table.blind)
            wrong = table.views if is_muddled else wrong_piles(story, table.views, table.hidden)
            self._piles = tuple(self._work_out(story, stories, table, wrong))
        return self._piles

    def _work_out(
        self, story: Story, stories: Sequence[Story], table: InSight, wrong: Container[Site]
    ) -> Iterator[KnownPile]:
        shares = doubts.weighed(stories)
        for owner, draw in enumerate(story.draws):
            if draw:
                yield KnownPile(draw, "draw", owner)
        for site, view in table.views.items():
            if pile := story.pile_at(site):
                seat = story.discards.index(site) if site in story.discards else None
                role: Role = "centre" if seat is None else "discard"
                is_doubtful = site in wrong or not doubts.sure_top(story, site, shares)
                yield KnownPile(site, role, seat, pile[-1], is_doubtful)
            elif view.showing is Showing.FACE and site not in story.aside | story.lifted:
                yield KnownPile(site, "unknown", doubtful=True)
