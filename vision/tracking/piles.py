"""Says whose each pile in the picture is, and which of them are in doubt."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from juse.referee import Card
from juse.vision.geometry import Polygon
from juse.vision.scene.observations import InSight, Showing, Site
from juse.vision.tracking import calls, doubts
from juse.vision.tracking.fit import Fit
from juse.vision.tracking.story import Story

Role = Literal["draw", "discard", "centre", "unknown"]


@dataclass(frozen=True, slots=True)
class PileView:
    """Where a pile lies in the picture."""

    corners: Polygon
    role: Role
    seat: int | None = None
    top: Card | None = None
    doubtful: bool = False
    """It is face up, and its top card or its owner is not known for sure."""


class Piles:
    """Keeps its last answer, since most looks change nothing but an outline or two."""

    def __init__(self, corners_of: Callable[[Site], Polygon]) -> None:
        self._corners_of = corners_of
        self._basis: object = None
        self._held: object = None
        self._sites: list[Site] = []
        self._piles: list[PileView] = []

    def told_by(
        self, story: Story, stories: Sequence[Story], table: InSight, fit: Fit
    ) -> tuple[PileView, ...]:
        """While the story fits poorly, every face is in doubt."""
        # Comparing stories would walk their whole past. Holding them keeps their ids their own.
        basis = id(story), id(stories), table.views, table.hidden.keys(), tuple(table.blind)
        if basis != self._basis:
            self._basis, self._held = basis, (story, stories)
            is_muddled = fit.is_poor(table.blind)
            wrong = table.views if is_muddled else calls.misfits(story, table.views, table.hidden)
            found = list(self._work_out(story, stories, table, wrong))
            self._sites, self._piles = [site for site, _ in found], [pile for _, pile in found]
        for number, corners in enumerate(map(self._corners_of, self._sites)):
            if corners is not self._piles[number].corners:
                self._piles[number] = replace(self._piles[number], corners=corners)
        return tuple(self._piles)

    def _work_out(
        self, story: Story, stories: Sequence[Story], table: InSight, wrong: Container[Site]
    ) -> Iterator[tuple[Site, PileView]]:
        corners_of, shares = self._corners_of, doubts.weighed(stories)
        for owner, draw in enumerate(story.draws):
            if draw:
                yield draw, PileView(corners_of(draw), "draw", owner)
        for site, view in table.views.items():
            if pile := story.pile_at(site):
                seat = story.discards.index(site) if site in story.discards else None
                role: Role = "centre" if seat is None else "discard"
                is_doubtful = site in wrong or not doubts.sure_top(story, site, shares)
                yield site, PileView(corners_of(site), role, seat, pile[-1], is_doubtful)
            elif view.showing is Showing.FACE and site not in story.aside | story.lifted:
                yield site, PileView(corners_of(site), "unknown", doubtful=True)
